"""Chat rides along in turn mails. It gets a mail of its own where none of those would carry it."""

from datetime import timedelta

from turnpost.domain.game import NOT_JOINED
from turnpost.service.games import chat
from turnpost.service.games.transaction import GameTransaction
from turnpost.service.notifications.notices import post
from turnpost.service.store import outbox

GATHERED_FOR = timedelta(minutes=2)
"""Messages that follow each other this closely share a mail."""


def say(tx: GameTransaction, text: str) -> chat.Message:
    """Add to the chat, and mail it if the game is over or a whole page of it is waiting."""
    message, game = chat.say(tx, text), tx.game
    for seat, holder in enumerate(game.holders):
        account_id = tx.stored.seats[seat].account_id
        if not account_id or seat == tx.seat or holder in NOT_JOINED:
            continue
        mailed = outbox.last_chat_sent(tx.db, game.id, account_id)
        if game.over or chat.count_after(tx.db, game.id, mailed) % chat.PAGE == 0:
            post(tx, seat, "notice", details={"chat": message.id}, due_at=tx.now + GATHERED_FOR)
    return message
