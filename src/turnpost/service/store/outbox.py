"""What is owed to whom, as a queue that several senders share.

A row is written with the move that causes it, and its words are chosen when it is sent. A sender's
claim is a lease on the row's due time. Whatever makes a row due also wakes the senders.
A row with a `via` is for a chat channel. It has its own senders, and mail's never see it.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Executable,
    Row,
    Subquery,
    Text,
    bindparam,
    case,
    cast,
    func,
    or_,
    select,
)

from turnpost.domain.canonical import Json
from turnpost.domain.messages import packed, unpacked
from turnpost.service.store import chat_channels, seats, summaries
from turnpost.service.store.backlog import Backlog, measure
from turnpost.service.store.database import UnitOfWork
from turnpost.service.store.outbox_rows import (
    ASKED_FOR,
    QUESTIONS,
    Kind,
    OutboxRow,
    Outcome,
    SentMail,
    Thread,
    Trouble,
)
from turnpost.service.store.outbox_words import without_person, without_words
from turnpost.service.store.tables.outbox import outbox
from turnpost.service.tasks import POST_CHAT, SEND_MAIL

LEASE = timedelta(seconds=60)
FIRST_RETRY = timedelta(seconds=2)
LONGEST_RETRY = timedelta(minutes=5)
LONGEST_DEFERRAL = timedelta(hours=6)
LONGEST_HOLD = timedelta(days=7)
"""No row waits longer to be looked at again, so one that seems to was dated by a wrong clock."""

REFUSALS_OPEN_FOR = timedelta(days=7)
"""How long the host sees a refused mail, and can have it sent again."""
WORDS_KEPT = timedelta(days=30)
TOKENS_KEPT = timedelta(days=90)


_INSERT = outbox.insert()


_BY_MAIL = outbox.c.via.is_(None)
_HAS_ARRIVED = outbox.c.outcome.in_(("sent", "posted"))
_IS_DUE = outbox.c.due_at <= bindparam("now")
_HAS_DETAILS = cast(outbox.c.details, Text) != "{}"
_IS_ANSWER = (outbox.c.kind == "answer") | ((outbox.c.kind == "turn") & _HAS_DETAILS)
_IS_URGENT = outbox.c.kind.in_(ASKED_FOR) | _IS_ANSWER
_DUE = (
    select(outbox.c.id, _IS_URGENT)
    .where(_IS_DUE, _BY_MAIL)
    .order_by(_IS_URGENT.desc(), outbox.c.due_at, outbox.c.id)
    .limit(50)
)
_DUE_IN_CHAT = (
    select(outbox.c.account_id, func.min(outbox.c.id))
    .where(_IS_DUE, ~_BY_MAIL)
    .group_by(outbox.c.account_id)
    .order_by(func.min(outbox.c.due_at))
    .limit(50)
)
_CLAIM = (
    outbox.update()
    .where(outbox.c.id == bindparam("row"), _IS_DUE)
    .values(attempts=outbox.c.attempts + 1, due_at=bindparam("until"))
    .returning(*(outbox.c[name] for name in OutboxRow._fields))
)
_CLAIM_FOR_CHAT = _CLAIM.where(~_BY_MAIL)
_ROW = outbox.update().where(outbox.c.id == bindparam("row"))
_ROW_IF_OURS = _ROW.where(outbox.c.attempts == bindparam("attempt"), outbox.c.outcome.is_(None))
# A bounce can overtake a slow acknowledgement.
_ROW_UNLESS_RETURNED = _ROW.where(
    outbox.c.outcome.is_distinct_from("bounced"), outbox.c.outcome.is_distinct_from("refused")
)
_THREAD = (
    select(*outbox.c["token", "subject", "chat_id", "seq", "kind", "written_after"])
    .filter_by(game_id=bindparam("game"), seat=bindparam("seat"), account_id=bindparam("account"))
    .filter_by(outcome="sent")
    .order_by(outbox.c.closed_at, outbox.c.id)
)
_REFERENCES = 5
_WITH_A_STORY: tuple[Kind, ...] = ("turn", "answer", "game-over")
_GAMELESS_ANSWER = (outbox.c.kind == "answer") & outbox.c.game_id.is_(None)
_WORDLESS = _GAMELESS_ANSWER & ~cast(outbox.c.details, Text).contains('"subject":')
_MOST_TOKENS_TRIED = 50
_UNSENT = outbox.c.due_at.is_not(None) & _BY_MAIL
_FAILING = _UNSENT & outbox.c.error.is_not(None) & (outbox.c.attempts > 0)
_HOLDS_A_LINK = outbox.c.kind.in_(("sign-in", "account", "welcome"))
_REOPENED = {"outcome": None, "closed_at": None, "attempts": 0}


def add(tx: UnitOfWork, kind: Kind, due_at: datetime | None = None, **columns: object) -> None:
    """Queue a mail, a notice in chat or both, as its reader has chosen.

    A `Message` in its `details` is still one when the row is claimed.
    """
    row = {"kind": kind, "created_at": tx.now, "due_at": due_at or tx.now} | packed(columns)
    for via in _ways(tx.db, row):
        tx.db.execute(_INSERT, row | {"via": via})
        tx.tasks.add(POST_CHAT if via else SEND_MAIL)


def _ways(db: Connection, row: Json) -> Sequence[str | None]:
    """Choose each `via`. A failing channel still gets copies, and so shows when it works again."""
    if "via" in row:
        return [row["via"]]
    details, reader = row.get("details", {}), row.get("account_id")
    has_a_page = row.get("game_id") or ("link" in details and not details.get("secret"))
    suits_chat = has_a_page and row["kind"] not in ASKED_FOR and not details.get("mail_only")
    channel = chat_channels.channel_of(db, reader) if reader and suits_chat else None
    if not channel:
        return [None]
    return ["chat"] if channel.instead_of_mail and not channel.failure else [None, "copy"]


def add_letter(
    tx: UnitOfWork, kind: Kind, address: str, account_id: str | None, details: Mapping[str, object]
) -> None:
    """Queue a message that belongs to no game.

    `details` has a `subject`, `lines` or `passages`, and perhaps a `link` with a `label` and a
    `url`. If it is `secret`, the link is wiped from the database once the message has gone.
    It is written in its account's language, unless it names a `language`.
    News with a link that is no secret also goes to a chat channel, unless it is `mail_only`.
    """
    add(tx, kind, address=address, account_id=account_id, details=details)


def add_sent(tx: UnitOfWork, kind: Kind, **columns: object) -> None:
    """Record a mail that leaves without being queued, so that its token is known."""
    closed = {"kind": kind, "created_at": tx.now, "closed_at": tx.now, "outcome": "sent"}
    tx.db.execute(_INSERT, closed | columns)


def make_turn_mail(tx: UnitOfWork, game_id: str, seat: int, since: int) -> bool:
    """Make the answer that has just been queued for a seat the mail for its new turn as well.

    Return false if there is none, or if it asks a question of its own.
    """
    latest = select(func.max(outbox.c.id)).filter_by(game_id=game_id, seat=seat, kind="answer")
    just_queued = outbox.c.created_at == tx.now, outbox.c.attempts == 0, outbox.c.token.is_(None)
    answer = outbox.c.id == latest.scalar_subquery(), *just_queued, outbox.c.about.is_(None)
    made = tx.db.execute(outbox.update().where(*answer).values(kind="turn", about=since))
    return bool(made.rowcount)


def release_held(tx: UnitOfWork, account_id: str) -> None:
    """Make due whatever waits for a better hour, so that the hour is worked out again."""
    _make_due(
        tx, outbox.c.account_id == account_id, outbox.c.due_at > tx.now, outbox.c.attempts == 0
    )


def make_due_again(db: Connection, put_off_to: datetime, now: datetime) -> None:
    """Have the senders look at the rows that are put off until a time, or later."""
    put_off = outbox.c.due_at >= put_off_to
    # Even an UPDATE that finds nothing would make SQLite's other writers wait.
    if db.scalar(select(outbox.c.id).where(put_off).limit(1)):
        db.execute(outbox.update().where(put_off).values(due_at=now))


def retry_now(tx: UnitOfWork) -> int:
    """Make due every row that is failing or was lately refused, and return how many there are."""
    # What `close` has wiped cannot be sent again. Its owner has to ask anew.
    refused = _refused_since(tx.now - REFUSALS_OPEN_FOR), ~_HOLDS_A_LINK, ~_WORDLESS
    return _make_due(tx, _FAILING) + _make_due(tx, *refused, **_REOPENED)


def give_up(tx: UnitOfWork, address: str, account_id: str | None) -> int:
    """Drop the failing and refused rows for an address or its account, and return how many."""
    theirs = outbox.c.address == address
    if account_id:
        theirs |= outbox.c.address.is_(None) & (outbox.c.account_id == account_id)
    stuck = outbox.update().where(theirs, _FAILING | (outbox.c.outcome == "refused"))
    tx.db.execute(stuck.where(_HOLDS_A_LINK).values(details={}))
    return tx.db.execute(stuck.values(outcome="unwanted", closed_at=tx.now, due_at=None)).rowcount


def reopen_bounced(tx: UnitOfWork, account_id: str) -> None:
    """Queue again the questions that an account has missed. Stale ones are dropped as usual."""
    missed = outbox.c.outcome == "bounced", outbox.c.kind.in_((*QUESTIONS, "overdue"))
    _make_due(tx, outbox.c.account_id == account_id, *missed, **_REOPENED)


def _refused_since(since: datetime) -> ColumnElement[bool]:
    return (outbox.c.outcome == "refused") & (outbox.c.closed_at > since)


def _make_due(tx: UnitOfWork, *which: ColumnElement[bool], **values: object) -> int:
    tx.tasks.add(SEND_MAIL)
    return tx.db.execute(outbox.update().where(*which).values(due_at=tx.now, **values)).rowcount


def due(db: Connection, now: datetime) -> dict[int, bool]:
    """Return the ids of the next rows to send, in order, and whether each is urgent."""
    return dict(db.execute(_DUE, {"now": now}).all())


def due_in_chat(db: Connection, now: datetime) -> Sequence[tuple[str | None, int]]:
    """List the owners of the channels for which something is due, each with its next row's id."""
    return db.execute(_DUE_IN_CHAT, {"now": now}).all()


