"""Asking for the review of a game that is over, and reading it. `reviewing` makes it."""

from typing import Literal, NamedTuple

from sqlalchemy import Connection

from turnpost.domain.errors import Conflict
from turnpost.domain.game import Game
from turnpost.domain.messages import msg
from turnpost.domain.search.findings import Review
from turnpost.domain.search.worlds import can_search
from turnpost.service.context import Site
from turnpost.service.errors import TooMany
from turnpost.service.games.transaction import GameTransaction
from turnpost.service.store import reviews

MAX_QUEUED = 50
MAX_AWAITED = 3
"""By one person."""
MAX_MOVES = 5000
"""Several times the longest built-in game. Undone moves do not count."""

Status = Literal["none", "queued", "working", "ready", "failed"]

FAILURES: dict[reviews.Failure, str] = {
    "interrupted": msg("The review was interrupted several times. You can ask for it again."),
    "fault": msg(
        "The review failed, because of a fault in Turnpost. "
        "You can ask for it again, and if it fails again, please tell the host."
    ),
}


class ReviewState(NamedTuple):
    status: Status
    place: int = 0
    """In the queue, where 1 is the next to be begun."""
    percent: int = 0
    failure: str | None = None


def why_no_review(game: Game) -> str | None:
    """Say why a game cannot be reviewed, if it cannot."""
    if not game.over:
        return msg("A game can be reviewed only when it is over.")
    if game.fault:
        return msg("This game cannot be replayed ({fault}).", fault=game.fault)
    if not can_search(game.rules):
        return msg("Games of {title} cannot be reviewed.", title=game.rules.title)
    moves = len(game.line) - 1
    if moves < 1:
        return msg("No move was played in this game, so there is nothing to review.")
    if moves > MAX_MOVES:
        return msg("A game of more than {most:,} moves cannot be reviewed.", most=MAX_MOVES)
    return None


def require_reviewable(game: Game) -> None:
    if why := why_no_review(game):
        raise Conflict(why)


def may_ask(game: Game, seat: int) -> bool:
    return seat not in game.empty_seats and not why_no_review(game)


def ask_for_review(tx: GameTransaction) -> ReviewState:
    """Have the game reviewed, unless it has been, and the caller told when that is done."""
    game = tx.game
    require_reviewable(game)
    if not may_ask(game, tx.seat):
        raise Conflict(msg("Only those who played this game can ask for its review."))
    state = review_state(tx.db, tx.site, game)
    if state.status == "ready":
        return state
    if state.status in ("none", "failed"):
        _enqueue(tx)
    reviews.add_request(tx, game.id, tx.account_id, by_mail=tx.caller.channel == "mail")
    return review_state(tx.db, tx.site, game)


def review_state(db: Connection, site: Site, game: Game) -> ReviewState:
    now = site.now()
    row = reviews.row_of(db, game.id, now) if game.over else None
    if not row:
        return ReviewState("none")
    if row.failure:
        return ReviewState("failed", failure=FAILURES[row.failure])
    if row.ticket is None:
        return ReviewState("ready", percent=100)
    if row.is_leased:
        return ReviewState("working", percent=row.percent)
    return ReviewState("queued", place=reviews.place_of(db, row.ticket, now))


def read_review(db: Connection, game: Game) -> Review | None:
    """Return a game's review, if it is ready and the rules can still show its positions."""
    findings = reviews.findings_of(db, game.id) if game.over and not game.fault else None
    return None if findings is None else Review.from_json(findings)


def _enqueue(tx: GameTransaction) -> None:
    # Measured before the caller's own are counted, so that `enqueue` notices a change to either.
    queue = reviews.measure_queue(tx.db)
    if reviews.count_awaited(tx.db, tx.account_id) >= MAX_AWAITED:
        raise TooMany(
            msg(
                "You can wait for {most} reviews at a time. Ask again when one of them is ready.",
                most=MAX_AWAITED,
            )
        )
    if queue.length >= MAX_QUEUED:
        raise TooMany(
            msg("The queue is full, with {most} reviews. Please ask again later.", most=MAX_QUEUED)
        )
    reviews.enqueue(tx, tx.game.id, queue)
