"""Kanban EV's presentation, as mail, pages and the terminal ask for it."""

from collections.abc import Sequence
from typing import cast

from turnpost.domain.canonical import Json
from turnpost.domain.kanban_ev.components import Components
from turnpost.domain.kanban_ev.moves import Move
from turnpost.domain.kanban_ev.notation import read
from turnpost.domain.kanban_ev.state import CATEGORIES
from turnpost.domain.messages import msg, pmsg
from turnpost.domain.ruleset import Note
from turnpost.service.boards.board import (
    About,
    Decision,
    Difference,
    Label,
    Offer,
    OrderHelp,
    OrderMenu,
    Panel,
    Resource,
    Scene,
    ScoreRow,
    Section,
)
from turnpost.service.boards.kanban_ev.art import icon
from turnpost.service.boards.kanban_ev.decision import examples, good_moves, prompt
from turnpost.service.boards.kanban_ev.effects import effect
from turnpost.service.boards.kanban_ev.forecast import final_scores, moves_after, view_after
from turnpost.service.boards.kanban_ev.labels import labels, order_menus
from turnpost.service.boards.kanban_ev.narration import narrate
from turnpost.service.boards.kanban_ev.panels import key_panels, panels
from turnpost.service.boards.kanban_ev.reporting import about, outlook
from turnpost.service.boards.kanban_ev.sections import sections
from turnpost.service.boards.kanban_ev.sight import Sight
from turnpost.service.boards.kanban_ev.targets import targets
from turnpost.service.boards.kanban_ev.teaching import THEMES, differences
from turnpost.service.boards.kanban_ev.words import (
    Words,
)
from turnpost.service.language import pgettext, translate

_CATEGORY_NAMES = {
    "start": pmsg("score sheet", "Starting points"),
    "assembly": pmsg("score sheet", "Cars assembled"),
    "upgrades": pmsg("score sheet", "Upgrades"),
    "rewards": pmsg("score sheet", "Certifications and awards"),
    "sandra": pmsg("score sheet", "Sandra"),
    "weeks": pmsg("score sheet", "Ends of week"),
    "meetings": pmsg("score sheet", "Meetings"),
    "final_goal": pmsg("score sheet", "Final goal"),
    "banked_shifts": pmsg("score sheet", "Banked shifts"),
    "leftovers": pmsg("score sheet", "Tokens, books, vouchers"),
    "cars": pmsg("score sheet", "Cars in garages"),
    "training": pmsg("score sheet", "Training ranks"),
    "tested_designs": pmsg("score sheet", "Tested designs"),
}
_SCORED_IN_PLAY = CATEGORIES[: CATEGORIES.index("final_goal")]


class KanbanBoard:
    notation: tuple[tuple[str, str], ...] = (
        ("certify 2", msg("take space 2 of the certification track")),
        ("go logistics 3", msg("take the 3-shift workstation in Logistics")),
        ("take city-battery", msg("take that design")),
        ("order O4 upright-high", msg("issue a kanban order, laid that way")),
        ("collect battery 2", msg("take 2 parts from that warehouse")),
        ("voucher", msg("take a voucher, if certified in Logistics")),
        ("provide suv motor", msg("put a part on the SUV line (add “voucher” to pay with one)")),
        ("push B2 top", msg("send the cars that way at the conveyor’s forks")),
        ("claim 2 city-plain", msg("claim the car at position 2 with that design")),
        ("park 3", msg("put the claimed car in garage 3")),
        ("upgrade city-battery 4", msg("upgrade onto space 4 (add “voucher” or “double”)")),
        ("manage design", msg("from Administration, do that department’s work")),
        ("train", msg("go up a level for a shift")),
        ("book", msg("go up a level for a book")),
        ("award pp", msg("choose that award as a new expert")),
        ("recycle motor for body", msg("swap a stored part, for no shift")),
        ("end", msg("finish your turn")),
        ("play P4", msg("play a goal in a meeting")),
        ("speak P15", msg("put a speech token on a goal")),
        ("pass", msg("say nothing this time round")),
        ("propose P7", msg("lay a goal face down for the next meeting")),
        ("arrange book shift speech voucher", msg("The Planner: put your garage tiles in order")),
        ("flip 3", msg("Delayed Tuning: take the reward of garage 3")),
    )

    def narrate(self, note: Note, scene: Scene) -> str:
        return narrate(note, Words(cast(Components, scene.components), scene.names))

    def about(self, notes: Sequence[Note]) -> Sequence[About]:
        return list(about(notes))

    def outlook(self, scene: Scene) -> Sequence[str]:
        return outlook(Sight(scene))

    def decision(self, scene: Scene) -> Decision:
        sight = Sight(scene)
        return Decision(prompt(sight), _offers(examples(sight), sight))

    def offers(self, scene: Scene) -> Sequence[Offer]:
        sight = Sight(scene)
        return _offers(sight.moves, sight)

    def labels(self, scene: Scene) -> Sequence[Label]:
        return labels(Sight(scene), scene.moves)

    def foresee(self, scene: Scene, move: str) -> Json | None:
        assert scene.seat is not None
        return cast(Json | None, view_after(Sight(scene).state, scene.seat, read(move)))

    def moves_after(self, scene: Scene, move: str) -> Sequence[str]:
        assert scene.seat is not None
        return list(map(str, moves_after(Sight(scene).state, scene.seat, read(move))))

    order_help = OrderHelp(
        example="go logistics 3",
        repeat=msg(
            "Repeat it until this phase ends, for example to pass for the rest of a meeting"
        ),
    )

    def order_menus(self, scene: Scene) -> Sequence[OrderMenu]:
        return list(order_menus(Sight(scene)))

    def sections(self, scene: Scene) -> Sequence[Section]:
        return sections(Sight(scene))

    def panels(self, scene: Scene) -> Sequence[Panel]:
        return panels(Sight(scene))

    def key_panels(self, scene: Scene) -> Sequence[Panel]:
        return key_panels(Sight(scene))

    def good_moves(self, scene: Scene) -> Sequence[str]:
        return good_moves(Sight(scene), scene.moves)

    def resources(self, scene: Scene) -> Sequence[Sequence[Resource]]:
        return [
            [
                Resource(
                    pgettext("resource", "Banked shifts"),
                    player["banked_shifts"],
                    icon("banked_shifts"),
                ),
                Resource(pgettext("resource", "Books"), player["books"], icon("books")),
                Resource(pgettext("resource", "Vouchers"), player["vouchers"], icon("vouchers")),
                Resource(pgettext("resource", "Speech tokens"), player["slotted"], icon("speech")),
                Resource(pgettext("resource", "Parts"), len(player["parts"]), icon("parts")),
                Resource(pgettext("resource", "Designs"), len(player["desk"]), icon("designs")),
            ]
            for player in Sight(scene).view["players"]
        ]

    themes = THEMES

    def differences(
        self, scene: Scene, played: Sequence[str], better: Sequence[str]
    ) -> Sequence[Difference]:
        return differences(Sight(scene), played, better)

    def final_scores(self, scene: Scene) -> Sequence[int]:
        return final_scores(Sight(scene).state)

    def score_sheet(self, scene: Scene) -> Sequence[ScoreRow]:
        view = Sight(scene).view
        return [
            ScoreRow(
                translate(_CATEGORY_NAMES[name]), [it["points"][name] for it in view["players"]]
            )
            for name in (CATEGORIES if view["phase"] == "over" else _SCORED_IN_PLAY)
        ]


def _offers(moves: Sequence[Move], sight: Sight) -> list[Offer]:
    return [Offer(str(move), effect(move, sight), targets(move, sight)) for move in moves]
