"""Writing to the site's own address, outside any game."""

from email.message import EmailMessage
from email.utils import make_msgid

import pytest
from sqlalchemy import select

from tests.support.games import CATALOGUE
from tests.support.post import words
from turnpost.service.accounts.people import account_by_address
from turnpost.service.context import Caller, run
from turnpost.service.games.invitations import AS_A_STRANGER
from turnpost.service.mail.addressing import reply_tokens
from turnpost.service.mail.incoming.lobby_requests import ListGames, read_request
from turnpost.service.mail.incoming.reply_limits import MAX_ALIKE, MAX_CORRECTIONS, MAX_TOKENLESS
from turnpost.service.mail.incoming.routing import read_waiting
from turnpost.service.store import outbox
from turnpost.service.store.events import stored_games
from turnpost.service.store.tables import metadata
from turnpost.service.workflows.personal_data import erase_account

KIM, LEE = "kim@example.org", "lee@example.org"
MIXED = ["bot:strong", "bot:easy"]
ASK = f"new barenpark with {KIM}"


def fresh(sender, body="", subject="", html=None, **headers):
    message = EmailMessage()
    message["From"] = getattr(sender, "address", sender)
    message["To"], message["Subject"] = "play@turnpost.localhost", subject
    message["Message-ID"] = make_msgid(domain="client.example")
    for name, value in headers.items():
        message[name.replace("_", "-")] = value
    message.set_content(body)
    if html:
        message.add_alternative(html, subtype="html")
    return message.as_bytes()


def ask(post, *args, **kwargs):
    [answer] = post.hand_in(fresh(*args, **kwargs))
    return answer


def read(text):
    offered = [each.rules for each in CATALOGUE.offered.values()]
    return read_request(text.splitlines(), offered, "ann@example.org")


@pytest.mark.parametrize(
    ("text", "ruleset", "guests"),
    [
        (ASK, "barenpark", [KIM]),
        (f"NEW BÄRENPARK WITH {KIM.upper()}.", "barenpark", [KIM]),
        ("New Baerenpark game against the bot, please!", "barenpark", ["bot"]),
        ("new barenpark with a strong bot", "barenpark", ["bot:strong"]),
        ("new barenpark with Bot:Strong, bot: easy and bot:standard", "barenpark", [*MIXED, "bot"]),
        ("Can I play Kanban against a hard bot and an easy bot?", "kanban-ev", MIXED),
        ("new barenpark with bot (strong) and bot easy", "barenpark", MIXED),
        (f"new barenpark with bot:strong Kim <{KIM}>", "barenpark", ["bot:strong", KIM]),
        (f"new barenpark with {KIM}\ntwo easy bots", "barenpark", [KIM, "bot:easy", "bot:easy"]),
        ("new barenpark with bot and a strong bot", "barenpark", ["bot", "bot:strong"]),
        ("強いボットとやさしいボットとクマ牧場を遊びたいです", "barenpark", MIXED),
        ("新規 クマ牧場 ボット（上級）、bot:easy", "barenpark", MIXED),
        ("新規 クマ牧場 2体の強いボットとボット", "barenpark", ["bot:strong", "bot:strong", "bot"]),
        ("新規 クマ牧場 初級ボット2体", "barenpark", ["bot:easy", "bot:easy"]),
        ("我想和厲害的電腦跟簡單電腦玩熊熊公園", "barenpark", MIXED),
        ("開新局 熊熊公園 兩個高級電腦玩家", "barenpark", ["bot:strong", "bot:strong"]),
        ("開新局 熊熊公園 bot:strong、電腦（初級）", "barenpark", MIXED),
        ("new Ba\u0308renpark with two bots", "barenpark", ["bot", "bot"]),
        (f"new game of Kanban EV with {KIM}, {LEE} and a bot", "kanban-ev", [KIM, LEE, "bot"]),
        (f"new kanban-ev with {KIM}<mailto:{KIM}>; {LEE} <mailto:{LEE}>", "kanban-ev", [KIM, LEE]),
        (f"new kanban with <mailto:{KIM}> & [{LEE}](mailto:{LEE})", "kanban-ev", [KIM, LEE]),
        (f'new barenpark with Kim Li <{KIM}> and "Lee, J." <{LEE}>', "barenpark", [KIM, LEE]),
        (f"Hi,\nI'd like a new barenpark with {KIM}. Thanks!\nAnn\n{LEE}", "barenpark", [KIM]),
        (f"new barenpark with bot and <mailto:{KIM}>, Lee<{LEE}>", "barenpark", ["bot", KIM, LEE]),
        (f"{ASK}\nann@example.org\nNew York", "barenpark", [KIM]),
        (f"{ASK} and\n{LEE}\nbot\nCheers, Ann", "barenpark", [KIM, LEE, "bot"]),
        (f"new barenpark\nwith {KIM} thanks", "barenpark", [KIM]),
        (f"New game\nHello!\n{ASK}", "barenpark", [KIM]),
        (f"games\n{ASK}", "barenpark", [KIM]),
        ("new barenpark with and.thanks@example.org", "barenpark", ["and.thanks@example.org"]),
    ],
)
def test_a_request_is_read_however_it_is_dressed(text, ruleset, guests):
    request = read(text)
    assert (request.rules.id, request.guests) == (ruleset, guests)


