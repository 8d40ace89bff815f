"""Commands, answers and requests in Japanese and Chinese. The sentences are model-written."""

import re
import tomllib

import pytest

from tests.mail.incoming.test_plain_address import KIM, LEE, fresh, read
from tests.mail.incoming.test_script import NONCE, park
from tests.support.post import words
from turnpost.domain.errors import Invalid
from turnpost.service.accounts.preferences import preferences_of
from turnpost.service.games.orders import moves_to_repeat, read_alternatives
from turnpost.service.language import LANGUAGES, speaking, translate
from turnpost.service.language.phrasebook import PHRASEBOOKS, phrasebooks
from turnpost.service.mail.incoming.auto_replies import is_auto_reply
from turnpost.service.mail.incoming.commands import ANSWERS, COMMANDS, recognise
from turnpost.service.mail.incoming.hints import requests_in
from turnpost.service.mail.incoming.lobby_requests import Help, ListGames, SendGame
from turnpost.service.mail.incoming.message import IncomingMessage
from turnpost.service.mail.incoming.parsing import read_script, would_obey
from turnpost.service.reading.grammar import Grammar

# Each row is a command, its arguments, and ways to write that.
SPELLINGS = [
    ("moves", {}, "指せる手を教えてください|合法手の一覧|請列出可用的行動"),
    ("status", {}, "今の盤面を見せてください。|盤面？|給我看目前的盤面，謝謝"),
    ("preview", {"text": "place A1；take river"}, "プレビュー：place A1；take river"),
    ("undo", {}, "すみません、さっきの手を取り消してください。"),
    ("undo", {}, "「取り消し」でお願いします|待った！"),
    ("undo", {}, "undoお願いします|不好意思，我要悔棋|取消上一步"),
    ("undo", {"to": "12"}, "取り消し　１２|イベント12まで戻して|悔棋到12"),
    ("yes", {}, "はい。|はい、お願いします|同意します|是|是的，謝謝|我同意"),
    ("no", {}, "いいえ|否|不，謝謝|不同意"),
    ("help", {}, "ﾍﾙﾌﾟ|使い方を教えてください|請說明|幫助"),
    ("join", {}, "参加します！"),
    ("join", {}, "こんにちは。ぜひ参加させてください。よろしくお願いします。|好，我加入"),
    ("join", {}, "お誘いありがとうございます！参加します〜|我要參加！😊|謝謝邀請，我加入"),
    ("join", {"nonce": NONCE}, f"参加 {NONCE}|加入：{NONCE}"),
    ("decline", {}, "申し訳ありませんが、今回は辞退します。|参加しません|抱歉，這次不參加了"),
    ("cancel", {}, "このゲームをキャンセルします|取消這局遊戲"),
    ("resign", {}, "負けました。投了します。ありがとうございました。|我認輸了|抱歉各位，我投降"),
    ("abandon", {}, "ゲームを中止しましょう|我提議中止這局"),
    ("rematch", {}, "再戦お願いします！|もう一局|再來一局吧"),
    ("queue", {}, "予約を見せて|查看我的預約"),
    ("queue", {"text": "place A1 繰り返し"}, "予約：place A1 繰り返し"),
    ("unqueue", {}, "予約を取り消してください|取消所有預約"),
    ("say", {"text": "ﾖﾛｼｸ；投了します。"}, "チャット：ﾖﾛｼｸ；投了します。"),
    ("say", {"text": "ﾖﾛｼｸ；投了します。"}, "ﾁｬｯﾄ　ﾖﾛｼｸ；投了します。"),
    ("say", {"text": "謝謝，Ｂob！"}, "聊天：謝謝，Ｂob！|說： 謝謝，Ｂob！"),
    ("note", {"text": "削除"}, "メモ：削除|筆記：削除"),
    ("notes", {"clear": "削除"}, "メモ 削除|メモを削除"),
    ("snooze", {"span": "三日"}, "スヌーズ三日|三日スヌーズしてください"),
    ("snooze", {"span": "三日"}, "snooze 三日|三日後再提醒我"),
    ("mute", {}, "このゲームをミュートにして|把這局設為靜音"),
    ("unmute", {}, "ミュートを解除してください|解除靜音"),
    ("away", {"until": "来週の月曜まで"}, "すみません、来週の月曜まで不在です。"),
    ("away", {"until": "来週の月曜まで"}, "不在：来週の月曜まで"),
    ("away", {"until": "到下週一"}, "我要請假到下週一|暫離 到下週一"),
    ("away", {"until": "到1月10號"}, "我出國到1月10號|我要出差到1月10號，不好意思"),
    ("away", {"until": "until 1月10日"}, "away until 1月10日"),
    ("away", {"until": "下週一"}, "away until 下週一"),
    ("away", {"until": "三天"}, "暫離三天|我會離開三天，不好意思"),
    ("back", {}, "ただいま戻りました|我回來了！"),
    ("nudge", {"who": "田中"}, "田中さんに催促してください|催促 田中|催一下田中"),
    ("more time", {"span": "2日"}, "延長 2日|2日延長してください|期限を2日延長"),
    ("more time", {"who": "bob", "span": "2日"}, "Bobさんの持ち時間を2日延長してください"),
    ("more time", {"who": "seat 2", "span": "兩天"}, "延長 座位二 兩天|再給2號座位兩天"),
    ("bot turn", {"who": "seat 3"}, "ボット代行 席3|讓電腦幫座位3代打"),
    ("hand over", {"who": "小美"}, "小美さんの席をボットに譲ります|把小美的座位交給電腦玩家"),
    ("replace", {"who": "bob", "to": KIM}, f"Bobさんの代わりに{KIM}を招待してください"),
    ("replace", {"who": "bob", "to": KIM}, f"把Bob換成{KIM}"),
    ("name", {"text": "田中 Misaki"}, "名前を「田中 Misaki」に変更してください。"),
    ("name", {"text": "田中 Misaki"}, "請把我的名字改成田中 Misaki"),
    ("language", {"language": "ja"}, "language ja|Language: Japanese|日本語"),
    ("language", {"language": "ja"}, "日本語でお願いします|請用日文"),
    ("language", {"language": "zh-Hant"}, "language zh-TW|中文|繁體中文"),
    ("language", {"language": "zh-Hant"}, "語言：中文|言語を中国語にして"),
    ("language", {"language": "en"}, "English|In English, please|言語 英語"),
    ("language", {"language": "en"}, "語言改成英文|language en"),
    ("language", {"language": "french"}, "language French"),
    ("time zone", {"zone": "東京"}, "time zone 東京"),
    ("time zone", {"zone": "東京"}, "タイムゾーンを東京に設定してください|時區改成東京，謝謝"),
    ("quiet hours", {"hours": "22~8"}, "おやすみ時間：２２～８でお願いします|勿擾時段２２～８"),
    ("quiet hours", {"hours": "晚上10點到早上8點"}, "勿擾時段設為晚上10點到早上8點"),
    ("quiet hours", {"hours": "22時から8時まで"}, "おやすみ時間を22時から8時までにしてください"),
    ("quiet hours", {}, "おやすみ時間 オフ|關閉勿擾時段|勿擾時段 關閉"),
    ("digest", {"hour": "午後6時"}, "まとめメールを午後6時にしてください|digest 午後6時"),
    ("digest", {}, "まとめ オフ|每日摘要 關閉"),
    ("remind", {}, "リマインダー 標準|提醒 預設"),
    ("unsubscribe", {}, "配信を停止してください|我要退訂"),
    ("subscribe", {}, "配信を再開してください|重新訂閱"),
    ("text only", {}, "画像なしでお願いします|不要圖片"),
    ("pictures on", {}, "画像ありにしてください|請顯示圖片"),
    ("mail only", {}, "通知はメールだけにしてください|我只要郵件通知"),
    ("settings", {}, "設定を確認したいです|查看我的設定"),
]  # fmt: skip

