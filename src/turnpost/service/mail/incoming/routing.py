"""Step 2: finding who wrote each stored message, and in answer to what.

No worker passes a message that is still waiting, so mail is read in the order received however
many workers there are. They take no leases: a killed worker's transaction simply never commits.
"""

import logging
from contextlib import suppress

from turnpost.domain.errors import Conflict
from turnpost.domain.messages import msg
from turnpost.service.accounts.addresses import block_address, printable_reason
from turnpost.service.accounts.membership import standing_of
from turnpost.service.accounts.people import Account, account_by_address, account_by_id
from turnpost.service.accounts.preferences import language_of
from turnpost.service.context import Caller, Site, Transaction, run
from turnpost.service.errors import Suspended
from turnpost.service.language import speaking
from turnpost.service.mail import addressing
from turnpost.service.mail.incoming import lobby
from turnpost.service.mail.incoming.auto_replies import failure_in, is_auto_reply
from turnpost.service.mail.incoming.executing import act_on
from turnpost.service.mail.incoming.health import ROUND_TRIP, note_round_trip
from turnpost.service.mail.incoming.limits import Excessive
from turnpost.service.mail.incoming.message import IncomingMessage
from turnpost.service.mail.incoming.references import (
    answered_mail,
    answered_tokens,
    reported_tokens,
)
from turnpost.service.mail.incoming.reply_limits import spend_answer
from turnpost.service.store import inbox, outbox
from turnpost.service.store.database import COLLISIONS, UNAVAILABLE, Connection
from turnpost.service.store.inbox import AlreadyRead, InboxRow, digest
from turnpost.service.store.outbox import find_sent
from turnpost.service.store.outbox_rows import SentMail

MAX_FAILURES = 10
"""How often a message may meet trouble that could pass, while the database takes other writes."""

_MAY_PASS = (*UNAVAILABLE, *COLLISIONS, Conflict)

_STRANGER = msg(
    "A reply to one of your game mails came from {sender}, which is not an address of yours here. "
    "Nothing in it was done, and further mail from there is ignored."
)
_IF_IT_WAS_YOU = msg(
    "If it was you, reply from this address, or add the other one on your account page and send "
    "it again. If it was not, take care whom you forward game mail to."
)
_UNKNOWN_MAIL = (
    msg(
        "This site cannot tell which mail you answered, so nothing was done. The mail may be very "
        "old, the site may have been restored from a backup since, or your reply went to the "
        "address of another mail."
    ),
    msg(
        "Look at the game’s page to see how it stands. You can play there, or use your mail "
        "program’s Reply button on another mail from that game."
    ),
)
_FAILED = (
    msg(
        "A fault on our side kept your mail from being read, and nothing in it was done. "
        "Please send it again, or play on the game’s page."
    ),
)

log = logging.getLogger(__name__)


def read_waiting(site: Site) -> int:
    """Return how many messages were read. If the database is down, this raises and they wait."""
    read = 0
    while row := site.read(inbox.oldest_waiting):
        try:
            route(site, row)
        except AlreadyRead:
            continue
        except Exception as error:  # Whatever is wrong with one message, the rest must be read.
            if isinstance(error, _MAY_PASS) and row.failures + 1 < MAX_FAILURES:
                log.warning("Incoming mail %d must wait: %s", row.id, type(error).__name__)
                run(Caller(site), inbox.amend, row, failures=row.failures + 1)
                break
            log.exception("Incoming mail %d could not be read, and is set aside", row.id)
            _set_aside(site, row)
        read += 1
    return read


def route(site: Site, row: InboxRow) -> None:
    """Pass a player's own reply to its game, and their other mail to the lobby. Close the rest."""
    message = IncomingMessage(row.raw, row.envelope_from, row.recipient)
    if _is_automatic(site, message):
        run(Caller(site), _note_automatic, row, message)
        return
    author = site.read(_author, message)
    with speaking(site.read(language_of, author.id if author else None)):
        try:
            _pass_on(site, row, message, author)
        except Suspended as refusal:
            assert author
            marked = _marked(row, author, site.read(answered_mail, message))
            run(Caller(site), _refuse, marked, message, author, (refusal.words,))