def claim(tx: UnitOfWork, row_id: int) -> OutboxRow | None:
    """Take the lease on a row, unless another sender was quicker."""
    return _claim(tx, _CLAIM, row_id)


def claim_for_chat(tx: UnitOfWork, row_id: int) -> OutboxRow | None:
    """Claim a row, unless it has been left to mail meanwhile."""
    return _claim(tx, _CLAIM_FOR_CHAT, row_id)


def _claim(tx: UnitOfWork, update: Executable, row_id: int) -> OutboxRow | None:
    row = tx.db.execute(update, {"row": row_id, "now": tx.now, "until": tx.now + LEASE}).first()
    return OutboxRow(*row)._replace(details=unpacked(row.details)) if row else None


def stamp(tx: UnitOfWork, row: OutboxRow, **columns: object) -> bool:
    """Store what every copy will say and renew the lease; false if the lease has been lost."""
    return _update_if_ours(tx.db, row, due_at=tx.now + LEASE, **columns)


def renew(tx: UnitOfWork, rows: Iterable[OutboxRow]) -> None:
    """Extend the leases on rows that the server has yet to acknowledge."""
    for row in rows:
        _update_if_ours(tx.db, row, due_at=tx.now + LEASE)


def hold(tx: UnitOfWork, row: OutboxRow, until: datetime) -> None:
    _update_if_ours(tx.db, row, due_at=min(until, tx.now + LONGEST_HOLD), attempts=0)


