"""Standing orders: moves queued for a seat's next decision, and private until they are played."""

import re
from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, select

from turnpost.domain.errors import Conflict, Invalid, Unreadable
from turnpost.domain.events import Actor
from turnpost.domain.game import Game
from turnpost.domain.notation import MAX_MOVE_LENGTH, tidy
from turnpost.domain.playing import MAX_MOVES, split_moves
from turnpost.domain.recording import MAX_EVENTS
from turnpost.service.errors import NotFound, TooMany
from turnpost.service.games.sitting import Sitting
from turnpost.service.pace.order import Order, carry_out, is_for_this_decision, verb_of
from turnpost.service.store.tables.pace import standing_orders

MAX_ALTERNATIVES = 12
MAX_ORDERS = 5
"""For one player in one game, each for another kind of decision."""

_OF_GAME = (
    select(*standing_orders.c[Order._fields])
    .where(standing_orders.c.game_id == bindparam("game_id"))
    .order_by(standing_orders.c.id)
)


def read_alternatives(text: str) -> list[list[str]]:
    """`or` and `|` divide alternatives; semicolons and lines divide the moves of each."""
    parts = re.split(r"\bor\b|\|", text, flags=re.IGNORECASE)
    return [moves for part in parts if (moves := split_moves(part.strip().strip(",")))]


def orders_of(db: Connection, game_id: str, account_id: str) -> list[Order]:
    return [order for order in _orders(db, game_id) if order.account_id == account_id]


def queue_order(
    sitting: Sitting, account_id: str, alternatives: Sequence[Sequence[str]], repeat: bool = False
) -> str:
    """Give an order, in place of any earlier one for the same kind of decision."""
    game, db, seat = sitting.game, sitting.db, sitting.table.seat_of(account_id)
    state = game.current().state
    if seat not in game.humans:
        raise Conflict("You are not playing in this game.")
    stage = game.rules.stage(state) if repeat else None
    order = Order(0, account_id, _checked(game, alternatives), stage, None, game.seq)
    due_now = seat in game.turns and is_for_this_decision(order, game, seat)
    if due_now and not repeat:
        raise Conflict(
            "It is your turn, and these moves are for the decision in front of you, so they were "
            "not queued. Play them as ordinary moves, or move first and queue afterwards."
        )
    earlier = orders_of(db, game.id, account_id)
    replaced = [old for old in earlier if old.failure or old.verbs & order.verbs]
    if len(earlier) - len(replaced) >= MAX_ORDERS:
        raise TooMany(f"You can have {MAX_ORDERS} standing orders in a game. Cancel one first.")
    for old in replaced:
        _remove(db, old)
    row = {"game_id": game.id} | order._asdict()
    del row["id"]
    db.execute(standing_orders.insert(), row)
    sitting.table.has_orders = True
    if not due_now:
        return order.report
    play_standing_orders(sitting)
    outcome = [old for old in orders_of(db, game.id, account_id) if old.text == order.text]
    return outcome[0].report if outcome else f"Your standing order “{order.text}” was played."


def cancel_orders(sitting: Sitting, account_id: str, order_id: int | None = None) -> str:
    sitting.table.seat_of(account_id)
    mine = orders_of(sitting.db, sitting.game.id, account_id)
    gone = [order for order in mine if order_id in (None, order.id) and _remove(sitting.db, order)]
    if not gone and order_id is not None:
        raise NotFound("You have no such standing order. It may just have been played.")
    cancelled = [f"“{order.text}”" for order in gone if not order.failure]
    return f"Cancelled: {', '.join(cancelled)}." if cancelled else "No standing order is waiting."


def play_standing_orders(sitting: Sitting) -> None:
    """Play the orders whose time has come, before the sitting's events are stored."""
    # One order's moves can bring on the turn of another, or end the stage for which it holds.
    while sitting.table.has_orders and (orders := _orders(sitting.db, sitting.game.id)):
        standing = [order for order in orders if _still_stands(sitting, order)]
        if not any(_play_if_due(sitting, order) for order in standing):
            return


