"""One reply while it is being acted on, and the answer that takes shape meanwhile."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from turnpost.domain.events import Actor
from turnpost.domain.game import Game
from turnpost.domain.perspective import Perspective
from turnpost.service.boards.story import in_words
from turnpost.service.games.sitting import Sitting
from turnpost.service.mail.outbox import Passage

_LONGEST_QUOTE = 100


class Question(NamedTuple):
    """What `yes` and `no` mean in a reply to some mail."""

    topic: str
    about: int | None


@dataclass
class Reply:
    sitting: Sitting
    account_id: str
    seat: int
    seen: int
    """The event after which the player has seen the board."""
    question: Question
    """The one in the mail that is replied to."""
    late_seat: int | None
    """Whose time has run out, if that mail said so."""
    asks: Question | None = None
    """A new one, for the answer to put."""
    passages: list[Passage] = field(default_factory=list)
    headline: str | None = None
    trouble: str | None = None
    """The headline for the first thing that went wrong."""
    advanced: bool = False
    """Whether a move was played or a seat taken, which no robot can do for long."""
    shown_last: list[Callable[["Reply"], Passage]] = field(default_factory=list)

    @property
    def game(self) -> Game:
        return self.sitting.game

    @property
    def by(self) -> Actor:
        return Actor(self.seat, "mail", self.sitting.now)

    @property
    def viewer(self) -> Perspective:
        return Perspective(self.game, self.seat)

    def tell(self, headline: str, *lines: str) -> None:
        """The first headline leads the answer, unless something goes wrong."""
        self.headline = self.headline or headline
        if lines:
            self.passages.append({"lines": lines})

    def show(self, headline: str, passage: Callable[["Reply"], Passage]) -> None:
        """Show something once, as it stands when every line has been obeyed."""
        self.headline = self.headline or headline
        if passage not in self.shown_last:
            self.shown_last.append(passage)

    def warn(self, headline: str, *lines: str, offers: Iterable[tuple[str, str]] = ()) -> None:
        self.trouble = self.trouble or headline
        self.passages.append({"lines": lines, "offers": list(offers), "warning": True})


def quoted(*texts: str) -> str:
    return in_words(
        f"“{text[:_LONGEST_QUOTE]}…”" if text[_LONGEST_QUOTE:] else f"“{text}”" for text in texts
    )
