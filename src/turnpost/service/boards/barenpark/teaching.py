"""Why one way to play a turn is better than another: how the two parks differ afterwards."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from turnpost.domain.barenpark.achievements import within_grasp
from turnpost.domain.barenpark.components import CREW, ICONS
from turnpost.domain.barenpark.forecast import Forecast, Forecaster
from turnpost.domain.barenpark.grid import around
from turnpost.domain.barenpark.moves import AddArea, Pass, Place, Take, placements
from turnpost.domain.barenpark.plan import LETTERS, plan_of
from turnpost.domain.barenpark.rules import apply, end_turn
from turnpost.domain.barenpark.state import Held, Park, State
from turnpost.domain.canonical import Json
from turnpost.domain.chance import Chance
from turnpost.domain.messages import pmsg
from turnpost.service.boards.barenpark.words import (
    a_tile,
    achievement,
    points_in_words,
    some,
    tile_name,
)
from turnpost.service.boards.board import Difference, Scene
from turnpost.service.language import gettext, joined, ngettext

THEMES = {
    "tiles": pmsg("where points come from", "the points on tiles"),
    "statues": pmsg("where points come from", "statues"),
    "achievements": pmsg("where points come from", "achievements"),
    "packing": pmsg("where points come from", "how well the park can be filled"),
    "hand": pmsg("where points come from", "the tiles in hand"),
    "icons": pmsg("where points come from", "the icons left to cover"),
}

_REACH = {"wheelbarrow": 1, "cement truck": 2, "excavator": 3, "crew": 2}
"""Roughly how much each icon brings."""


class _Turn(NamedTuple):
    """Some moves of one turn, and where they leave their player."""

    steps: list[Forecast]
    end: State
    """As the turn would end, were any icons that are left to go unused."""
    park: Park
    settled: bool
    """Whether no tile is left to take."""

    @property
    def first(self) -> Forecast:
        return self.steps[0]

    @property
    def taken(self) -> list[Held]:
        moves = ((step.move, step.points) for step in self.steps)
        return [
            Held(m.tile, points) for m, points in moves if isinstance(m, Take | Pass) and m.tile
        ]

    @property
    def free(self) -> int:
        return self.park.land.plan.ground & ~self.park.covered & ~self.park.land.pits

    @property
    def holes(self) -> int:
        """The free cells that no free cell borders, nor any area that could yet be added."""
        land = self.park.land
        room = self.free | sum(plan_of((site,)).ground for site in land.plan.open_sites)
        return self.free & ~around(room | (land.pits if self.end.pit_variant else 0))

    @property
    def spots(self) -> Counter[str]:
        """In how many ways each tile in hand could be placed."""
        return Counter(tile.name for tile, _ in placements(self.end, self.park))

    @property
    def misfits(self) -> set[str]:
        return {held.tile for held in self.park.hand} - self.spots.keys()

    @property
    def richest_icons(self) -> list[str]:
        """The most that one tile from the hand could cover, of icons that have a use."""
        land = self.park.land
        useless = "" if land.plan.open_sites else CREW
        options = {land.icons_on(cells) for _, cells in placements(self.end, self.park)}
        named = ([ICONS[icon] for icon in icons if icon != useless] for icons in sorted(options))
        return max(named, key=_worth, default=[])

    @property
    def finishable(self) -> list[str]:
        """The letters of the areas that one tile from the hand would finish."""
        left = [area & self.free for area in self.park.land.plan.areas]
        options = [cells for _, cells in placements(self.end, self.park)]
        return [
            letter
            for letter, gap in zip(LETTERS, left, strict=False)
            if gap and any(not gap & ~cells for cells in options)
        ]


def differences(scene: Scene, played: Sequence[str], better: Sequence[str]) -> list[Difference]:
    was, best = _turn(scene, played), _turn(scene, better)
    found = list(_awards(was, best))
    if all(turn.end.first_full is None and not turn.end.over for turn in (was, best)):
        found += [
            *_hand(scene.components, was, best),
            *_holes(scene.components, was, best),
            *_statue_in_reach(was, best),
            *_icons(was, best),
            *_tiles_taken(scene.components, was, best),
            *_icons_in_reach(was, best),
            *_site(was, best),
        ]
    return [*found, *_tile_placed(was, best)]


def _turn(scene: Scene, moves: Sequence[str]) -> _Turn:
    forecaster, steps = Forecaster(scene.components, scene.view), []
    seat = forecaster.state.seat
    for move in moves:
        steps.append(forecaster.forecast(move))
        forecaster.state, _ = apply(forecaster.state, steps[-1].move, Chance(""))
        if steps[-1].ends_turn:
            break
    state = forecaster.state
    end = end_turn(state) if state.icons else state
    return _Turn(steps, end, end.parks[seat], settled=not state.icons.strip(CREW))


def _worth(icons: Iterable[str]) -> int:
    return sum(_REACH[icon] for icon in icons)


def _awards(was: _Turn, best: _Turn) -> Iterator[Difference]:
    if best.first.starts_last_round and not was.first.starts_last_round:
        text = gettext("The better move fills the park, which leaves the others one more turn.")
        yield Difference("rivals", text)
    if (more := sum(best.first.statues) - sum(was.first.statues)) > 0:
        text = gettext(
            "The better move finishes an area now, and so scores {points} more in statues.",
            points=points_in_words(more),
        )
        yield Difference("statues", text)
    for kind, points in best.first.achievements:
        if kind not in dict(was.first.achievements):
            text = gettext(
                "The better move earns {points} for {achievement}.",
                points=points_in_words(points),
                achievement=achievement(kind),
            )
            yield Difference("achievements", text)


def _hand(components: Json, was: _Turn, best: _Turn) -> Iterator[Difference]:
    if was.steps[-1].stranded and best.spots:
        if was.park.hand:
            text = gettext(
                "After the move played, no tile in hand fits, so the next turn is a pass."
            )
        else:
            text = gettext("The move played leaves the hand empty, so the next turn is a pass.")
        yield Difference("hand", text)
    elif was.steps[-1].ends_turn and len(was.misfits) > len(best.misfits):
        text = gettext(
            "The move played leaves {tile} in hand with nowhere to go for now.",
            tile=tile_name(components, min(was.misfits - best.misfits)),
        )
        yield Difference("hand", text)


def _holes(components: Json, was: _Turn, best: _Turn) -> Iterator[Difference]:
    toilet = was.end.box.by_shape.get(1)
    if not toilet or was.holes.bit_count() <= best.holes.bit_count():
        return
    cells = was.park.land.plan.names(was.holes & ~best.holes)
    text = ngettext(
        "The move played leaves a hole at {cells} that only {tile} can fill, which takes a turn.",
        "The move played leaves holes at {cells} that only {tile} can fill, at a turn each.",
        len(cells),
        cells=joined(cells),
        tile=tile_name(components, toilet.name),
    )
    yield Difference("packing", text)


def _statue_in_reach(was: _Turn, best: _Turn) -> Iterator[Difference]:
    behind = len(best.park.statues) < len(was.park.statues)
    if behind or not was.steps[-1].ends_turn or was.finishable or not best.end.supply.statues:
        return
    if letters := best.finishable:
        text = gettext(
            "After the better move, a tile in hand can finish area {letter} next turn, for a "
            "statue. After the move played, none can.",
            letter=letters[0],
        )
        yield Difference("statues", text)


def _icons(was: _Turn, best: _Turn) -> Iterator[Difference]:
    had, has = (Counter(turn.first.icons) - Counter(turn.first.lost) for turn in (was, best))
    if _worth(has.elements()) > _worth(had.elements()):
        icons = some(best.first.icons)
        if was.first.icons:
            text = gettext(
                "The better move covers {icons}, where the move played covers {others}.",
                icons=icons,
                others=some(was.first.icons),
            )
        else:
            text = gettext(
                "The better move covers {icons}, where the move played covers no icon.", icons=icons
            )
        yield Difference("icons", text)
    # A crew is lost only to a park that has all its areas, and would be later as well.
    lost = Counter(was.first.lost) - Counter(best.first.lost)
    if wasted := [icon for icon in lost.elements() if icon != ICONS[CREW]]:
        text = gettext("The move played wastes {icons}.", icons=some(wasted))
        yield Difference("icons", text)


def _icons_in_reach(was: _Turn, best: _Turn) -> Iterator[Difference]:
    if not was.steps[-1].ends_turn or _worth(was.first.icons) > _worth(best.first.icons):
        return
    if was.spots and _worth(best.richest_icons) > _worth(was.richest_icons):
        text = gettext(
            "After the better move, a tile in hand can cover {icons} next turn. After the move "
            "played, none can cover as much.",
            icons=some(best.richest_icons),
        )
        yield Difference("icons", text)


def _tiles_taken(components: Json, was: _Turn, best: _Turn) -> Iterator[Difference]:
    gained = list((Counter(best.taken) - Counter(was.taken)).elements())
    missed = list((Counter(was.taken) - Counter(best.taken)).elements())
    if not was.settled or not gained:
        return
    yield from _towards_an_achievement(components, best, gained, missed)
    tiles = best.end.box.tiles

    def bulk(hand: list[Held]) -> tuple[int, int]:
        return sum(it.points for it in hand), sum(len(tiles[it.tile].shapes[0][1]) for it in hand)

    def in_words(hand: list[Held]) -> str:
        return joined(a_tile(components, *held) for held in hand)

    if missed and bulk(gained) > bulk(missed):
        text = gettext(
            "The better move takes {tiles}, where the move played takes {others}.",
            tiles=in_words(gained),
            others=in_words(missed),
        )
        yield Difference("hand", text)
    elif not missed:
        text = gettext("The better move also brings {tiles} to hand.", tiles=in_words(gained))
        yield Difference("hand", text)
    elif was.steps[-1].ends_turn:
        more, fewer = best.spots[gained[0].tile], was.spots[missed[0].tile]
        if more >= 2 * fewer > 0:
            text = gettext(
                "In this park, {tile} fits in more ways than {other} ({more} against {fewer}).",
                tile=tile_name(components, gained[0].tile),
                other=tile_name(components, missed[0].tile),
                more=more,
                fewer=fewer,
            )
            yield Difference("packing", text)


def _towards_an_achievement(
    components: Json, best: _Turn, gained: list[Held], missed: list[Held]
) -> Iterator[Difference]:
    """Name a tile that adds to others of the player's, for an achievement that is still open."""
    tiles, park = best.end.box.tiles, best.park
    owned = [*(placed.tile.name for placed in park.placed), *(held.tile for held in park.hand)]

    def towards(kind: str, names: Iterable[str]) -> list[str]:
        return [name for name in names if kind in within_grasp(tiles[name], 0)]

    for kind, stack in best.end.supply.achievements:
        if not stack or kind in dict(park.achievements):
            continue
        new, others = (towards(kind, (held.tile for held in hand)) for hand in (gained, missed))
        if kind == "houses":  # They must all differ.
            new = [name for name in new if owned.count(name) == 1]
            others = [name for name in others if name not in owned]
        if new and not others and len(towards(kind, owned)) > 1:
            text = gettext(
                "The better move takes {tile}, which can count towards {achievement}.",
                tile=tile_name(components, new[0]),
                achievement=achievement(kind),
            )
            yield Difference("achievements", text)


