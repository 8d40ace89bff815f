"""Rounds open exactly once, and nothing holds a league up for good."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Barrier

import pytest

from tests.slow_play.passing import pass_time, stay_up
from tests.slow_play.scene import mails
from tests.support.club import as_player
from tests.support.games import NEWEST, cold_store
from tests.support.leagues import announced, open_games, play_at_random, points, started
from turnpost.domain import commands
from turnpost.domain.audit import audit_export
from turnpost.domain.clocks import Clock
from turnpost.domain.errors import Conflict, Refusal
from turnpost.service.club.leagues import records, rounds
from turnpost.service.club.leagues.organising import cancel_league, remove_player, start_league
from turnpost.service.club.leagues.overview import overview_of
from turnpost.service.club.leagues.signing_up import join_league, leave_league
from turnpost.service.context import Caller, run
from turnpost.service.errors import Forbidden
from turnpost.service.games import seating
from turnpost.service.games.transaction import act, apply
from turnpost.service.workflows.absence import go_away
from turnpost.service.workflows.personal_data import erase_account, personal_data
from turnpost.service.workflows.suspension import suspend
from turnpost.service.workflows.sweep import sweep


@pytest.fixture
def olga(club):
    return club.person("Olga")


@pytest.fixture
def four(club):
    return [club.person(name) for name in ("Ann", "Bob", "Cy", "Di")]


@pytest.fixture(autouse=True)
def _quick_bot(monkeypatch):
    monkeypatch.setattr(type(NEWEST["barenpark"]), "bot_move", lambda *args: args[3][0])


def stage(site, league_id):
    league = site.read(records.require, league_id)
    return league.status, league.round


def at_table(club, game_id, people):
    return [next(p for p in people if p.id == s.account_id) for s in club.table(game_id).seats]


def topics(site, person):
    return [m.details["league"]["topic"] for m in mails(site, kind="league", account_id=person.id)]


def days(site, count):
    for _ in range(count):
        pass_time(site, days=1)
        sweep(site)


@pytest.mark.both_databases
def test_last_games_that_end_together_and_two_workers_open_one_round(
    site, club, olga, four, monkeypatch
):
    league_id = started(site, olga, four, rounds=3)
    both, close_round = Barrier(2, timeout=30), rounds.close_round

    def resign(game_id):
        player = at_table(club, game_id, four)[0]
        both.wait()
        club.command(game_id, player, commands.resign)

    def run_together(caller, use_case, *args):
        if use_case is close_round:
            both.wait()  # Both workers have found that the round is over.
        return run(caller, use_case, *args)

    monkeypatch.setattr(rounds, "run", run_together)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(resign, open_games(site, league_id)))
        list(pool.map(rounds.keep_leagues, [site, site]))
    assert stage(site, league_id) == ("running", 2)
    assert len(open_games(site, league_id)) == 2
    assert [topics(site, person) for person in (olga, *four)] == [["round", "round"]] * 5


def test_an_odd_number_take_turns_at_the_bye(site, olga, four):
    league_id = started(site, olga, four[:3], rounds=3)
    for _ in range(3):
        play_at_random(site, *open_games(site, league_id))
        sweep(site)
    seen = site.read(overview_of, league_id)
    assert seen.league.status == "finished"
    assert sorted(table.players for table in seen.tables if not table.game_id) == [[1], [2], [3]]
    assert sum(points(site, league_id).values()) == 3 * (7 + 1 + 4)


def test_a_player_who_never_moves_loses_the_seat_and_may_come_back(site, club, olga, four):
    league_id = started(site, olga, four[:3], table_size=3, rounds=3)
    [game_id] = open_games(site, league_id)
    silent = at_table(club, game_id, four)[0]
    days(site, 3)
    pass_time(site, hours=23)
    assert club.game(game_id).holders[0] == "human"
    pass_time(site, hours=1)
    assert club.game(game_id).holders[0] == "bot"
    play_at_random(site, game_id)
    sweep(site)
    assert points(site, league_id)[silent.name] == 0
    assert topics(site, silent) == ["round", "silent", "round"]
    [game_id] = open_games(site, league_id)
    assert silent not in at_table(club, game_id, four)
    run(as_player(site, silent), join_league, league_id)
    play_at_random(site, game_id)
    sweep(site)
    assert silent in at_table(club, *open_games(site, league_id), four)


@pytest.mark.parametrize(
    ("pace", "wait", "waits"),
    [(Clock(86_400), 4, 4), (Clock(86_400, bot_plays=True), 1, 12), (None, 17, 4)],
)
def test_a_whole_table_that_goes_silent(site, olga, four, pace, wait, waits):
    league_id = started(site, olga, four, table_size=4, clock=pace)
    for _ in range(waits):
        assert stage(site, league_id) == ("running", 1)
        pass_time(site, days=wait)
    assert stage(site, league_id) == ("finished", 1)
    assert set(points(site, league_id).values()) == {0}


def test_what_a_league_does_is_told_as_its_own_and_passes_the_audit(site, club, olga, four):
    [game_id] = open_games(site, started(site, olga, four[:2]))
    silent, other = at_table(club, game_id, four)
    days(site, 4)
    act(Caller(site, "league"), game_id, apply, commands.abandon)
    stored = club.table(game_id)
    told = stored.presenter(None).story(stored.game.entries)
    assert [sentence for sentence in told if sentence.startswith(("The league", "The host"))] == [
        "The league opened the game.",
        f"The league handed {silent.name}’s seat to the bot.",
        "The league abandoned the game, which could not go on.",
    ]
    assert audit_export(stored.export(), site.catalogue.rulesets()).ok
    with pytest.raises(Refusal):
        act(Caller(site, "league"), club.start(silent, other), seating.hand_over, 0, "bot")


def test_a_long_absence_holds_a_turn_for_two_weeks_only(site, club, olga, four):
    league_id = started(site, olga, four[:2])
    [game_id] = open_games(site, league_id)
    run(as_player(site, at_table(club, game_id, four)[0]), go_away, "80 days")
    pass_time(site, days=17)
    assert club.game(game_id).holders[0] == "human"
    pass_time(site, days=1)
    assert club.game(game_id).holders[0] == "bot"


def test_an_outage_costs_nobody_their_seat(site, club, clock, olga, four):
    [game_id] = open_games(site, started(site, olga, four[:2]))
    sweep(site)
    days(site, 1)
    clock.advance(days=30)
    sweep(site)
    assert club.game(game_id).holders[0] == "human"
    days(site, 3)
    assert club.game(game_id).holders[0] == "bot"


def test_a_league_goes_on_after_a_clock_that_ran_ahead(site, club, clock, olga, four):
    clock.advance(days=400)
    league_id = started(site, olga, four[:2])
    clock.advance(days=-400)
    stay_up(site)
    days(site, 10)
    assert stage(site, league_id) == ("finished", 1)


def test_a_replacement_who_never_joins(site, club, olga, four):
    league_id = started(site, olga, four[:2])
    [game_id] = open_games(site, league_id)
    late, other = at_table(club, game_id, four)
    days(site, 1)
    act(as_player(site, other), game_id, seating.hand_over, 0, "nobody@example.org")
    days(site, 4)
    assert club.game(game_id).holders == ["bot", "human"]
    play_at_random(site, game_id)
    sweep(site)
    assert points(site, league_id) == {other.name: 7, late.name: 0}
    assert stage(site, league_id) == ("running", 2)


def test_abandoned_games(site, club, olga, four):
    league_id = started(site, olga, four)
    agreed, silent = open_games(site, league_id)
    for player in at_table(club, agreed, four):
        club.command(agreed, player, commands.abandon)
    days(site, 1)
    late, waiting = at_table(club, silent, four)
    club.command(silent, waiting, commands.abandon)
    sweep(site)
    assert points(site, league_id) == {p.name: 4 for p in four} | {late.name: 0, waiting.name: 7}
    assert stage(site, league_id) == ("running", 2)


@pytest.mark.parametrize("replays", [True, False])
def test_a_game_whose_rules_fail_is_abandoned(site, olga, four, monkeypatch, replays):
    league_id = started(site, olga, four[:2], rounds=1)
    if not replays:
        play_at_random(site, *open_games(site, league_id), until=lambda game: game.seq > 5)
    monkeypatch.setattr(type(NEWEST["barenpark"]), "apply", lambda *_: 1 / 0)
    site = replace(site, events=cold_store())
    days(site, 3)
    assert stage(site, league_id) == ("running", 1)
    days(site, 1)
    assert stage(site, league_id) == ("finished", 1)
    assert points(site, league_id) == {"Ann": 4, "Bob": 4}


def test_a_round_that_fails_to_open_is_tried_again_later(site, olga, four, monkeypatch):
    league_id = started(site, olga, four[:2])
    play_at_random(site, *open_games(site, league_id))
    with monkeypatch.context() as broken:
        broken.setattr(type(NEWEST["barenpark"]), "set_up", lambda *_: 1 / 0)
        sweep(site)
    pass_time(site, minutes=9)
    assert stage(site, league_id) == ("running", 1)
    pass_time(site, minutes=2)
    assert stage(site, league_id) == ("running", 2)


def test_removal_takes_a_seat_only_when_its_time_has_run_out(site, club, olga, four):
    league_id = started(site, olga, four[:3], table_size=3)
    [game_id] = open_games(site, league_id)
    removed = at_table(club, game_id, four)[0]
    run(as_player(site, olga), remove_player, league_id, removed.id)
    pass_time(site, hours=23)
    assert club.game(game_id).holders[0] == "human"
    pass_time(site, hours=1)
    assert club.game(game_id).holders[0] == "bot"
    assert topics(site, removed) == ["round", "removed"]
    with pytest.raises(Conflict, match="removed"):
        run(as_player(site, removed), join_league, league_id)


def test_a_suspended_player_and_an_erased_organiser(site, club, olga, four):
    league_id = started(site, olga, four, table_size=4)
    run(Caller(site, "host"), suspend, four[0].id)
    erase_account(site, olga.id)
    play_at_random(site, *open_games(site, league_id))
    sweep(site)
    assert points(site, league_id)["Ann"] == 0
    assert sorted(club.table(*open_games(site, league_id)).names) == ["Bob", "Cy", "Di"]
    assert site.read(records.require, league_id).organiser == "Former player"


@pytest.mark.parametrize("erased", [True, False])
def test_players_start_a_league_whose_organiser_is_gone(site, olga, four, erased):
    league_id = announced(site, olga, [olga, *four[:2]])
    with pytest.raises(Forbidden):
        run(as_player(site, four[0]), start_league, league_id)
    erase_account(site, olga.id) if erased else run(Caller(site, "host"), suspend, olga.id)
    with pytest.raises(Forbidden):
        run(as_player(site, four[3]), start_league, league_id)
    run(as_player(site, four[0]), start_league, league_id)
    assert points(site, league_id).keys() == {"Ann", "Bob"}


def test_a_sign_up_that_nobody_starts_expires(site, olga, ann):
    league_id = announced(site, olga, [ann])
    pass_time(site, days=59)
    assert stage(site, league_id) == ("signing-up", 0)
    pass_time(site, days=1)
    assert stage(site, league_id) == ("cancelled", 0)
    assert topics(site, ann) == topics(site, olga) == ["expired"]


def test_a_cancelled_league_leaves_its_games_alone(site, club, olga, four):
    league_id = started(site, olga, four[:2])
    [game_id] = open_games(site, league_id)
    run(as_player(site, olga), cancel_league, league_id)
    days(site, 5)
    assert club.game(game_id).holders == ["human", "human"]
    play_at_random(site, game_id)
    sweep(site)
    assert stage(site, league_id) == ("cancelled", 1)
    assert topics(site, four[0]) == ["round", "cancelled"]


def test_a_rematch_is_no_part_of_the_league(site, olga, four):
    [game_id] = open_games(site, started(site, olga, four[:2]))
    play_at_random(site, game_id)
    assert act(as_player(site, four[0]), game_id, seating.rematch).result.settings.name is None


def test_the_data_export_lists_leagues(site, ann, bob, olga):
    own, left = announced(site, ann, name="Own"), started(site, olga, [ann, bob])
    run(as_player(site, ann), leave_league, left)
    assert sorted(
        site.read(personal_data, site, ann)["leagues"], key=lambda each: each["name"]
    ) == [
        {"id": own, "name": "Own", "organiser": True, "player": None},
        {"id": left, "name": "Spring Cup", "organiser": False, "player": "left"},
    ]