REMARKS = """
投了しますか？|投了しません|まだ投了しないよ
投了ですね|投了したほうがいいかな|取り消しできますか|取り消さないでください
昨日は催促しました|催促しないで|参加しようかな
参加できるかわかりません|中止になったら残念です|Bobは月曜まで不在です
月曜まで不在ですか|名前：田中|メモを取っておきます
日本語は難しいですね|タイムゾーンが違いますね|設定が難しい|ありがとう
よろしくお願いします|予約した店に行きます|iPhoneから送信|1月10日まで不在にしております
要認輸嗎？|我不認輸|我才不要認輸|你認輸吧|可以悔棋嗎|不要悔棋
我是|是嗎|是喔|如果我加入呢|我還沒加入|別催促我|催促也沒用
時區不一樣|改名了嗎|我的中文不好|他暫離三天|說得好
謝謝|從我的iPhone傳送|Language barrier|ja|English breakfast
"""

# What a player would put for each placeholder of a usage.
FILLED = {
    "MOVES|〈指し手〉|〈行動〉": "place A1",
    r"\bN\b|〈番号〉|〈編號〉": "12",
    "NONCE|〈乱数〉|〈亂數〉": NONCE,
    "DATE|〈日付〉|〈日期〉": "1月10日",
    "ADDRESS|〈メールアドレス〉|〈電子郵件地址〉": KIM,
    "NAME|TEXT|〈.+?〉": "Bob",
}


