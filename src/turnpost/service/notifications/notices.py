"""Who must be told what, after a command has changed a game."""

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta

from turnpost.domain.events import IN_PERSON, Event
from turnpost.service.boards.lapses import lapses
from turnpost.service.games.transaction import GameTransaction
from turnpost.service.notifications.questions import is_overdue, open_questions
from turnpost.service.store import outbox
from turnpost.service.store.outbox_rows import Kind

LOOKING_AT_IT = timedelta(minutes=5)
"""How long a turn mail waits if its player began that turn in the browser, and may well play it."""

_NEWS_FOR_ALL = ("resigned", "went_away", "bot_called")
_BY_REPLY = ("mail", "order")
"""How a reply can act. A standing order that is queued on one's own turn is played at once."""


def post(
    tx: GameTransaction,
    seat: int,
    kind: Kind,
    *,
    about: int | None = None,
    details: Mapping[str, object] | None = None,
    due_at: datetime | None = None,
    account_id: str | None = None,
) -> None:
    """Queue a game's mail for the person in a seat, or for the `account_id` that has lost it.

    `about` is the event that began whatever the mail asks about: a turn, request or invitation.
    Of `details`, which are kept for whoever reads the reply, sending uses:

    - `headline`, `lines` and `passages`: the words of an answer or notice, or a reminder's reason
    - `of`: the kind of mail that a reminder repeats ("turn" by default)
    - `after`: an answer narrates the events after this one
    - `seen`: the event after which the answered mail showed the board; `board`: show it anyway
    - `deadline`: a notice says that the turn which began in this event has less time left
    - `chat`: a notice carries the chat, if this message has not been mailed yet
    - `review`: an answer shows the game's review
    - `failure`: why a review could not be made; `mail_only`: it was asked for in a reply
    - `in_reply_to`: the Message-ID of the mail that is answered
    """
    # Reminders must not pile up behind a mail server that is down.
    earlier = outbox.rows_about(tx.db, tx.game.id, seat, about) if kind == "reminder" else ()
    account_id = account_id or tx.stored.seats[seat].account_id
    if account_id and all(row.closed_at for row in earlier):
        whom = {"account_id": account_id, "game_id": tx.game.id, "seat": seat}
        outbox.add(tx, kind, due_at, about=about, details=details or {}, **whom)


def post_notices(tx: GameTransaction) -> None:
    """Queue what the new events call for: news first, so that a thread ends in its question."""
    if tx.game.over:
        _announce_the_end(tx)
        return
    for event, _ in tx.new_entries:
        if event.type != "moved":
            _announce(tx, event)
    _announce_lapsed_request(tx)
    _announce_closer_deadlines(tx)
    _ask(tx)


def _ask(tx: GameTransaction) -> None:
    cause = tx.new_entries[0].event
    at_the_page = _who_waited_at_the_page(tx) if cause.channel == "bot" else None
    for seat in tx.game.waiting_for:
        for kind, about in open_questions(tx.game, seat).items():
            if about > tx.stored_seq or _has_just_joined(tx, seat):
                own = cause.channel if kind == "turn" and cause.seat == seat else None
                if own in _BY_REPLY and outbox.make_turn_mail(tx, tx.game.id, seat, about):
                    continue
                due_at = tx.now + LOOKING_AT_IT if own == "web" or seat == at_the_page else None
                post(tx, seat, kind, about=about, due_at=due_at)


def _who_waited_at_the_page(tx: GameTransaction) -> int | None:
    """Find the seat that has just set a strong bot thinking from the browser, if one has."""
    events = (event for event, _ in reversed(tx.game.entries))
    last = next(event for event in events if event.channel not in ("bot", "auto", "order"))
    return last.seat if last.channel == "web" and tx.now - last.at < LOOKING_AT_IT else None


def _has_just_joined(tx: GameTransaction, seat: int) -> bool:
    """Say whether a seat was taken just now, and so has missed the open questions."""
    was_invited = tx.before is not None and tx.before.holders[seat] == "invited"
    return was_invited and seat in tx.game.humans


