"""Who must be told what, after a command has changed a game."""

from collections.abc import Iterable
from datetime import timedelta

from sqlalchemy import select

from turnpost.domain.events import Event
from turnpost.domain.game import Game
from turnpost.service.games.sitting import Sitting
from turnpost.service.mail.outbox import Kind, post, release_held
from turnpost.service.mail.questions import open_questions
from turnpost.service.store.tables.outbox import outbox

LOOKING_AT_IT = timedelta(minutes=5)
"""How long a turn mail waits if its player began that turn in the browser, and may well play it."""

_NEWS_FOR_ALL = ("resigned", "went_away", "bot_called")


def post_notices(sitting: Sitting) -> None:
    """News comes first, so that the last mail in a thread is the one that asks for something."""
    if sitting.game.over:
        _announce_the_end(sitting)
        return
    for event, _ in sitting.new_entries:
        if event.type != "moved":
            _announce(sitting, event)
    _announce_lapsed_request(sitting)
    _ask(sitting)


def _ask(sitting: Sitting) -> None:
    cause = sitting.new_entries[0].event
    for seat in sitting.game.waiting_for:
        for kind, about in open_questions(sitting.game, seat).items():
            if about > sitting.stored_seq or _has_just_joined(sitting, seat):
                looking = kind == "turn" and (cause.seat, cause.channel) == (seat, "web")
                due_at = sitting.now + LOOKING_AT_IT if looking else None
                post(sitting, seat, kind, about=about, due_at=due_at)


def _has_just_joined(sitting: Sitting, seat: int) -> bool:
    """A replacement has not been asked what the others were asked before they came."""
    was_invited = sitting.before is not None and sitting.before.holders[seat] == "invited"
    return was_invited and seat in sitting.game.humans


def _announce(sitting: Sitting, event: Event) -> None:
    game = sitting.game
    others = game.humans - {event.seat}
    match event.type:
        case kind if kind in _NEWS_FOR_ALL:
            _tell(sitting, others, "notice", event)
        case "declined" | "invitation_expired":
            # Before the start only the creator can fill the seat; later, anybody can.
            concerned = others & {game.creator} if game.status == "waiting" else others
            _tell(sitting, concerned, "notice", event)
        case "handed_over":
            _announce_hand_over(sitting, event)
        case "extended":
            _tell(sitting, [event.data["seat"]], "notice", event)
        case "ran_out":
            _announce_overdue(sitting, event)
        case "undone" if event.channel != "auto":
            _tell(sitting, _lost_a_mailed_turn(sitting, others), "notice", event)
        case "undone" | "undo_expired":
            last_to_agree = sitting.new_entries[0].event.seat
            _tell(sitting, game.humans - {last_to_agree}, "undo-result", event)
        case "undo_answered" if not event.data["accept"]:
            _tell(sitting, others, "undo-result", event)
        case "abandon_answered" if not event.data["accept"]:
            _tell(sitting, others, "notice", event)
        case "came_back" if account_id := sitting.table.seats[game.seat(event.seat)].account_id:
            release_held(sitting.db, account_id, sitting.now)
            sitting.posted = True


def _tell(sitting: Sitting, seats: Iterable[int], kind: Kind, event: Event) -> None:
    for seat in sorted(seats):
        post(sitting, seat, kind, details={"event": event.seq})


def _announce_hand_over(sitting: Sitting, event: Event) -> None:
    seat = event.data["seat"]
    if sitting.game.status == "running":
        _tell(sitting, sitting.game.humans - {event.seat}, "notice", event)
    if sitting.before and sitting.before.holders[seat] in ("human", "invited"):
        # The seat may be somebody else's by now, but its mail remembers whose it was.
        mailed = outbox.c.game_id == sitting.game.id, outbox.c.seat == seat
        latest = select(outbox.c.account_id).where(*mailed).order_by(outbox.c.id.desc())
        former = sitting.db.scalar(latest.where(outbox.c.outcome == "sent").limit(1))
        invited_again = event.data["to"] == "invited" and (
            former == sitting.table.seats[seat].account_id
        )
        if former and not invited_again:
            post(sitting, seat, "notice", details={"event": event.seq}, account_id=former)


def _announce_overdue(sitting: Sitting, event: Event) -> None:
    game, late = sitting.game, event.data["seat"]
    if is_overdue(game, event):
        for seat in sorted(game.humans - {late}):
            post(sitting, seat, "overdue", about=event.seq, details={"seat": late})
    _tell(sitting, game.humans & {late}, "notice", event)


def is_overdue(game: Game, ran_out: Event) -> bool:
    """Whether the game still waits for the turn that ran out in this event."""
    turn = game.turns.get(ran_out.data["seat"])
    return turn is not None and turn.overdue and turn.since < ran_out.seq


def _lost_a_mailed_turn(sitting: Sitting, others: frozenset[int]) -> list[int]:
    """A turn mail that has not left yet is simply dropped, and needs no apology."""
    turns = sitting.before.turns if sitting.before else {}
    lost = [seat for seat in others if seat in turns and seat not in sitting.game.turns]
    mailed = select(outbox.c.id).where(
        outbox.c.game_id == sitting.game.id, outbox.c.token.is_not(None)
    )
    return [
        seat
        for seat in lost
        if sitting.db.scalar(
            mailed.where(outbox.c.seat == seat, outbox.c.about == turns[seat].since).limit(1)
        )
    ]


def _announce_lapsed_request(sitting: Sitting) -> None:
    """A move, or a change of players, closes an undo request without any answer."""
    request = sitting.before and sitting.before.undo_request
    if request and not sitting.game.undo_request:
        for event, _ in sitting.new_entries:
            if event.type in ("moved", "resigned", "handed_over"):
                asker = (sitting.game.humans & {request.by}) - {event.seat}
                _tell(sitting, asker, "undo-result", event)
            if event.type not in ("ran_out", "bot_called", "outage_excused"):
                return


def _announce_the_end(sitting: Sitting) -> None:
    for seat, holder in enumerate(sitting.game.holders):
        if holder != "declined":
            post(sitting, seat, "game-over")