@pytest.mark.parametrize("text", ["games", "Hello,\nGames?\nAnn", "Hi, my games please"])
def test_so_is_the_question_what_is_waiting(text):
    assert isinstance(read(text), ListGames)


@pytest.mark.parametrize("text", ["I love these games", "We have a new house with a garden"])
def test_prose_asks_for_nothing(text):
    assert read(text) is None


def test_a_wish_that_cannot_be_met_is_not_dropped_in_silence(post, ann):
    assert "“achievements” is neither" in ask(post, ann, f"{ASK} and achievements").text


@pytest.mark.both_databases
def test_a_game_opens_on_the_first_yes_only(site, club, post, ann):
    question = ask(post, ann, "Hello!\n\nAnn", subject=ASK, Reply_To="mallory@example.net")
    assert (question.to, site.read(stored_games)) == (ann.address, [])
    assert f"Bärenpark with {KIM}" in words(question)
    assert not site.read(account_by_address, KIM)

    opened = post.reply(question, "Sure, thanks!\n\nAnn")
    (game_id,) = site.read(stored_games)
    assert f"/games/{game_id}" in opened.text
    assert club.game(game_id).entries[0].event.channel == "mail"
    assert "already said yes" in words(post.reply(question, "yes"))
    post.reply(post.latest(KIM, "invitation"), "yes")
    assert (site.read(stored_games), club.game(game_id).status) == ([game_id], "running")


def test_a_link_in_html_is_read_as_its_address(post, ann):
    html = f'<p>Hi</p><p>new Bärenpark with <a href="mailto:{KIM}">{KIM}</a></p>'
    assert f"Bärenpark with {KIM}," in words(ask(post, ann, html=html))


def test_an_unclear_answer_gets_the_question_again_and_both_open_one_game(site, post, ann):
    question = ask(post, ann, ASK)
    again = post.reply(question, "Which one is that?")

    assert "is open" in words(post.reply(again, "yes"))
    assert "already said yes" in words(post.reply(question, "yes"))
    assert len(site.read(stored_games)) == 1


def test_nothing_but_the_members_own_timely_yes_to_that_answer_opens_it(
    site, clock, post, ann, bob
):
    question = ask(post, ann, f"{ASK}\nyes")
    ask(post, ann, "yes", subject=f"Re: {question.message['Subject']}")
    post.send(question, "yes", sender=bob.address)
    assert not post.send(question, "yes", sender="mallory@example.net")
    assert not post.send(question, "yes", Auto_Submitted="auto-replied")
    for unclear in ("yes, but with Lee", "", question.text):
        assert "neither a plain yes" in words(post.reply(question, unclear))

    declined = ask(post, ann, ASK)
    assert "Nobody was invited" in words(post.reply(declined, "No thanks"))
    assert "already said no" in words(post.reply(declined, "yes"))

    clock.advance(hours=24, seconds=1)
    assert "has lapsed" in words(post.reply(question, "yes"))
    assert not site.read(stored_games)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"new chess with {KIM}", "no game called “chess” here. This site has Bärenpark and"),
        ("new barenpark", "named nobody"),
        ("new barenpark with Kim", "“kim” is neither an email address"),
        ("new barenpark with kim@gmail", "kim@gmail"),
        (f"{ASK}, bot, bot, bot", "2 to 4 players, and with you these are 5"),
        ("new barenpark with ann@example.org", "your own address"),
        (f"{ASK} and {KIM}", "named twice"),
        ("game nosuch", "“nosuch” does not name one of your open games"),
        ("What now?", "list what waits for you"),
    ],
)
def test_a_mistake_is_named(post, ann, text, cause):
    assert cause in words(ask(post, ann, text)).replace(" ! ", " ")


