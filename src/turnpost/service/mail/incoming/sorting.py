"""Who wrote a message, and in answer to what: only a player's own reply goes on to the game."""

from contextlib import suppress

from sqlalchemy import Connection

from turnpost.service.accounts.people import Account, account_by_address, account_by_id
from turnpost.service.doorbell import SEND_MAIL
from turnpost.service.mail import addressing
from turnpost.service.mail.addressing import SentMail, find_sent
from turnpost.service.mail.bounces import record_bounce
from turnpost.service.mail.incoming import ledger
from turnpost.service.mail.incoming.answering import act_on
from turnpost.service.mail.incoming.arrival import Arrival
from turnpost.service.mail.incoming.ledger import Stored, digest
from turnpost.service.mail.incoming.limits import Excessive
from turnpost.service.mail.incoming.rationing import ration
from turnpost.service.mail.incoming.robots import failure_in, is_robot
from turnpost.service.mail.outbox import post_letter
from turnpost.service.site import Site

_STRANGER = (
    "A reply to one of your game mails came from {sender}, which is not an address of yours here. "
    "Nothing in it was done, and further mail from there is ignored.",
    "If it was you, reply from this address, or add the other one on your account page and send "
    "it again. If it was not, take care whom you forward game mail to.",
)
_NO_GAME = (
    "Your mail did not say which game it is for, so nothing was done.",
    "Use your mail program’s Reply button on a recent mail from that game, and leave its address "
    "as it is.",
)
_FAILED = (
    "A fault on our side kept your mail from being read, and nothing in it was done. "
    "Please send it again, or play on the game’s page.",
)


def sort(site: Site, stored: Stored) -> None:
    arrival = stored.arrival
    if _is_automatic(site, arrival):
        with site.engine.begin() as db:
            _note_robot(site, db, stored)
        return
    with site.engine.connect() as db:
        sent, author = _answered_mail(db, arrival), _author(db, arrival)
    if sent and author and sent.account_id == author.id:
        act_on(site, stored, sent, author.id)
        return
    with site.engine.begin() as db:
        addressee = account_by_id(db, sent.account_id) if sent and sent.account_id else None
        if addressee:
            _note_stranger(site, db, stored, addressee)
        elif author:
            _ask_which_game(site, db, stored, author)
        else:
            ledger.close(db, stored, "unmatched")
            return
    site.wake(SEND_MAIL)


def apologise(site: Site, stored: Stored) -> None:
    """Tell a player whose mail has been set aside, lest they think that they have moved."""
    with site.engine.begin() as db:
        if _is_automatic(site, stored.arrival) or not (author := _author(db, stored.arrival)):
            return
        ledger.amend(db, stored, account_id=author.id)
        if ration(db, stored, author.id, "failed", digest("failed")):
            _write(site, db, author, "Your mail could not be read", _FAILED)
    site.wake(SEND_MAIL)


def _is_automatic(site: Site, arrival: Arrival) -> bool:
    ours = addressing.our_address(site.settings)
    local, _, domain = (arrival.sender or "").partition("@")
    from_us = (local.partition("+")[0], domain) == (ours.username.lower(), ours.domain.lower())
    # People answer to Reply-To or From. Only programs write to the envelope's sender.
    return from_us or bool(addressing.bounce_tokens(arrival.recipient or "")) or is_robot(arrival)


def _answered_mail(db: Connection, arrival: Arrival) -> SentMail | None:
    sent = find_sent(db, addressing.reply_tokens(arrival.recipients) + _thread_tokens(arrival))
    return sent if sent and sent.game_id else None


def _thread_tokens(arrival: Arrival) -> list[str]:
    return addressing.message_id_tokens(
        f"{arrival.header('References')} {arrival.header('In-Reply-To')}"
    )


def _author(db: Connection, arrival: Arrival) -> Account | None:
    return account_by_address(db, arrival.sender) if arrival.sender else None


def _note_robot(site: Site, db: Connection, stored: Stored) -> None:
    arrival, failure = stored.arrival, None
    if arrival.content_type == "multipart/report":
        with suppress(Excessive):
            failure = failure_in(arrival.mime())
    tokens = addressing.bounce_tokens(arrival.recipients) + addressing.reply_tokens(
        arrival.recipients
    )
    tokens += addressing.message_id_tokens(failure.returned if failure else "")
    sent = find_sent(db, tokens + _thread_tokens(arrival))
    ledger.close(db, stored, "bounce" if failure else "robot", sent.account_id if sent else None)
    if sent and failure and failure.hard:
        record_bounce(db, sent.address, f"{failure.status} {failure.diagnosis}", site.now())


def _note_stranger(site: Site, db: Connection, stored: Stored, addressee: Account) -> None:
    """Forwarded mail leaks its reply address. The stranger hears nothing, and the player once."""
    sender = stored.arrival.sender or "an unreadable address"
    first = ledger.close_first_copy(db, stored, addressee.id, digest(addressee.id, sender))
    if first and ration(db, stored, addressee.id, "stranger", digest("stranger")):
        lines = tuple(line.format(sender=sender) for line in _STRANGER)
        _write(site, db, addressee, "A reply came from an address that is not yours", lines)


def _ask_which_game(site: Site, db: Connection, stored: Stored, author: Account) -> None:
    first = ledger.close_first_copy(
        db, stored, author.id, digest(author.id, stored.arrival.identity)
    )
    if first and ration(db, stored, author.id, "corrected", digest("no game")):
        _write(site, db, author, "Which game is your mail for?", _NO_GAME)


def _write(site: Site, db: Connection, to: Account, subject: str, lines: tuple[str, ...]) -> None:
    post_letter(db, site.now(), "answer", to.address, to.id, {"subject": subject, "lines": lines})
