"""A review's moment in words and pictures, for pages, mail, the API and the terminal alike.

It is shown as its player saw the game then, so a board's “you” is that player, whoever reads it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from turnpost.domain.messages import msg, pmsg
from turnpost.domain.perspective import Perspective
from turnpost.domain.playing import MAX_MOVES, preview
from turnpost.domain.search.findings import Moment
from turnpost.service.boards.board import (
    Difference,
    Label,
    Panel,
    Reporter,
    Scene,
    Section,
    Selective,
    Teaching,
)
from turnpost.service.boards.changes import changes
from turnpost.service.boards.foresight import look_ahead
from turnpost.service.boards.labelling import label_of_step
from turnpost.service.boards.story import Presenter
from turnpost.service.language import gettext, joined, ngettext, translate

PLAYED = pmsg("heading in a review", "Played")
BETTER = pmsg("heading in a review", "Better")
ESTIMATES = msg(
    "The figures are estimates. The review plays on from each decision many times, knowing only "
    "what its player could see, and marks it only if the loss is well beyond its own error."
)
NO_MOMENTS = msg(
    "No decision stands out as costly. There may have been better moves, but none by a margin "
    "that the review can be sure of."
)

_RIVALS = {"rivals": pmsg("where points come from", "what the other players can gain")}
_MOST_PANELS = 2
_MOST_DIFFERENCES = 3
_MOST_THEMES = 2


class Line(NamedTuple):
    """One way to make a decision, and to go on with the turn."""

    moves: Sequence[str]
    """Their canonical text, with the player's forced moves."""
    labels: Sequence[Label]
    scene: Scene
    """The board after them, without anything that they turn up, and with what is new marked."""

    @property
    def words(self) -> str:
        return joined((label.words for label in self.labels), "semicolons")


def rewound(shown: Presenter, moment: Moment) -> Presenter:
    """Show a copy of the game that waits once more for the moment's player, to try moves on."""
    game = shown.viewer.game.copy()
    del game.entries[moment.seq - 1 :]
    game.status, game.position, game.winners = "running", game.entries[-1].position, ()
    game.holders[moment.seat] = "human"
    names = shown.tenures.names_at(moment.seq)
    return replace(shown, viewer=Perspective(game, moment.seat), names=names)


@dataclass(frozen=True)
class Lesson:
    """Each part is worked out when it is first wanted, in the language of that time's reader."""

    shown: Presenter
    """Of the game that is over, to any viewer."""
    moment: Moment

    @property
    def name(self) -> str:
        return self._then.names[self.moment.seat]

    @property
    def stage(self) -> str:
        game = self._then.viewer.game
        return translate(game.rules.stage(game.current().state))

    @property
    def points(self) -> int:
        return max(1, (self.moment.cost + 5) // 10)

    @property
    def cost(self) -> str:
        return ngettext("about {n} point", "about {n} points", self.points)

    @cached_property
    def before(self) -> Scene:
        return self._then.scene(self._then.viewer.game.current())

    @cached_property
    def played(self) -> Line:
        return self._line(self.moment.played)

    @cached_property
    def better(self) -> Line:
        return self._line(self.moment.better)

    @cached_property
    def why(self) -> list[str]:
        """What the better move is certain to bring, and then what the review expects of it."""
        found, reasons = list(self._differences()), self.moment.reasons
        found[1:] = sorted(found[1:], key=lambda each: -reasons.get(each.theme, 0))
        told = [translate(each.text) for each in found[:_MOST_DIFFERENCES]]
        if themes := self._themes():
            expected = gettext(
                "The review expects the largest part of the difference to come from {themes}.",
                themes=joined(themes),
            )
            return [*told, expected]
        return told or [
            gettext("When the review played on from both, the better move came out ahead.")
        ]

    def panels(self, line: Line) -> list[Panel]:
        """Draw the same one or two panels for either line, the most telling first."""
        drawn = self._drawn[line is self.better]
        return [drawn[each] for each in self._places if each in drawn]

    def sections(self, line: Line) -> list[Section]:
        """Write out what `panels` draws or, if the board does not pair them, its first section."""
        sections = self.shown.board.sections(line.scene)
        return [each for each in sections if each.panel in self._places] or list(sections[:1])

    @cached_property
    def _then(self) -> Presenter:
        return rewound(self.shown, self.moment)

    def _line(self, texts: Sequence[str]) -> Line:
        then, seat = self._then, self.moment.seat
        game = then.viewer.game
        tried = preview(game, seat, texts[:MAX_MOVES])
        own = [step for step in tried.steps if step.seat == seat]
        labels = [label_of_step(then, step) for step in own]
        scene = then.scene(tried.position, earlier=game.current())
        if tried.stopped_at:
            foreseen = look_ahead(then.board, scene, [tried.stopped_at])
            scene, labels = foreseen.scene, [*labels, *foreseen.labels]
        return Line([label.move for label in labels], labels, replace(scene, moves=()))

    def _differences(self) -> Iterator[Difference]:
        board, seat = self.shown.board, self.moment.seat
        if isinstance(board, Teaching):
            yield from board.differences(self.before, self.played.moves, self.better.moves)
            return
        played = {row.category: row.points[seat] for row in board.score_sheet(self.played.scene)}
        for category, points in board.score_sheet(self.better.scene):
            if (more := points[seat] - played.get(category, 0)) > 0:
                text = ngettext(
                    "The better move scores {n} point more at once, for “{category}”.",
                    "The better move scores {n} points more at once, for “{category}”.",
                    more,
                    category=category,
                )
                yield Difference(category, text)

    def _themes(self) -> list[str]:
        """Name the largest reason, and the next if it is at least half as large."""
        board, reasons = self.shown.board, self.moment.reasons
        names = {**_RIVALS, **(board.themes if isinstance(board, Teaching) else {})}
        least = max(1, max(reasons.values(), default=0) / 2)
        large = [theme for theme, amount in reasons.items() if amount >= least][:_MOST_THEMES]
        if not names.keys() >= set(large):
            return []
        return list(dict.fromkeys(names[theme] for theme in large))

    @cached_property
    def _drawn(self) -> list[dict[str, Panel]]:
        """The panels after the move played, and after the better one."""
        scenes = self.played.scene, self.better.scene
        return [{panel.id: panel for panel in self.shown.board.panels(each)} for each in scenes]

    @cached_property
    def _places(self) -> list[str]:
        """The ids of the panels on which the two moves are made, after the one that they need."""
        board, (played, better) = self.shown.board, self._drawn
        key = board.key_panels(self.before)[:1] if isinstance(board, Selective) else ()
        needed = [panel.id for panel in key]
        made_on = (self._place_of(line.moves[0]) for line in (self.better, self.played))
        places = [place for place in made_on if place] or [
            panel.id for panel in changes(list(played.values()), list(better.values()))
        ]
        wanted = list(dict.fromkeys([*places, *needed]))
        differing = [place for place in wanted if played.get(place) != better.get(place)]
        chosen = differing[:_MOST_PANELS] or [*needed, *better][:1]
        return sorted(chosen, key=lambda place: place not in needed)

    def _place_of(self, text: str) -> str | None:
        board, game, seat = self.shown.board, self._then.viewer.game, self.moment.seat
        if not isinstance(board, Reporter):
            return None
        state = game.current().state
        _, notes = game.rules.apply(state, seat, game.rules.parse(state, seat, text), game.chance())
        abouts = sorted(board.about(notes), key=lambda about: about.routine)
        return abouts[0].panel if abouts else None
