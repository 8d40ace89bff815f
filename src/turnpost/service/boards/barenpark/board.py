"""Bärenpark behind the protocol that every board has."""

from turnpost.domain.barenpark.achievements import NAMES
from turnpost.domain.barenpark.grid import MAX_AREAS, SIDE
from turnpost.domain.canonical import Json
from turnpost.domain.messages import msg
from turnpost.domain.ruleset import Note
from turnpost.service.boards.barenpark import narration
from turnpost.service.boards.barenpark.art import icon
from turnpost.service.boards.barenpark.choices import decision, foresee, good_moves, labels, offers
from turnpost.service.boards.barenpark.panels import key_panels, panels
from turnpost.service.boards.barenpark.reporting import about, outlook
from turnpost.service.boards.barenpark.teaching import THEMES, differences
from turnpost.service.boards.barenpark.text import sections
from turnpost.service.boards.board import OrderHelp, Resource, Scene, ScoreRow
from turnpost.service.language import gettext, translate


class BarenparkBoard:
    notation: tuple[tuple[str, str], ...] = (
        ("place A3 A4 A8", msg("place the tile that has this shape on these cells")),
        ("take koala-house", msg("use an icon to take a tile from the supply")),
        ("area 2 north A", msg("use a crew to add pile 2’s top area north of your area A")),
        ("pass river", msg("when you cannot place a tile, take a green one")),
    )
    order_help = OrderHelp(
        msg("Your next turn"),
        # Translators: Players type this, so the lexicon must understand it.
        msg("playground on A13 A14, then take a river"),
        repeat="",
        pictured=True,
    )

    decision = staticmethod(decision)
    offers = staticmethod(offers)
    labels = staticmethod(labels)
    foresee = staticmethod(foresee)
    sections = staticmethod(sections)
    panels = staticmethod(panels)
    key_panels = staticmethod(key_panels)
    good_moves = staticmethod(good_moves)
    about = staticmethod(about)
    outlook = staticmethod(outlook)
    differences = staticmethod(differences)
    themes = THEMES

    def narrate(self, note: Note, scene: Scene) -> str:
        return narration.narrate(note, scene.components, scene.names)

    def resources(self, scene: Scene) -> list[list[Resource]]:
        return [
            [
                Resource(gettext("Tiles in hand"), len(park["hand"]), icon("tiles")),
                Resource(gettext("Statues"), len(park["statues"]), icon("statues")),
                Resource(gettext("Cells left to fill"), _cells_left(park), icon("cells")),
            ]
            for park in scene.view["parks"]
        ]

    def score_sheet(self, scene: Scene) -> list[ScoreRow]:
        parks, tiles = scene.view["parks"], scene.components["tiles"]

        def placed(kind: str) -> list[int]:
            return [
                sum(tile["points"] for tile in park["tiles"] if tiles[tile["tile"]]["kind"] == kind)
                for park in parks
            ]

        rows = [
            ScoreRow(gettext("Houses"), placed("house")),
            ScoreRow(gettext("Enclosures"), placed("enclosure")),
            ScoreRow(
                gettext("Statues"), [sum(s["points"] for s in park["statues"]) for park in parks]
            ),
        ]
        return rows + [
            ScoreRow(translate(NAMES[kind]), [park["achievements"].get(kind, 0) for park in parks])
            for kind in scene.view["achievements"]
        ]


def _cells_left(park: Json) -> int:
    """Of a whole park, which is how near its owner is to ending the game."""
    covered = sum(len(tile["cells"]) for tile in park["tiles"]) + len(park["statues"])
    return MAX_AREAS * SIDE * SIDE - covered
