"""How long a league waits for a player or a broken game, and what it does then."""

import logging
from datetime import timedelta

from turnpost.domain import commands
from turnpost.domain.events import IN_PERSON, Actor
from turnpost.domain.game import Game
from turnpost.domain.placings import leavers
from turnpost.service.club.leagues import letters, records
from turnpost.service.club.leagues.records import League, Player
from turnpost.service.club.leagues.rules import GRACE, LONGEST_EXCUSE, MISSED_TURNS
from turnpost.service.games import seating
from turnpost.service.games.downtime import excuse_downtime, time_lost
from turnpost.service.games.transaction import GameTransaction

LOOKS_APART = timedelta(hours=1)

log = logging.getLogger(__name__)


def keep_moving(tx: GameTransaction) -> None:
    """Give the bot a seat for which the league has waited long enough, or abandon a stuck game."""
    game, found = tx.game, records.table_of(tx.db, tx.game.id)
    assert found
    league, table = found
    records.look_at_game(tx.db, game.id, tx.now + LOOKS_APART)
    if game.over or league.status != "running":
        return
    if game.fault:
        # The host has the time of one turn to mend it.
        since = game.time_of(game.seq)
        if tx.now >= since + game.time_allowed + GRACE + time_lost(tx.db, since):
            commands.abandon(game, tx.by)
        return
    excuse_downtime(tx)
    players, gone = records.players_of(tx.db, league.id), leavers(game)
    for seat, number in enumerate(table.players):
        player = None if seat in gone else players[number]
        if _has_waited_enough(tx, seat, player):
            _take_seat(tx, seat, league, player)
            # Others may be silent too.
            records.look_at_game(tx.db, game.id, tx.now)
            return


def _has_waited_enough(tx: GameTransaction, seat: int, player: Player | None) -> bool:
    """`player` is the league's own, unless somebody else has their seat by now."""
    game, turn = tx.game, tx.game.turns.get(seat)
    missed = _missed_turns(game, seat) if seat in game.humans else 0
    if missed >= (1 if player and player.state != "playing" else MISSED_TURNS):
        return True
    if not turn:
        return False
    latest = turn.began + game.time_allowed + LONGEST_EXCUSE + time_lost(tx.db, turn.began)
    return tx.now >= min(turn.deadline + time_lost(tx.db, turn.deadline), latest) + GRACE


def _missed_turns(game: Game, seat: int) -> int:
    """Count how often a seat's time has run out since its player last moved, or was given more."""
    missed = 0
    for event, _ in reversed(game.entries):
        if event.data.get("seat", event.seat) != seat:
            continue
        by_choice = event.type == "moved" and event.channel in (*IN_PERSON, "order")
        if by_choice or event.type in ("extended", "joined"):
            break
        missed += event.type == "ran_out"
    return missed


def _take_seat(tx: GameTransaction, seat: int, league: League, player: Player | None) -> None:
    if not _bot_can_play(tx.game, tx.by, seat):
        commands.abandon(tx.game, tx.by)
        return
    seating.hand_over(tx, seat, seating.BOT)
    if player and player.state == "playing":
        records.set_state(tx.db, league.id, player.number, "left")
        if league.round < league.rounds:
            letters.post(tx, league, "silent", [player.account_id])


def _bot_can_play(game: Game, by: Actor, seat: int) -> bool:
    """Try it out. It cannot if the seat is the bot's already, or if the rules fail on its moves."""
    try:
        commands.hand_over(game.copy(), by, seat, "bot")
    except Exception:  # The rules may fail in any way at all.
        log.exception("The bot cannot play seat %d of game %s", seat, game.id)
        return False
    return True