def retry_later(tx: UnitOfWork, row: OutboxRow, error: str, *, deferred: bool) -> None:
    """Give a row back after a failure. One that was `deferred` waits up to a tenth of its age.

    So a full mailbox is tried ever less often, and a server that put off everybody for an hour
    still has its mail within minutes.
    """
    longest = LONGEST_RETRY
    if deferred:
        longest = min(LONGEST_DEFERRAL, max(longest, (tx.now - row.created_at) / 10))
    wait = min(longest, FIRST_RETRY * 2 ** min(row.attempts - 1, 16))
    _update_if_ours(tx.db, row, due_at=tx.now + wait, error=error)


def leave_to_mail(tx: UnitOfWork, row: OutboxRow) -> None:
    """Give up on a row for chat: make it the mail whose place it took, or drop a mere copy."""
    if row.via == "copy":
        close(tx, row, "dropped")
    elif _update_if_ours(tx.db, row, via=None, due_at=tx.now, attempts=0, error=None):
        tx.tasks.add(SEND_MAIL)


def close(tx: UnitOfWork, row: OutboxRow, outcome: Outcome, error: str | None = None) -> None:
    values = {"outcome": outcome, "closed_at": tx.now, "due_at": None, "error": error}
    wiped: Json = {"details": {}} if row.details.get("secret") else {}
    club_wide = any(passage.get("names_anybody") for passage in row.details.get("passages", ()))
    if (club_wide or (row.kind == "answer" and not row.game_id)) and outcome != "refused":
        # It may name anybody, and has no game by which their erasure could find it.
        wiped = {"details": without_words(row.details)}
    tx.db.execute(_ROW_UNLESS_RETURNED, {"row": row.id} | values | wiped)


