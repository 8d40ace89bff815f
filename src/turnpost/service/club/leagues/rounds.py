"""Opening a league's rounds, and the job that keeps every league going."""

import logging
from collections.abc import Sequence
from datetime import timedelta
from itertools import groupby

from turnpost.domain.ruleset import AnyRuleset
from turnpost.service.club.leagues import letters, records
from turnpost.service.club.leagues.pairing import Round, plan_rounds
from turnpost.service.club.leagues.patience import LOOKS_APART, keep_moving
from turnpost.service.club.leagues.records import League, Table
from turnpost.service.club.leagues.rules import SIGN_UP_LIFE
from turnpost.service.context import Caller, Site, Transaction, run
from turnpost.service.games.seating import open_agreed
from turnpost.service.games.transaction import act
from turnpost.service.store.game_settings import GameSettings

BATCH = 200
RETRY_AFTER = timedelta(minutes=10)

log = logging.getLogger(__name__)


def keep_leagues(site: Site) -> None:
    """Look at the games that are due, and follow each round that is over with the next.

    A game's end only notes its result. The round is seen to be over here, after the commit, so it
    does not matter how its last games raced.
    """
    keeper = Caller(site, "league")
    for game_id in site.read(records.due_games, site.now(), 2 * LOOKS_APART, BATCH):
        try:
            act(keeper, game_id, keep_moving)
        except Exception:  # Whatever is wrong with one game must not hold up the others.
            log.exception("The league's game %s could not be looked at", game_id)
            run(keeper, _put_off_game, game_id)
    for league_id, number in site.read(records.between_rounds, site.now(), RETRY_AFTER):
        try:
            run(keeper, close_round, league_id, number)
        except Exception:  # Nor must one league.
            log.exception("League %s could not go on from round %d", league_id, number)
            run(keeper, _put_off_league, league_id)
    for league_id in site.read(records.unstarted_since, site.now() - SIGN_UP_LIFE):
        run(keeper, _expire, league_id)


def close_round(tx: Transaction, league_id: str, number: int) -> None:
    """Go on from a round whose games are over, unless another worker has."""
    league = records.lock(tx.db, league_id)
    if (league.status, league.round) != ("running", number):
        return
    offered = tx.site.catalogue.offered.get(league.ruleset)
    if number < league.rounds and offered and league.playing >= table_limits(offered.rules)[0]:
        open_round(tx, league)
    else:
        records.change(tx.db, league.id, status="finished", planned=[])
        letters.post(tx, league, "finished", letters.audience(tx.db, league))


def open_round(tx: Transaction, league: League) -> None:
    """Start the next round's games, and tell everybody. The league must be locked."""
    edition = tx.site.catalogue.newest(league.ruleset).edition_like(league.options)
    number = league.round + 1
    players = records.players_of(tx.db, league.id)
    playing = [each.number for each in players.values() if each.state == "playing"]
    planned = records.planned_rounds(tx.db, league.id)
    if not planned or planned[0].players != set(playing):
        played = _rounds(records.tables_of(tx.db, league.id))
        size, fewest = league.table_size, table_limits(edition.rules)[0]
        planned = plan_rounds(
            playing, size, fewest, league.rounds - league.round, played, league.id
        )
    (tables, byes), *later = planned
    settings = GameSettings(f"{league.name} · {number}/{league.rounds}", "members", league.rated)
    for at, seated in enumerate(tables, 1):
        people = [players[each].account_id or "" for each in seated]
        game_id = open_agreed(tx, edition, people, league.clock, settings, "league").game.id
        table = Table(number, at, game_id, seated, None, None)
        records.add_table(tx.db, league.id, table, tx.now + LOOKS_APART)
    for at, resting in enumerate(byes, len(tables) + 1):
        records.add_table(tx.db, league.id, Table(number, at, None, [resting], [1], False), None)
    records.change(tx.db, league.id, status="running", round=number, planned=later)
    letters.post(tx, league._replace(round=number), "round", letters.audience(tx.db, league))


def call_off(tx: Transaction, league: League, why: letters.Topic) -> None:
    """End a league that is locked. Its games go on like any others."""
    records.change(tx.db, league.id, status="cancelled", planned=[])
    records.look_at_games(tx.db, league.id, None)
    letters.post(tx, league, why, letters.audience(tx.db, league) - {tx.account_id})


def table_limits(rules: AnyRuleset) -> tuple[int, int]:
    """Return the fewest and the most players at a table. A game for one has nobody to beat."""
    return max(2, rules.players[0]), rules.players[-1]


def _rounds(tables: Sequence[Table]) -> list[Round]:
    rounds = []
    for _, of_the_round in groupby(tables, lambda table: table.round):
        seated = [table.players for table in of_the_round]
        rounds.append(Round([t for t in seated if t[1:]], [t[0] for t in seated if not t[1:]]))
    return rounds


def _expire(tx: Transaction, league_id: str) -> None:
    if (league := records.lock(tx.db, league_id)).status == "signing-up":
        call_off(tx, league, "expired")


def _put_off_game(tx: Transaction, game_id: str) -> None:
    records.look_at_game(tx.db, game_id, tx.now + RETRY_AFTER)


def _put_off_league(tx: Transaction, league_id: str) -> None:
    records.change(tx.db, league_id, failed_at=tx.now)
