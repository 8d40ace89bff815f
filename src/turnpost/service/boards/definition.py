"""A game as one object, and the catalogue of those that are installed."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from turnpost.domain.canonical import Json
from turnpost.domain.creation import Edition
from turnpost.domain.errors import Invalid
from turnpost.domain.messages import listing, msg
from turnpost.domain.ruleset import AnyRuleset
from turnpost.domain.wording import cited
from turnpost.service.boards.board import SEAT_COLOURS, Board
from turnpost.service.boards.glossary import Glossary
from turnpost.service.boards.illustrations import Illustrations, Illustrator
from turnpost.service.language import current_language
from turnpost.service.settings import BadSetting


@dataclass(frozen=True)
class GameDefinition:
    """One rules version of one game. An entry point in `turnpost.games` names each."""

    rules: AnyRuleset
    components: Json
    """What new games start from. Each keeps its own copy, in its first event."""
    board: Board
    rules_page: Path
    """The rules for players, in Markdown. Translations lie beside it, as `rules.ja.md`."""
    static: Path | None = None
    """A folder of files for the browser. Pages load its `board.css` and `board.js`."""
    glossary: Glossary | None = None
    """Its words, for reading moves as people put them. Without one, only notation is read."""
    illustrate: Illustrator | None = None
    """Draws the pictures that the rules page calls for."""

    def __post_init__(self) -> None:
        players, most = self.rules.players, len(SEAT_COLOURS)
        if not players or not 2 <= players[0] <= players[-1] <= most:
            raise ValueError(
                f"{self.rules.title} asks for {players} players, but Turnpost seats 2 to {most}."
            )

    @property
    def pictures(self) -> Illustrations:
        """The rules page's pictures in the present reader's language, drawn once for each."""
        language, drawn = current_language().code, self._pictures_by_language
        if self.illustrate and language not in drawn:
            drawn[language] = self.illustrate(self.rules, self.components)
        return drawn.get(language, {})

    @cached_property
    def _pictures_by_language(self) -> dict[str, Illustrations]:
        return {}

    def edition(self, options: Mapping[str, object]) -> Edition:
        """Return what a new game with these options is to be played with."""
        return Edition(self.rules, self.components, options)

    def edition_like(self, options: Mapping[str, object]) -> Edition:
        """Return an edition with those of an earlier version's options that are still offered."""
        still_offered = {option.name for option in self.rules.options} & options.keys()
        return self.edition({name: options[name] for name in still_offered})


class Catalogue:
    """The games that a site knows, in every rules version."""

    def __init__(self, load: Callable[[], Iterable[GameDefinition]]) -> None:
        self._load = load

    @cached_property
    def versions(self) -> dict[tuple[str, int], GameDefinition]:
        """Every definition, in the order of its id and version."""
        found: dict[tuple[str, int], GameDefinition] = {}
        for each in self._load():
            if found.setdefault((each.rules.id, each.rules.version), each) is not each:
                raise BadSetting(
                    f"Version {each.rules.version} of {each.rules.id} is installed twice."
                )
        return dict(sorted(found.items()))

    @cached_property
    def offered(self) -> dict[str, GameDefinition]:
        """The newest version of each game, which new games use."""
        return {each.rules.id: each for each in self.versions.values()}

    def rulesets(self) -> list[AnyRuleset]:
        return [each.rules for each in self.versions.values()]

    def newest(self, ruleset_id: str) -> GameDefinition:
        if ruleset_id not in self.offered:
            problem = msg("There is no game {text}. Choose from: {choices}.")
            choices = listing(self.offered, "commas")
            raise Invalid(problem.filled(text=cited(ruleset_id), choices=choices))
        return self.offered[ruleset_id]

    def of(self, rules: AnyRuleset) -> GameDefinition:
        """Return the definition of exactly this version."""
        return self.versions[rules.id, rules.version]

    def rules_path(self, rules: AnyRuleset) -> str:
        """Return the path of this version's rules page on the site."""
        is_newest = self.offered[rules.id].rules is rules
        return f"/rules/{rules.id}" if is_newest else f"/rules/{rules.id}/{rules.version}"
