"""Taking and leaving seats, and the start of the game."""

import re

from turnpost.domain.errors import Conflict, Invalid
from turnpost.domain.events import IN_PERSON, Event
from turnpost.domain.game import Game, Holder
from turnpost.domain.levels import LOGGED_LEVELS
from turnpost.domain.messages import msg
from turnpost.domain.position import Position
from turnpost.domain.table.turns import arrive, begin_turn

NONCE = re.compile("[0-9a-f]{64}")


def joined(game: Game, event: Event) -> None:
    seat, nonce = game.seat(event.seat), event.data["nonce"]
    if game.holders[seat] == "human":
        raise Conflict(msg("You have already joined."))
    if game.holders[seat] != "open" or event.channel not in IN_PERSON:
        _require_invitation(game, seat, event)
    if nonce is not None and not NONCE.fullmatch(nonce):
        raise Invalid(msg("A nonce is 64 hexadecimal digits."))
    game.holders[seat] = "human"
    # A replacement's nonce is not used: an undo would then give other shuffles.
    if game.status == "waiting":
        game.nonces[seat] = nonce
    if request := game.undo_request:
        game.undo_request = request._replace(waiting_for=request.waiting_for | {seat})
    if seat in game.turns:
        begin_turn(game, seat, event)


def declined(game: Game, event: Event) -> None:
    """An invitation is turned down, or someone who had joined leaves before the start."""
    seat = game.seat(event.seat)
    if game.holders[seat] != "human":
        _require_invitation(game, seat, event)
    elif game.status == "running":
        raise Conflict(msg("The game has started. To leave it, resign."))
    elif game.player(event) == game.creator:
        raise Conflict(msg("This is your own game. To call it off, cancel it."))
    else:
        game.nonces[seat] = None
    leave_empty(game, seat)


def invitation_expired(game: Game, event: Event) -> None:
    seat = game.seat(event.data["seat"])
    if event.channel != "clock" or game.holders[seat] != "invited":
        raise Conflict(msg("No invitation is open for that seat."))
    leave_empty(game, seat)


def removed(game: Game, event: Event) -> None:
    """The host withdraws an invitation, or takes out a player who has joined before the start."""
    seat = game.seat(event.data["seat"])
    has_joined = game.status == "waiting" and game.holders[seat] == "human" and seat != game.creator
    if event.channel != "host" or not (has_joined or game.holders[seat] == "invited"):
        raise Conflict(msg("Nobody can be taken out of that seat."))
    if has_joined:
        game.nonces[seat] = None
    leave_empty(game, seat)


def handed_over(game: Game, event: Event) -> None:
    """A seat goes to the bot, or to somebody newly invited."""
    seat, taker = game.seat(event.data["seat"]), event.data["to"]
    if taker not in ("invited", *LOGGED_LEVELS):
        raise Invalid(msg("A seat goes to the bot or to someone who is invited."))
    if game.status == "running":
        require_right_to_step_in(game, seat, event)
    elif event.channel != "host" and game.player(event) != game.creator:
        raise Conflict(msg("Before the start, only the game's creator can replace a player."))
    elif seat not in game.empty_seats:
        raise Conflict(msg("That seat is taken. Only someone who has not joined can be replaced."))
    give(game, seat, taker)
    if seat in game.turns:
        begin_turn(game, seat, event)


def resigned(game: Game, event: Event) -> None:
    game.require_running()
    vacate(game, game.player(event), "resigned")


def everyone_is_seated(game: Game) -> bool:
    return game.status == "waiting" and all(holder in ("human", "bot") for holder in game.holders)


def started(game: Game, event: Event) -> None:
    if not everyone_is_seated(game):
        raise Conflict(msg("The game starts when everyone has joined."))
    rules, chance = game.rules, game.chance()
    if game.origin:
        state = rules.redeal(game.origin.current().state, chance)
        position = Position(None, event.seq, state, rules.to_move(state), ())
    else:
        state, notes = rules.set_up(game.components, game.options, len(game.holders), chance)
        position = Position(None, event.seq, state, rules.to_move(state), notes)
    game.status = "running"
    arrive(game, position, event)


def holds_up_the_game(game: Game, seat: int) -> bool:
    """Whether the others may step in for this seat: its time has run out, or it is empty."""
    turn = game.turns.get(seat)
    empty = seat in game.empty_seats
    return game.status == "running" and (empty or (turn is not None and turn.overdue))


def require_right_to_step_in(game: Game, seat: int, event: Event) -> None:
    game.require_running()
    if game.holders[seat] in ("bot", "resigned"):
        raise Conflict(msg("The bot already plays that seat."))
    if game.is_in_charge(event):
        return
    if game.player(event) == seat:
        raise Conflict(msg("That is for the other players to decide."))
    if not holds_up_the_game(game, seat):
        raise Conflict(msg("That player's time has not run out."))


def _require_invitation(game: Game, seat: int, event: Event) -> None:
    if game.holders[seat] != "invited" or event.channel not in IN_PERSON:
        raise Conflict(msg("This invitation is no longer open. Ask to be invited again."))


def leave_empty(game: Game, seat: int) -> None:
    reopens = game.status == "waiting" and seat in game.first_open_seats
    game.holders[seat] = "open" if reopens else "declined"


def give(game: Game, seat: int, taker: str) -> None:
    """Give a seat to `invited`, or to a bot by its name in the log."""
    level = LOGGED_LEVELS.get(taker)
    vacate(game, seat, "bot" if level else "invited")
    game.levels = (*game.levels[:seat], level or "standard", *game.levels[seat + 1 :])


def vacate(game: Game, seat: int, holder: Holder) -> None:
    game.holders[seat] = holder
    game.away.pop(seat, None)
    # Who must agree has changed, so whatever was being agreed on has to be asked again.
    game.undo_request = None
    game.abandon_votes = frozenset()