def note_returned(tx: UnitOfWork, sent: SentMail, outcome: Outcome, error: str) -> None:
    """Note that a mail which had left has come back undelivered."""
    values = {"outcome": outcome, "closed_at": tx.now, "due_at": None, "error": error}
    wiped: Json = {"details": {}} if sent.details.get("secret") else {}
    left = outbox.c.outcome.is_(None) | (outbox.c.outcome == "sent")
    tx.db.execute(outbox.update().where(outbox.c.id == sent.id, left).values(values | wiped))


def _update_if_ours(db: Connection, row: OutboxRow, **values: object) -> bool:
    ours = {"row": row.id, "attempt": row.attempts}
    return bool(db.execute(_ROW_IF_OURS, ours | values).rowcount)


def thread_of(db: Connection, row: OutboxRow) -> Thread:
    mine = {"game": row.game_id, "seat": row.seat, "account": row.account_id}
    rows = db.execute(_THREAD, mine).all()
    if not rows:
        return Thread()
    tokens = tuple(row.token for row in (rows[0], *rows[1:][-_REFERENCES:]))
    chat_id, seq = max(row.chat_id or 0 for row in rows), max(row.seq or 0 for row in rows)
    stories = [each.written_after or 0 for each in rows if each.kind in _WITH_A_STORY]
    repeated = row.about if row.kind == "reminder" else None
    told = max((last for last in stories if not repeated or last < repeated), default=0)
    return Thread(rows[-1].subject, tokens, chat_id, seq, told)


def find_sent(db: Connection, tokens: Iterable[str]) -> SentMail | None:
    """The mail named by the first of these tokens that is one of ours."""
    wanted = list(dict.fromkeys(tokens))[:_MOST_TOKENS_TRIED]
    query = select(*outbox.c[SentMail._fields]).where(outbox.c.token.in_(wanted))
    found = {row.token: SentMail(*row)._replace(seq=row.seq or 0) for row in db.execute(query)}
    return next((found[token] for token in wanted if token in found), None)


def names_itself(db: Connection, sent: SentMail) -> bool:
    return bool(db.scalar(select(outbox.c.names_itself).filter_by(id=sent.id)))


def sender_of(db: Connection, tokens: Sequence[str]) -> str | None:
    """Return the site's own address at the time when one of these tokens was given out."""
    sender: str | None = db.scalar(
        select(outbox.c.sender).where(outbox.c.token.in_(tokens)).limit(1)
    )
    return sender


def rows_about(db: Connection, game_id: str, seat: int, about: int | None) -> Sequence[Row[Any]]:
    """List all that asks a seat one question, but for the copies in chat."""
    query = select(*outbox.c["kind", "details", "token", "closed_at", "outcome"])
    query = query.where(outbox.c.via.is_distinct_from("copy"))
    return db.execute(query.filter_by(game_id=game_id, seat=seat, about=about)).all()


def last_chat_sent(db: Connection, game_id: str, account_id: str) -> int:
    sent = select(func.max(outbox.c.chat_id)).filter_by(game_id=game_id, account_id=account_id)
    return db.scalar(sent.filter_by(outcome="sent")) or 0


def last_addressee(db: Connection, game_id: str, seat: int) -> str | None:
    sent = select(outbox.c.account_id).filter_by(game_id=game_id, seat=seat).where(_HAS_ARRIVED)
    account_id: str | None = db.scalar(sent.order_by(outbox.c.id.desc()).limit(1))
    return account_id


def last_lost(db: Connection, account_id: str, kind: Kind) -> int:
    """Return the id of an account's last row of a kind that was given up, or 0."""
    theirs = select(func.max(outbox.c.id)).filter_by(account_id=account_id, kind=kind)
    return db.scalar(theirs.where(outbox.c.outcome.is_not(None), ~_HAS_ARRIVED)) or 0


def history_of(
    db: Connection, account_id: str, *, in_chat: bool = False
) -> Sequence[tuple[str, str | None, datetime]]:
    query = select(*outbox.c["kind", "game_id", "created_at"]).filter_by(account_id=account_id)
    return db.execute(query.where(~_BY_MAIL if in_chat else _BY_MAIL).order_by(outbox.c.id)).all()


def last_id(db: Connection) -> int:
    return db.scalar(select(func.max(outbox.c.id))) or 0


