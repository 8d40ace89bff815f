"""What the club's chat channel is told: open tables, results, and a league's progress."""

from turnpost.domain.canonical import Json
from turnpost.domain.messages import listing, msg, nmsg
from turnpost.domain.placings import credited
from turnpost.service.context import Transaction
from turnpost.service.games.settings import titled
from turnpost.service.games.transaction import GameTransaction, StoredGame
from turnpost.service.games.watching import for_a_watcher, is_watchable
from turnpost.service.store import outbox
from turnpost.service.store.allowances import Allowance
from turnpost.service.store.chat_channels import channel_of

OF_ONE_MEMBER = Allowance("announced in the club's channel", 20)
"""Opening a table or losing to the bot takes a moment, so anybody could flood the channel."""


def announce(tx: Transaction, line: str, path: str) -> None:
    """Post a line and a link. The line is stored where erasure cannot find it, so names nobody."""
    _queue(tx, {"headline": line, "link": {"url": tx.site.settings.base_url + path}})


def announce_game(tx: GameTransaction) -> None:
    """Post a table that has just opened, or the result of a game that members may watch."""
    opened = tx.before is None and bool(tx.game.open_seats)
    if (opened or tx.game.status == "finished") and is_watchable(tx.stored):
        creator = None if tx.game.creator is None else tx.stored.seats[tx.game.creator].account_id
        _queue(tx, {"opened": opened}, tx.game.id, creator)


def announcement(stored: StoredGame, *, opened: bool) -> str | None:
    """Word a game's notice from what a watcher sees of it now. A table that is gone has none."""
    game, names = stored.game, for_a_watcher(stored).presenter(None).names
    title = titled(game.ruleset.title if game.ruleset else game.ruleset_id, stored.settings.name)
    if opened:
        if game.status != "waiting" or not game.open_seats:
            return None
        return nmsg(
            "{name} has opened a table for {game}, with one seat free",
            "{name} has opened a table for {game}, with {n} seats free",
            len(game.open_seats),
            name=names[game.seat(game.creator)],
            game=title,
        )
    names = credited(names, stored.stand_ins)
    winners = listing(names[seat] for seat in sorted(game.winners))
    if len(game.winners) > 1:
        return msg("{names} share the win in {game}", names=winners, game=title)
    others = listing(name for seat, name in enumerate(names) if seat not in game.winners)
    return msg("{name} won {game} against {others}", name=winners, game=title, others=others)


def _queue(
    tx: Transaction, details: Json, game_id: str | None = None, creator: str | None = None
) -> None:
    if channel_of(tx.db, None) and (not creator or OF_ONE_MEMBER.spend(tx.db, tx.now, creator)):
        outbox.add(tx, "notice", via="copy", game_id=game_id, details=details)
