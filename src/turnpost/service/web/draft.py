"""Moves that are being tried out. They live in the page's address until they are confirmed."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from turnpost.domain.errors import MoveError, Refusal
from turnpost.domain.game import Game
from turnpost.domain.playing import preview
from turnpost.domain.position import Position
from turnpost.domain.table.moving import has_seen_board, may_move


@dataclass
class Draft:
    position: Position
    """The board to show."""
    open: bool
    """Whether another move can be added."""
    moves: Sequence[str] = ()
    """What confirming would play."""
    steps: Sequence[Position] = ()
    stopped_at: str | None = None
    """The first of the moves that is not shown, because it would reveal something."""
    refusal: Refusal | None = None
    unplayable: Sequence[str] = field(default_factory=list)
    """The refused move and those after it. They go back into the box for typed moves."""
    overtaken: bool = False
    """Whether the draft was begun on a board that has changed since."""

    @property
    def suggestions(self) -> Sequence[str]:
        return self.refusal.suggestions if isinstance(self.refusal, MoveError) else ()


def try_out(game: Game, seat: int, texts: Sequence[str], begun_at: int | None) -> Draft:
    """Lay `texts` on the present board of a running game, as far as they go."""
    now, rules = game.current(), game.rules
    on_move = game.holders[seat] == "human" and may_move(rules, now, seat)
    if not texts:
        return Draft(now, on_move)
    overtaken = begun_at is not None and not has_seen_board(game, seat, begun_at)
    try:
        tried = preview(game, seat, texts)
    except Refusal as refusal:
        return Draft(now, on_move, refusal=refusal, unplayable=texts, overtaken=overtaken)
    rest = texts[len(tried.moves) :]
    unseen = [tried.stopped_at, *rest[1:]] if tried.stopped_at else []
    return Draft(
        tried.position,
        open=not unseen and all(may_move(rules, step, seat) for step in tried.steps),
        moves=[*tried.moves, *unseen],
        steps=tried.steps,
        stopped_at=tried.stopped_at,
        refusal=tried.error,
        unplayable=rest if tried.error else [],
        overtaken=overtaken,
    )