def _site(was: _Turn, best: _Turn) -> Iterator[Difference]:
    def border(turn: _Turn) -> int | None:
        if not isinstance(move := turn.first.move, AddArea):
            return None
        area = plan_of((move.site,)).ground
        return (around(area) & ~area & turn.free).bit_count()

    narrow, wide = border(was), border(best)
    if narrow is not None and wide is not None and wide > narrow:
        text = gettext(
            "At the better site the new area borders more free cells ({more} against {fewer}), so "
            "tiles can lie across both areas.",
            more=wide,
            fewer=narrow,
        )
        yield Difference("packing", text)


def _tile_placed(was: _Turn, best: _Turn) -> Iterator[Difference]:
    played, better = was.first.move, best.first.move
    if not (isinstance(played, Place) and isinstance(better, Place)):
        return
    if (more := best.first.points - was.first.points) > 0:
        text = gettext(
            "The better move places a tile worth {points} more. A tile in hand scores nothing.",
            points=points_in_words(more),
        )
        yield Difference("tiles", text)
    if len(better.names) > len(played.names) and best.end.first_full is None:
        text = gettext(
            "The better move fills more cells ({more} against {fewer}), while there is room for "
            "the larger tile.",
            more=len(better.names),
            fewer=len(played.names),
        )
        yield Difference("packing", text)
