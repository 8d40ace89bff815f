"""What a game must provide. Nothing else in Turnpost knows one game from another."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, TypeVar, runtime_checkable

from turnpost.domain.canonical import Json
from turnpost.domain.chance import Chance, Stream
from turnpost.domain.evaluation import Evaluation
from turnpost.domain.options import Option

State = TypeVar("State")
Move = TypeVar("Move")


class Note(NamedTuple):
    """Something that happened, as data; a game's board puts it into words."""

    key: str
    values: Json
    only_for: int | None = None
    """The one seat that may read it before the game is over."""


class Ruleset(Protocol[State, Move]):
    """One version of one game's rules.

    States are immutable and comparable, and `str(move)` is a move's canonical text.
    """

    id: str
    version: int
    title: str
    credit: str
    players: range
    options: tuple[Option, ...]

    def set_up(
        self, components: Json, options: Json, players: int, chance: Chance
    ) -> tuple[State, Sequence[Note]]:
        """Lay the game out. `components` is the component file, as pinned in the game's log."""

    def to_move(self, state: State) -> tuple[int, ...]:
        """The seats that the game waits for; none when it is over."""

    def may_move(self, state: State) -> tuple[int, ...]:
        """The seats with a legal move: `to_move`, and those who may still change a choice."""

    def legal_moves(self, state: State, seat: int) -> Sequence[Move]:
        """Each legal move once, in a fixed order; none for a seat that may not move."""

    def forced_move(self, state: State, seat: int) -> Move | None:
        """The only legal move of a seat in `to_move`, unless making it would betray a secret."""

    def looks_like_move(self, state: State, text: str) -> bool:
        """Whether a tidied line of mail is written as a move, legal or not, rather than as prose.

        Every canonical text is. If `parse` refuses such a line, the player is told why.
        """

    def proofread(self, state: State, text: str) -> None:
        """Raise `Unreadable` if `text` could name no move of this game, on any later board."""

    def parse(self, state: State, seat: int, text: str) -> Move:
        """Return the legal move that `text` names, for a seat that may move.

        Raises `Unreadable`, `Ambiguous` or `Illegal`, from what that seat can see alone.
        """

    def apply(
        self, state: State, seat: int, move: Move, chance: Chance
    ) -> tuple[State, Sequence[Note]]:
        """Play a legal move, and all that follows from it without anybody's decision."""

    def view(self, state: State, seat: int | None, *, opened: bool = False) -> Json:
        """What `seat` can see (`None`: an onlooker), and with `opened` every secret as well."""

    def stage(self, state: State) -> str:
        """A short name for this stretch of play that no other has: "Day 4, meeting"."""

    def scores(self, state: State) -> tuple[int, ...]: ...

    def standings(self, state: State) -> tuple[tuple[int, ...], ...]:
        """For each seat its score and then its tie-breaks; the highest wins."""

    def redeal(self, state: State, chance: Chance) -> State:
        """Shuffle again whatever nobody has seen. No seat's view changes."""

    def bot_move(self, components: Json, view: Json, moves: Sequence[str], stream: Stream) -> str:
        """Choose one of `moves`, from a seat's view alone."""


@runtime_checkable
class Searchable(Protocol[State]):
    """What a ruleset adds in order to have a strong bot and reviews."""

    @property
    def evaluation(self) -> Evaluation[State] | None:
        """Without one, the search plays each game to its end with `bot_move`."""

    def imagine(self, components: Json, view: Json, seat: int, stream: Stream) -> State:
        """Return a state of which `seat` has this view, dealing all that it hides at random."""


AnyRuleset = Ruleset[Any, Any]
