"""The demo's example members, for whom the site plays so that they hold nobody up."""

from turnpost.domain import commands
from turnpost.domain.events import Actor
from turnpost.domain.game import Game
from turnpost.domain.playing import play
from turnpost.domain.recording import bot_choice
from turnpost.service.accounts.people import account_by_id
from turnpost.service.games.orders import play_standing_orders
from turnpost.service.games.transaction import GameTransaction
from turnpost.service.settings import DEMO_DOMAIN

EXAMPLES = {
    f"{name} (example)": f"{name.lower()}@{DEMO_DOMAIN}"
    for name in ("Ada", "Ben", "Chiyo", "Dawei", "Elif")
}
"""Their addresses, by name."""


def play_for_examples(tx: GameTransaction) -> None:
    """Have the examples accept whatever they are asked, and make the bot's moves.

    Among themselves they wait until their time is up, so that there is a game to watch.
    """
    people = tx.stored.seats
    # The name comes first, to spare every other game a query.
    named = (seat for seat, person in enumerate(people) if person.name in EXAMPLES)
    examples = {seat for seat in named if _is_example(tx, people[seat].account_id)}
    company = any(each.account_id and seat not in examples for seat, each in enumerate(people))
    seq = 0
    while examples and seq < tx.game.seq and not tx.game.fault:
        seq = tx.game.seq
        for seat in sorted(examples):
            _answer(tx.game, Actor(seat, "api", tx.now), seat, at_once=company)
        play_standing_orders(tx)


def play_as_the_bot(game: Game, by: Actor) -> None:
    """Make the move that the bot would make in a player's seat."""
    move = str(bot_choice(game, game.player(by)))
    if error := play(game, by, game.seq, [move]).error:
        raise error


def _is_example(tx: GameTransaction, account_id: str | None) -> bool:
    account = account_by_id(tx.db, account_id or "")
    return account is not None and account.address == EXAMPLES.get(account.name)


def _answer(game: Game, by: Actor, seat: int, *, at_once: bool) -> None:
    if seat not in game.waiting_for or game.holders[seat] not in ("invited", "human"):
        return
    if game.holders[seat] == "invited":
        commands.join(game, by)
    elif game.undo_request and seat in game.undo_request.waiting_for:
        commands.answer_undo(game, by, game.undo_request.id, accept=True)
    elif game.abandon_votes and seat not in game.abandon_votes:
        commands.abandon(game, by)
    # A move would drop a request that others have yet to answer.
    elif not (game.undo_request or game.abandon_votes) and (at_once or game.turns[seat].overdue):
        play_as_the_bot(game, by)