def _pass_on(site: Site, row: InboxRow, message: IncomingMessage, author: Account | None) -> None:
    if author:
        site.read(standing_of, author.id).admit()
    named, answered = answered_tokens(message), site.read(answered_mail, message)
    sent = answered if answered and answered.game_id else None
    if sent and author and sent.account_id == author.id:
        act_on(Caller(site, "mail", author.id), row, message, sent)
    elif addressee := sent and site.read(account_by_id, sent.account_id or ""):
        run(Caller(site), _note_stranger, row, message, addressee)
    elif author and named and not answered:
        run(Caller(site), _refuse, _marked(row, author, answered), message, author, _UNKNOWN_MAIL)
    elif author:
        lobby.respond(site, _marked(row, author, answered), message, author, answered)
    else:
        run(Caller(site), inbox.close, row, "unmatched")


def _set_aside(site: Site, row: InboxRow) -> None:
    try:
        run(Caller(site), inbox.close, row, "failed")
        run(Caller(site), apologise, row)
    except AlreadyRead:
        pass
    except _MAY_PASS:
        raise
    except Exception:  # The fault may lie in the very headers that say whom to tell.
        log.exception("The sender of incoming mail %d could not be told", row.id)


def apologise(tx: Transaction, row: InboxRow) -> None:
    """Tell a player whose mail has been set aside, lest they think that they have moved."""
    message = IncomingMessage(row.raw, row.envelope_from, row.recipient)
    if not _is_automatic(tx.site, message) and (author := _author(tx.db, message)):
        inbox.amend(tx, row, account_id=author.id)
        row = _marked(row, author, answered_mail(tx.db, message))
        if spend_answer(tx, row, author.id, "failed", digest("failed")):
            _write(tx, author, msg("Your mail could not be read"), _FAILED)


def _is_automatic(site: Site, message: IncomingMessage) -> bool:
    ours = addressing.our_address(site.settings)
    local, _, domain = (message.sender or "").partition("@")
    from_us = (local.partition("+")[0], domain) == (ours.username.lower(), ours.domain.lower())
    # People answer to Reply-To or From. Only programs write to the envelope's sender.
    return (
        from_us or bool(addressing.bounce_tokens(message.recipient or "")) or is_auto_reply(message)
    )


def _author(db: Connection, message: IncomingMessage) -> Account | None:
    return account_by_address(db, message.sender) if message.sender else None


def _marked(row: InboxRow, author: Account, answered: SentMail | None) -> InboxRow:
    """Mark a message as tokenless, unless it answers a mail that its author was sent."""
    return row._replace(tokenless=not answered or answered.account_id != author.id)


def _note_automatic(tx: Transaction, row: InboxRow, message: IncomingMessage) -> None:
    failure = None
    if message.content_type == "multipart/report":
        with suppress(Excessive):
            failure = failure_in(message.mime())
    sent = find_sent(tx.db, reported_tokens(message, failure.returned if failure else ""))
    inbox.close(tx, row, "bounce" if failure else "robot", sent.account_id if sent else None)
    reason = printable_reason(addressing.without_tokens(failure.reason)) if failure else None
    if sent and ROUND_TRIP in sent.details:
        if failure or message.has("X-Turnpost-Kind"):
            note_round_trip(tx, reason)
    elif sent and failure and reason:
        log.warning("Mail %d came back: %s", sent.id, reason)
        outbox.note_returned(tx, sent, "bounced" if failure.hard else "refused", reason)
        if failure.hard:
            block_address(tx, sent.address, reason)


def _note_stranger(
    tx: Transaction, row: InboxRow, message: IncomingMessage, addressee: Account
) -> None:
    """Tell a player, once, that somebody else has answered their mail, perhaps forwarded."""
    sender = message.sender or msg("an unreadable address")
    first = inbox.close_first_copy(tx, row, addressee.id, digest(addressee.id, sender))
    if first and spend_answer(tx, row, addressee.id, "stranger", digest("stranger")):
        lines = _STRANGER.filled(sender=sender), _IF_IT_WAS_YOU
        _write(tx, addressee, msg("A reply came from an address that is not yours"), lines)


def _refuse(
    tx: Transaction, row: InboxRow, message: IncomingMessage, author: Account, why: tuple[str, ...]
) -> None:
    first = inbox.close_first_copy(tx, row, author.id, digest(author.id, message.identity))
    if first and spend_answer(tx, row, author.id, "corrected", digest(*why)):
        _write(tx, author, msg("Nothing in your reply was done"), why)


def _write(tx: Transaction, to: Account, subject: str, lines: tuple[str, ...]) -> None:
    outbox.add_letter(tx, "answer", to.address, to.id, {"subject": subject, "lines": lines})