def calls(text, topic):
    script = read_script(text, Grammar(), topic)
    return [line.call.command.name for line in script.lines if line.call]


@pytest.mark.parametrize(("name", "arguments", "lines"), SPELLINGS)
def test_a_command_is_read_as_people_type_it_and_is_guarded(name, arguments, lines):
    for line in lines.split("|"):
        assert park(line) == [(name, arguments)], line
        assert would_obey(line, Grammar()), line


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_phrasebook_has_only_sound_patterns_and_real_commands(language):
    sections = tomllib.loads((PHRASEBOOKS / f"{language}.toml").read_text("utf-8"))
    for section in sections.keys() - {"parts", "words"}:
        assert all(phrasebooks()[language].patterns(f"{section}.{k}") for k in sections[section])
    names = {command.name for command in COMMANDS}
    assert {*sections["attempts"], *sections["clues"]} <= sections["commands"].keys() == names


def test_questions_negations_and_remarks_are_no_commands():
    assert [line for line in re.split(r"[|\n]", REMARKS.strip()) if recognise(line)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_command_that_help_shows_is_understood_with_and_without_its_options(language):
    for command in COMMANDS:
        with speaking(language):
            usage = translate(command.usage)
        for placeholder, value in FILLED.items():
            usage = re.sub(placeholder, value, usage)
        shortest, longest = re.sub(r" \[.+?\]", "", usage), re.sub(r"[\[\]]", "", usage)
        [(name, fewest)], [(same, most)] = park(shortest), park(longest)
        assert name == same == command.name, usage
        assert len(most) >= len(fewest) + usage.count("[") - ("text" in fewest), usage
    for word, _ in (offer for offers in ANSWERS.values() for offer in offers):
        with speaking(language):
            assert park(translate(word)) == [(word, {})]


@pytest.mark.parametrize(
    ("topic", "texts", "answer"),
    [
        ("invitation", "ぜひ！|やりましょう。初めてですが、よろしくお願いします|いいですよ", "yes"),
        ("invitation", "算我一個！|好啊 我也要玩|沒問題，不過我沒玩過", "yes"),
        ("invitation", "ごめんなさい、今回はやめておきます。また誘ってください！", "no"),
        ("invitation", "不好意思，這次沒空，下次再約|我先跳過", "no"),
        ("invitation", "参加してもいいですか？|参加します。でも、来週からでもいいですか？", None),
        ("invitation", "Bobは、参加します|Bobさんも、参加します|妻が、辞退します", None),
        ("invitation", "Bobは、はい|妻は、いいえ|Bobさんも、いいですよ", None),
        ("invitation", "私は、はい|こんにちは、はい", "yes"),
        ("invitation", "我可以加入嗎？|這週沒空，下週可以|如果不用太久，我就加入", None),
        ("undo-request", "いいですよ|了解です|好啊|可以，沒問題", "yes"),
        ("undo-request", "はい、どうぞ|取り消してもいいですよ|同意悔棋", "yes"),
        ("undo-request", "だめです|不行|取り消しには同意しません|不同意悔棋，抱歉", "no"),
        ("abandon-request", "中止に賛成です|同意中止", "yes"),
        ("abandon-request", "続けましょう|我想繼續玩", "no"),
        ("abandon-request", "同意悔棋|中止してもいいですか？", None),
        ("undo-request", "やりましょうか|下次再說|可以嗎？", None),
        ("resignation", "はい|是", "yes"),
        ("resignation", "うん|了解です|好|好啊", None),
    ],
)
def test_a_question_is_answered_in_natural_words(topic, texts, answer):
    for text in texts.split("|"):
        assert calls(text, topic) == ([answer] if answer else []), text


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("取り消してもいいですか？", "undo"),
        ("Bobによろしくと伝えてください。", "say"),
        ("請告訴小美她輸定了！", "say"),
        ("我下週要出國。", "away"),
        ("可以用中文嗎？", "language"),
    ],
)
def test_a_request_in_other_words_is_shown_its_command(text, name):
    assert not recognise(text)
    assert {key: each.name for key, each in requests_in([f"えっと。{text}"]).items()} == {
        text: name
    }