def unsent_mail(db: Connection, now: datetime) -> Backlog:
    """Measure what is late. A row that is only held for a better hour counts from that hour."""
    tried = outbox.c.attempts > 0
    since = case((tried, outbox.c.created_at), else_=outbox.c.due_at)
    return measure(db, now, since, _UNSENT, tried | (outbox.c.due_at <= now))


def due_and_held(db: Connection, now: datetime) -> tuple[Backlog, Backlog]:
    held = measure(
        db, now, outbox.c.due_at, outbox.c.due_at > now, outbox.c.attempts == 0, _BY_MAIL
    )
    return measure(db, now, outbox.c.due_at, outbox.c.due_at <= now, _BY_MAIL), held


def troubles(db: Connection, most: int, refused_since: datetime | None = None) -> list[Trouble]:
    """Group by their errors the rows that are failing, or else those refused since a time."""
    which = _refused_since(refused_since) if refused_since else _FAILING
    grouped = select(outbox.c.error, func.count(), func.min(outbox.c.created_at)).where(which)
    query = grouped.group_by(outbox.c.error).order_by(func.count().desc()).limit(most)
    return [Trouble(*row) for row in db.execute(query)]


def count_troubled(db: Connection, refused_since: datetime) -> tuple[int, int]:
    """Count the rows that are failing, and those refused since a time."""
    count = select(func.count()).select_from(outbox)
    failing, refused = count.where(_FAILING), count.where(_refused_since(refused_since))
    return db.execute(failing).scalar_one(), db.execute(refused).scalar_one()


def transfer(db: Connection, account_id: str, to: str, but_for: Sequence[str]) -> None:
    """Address one account's rows to another, except in some games."""
    theirs = outbox.c.account_id == account_id, outbox.c.game_id.not_in(but_for)
    db.execute(outbox.update().where(*theirs).values(account_id=to))


def forget_person(db: Connection, account_id: str, addresses: Sequence[str] = ()) -> None:
    """Drop the rows for these addresses, and the threads' subjects that name this account."""
    db.execute(outbox.update().where(_in_games_of(account_id)).values(subject=None))
    db.execute(outbox.delete().where(outbox.c.address.in_(addresses)))


def forget_words(db: Connection, account_id: str, names: Sequence[str], stand_in: str) -> None:
    """Take a person out of the answers and nudges that others were sent, or are still owed."""
    text = cast(outbox.c.details, Text)
    addresses = (name for name in names if "@" in name)
    quoted = (text.contains(json.dumps(each)[1:-1], autoescape=True) for each in addresses)
    to_company = _GAMELESS_ANSWER & outbox.c.account_id.in_(seats.company_of(account_id))
    rows = select(*outbox.c["id", "details", "outcome"]).where(
        or_(_in_games_of(account_id), to_company, *quoted), text != "{}"
    )
    for row_id, details, outcome in db.execute(rows).all():
        kept = without_person(details, names, stand_in, sent=outcome == "sent")
        if kept != details:
            db.execute(outbox.update().where(outbox.c.id == row_id).values(details=kept))


def _in_games_of(account_id: str) -> ColumnElement[bool]:
    # Of a seat that was lost under release 1.0.0, only the account's own mail knows.
    own = outbox.alias()
    mailed = select(own.c.game_id).where(own.c.account_id == account_id)
    return outbox.c.game_id.in_(
        mailed.union(seats.games_of(account_id), seats.games_left_by(account_id))
    )


def prune(tx: UnitOfWork) -> None:
    """Forget old rows. Reply addresses work for as long as their game goes on, and a while more."""
    old = outbox.c.closed_at < tx.now - WORDS_KEPT
    ended = summaries.ended_before(outbox.c.game_id, tx.now - TOKENS_KEPT)
    # Reminders are spaced by what has gone, in chat as by mail.
    never_left = outbox.c.token.is_(None) & outbox.c.outcome.is_distinct_from("posted")
    tx.db.execute(outbox.delete().where(old, outbox.c.game_id.is_(None) | never_left | ended))
    worded = outbox.c.kind.in_(("answer", "notice", "turn")), _HAS_DETAILS
    tx.db.execute(outbox.update().where(old, *worded).values(details={}))


def delivered() -> Subquery:
    """Select what a mailbox shows of each row."""
    shown = outbox.c["id", "kind", "address", "subject", "closed_at", "game_id", "token"]
    return select(*shown, _IS_ANSWER.label("is_answer")).subquery()
