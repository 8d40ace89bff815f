"""Who a game's mail is for."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from turnpost.domain.game import Game
from turnpost.domain.perspective import Perspective
from turnpost.service.boards.story import in_words, span_in_words
from turnpost.service.pace.preferences import Preferences


@dataclass(frozen=True)
class Reader:
    game: Game
    seat: int
    names: list[str]
    preferences: Preferences
    now: datetime

    @cached_property
    def viewer(self) -> Perspective:
        return Perspective(self.game, self.seat)

    @property
    def title(self) -> str:
        """The game's name, even if this release lacks its rules."""
        return self.game.ruleset.title if self.game.ruleset else self.game.ruleset_id

    @property
    def others(self) -> str:
        return in_words(name for seat, name in enumerate(self.names) if seat != self.seat)

    def name(self, seat: int | None) -> str:
        return "The host" if seat is None else self.names[seat]

    def when(self, at: datetime) -> str:
        return f"{self.preferences.local(at)}, in {span_in_words(at - self.now)}"
