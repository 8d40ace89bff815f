"""Notices in chat keep the outbox's promises."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.chat_notices.service import URLS
from tests.support.club import as_player
from tests.support.programs import wait_for
from turnpost.domain import commands
from turnpost.domain.messages import msg
from turnpost.service.accounts.preferences import change_preferences
from turnpost.service.chat_notices.sending import TRIES, post_due
from turnpost.service.context import Caller, run
from turnpost.service.games.transaction import act
from turnpost.service.notifications.chat_channels import remove_channel
from turnpost.service.notifications.chat_mail import say
from turnpost.service.notifications.muting import mute
from turnpost.service.store import outbox
from turnpost.service.store.chat_channels import channel_of
from turnpost.service.tasks import POST_CHAT
from turnpost.service.workflows.sign_in import addressed_url, ask_for_sign_in
from turnpost.service.workflows.sweep import sweep


def headlines(chat):
    return [text.partition(" · ")[0] for text in chat.collect()]


def kinds(post, person):
    return [mail.kind for mail in post.collect() if mail.to == person.address]


@pytest.mark.parametrize(("instead", "mailed"), [(False, ["turn"]), (True, [])])
def test_a_turn_comes_beside_mail_or_instead(club, chat, post, woken, ann, bob, instead, mailed):
    chat.add(ann, instead_of_mail=instead)
    woken.clear()
    club.start(ann, bob)
    assert POST_CHAT in woken
    assert kinds(post, ann) == mailed
    assert headlines(chat) == ["It is your turn"]
    assert (chat.collect(), kinds(post, ann)) == ([], [])


def test_sign_in_links_and_answers_stay_mail(site, club, chat, post, ann, bob):
    club.start(ann, bob)
    turn = post.latest(ann, "turn")
    chat.add(ann, instead_of_mail=True)
    run(Caller(site), ask_for_sign_in, ann.address)
    assert kinds(post, ann) == ["sign-in"]
    assert post.reply(turn, "help").kind == "answer"
    assert chat.collect() == []


def test_news_outside_games_loses_its_links_query_and_a_secret_stays_mail(site, chat, post, ann):
    chat.add(ann, instead_of_mail=True)
    link = {"label": "Open", "url": addressed_url(site, "/club", ann.id)}
    for secret in (False, True):
        letter = {"subject": msg("Your games"), "link": link, "secret": secret}
        run(Caller(site), outbox.add_letter, "notice", ann.address, ann.id, letter)
    assert chat.collect() == ["Your games http://127.0.0.1:8000/club"]
    assert kinds(post, ann) == ["notice"]


def test_each_player_reads_their_own_language(site, club, chat, ann, bob):
    run(as_player(site, ann), change_preferences, language="ja")
    chat.add(ann)
    club.start(ann, bob)
    [text] = chat.collect()
    assert text.startswith("あなたの手番です")
    assert "クマ牧場" in text


def test_quiet_hours_and_muting_hold_a_turn_until_they_end(site, club, clock, chat, ann, bob):
    run(as_player(site, ann), change_preferences, quiet_hours=(11, 14))
    chat.add(ann)  # A test goes at any hour.
    game_id = club.start(ann, bob)
    assert chat.collect() == []
    act(as_player(site, ann), game_id, mute, True)
    clock.advance(hours=2)
    assert chat.collect() == []
    act(as_player(site, ann), game_id, mute, False)
    assert headlines(chat) == ["It is your turn"]


def test_a_turn_that_has_gone_by_is_dropped(club, chat, post, ann, bob):
    chat.add(ann, instead_of_mail=True)
    club.play_turn(club.start(ann, bob))
    assert (chat.collect(), kinds(post, ann)) == ([], [])


def test_whoever_was_told_in_chat_hears_that_it_no_longer_holds(club, chat, ann, bob):
    chat.add(bob, instead_of_mail=True)
    game_id = club.invite(ann, bob)
    assert headlines(chat) == ["Ann invites you to play Bärenpark"]
    club.command(game_id, ann, commands.cancel)
    assert headlines(chat) == ["The game has been cancelled"]
    game_id = club.start(ann, bob)
    seq = club.play_turn(game_id).seq
    assert headlines(chat) == ["It is your turn"]
    club.command(game_id, ann, commands.undo, seq)
    assert headlines(chat) == ["Ann took a move back"]


def test_table_talk_after_the_end_is_one_notice(site, club, clock, chat, ann, bob):
    game_id = club.start(ann, bob)
    club.command(game_id, ann, commands.resign)
    chat.add(ann, instead_of_mail=True)
    for text in ("Well played", "Again?"):
        act(as_player(site, bob), game_id, say, text)
    clock.advance(minutes=2)
    assert headlines(chat) == ["There is new table talk"]


@pytest.mark.parametrize("instead", [False, True])
def test_reminders_come_as_often_as_by_mail_alone(site, club, clock, chat, post, ann, bob, instead):
    chat.add(ann, instead_of_mail=instead)
    club.start(ann, bob)
    days = []
    for day in range(5):
        sweep(site)
        post.collect()
        days += [day for _ in chat.collect()]
        clock.advance(days=1)
    assert days == [0, 1, 3]


def test_a_notice_outlasts_a_sender_that_dies_with_it(site, club, clock, chat, ann, bob):
    chat.add(ann, instead_of_mail=True)
    club.start(ann, bob)
    [(_, row_id)] = site.read(outbox.due_in_chat, site.now())
    assert run(Caller(site), outbox.claim_for_chat, row_id)
    assert chat.collect() == []
    clock.now += outbox.LEASE
    assert headlines(chat) == ["It is your turn"]


def test_a_short_fault_is_waited_out(site, club, clock, chat, post, ann, bob):
    chat.add(ann, instead_of_mail=True)
    club.start(ann, bob)
    chat.service.status = 503
    assert len(chat.collect()) == 1
    assert kinds(post, ann) == []
    assert site.read(outbox.count_troubled, site.now()) == (0, 0)
    chat.service.status = 200
    clock.now += outbox.FIRST_RETRY
    assert headlines(chat) == ["It is your turn"]
    assert (kinds(post, ann), site.read(channel_of, ann.id).status) == ([], "working")


@pytest.mark.both_databases
@pytest.mark.parametrize(("status", "tries"), [(404, 1), (503, TRIES)])
def test_a_failing_channel_falls_back_to_mail_until_it_works_again(
    site, club, clock, chat, post, ann, bob, status, tries
):
    chat.add(ann, instead_of_mail=True)
    club.start(ann, bob)
    chat.service.status, offered = status, []
    for _ in range(TRIES + 1):
        offered += chat.collect()
        clock.advance(minutes=1)
    assert len(offered) == tries
    assert sorted(kinds(post, ann)) == ["notice", "turn"]
    assert post.latest(ann, "notice").message["Subject"] == "Your notices are not reaching ntfy"
    for chat.service.status, mailed in [(status, ["turn"]), (200, ["turn"]), (200, [])]:
        club.start(ann, bob)
        assert (headlines(chat), kinds(post, ann)) == (["It is your turn"], mailed)
    assert site.read(channel_of, ann.id).status == "working"


def test_what_waits_for_a_removed_channel_comes_by_mail(site, club, chat, post, ann, bob):
    chat.add(ann, instead_of_mail=True)
    club.start(ann, bob)
    run(as_player(site, ann), remove_channel, ann.id)
    assert (chat.collect(), kinds(post, ann)) == ([], ["turn"])


def test_a_slow_service_holds_up_no_mail_and_no_other_channel(site, club, chat, post, ann, bob):
    service = chat.service
    service.go_on.set()
    chat.add(ann, f"{URLS['Discord']}slow")
    chat.add(bob)
    service.go_on.clear()
    club.start(ann, bob)
    with ThreadPoolExecutor() as threads:
        posting = threads.submit(post_due, site)
        try:
            wait_for(lambda: len(service.requests) == 3)
            assert kinds(post, ann) == ["turn"]
            club.invite(ann, bob)
            wait_for(lambda: "Ann invites you" in service.requests[-1].text)
            assert not posting.done()
        finally:
            service.go_on.set()
    assert posting.result() == 2
