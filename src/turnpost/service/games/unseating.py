"""Taking suspended players out of a game, so that nobody waits for them."""

from turnpost.domain import commands
from turnpost.domain.events import Actor
from turnpost.service.accounts.membership import suspended_among
from turnpost.service.games.transaction import GameTransaction


def unseat_suspended(tx: GameTransaction) -> None:
    """Give their seats to the bot. Before the start they leave, and a game of their own is off."""
    game, host = tx.game, Actor(None, "host", tx.now)
    people = [seat.account_id or "" for seat in tx.stored.seats]
    suspended = suspended_among(tx.db, people)
    for seat, account_id in enumerate(people):
        if game.over or account_id not in suspended:
            continue
        if game.holders[seat] not in ("human", "invited"):
            continue
        if game.status == "waiting" and seat == game.creator:
            commands.abandon(game, host)
        elif game.status == "running" and game.holders[seat] == "human":
            commands.hand_over(game, host, seat, "bot")
        else:
            commands.remove(game, host, seat)