def _announce(tx: GameTransaction, event: Event) -> None:
    game = tx.game
    others = game.humans - {event.seat}
    match event.type:
        case "joined":
            _announce_absences(tx, game.seat(event.seat))
        case "came_back":
            _tell(tx, others, "notice", event)
            outbox.release_held(tx, tx.stored.seats[game.seat(event.seat)].account_id or "")
        case kind if kind in _NEWS_FOR_ALL:
            _tell(tx, others, "notice", event)
        case "declined" | "invitation_expired" | "removed":
            # Before the start only the creator can fill the seat; later, anybody can.
            concerned = others & {game.creator} if game.status == "waiting" else others
            _tell(tx, concerned, "notice", event)
        case "handed_over":
            _announce_hand_over(tx, event)
        case "extended":
            _tell(tx, [event.data["seat"]], "notice", event)
        case "ran_out":
            _announce_overdue(tx, event)
        case "undone" if event.channel != "auto":
            _tell(tx, _lost_a_mailed_turn(tx, others), "notice", event)
        case "undone" | "undo_expired":
            last_to_agree = tx.new_entries[0].event.seat
            _tell(tx, game.humans - {last_to_agree}, "undo-result", event)
        case "undo_answered" if not event.data["accept"]:
            _tell(tx, others, "undo-result", event)
        case "abandon_answered" if not event.data["accept"]:
            _tell(tx, others, "notice", event)


def _tell(tx: GameTransaction, seats: Iterable[int], kind: Kind, event: Event) -> None:
    for seat in sorted(seats):
        post(tx, seat, kind, details={"event": event.seq})


def _announce_absences(tx: GameTransaction, newcomer: int) -> None:
    """Tell somebody who has just joined of the absences that began before they did."""
    game = tx.game
    earlier = (event for event, _ in game.entries[: tx.stored_seq] if event.type == "went_away")
    latest = {game.seat(event.seat): event for event in earlier}
    for seat, event in latest.items():
        if game.away_until(seat, tx.now):
            _tell(tx, [newcomer], "notice", event)


def _announce_hand_over(tx: GameTransaction, event: Event) -> None:
    seat = event.data["seat"]
    if tx.game.status == "running":
        _tell(tx, tx.game.humans - {event.seat}, "notice", event)
    former = tx.stored.replaced.get(event.seq, tx.stored.seats[seat]).account_id
    held = tx.before and tx.before.holders[seat]
    # Somebody whom the invitation never reached need not hear that it is withdrawn.
    knew = held == "human" or (
        held == "invited" and former == outbox.last_addressee(tx.db, tx.game.id, seat)
    )
    invited_again = event.data["to"] == "invited" and former == tx.stored.seats[seat].account_id
    if former and knew and not invited_again:
        post(tx, seat, "notice", details={"event": event.seq}, account_id=former)


def _announce_closer_deadlines(tx: GameTransaction) -> None:
    """Correct a deadline that a player may have been told, whatever has brought it closer."""
    game = tx.game
    for seat, was in tx.before.turns.items() if tx.before and game.clock else ():
        turn = game.turns.get(seat)
        closer = turn and turn.since == was.since and turn.deadline < was.deadline
        if closer and not _is_being_answered(tx, seat):
            post(tx, seat, "notice", details={"deadline": was.since})


def _is_being_answered(tx: GameTransaction, seat: int) -> bool:
    """Say whether an answer is about to go to the seat, and so will name its deadline."""
    rows = outbox.rows_about(tx.db, tx.game.id, seat, None)
    return any(
        row.kind == "answer" and not row.token and row.details.get("after") == tx.stored_seq
        for row in rows
    )


def _announce_overdue(tx: GameTransaction, event: Event) -> None:
    game, late = tx.game, event.data["seat"]
    if is_overdue(game, event):
        for seat in sorted(game.humans - {late}):
            post(tx, seat, "overdue", about=event.seq, details={"seat": late})
    _tell(tx, game.humans & {late}, "notice", event)


def _lost_a_mailed_turn(tx: GameTransaction, others: frozenset[int]) -> list[int]:
    """List the seats that were told of a turn which is now undone. Unsent mail is just dropped."""
    turns = tx.before.turns if tx.before else {}
    lost = [seat for seat in others if seat in turns and seat not in tx.game.turns]
    return [seat for seat in lost if _was_mailed(tx, seat, turns[seat].since)]


def _announce_lapsed_request(tx: GameTransaction) -> None:
    """Tell the asker, and whoever was asked by mail, that an undo request has been overtaken."""
    request = tx.before and tx.before.undo_request
    if not request:
        return
    for seq, lapse in lapses(tx.game).items():
        if lapse.undo_request and lapse.undo_request.seq == request.id:
            event = tx.game.entry(seq).event
            asked = (seat for seat in tx.game.humans if _was_mailed(tx, seat, request.id))
            concerned = tx.game.humans & {request.by, *asked}
            acted = {event.seat} if event.channel in IN_PERSON else set()
            _tell(tx, concerned - acted, "undo-result", event)


def _was_mailed(tx: GameTransaction, seat: int, about: int) -> bool:
    rows = outbox.rows_about(tx.db, tx.game.id, seat, about)
    return any(row.token or row.outcome == "posted" for row in rows)


def _announce_the_end(tx: GameTransaction) -> None:
    for seat, holder in enumerate(tx.game.holders):
        if holder != "declined":
            post(tx, seat, "game-over")
