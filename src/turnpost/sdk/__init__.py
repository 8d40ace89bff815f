"""Turnpost's Python API: for writing a game, and for reading, replaying and auditing an export.

Only the names in `__all__`, and the suite in `turnpost.sdk.contract`, are public.
"""

from collections.abc import Sequence

from markupsafe import Markup

from turnpost.domain.audit import Check, Report, audit_export, audited_game
from turnpost.domain.canonical import Json
from turnpost.domain.chance import Chance, Stream
from turnpost.domain.errors import Ambiguous, Illegal, Invalid, MoveError, Refusal, Unreadable
from turnpost.domain.evaluation import Evaluation, Prospects
from turnpost.domain.events import Event
from turnpost.domain.export import Export, UnreadableExport, read_export
from turnpost.domain.game import Entry, Game
from turnpost.domain.notation import nearest, tidy
from turnpost.domain.options import Choice, Option, Selection, Switch
from turnpost.domain.perspective import Perspective
from turnpost.domain.pile import Pile, redeal_unseen
from turnpost.domain.position import Position
from turnpost.domain.ruleset import Note, Ruleset, Searchable
from turnpost.service.boards.board import (
    PANEL_WIDTH,
    SEAT_COLOURS,
    TEXT_WIDTH,
    About,
    Adviser,
    Board,
    Continuing,
    Counting,
    Decision,
    Difference,
    Foreseeing,
    Instructing,
    Label,
    Labelling,
    Offer,
    OrderHelp,
    OrderMenu,
    Panel,
    Planning,
    Reporter,
    Resource,
    Scene,
    ScoreRow,
    Section,
    Selective,
    Tallying,
    Teaching,
    Term,
)
from turnpost.service.boards.definition import GameDefinition
from turnpost.service.boards.drawing import templates_of
from turnpost.service.boards.glossary import Glossary, Wording
from turnpost.service.boards.illustrations import Illustration, example_game
from turnpost.service.boards.senses import Word
from turnpost.service.boards.story import Presenter
from turnpost.service.bootstrap import installed_games

# fmt: off
__all__ = [  # noqa: RUF022 (by topic)
    # Rules
    "Ambiguous", "Chance", "Choice", "GameDefinition", "Illegal", "Json", "MoveError", "Note",
    "Option", "Pile", "Ruleset", "Selection", "Stream", "Switch", "Unreadable", "nearest",
    "redeal_unseen", "tidy",
    # Strong bots and reviews
    "Evaluation", "Prospects", "Searchable",
    # Boards
    "PANEL_WIDTH", "SEAT_COLOURS", "TEXT_WIDTH", "Adviser", "Board", "Decision", "Markup",
    "Offer", "Panel", "Scene", "ScoreRow", "Section", "Selective", "templates_of",
    "Continuing", "Counting", "Foreseeing", "Label", "Labelling", "OrderMenu", "Planning",
    "Resource", "Tallying", "Term", "About", "Reporter", "Instructing", "OrderHelp",
    "Teaching", "Difference",
    # Rules pages
    "Illustration", "example_game",
    # Moves in people's own words
    "Glossary", "Word", "Wording",
    # Exports
    "Check", "Entry", "Event", "Export", "Game", "Invalid", "Perspective", "Position",
    "Presenter", "Refusal", "Report", "UnreadableExport", "audit", "read_export", "replay",
]
# fmt: on


def audit(export: Export, receipts: Sequence[str] = ()) -> Report:
    """Check an export under the installed games' rules, and against any receipts from mail."""
    return audit_export(export, installed_games().rulesets(), receipts)


def replay(export: Export, seat: int | None = None) -> Presenter:
    """Show an export with everything open, or as a seat saw it. An unsound one raises `Invalid`."""
    game = audited_game(export, installed_games().rulesets())
    viewer = Perspective(game, seat if seat is None else game.seat(seat), seat is not None)
    names, replaced = export.seat_names(game), export.replaced_names(game)
    return Presenter(viewer, names, installed_games(), replaced)
