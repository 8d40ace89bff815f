"""The bots, reviews and club of a kept site, with work of each kind left unfinished."""

from tests.support.club import as_player
from tests.support.leagues import open_games, play_at_random, started
from tests.support.ratings import won_by
from tests.support.reviews import invented_review, store_review
from turnpost.domain import commands
from turnpost.service.chat_notices.sending import post_due
from turnpost.service.club.leagues.rounds import keep_leagues
from turnpost.service.club.leagues.signing_up import leave_league
from turnpost.service.club.members import set_listed
from turnpost.service.context import Caller, run
from turnpost.service.games.open_seats import take_seat
from turnpost.service.games.strong_bots import move_bots
from turnpost.service.games.transaction import act
from turnpost.service.notifications.chat_channels import set_channel
from turnpost.service.workflows.personal_data import erase_account
from turnpost.service.workflows.reviews import ask_for_review
from turnpost.service.workflows.sign_in import add_host
from turnpost.service.workflows.suspension import suspend

SEARCH_BUDGET = 50
LISTS = (
    "/open-games",
    "/watchable-games",
    "/members",
    "/members/me",
    "/ratings/barenpark",
    "/leagues?status=running",
    "/me/chat-channel",
    "/host/chat-channel",
    "/host/members",
    "/host/games",
)


def bot_game(club, ann):
    """A game against each level, in which the strong bot has moved and is to move again."""
    game_id = club.start(ann, "bot:easy", "bot", "bot:strong", name="Three bots")
    club.play_turn(game_id)
    move_bots(club.site, SEARCH_BUDGET)
    assert club.play_turn(game_id).thinking
    return game_id


def unfilled_table(club, ann, leaver, suspended):
    """A table that one member left, another was removed from, and the clock called off."""
    game_id = club.invite(ann, "open", "open", "bot:easy")
    for person in (leaver, suspended):
        run(as_player(club.site, person), take_seat, game_id)
        if person is leaver:
            club.command(game_id, leaver, commands.decline)
    run(Caller(club.site, "host"), suspend, suspended.id, "Spam")
    act(Caller(club.site), game_id, lambda tx: commands.expire_table(tx.game, tx.now))
    return game_id


def league_under_way(club, organiser, players):
    """A rated league in round two of three, after a bye and a dropout; and its first game."""
    league_id = started(club.site, organiser, players, rounds=3, rated=True)
    [first] = open_games(club.site, league_id)
    play_at_random(club.site, first)
    run(as_player(club.site, players[-1]), leave_league, league_id)
    keep_leagues(club.site)
    return league_id, first


def keep_club(club, ann, bob, chat_url):
    """Return the ended games to export, by name, and what to ask the API for as Ann."""
    site, host = club.site, Caller(club.site, "host")
    cy, di, sue, eve = map(club.person, ("Cy", "Di", "Sue", "Eve"))
    run(host, add_host, ann.address)
    for person in (ann, cy):
        run(as_player(site, person), set_listed, True)
    run(host, set_channel, None, f"{chat_url}/club", language="ja")
    run(as_player(site, ann), set_channel, ann.id, f"{chat_url}/ann")

    reviewed = club.start(ann, bob, name="熊の会", visibility="members", rated=True)
    store_review(site, reviewed, invented_review(play_at_random(site, reviewed)))
    won_by(club, ann, eve)
    erase_account(site, eve.id)
    league_id, league_game = league_under_way(club, ann, [bob, cy, di])
    resigned = bot_game(club, ann)
    club.command(resigned, ann, commands.resign)
    act(as_player(site, ann), resigned, ask_for_review)
    bot_game(club, ann)
    unfilled = unfilled_table(club, ann, di, sue)
    post_due(site)
    club.invite(cy, "open", name="Friday bears", visibility="members", rated=True)

    ended = {"bots": resigned, "league": league_game, "unfilled": unfilled}
    return ended, [*LISTS, f"/leagues/{league_id}", f"/games/{reviewed}/review"]