def test_a_standing_order_has_alternatives_and_repeats():
    for text in ("go design 3、またはgo rnd 2", "go design 3，或者 go rnd 2"):
        assert read_alternatives(text) == [["go design 3"], ["go rnd 2"]]
    for text in ("pass 繰り返し", "この会議の間ずっとpass", "pass 重複", "這次會議都pass"):
        assert moves_to_repeat(text) == "pass"


@pytest.mark.parametrize(
    "quotation",
    [
        "2027年1月4日(月) 12:00 Turnpost <play@example.org>:\n> 投了",
        "iPhoneから送信\n\n> 2027/01/04 12:00、Turnpost <play@example.org>のメール:\n> 投了",
        "2027/01/04 12:00、Turnpost <play@example.org>のメール:\n\n投了",
        "Turnpost さんは書きました:\n> 投了",
        "-----元のメッセージ-----\n投了",
        "差出人: Turnpost\n送信日時: 2027年1月4日 12:00\n宛先: 田中\n\n投了",
        "━━━━━━━━━━\n田中 美咲\n配信停止",
        "從我的iPhone傳送\n\nTurnpost <play@example.org> 於 2027年1月4日 中午12:00 寫道：\n\n認輸",
        "在 2027年1月4日 星期一 下午12:00:00 [GMT+8]， Turnpost<play@example.org> 寫道：\n認輸",
        "寄件者：Turnpost\n寄件日期：2027年1月4日\n收件者：小美\n\n認輸",
    ],
)
def test_what_a_mail_program_adds_is_not_read(quotation):
    assert park(f"盤面\n\n{quotation}") == [("status", {})]


def test_chat_that_was_wrapped_by_its_width_is_joined_again_and_takes_no_note_along():
    chat = "さっきの手は本当に見事でした。こうなったら私としては、次の手番で思い切"
    assert park(f"チャット：{chat[:33]}\n投了します") == [
        ("say", {"text": f"{chat[:33]}投了します"})
    ]
    assert park(f"チャット：{chat[:33]}\nメモ：秘密")[1:] == [("note", {"text": "秘密"})]
    assert park(f"チャット：{chat[:20]}\n{chat}")[0] == ("say", {"text": chat[:20]})


@pytest.mark.parametrize(
    ("subject", "automatic"),
    [
        ("【自動返信】手番", True),
        ("不在通知: 手番", True),
        ("自動回覆：輪到你了", True),
        ("回覆：自動", False),
    ],
)
def test_an_automatic_reply_is_known_by_its_subject(subject, automatic):
    assert is_auto_reply(IncomingMessage(fresh(KIM, subject=subject))) == automatic


@pytest.mark.parametrize(
    ("text", "ruleset", "guests"),
    [
        ("新規 barenpark ボット", "barenpark", ["bot"]),
        (
            f"こんにちは。{KIM}さんとクマ牧場を遊びたいです。よろしく！",
            "barenpark",
            [KIM],
        ),
        (f"カンバンEVを{KIM}、ボット２人と始めてください", "kanban-ev", [KIM, "bot", "bot"]),
        (f"新規：カンバン\n{KIM}\n{LEE}とボット\n田中", "kanban-ev", [KIM, LEE, "bot"]),
        ("開新局 kanban-ev 電腦玩家", "kanban-ev", ["bot"]),
        (f"你好！我想和{KIM}、{LEE}一起玩熊熊公園，謝謝", "barenpark", [KIM, LEE]),
        ("請開一局看板：電動汽車，跟兩個電腦玩家", "kanban-ev", ["bot", "bot"]),
        (f"クマ牧場 {KIM}\n田中 {LEE}", "barenpark", [KIM]),
        ("new クマ牧場 with bot", "barenpark", ["bot"]),
        ("新規 クマ牧場 ai.bot2@ai.example", "barenpark", ["ai.bot2@ai.example"]),
    ],
)
def test_a_new_game_is_asked_for(text, ruleset, guests):
    request = read(text)
    assert (request.rules.id, request.guests) == (ruleset, guests)