def _still_stands(sitting: Sitting, order: Order) -> bool:
    """Clear away an order that events have overtaken."""
    game, seat = sitting.game, _seat_of(sitting, order)
    if order.seq > game.seq:
        return False  # It was given after this sitting had loaded the game.
    since = [event for event, _ in game.entries[order.seq :]]
    moved = [event for event in since if event.type == "moved" and event.seat == seat]
    if game.over or game.fault or seat is None or (order.failure and moved):
        _remove(sitting.db, order)
    elif order.failure:
        pass
    elif any(event.type == "undone" for event in since):
        _change(sitting.db, order, failure="was cancelled by an undo.", seq=game.seq)
    elif order.stage:
        if order.stage == game.rules.stage(game.current().state):
            return True
        _remove(sitting.db, order)
    elif any(verb_of(event.data["move"]) in order.verbs for event in moved):
        # Its decision has been made in another way: forced, say, or by the bot.
        _remove(sitting.db, order)
    else:
        return True
    return False


def _play_if_due(sitting: Sitting, order: Order) -> bool:
    game, db, seat = sitting.game, sitting.db, _seat_of(sitting, order)
    if seat not in game.turns or seat is None or game.seq >= MAX_EVENTS:
        return False
    turn = game.turns[seat]
    # Once a turn, or two moves that undo each other would be repeated for ever.
    if order.played_in == turn.since or not is_for_this_decision(order, game, seat):
        return False
    # Taking the row first settles a race with a player who is cancelling the order.
    if _change(db, order, played_in=turn.since):
        if failure := carry_out(order, game, Actor(seat, "order", sitting.now)):
            _change(db, order, failure=failure, seq=game.seq)
        elif not order.stage:
            _remove(db, order)
    return True


def _checked(game: Game, alternatives: Sequence[Sequence[str]]) -> list[list[str]]:
    """Only the spelling can be checked now: the board will be another by then."""
    if not 1 <= len(alternatives) <= MAX_ALTERNATIVES:
        raise Invalid(f"A standing order has 1 to {MAX_ALTERNATIVES} alternatives.")
    for moves in alternatives:
        if not 1 <= len(moves) <= MAX_MOVES:
            raise Invalid(f"Each alternative has 1 to {MAX_MOVES} moves.")
        for move in moves:
            _proofread(game, move)
    return [[tidy(move) for move in moves] for moves in alternatives]


def _proofread(game: Game, move: str) -> None:
    if len(move) > MAX_MOVE_LENGTH:
        raise Invalid(f"A move has at most {MAX_MOVE_LENGTH} characters.")
    rules, state, words = game.rules, game.current().state, tidy(move)
    fault = f"{move!r:.60} is not a move in {rules.title}."
    if not (words.isprintable() and rules.looks_like_move(state, words)):
        raise Invalid(fault)
    try:
        rules.proofread(state, words)
    except Unreadable as slip:
        raise Invalid(f"{fault} {slip}") from None


def _seat_of(sitting: Sitting, order: Order) -> int | None:
    """The seat that the order's owner plays, if they still do."""
    seats = {sitting.table.seats[seat].account_id: seat for seat in sitting.game.humans}
    return seats.get(order.account_id)


def _orders(db: Connection, game_id: str) -> list[Order]:
    return [Order(*row) for row in db.execute(_OF_GAME, {"game_id": game_id})]


def _change(db: Connection, order: Order, **columns: object) -> bool:
    update = standing_orders.update().where(standing_orders.c.id == order.id)
    return bool(db.execute(update.values(columns)).rowcount)


def _remove(db: Connection, order: Order) -> bool:
    return bool(
        db.execute(standing_orders.delete().where(standing_orders.c.id == order.id)).rowcount
    )
