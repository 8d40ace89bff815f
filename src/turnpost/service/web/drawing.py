"""What a game's own rules and board give to its page, with a draft laid on top."""

from collections.abc import Sequence
from typing import NamedTuple

from turnpost.domain.game import Game
from turnpost.domain.perspective import Perspective
from turnpost.domain.position import Position
from turnpost.service.boards.board import Decision, Offer, Panel, ScoreRow
from turnpost.service.boards.catalogue import board_for, scene_of
from turnpost.service.boards.story import narrate
from turnpost.service.games.table import Table
from turnpost.service.web.draft import Draft, try_out
from turnpost.service.web.log import surviving


class Drawing(NamedTuple):
    draft: Draft
    stage: str
    panels: Sequence[Panel]
    score_sheet: Sequence[ScoreRow]
    notation: Sequence[tuple[str, str]]
    decision: Decision | None
    offers: Sequence[Offer]
    outcome: list[str]
    """What the draft does, in sentences."""
    latest: list[str]
    """What its last move does, without the forced moves that follow."""


def draw(
    table: Table, viewer: Perspective, texts: list[str], begun_at: int | None, seen: int
) -> Drawing | None:
    game, names = table.game, table.names
    if game.position is None:
        return None
    assert viewer.seat is not None
    if game.over:
        draft = Draft(game.position, open=False)
    else:
        draft = try_out(game, viewer.seat, texts, begun_at)
    earlier = game.position if draft.steps else _position_seen(game, seen)
    board = board_for(game.ruleset_id)
    choosing = draft.open or bool(draft.stopped_at)
    scene = scene_of(viewer, names, draft.position, earlier=earlier, playable=choosing)
    offers = board.offers(scene) if scene.moves else ()
    told = [(step, narrate(viewer, names, step)) for step in draft.steps]
    unseen = [f"{o.move}: {o.effect}." for o in offers if o.move == draft.stopped_at]
    chosen = [sentences for step, sentences in told if step.channel != "auto"]
    asked = draft.open and scene.moves
    return Drawing(
        draft,
        game.rules.stage(draft.position.state),
        board.panels(scene),
        board.score_sheet(scene),
        board.notation,
        board.decision(scene) if asked else None,
        offers if asked else (),
        [sentence for _, sentences in told for sentence in sentences] + unseen,
        chosen[-1] if chosen and not draft.stopped_at else unseen,
    )


def _position_seen(game: Game, seen: int) -> Position | None:
    assert game.position
    then = game.entry(seen).position if seen else None
    then = surviving(game, then) if then else game.position.line()[0]
    return None if then is game.position else then