def test_strangers_get_nothing(club, post, ann):
    club.invite(ann, KIM)
    post.collect()
    for sender in (KIM, "mallory@example.net"):
        for text in ("new barenpark with bot", "new chess with bot", "games"):
            assert not post.hand_in(fresh(sender, text))


def test_forged_requests_cannot_flood_a_member(post, ann):
    copy = fresh(ann, ASK)
    answers = [post.hand_in(raw) for raw in (copy, copy, *(fresh(ann, ASK) for _ in range(7)))]
    assert (answers[1], sum(map(len, answers))) == ([], MAX_ALIKE)


@pytest.mark.both_databases
def test_varied_forgeries_have_a_small_allowance_and_leave_real_replies_theirs(post, duel):
    bobs = ask(post, duel.bob, "games").message["Message-ID"]
    [token] = reply_tokens(duel.turn.reply_to)
    made_up = duel.turn.message["Message-ID"].replace(token, token[::-1])
    answers = []
    for n in range(MAX_CORRECTIONS):
        for forged in (
            fresh(duel.ann, f"game zz{n}zz", In_Reply_To=bobs),
            fresh(duel.ann, f"new barenpark with a{n}@example.net"),
            fresh(duel.ann, f"game {duel.id[:6]}"),
            fresh(duel.ann, "resign", In_Reply_To=made_up),
        ):
            answers += post.hand_in(forged)
    assert len(answers) == MAX_TOKENLESS
    assert "cannot tell which mail" in words(answers[3])

    mistakes = [post.send(duel.turn, f"place Z{n}") for n in range(MAX_CORRECTIONS)]
    assert all(mistakes)
    assert "Nobody was invited" in words(post.reply(answers[1], "no"))


def test_the_limits_on_invitations_hold_and_a_refusal_leaves_nothing(site, club, post, ann, bob):
    for _ in range(AS_A_STRANGER.times):
        club.invite(bob, KIM)
    question = ask(post, ann, f"new barenpark with {LEE} and {KIM}")
    assert "invited too often" in words(post.reply(question, "yes"))
    assert len(site.read(stored_games)) == AS_A_STRANGER.times
    assert not site.read(account_by_address, LEE)


def test_games_lists_what_waits_and_each_can_be_played_by_mail(club, post, duel):
    invited, theirs = club.invite(duel.bob, duel.ann), club.start(duel.bob, duel.ann)
    post.collect()
    listed = ask(post, duel.ann, subject="Games")
    assert listed.message["Subject"] == "2 games wait for you"
    for state in ("with Bob, it is your turn", "you are invited", "waiting for Bob"):
        assert state in words(listed)
    assert all(f"game {each[:6]}" in listed.text for each in (duel.id, invited, theirs))

    post.reply(post.reply(listed, f"game {duel.id[:6]}"), duel.whole_turn)
    assert duel.moves == [duel.whole_turn]
    post.reply(post.reply(listed, f"game {invited[:6]}"), "yes")
    assert club.game(invited).status == "running"


def stored_mail(site):
    rows = site.read(lambda db: db.execute(select(metadata.tables["outbox"])).all())
    return repr([tuple(row) for row in rows])  # A row's own repr cuts long values short.


@pytest.mark.both_databases
def test_erasure_reaches_answers_outside_games_whether_sent_or_waiting(site, club, post, ann, bob):
    zeb = club.person("Zebedee", "zeb@example.org")
    club.start(ann, zeb)
    post.collect()
    question = ask(post, bob, f"new barenpark with {zeb.address}")
    assert "Zebedee" in words(ask(post, ann, "games"))
    post.store(fresh(ann, "games"))
    post.store(fresh(bob, f"new kanban with {zeb.address}"))
    read_waiting(site)
    assert "'items': ['Zebedee']" in stored_mail(site)

    erase_account(site, zeb.id)

    assert "Zebedee" not in stored_mail(site)
    assert zeb.address not in stored_mail(site)
    waited = " ".join(words(mail) for mail in post.collect())
    assert "with Former player, it is your turn" in waited
    assert "has lapsed" in words(post.reply(question, "yes"))
    assert not site.read(account_by_address, zeb.address)


def test_an_answer_outside_games_drops_its_words_once_sent_and_is_not_sent_blank(site, post, duel):
    listed = ask(post, duel.ann, "games")
    assert "with Bob, it is your turn" in words(listed)
    assert "it is your turn" not in stored_mail(site)

    sent = site.read(outbox.find_sent, reply_tokens(listed.reply_to))
    run(Caller(site), outbox.note_returned, sent, "refused", "554 Spam")
    assert run(Caller(site), outbox.retry_now) == 0
