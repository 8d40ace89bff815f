"""What the others, or the host, can do about a player who holds up a game."""

from datetime import timedelta

from turnpost.domain import commands
from turnpost.domain.errors import Conflict, Invalid
from turnpost.domain.events import Actor
from turnpost.domain.game import Game
from turnpost.domain.messages import msg
from turnpost.domain.table.seating import holds_up_the_game
from turnpost.service.errors import TooMany
from turnpost.service.games.downtime import excuse_downtime
from turnpost.service.games.transaction import GameTransaction
from turnpost.service.language import span_in_words
from turnpost.service.store.allowances import Allowance

# Each is announced to the player who gets it.
EXTENSIONS = Allowance("extensions in", 10)


def awaited_seat(game: Game, by: Actor) -> int:
    """The seat that is meant when none is named: the one that is late, or else waited for."""
    others = [seat for seat in range(len(game.holders)) if seat != by.seat]
    late = [seat for seat in others if holds_up_the_game(game, seat)]
    unseated = [seat for seat in others if seat in game.empty_seats]
    waited_for = [seat for seat in others if seat in game.turns and seat not in game.thinking]
    meant = [seat for seat in late if seat in waited_for] or late or waited_for or unseated
    meant = meant or list(game.thinking[:1])  # Only so that the refusal gives the true reason.
    if game.over or not meant:
        raise Conflict(msg("The game is not waiting for anybody else."))
    if len(meant) > 1:
        raise Invalid(msg("The game waits for several players. Please say which one you mean."))
    return meant[0]


def extend(tx: GameTransaction, seat: int | None, span: timedelta) -> str:
    game, by = tx.game, tx.by
    seat = awaited_seat(game, by) if seat is None else seat
    # Tried on a copy first, so that a refusal changes nothing.
    commands.extend(game.copy(), by, seat, span)
    if tx.account_id and not EXTENSIONS.spend(tx.db, tx.now, tx.account_id, game.id):
        raise TooMany(
            msg("You can give more time {most} times a day in one game.", most=EXTENSIONS.times)
        )
    excuse_downtime(tx)
    commands.extend(game, by, seat, span)
    left = span_in_words(game.turns[seat].left)
    return msg("{name} has more time: {span} in all.", name=tx.stored.names[seat], span=left)


def call_bot(tx: GameTransaction, seat: int | None) -> str:
    seat = awaited_seat(tx.game, tx.by) if seat is None else seat
    commands.call_bot(tx.game, tx.by, seat)
    return msg("The bot played this turn for {name}.", name=tx.stored.names[seat])