def test_the_other_requests_to_the_site_are_read_and_remarks_are_not():
    for text in ("こんにちは\nゲーム一覧をお願いします", "請給我遊戲列表", "我的遊戲"):
        assert isinstance(read(text), ListGames)
    assert read("ゲーム 4KQ2AB") == read("遊戲：4kq2ab") == SendGame("4kq2ab")
    assert isinstance(read("ヘルプ"), Help)
    for text in (f"{KIM}とクマ牧場を遊びました", f"我不想和{KIM}玩熊熊公園", "我想玩別的"):
        assert read(text) is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("クマ牧場を遊びたいです", "named nobody"),
        (f"我想和{KIM}玩圍棋", "no game called “圍棋”"),
    ],
)
def test_a_mistake_in_a_request_is_named(text, cause):
    with pytest.raises(Invalid, match=cause):
        read(text)


def language(site, person):
    return site.read(preferences_of, person.id).language


def test_a_change_of_language_is_answered_in_the_new_one_throughout(site, duel, post):
    answer = words(post.reply(duel.turn, "help\n語言 中文"))
    assert language(site, duel.ann) == "zh-Hant"
    assert "「悔棋 [〈編號〉]」" in answer
    assert "list your legal moves" not in answer

    assert "en、ja或zh-Hant" in words(post.reply(duel.turn, "language French"))
    assert "Your settings are changed" in words(post.reply(duel.turn, "English"))


def test_a_guest_changes_language_and_then_joins_from_the_answer(club, post):
    game_id = club.invite(club.person("Ann"), KIM)
    answer = post.reply(post.latest(KIM), "日本語")
    assert "「参加」" in words(answer)
    post.reply(answer, "参加します！")
    assert club.game(game_id).status == "running"


def test_a_mail_that_could_be_forged_changes_the_language_of_its_answer_alone(site, post, ann):
    [question] = post.hand_in(fresh(ann, "日本語"))
    assert (language(site, ann), "「日本語」と返信" in words(question)) == ("en", True)
    assert "To read this in English, reply “English”." in words(question)

    answer = post.reply(question, "日本語")
    assert (language(site, ann), "「ゲーム一覧」" in words(answer)) == ("ja", True)


def test_a_language_can_be_asked_for_beside_a_request_to_the_site(post, ann):
    [question] = post.hand_in(fresh(ann, "語言 中文\n我想和電腦玩熊熊公園"))
    assert "「是」" in words(question)
    again = post.reply(question, "English")
    assert "Open a game of Bärenpark?" in words(again)
    assert "neither" not in words(again)
    assert "is open" in words(post.reply(again, "はい"))


@pytest.mark.parametrize("text", ["Sure, I'm in!", "OK", "参加します！", "好，我加入"])
def test_a_guest_joins_in_any_language(club, post, text):
    game_id = club.invite(club.person("Ann"), KIM)
    post.reply(post.latest(KIM), text)
    assert club.game(game_id).status == "running"


def test_settings_are_read_in_any_language_whatever_the_players_own(site, duel, post):
    for text, setting, value in [
        ("time zone 東京", "zone", "Asia/Tokyo"),
        ("time zone Taiwan", "zone", "Asia/Taipei"),
        ("time zone JST", "zone", "Asia/Tokyo"),
        ("quiet hours ２２～８", "quiet_hours", (22, 8)),
    ]:
        post.reply(duel.turn, text)
        assert getattr(site.read(preferences_of, duel.ann.id), setting) == value
    assert "Sun 10 Jan 2027" in words(post.reply(duel.turn, "away until 1月10日"))
    assert "Mon 11 Jan 2027" in words(post.reply(duel.turn, "away until next monday"))


def test_remarks_about_moves_play_nothing(duel, post):
    for text in (
        "Can I still place A5?",
        "I nearly took the koala house",
        "You should have gone to Design",
        "No river for me this time",
        "川は取らないでおきます",
        "如果放在A5會怎樣",
    ):
        post.reply(duel.turn, text)
        assert duel.moves == [], text


def test_an_order_in_ones_own_words_waits_and_resigning_needs_a_plain_yes(duel, post):
    post.reply(duel.turn, duel.whole_turn)
    answer = words(post.reply(duel.turn, "予約 A1とA2に置く、またはB1とB2に置く"))
    assert "place a1 a2 or place b1 b2" in answer.lower()

    question = post.reply(post.reply(duel.turn, "我認輸了"), "好啊")
    assert not duel.game.over
    post.reply(question, "是")
    assert duel.game.over
