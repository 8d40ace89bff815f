"""What a game's presentation must provide to mail, pages and the terminal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, runtime_checkable

from markupsafe import Markup

from turnpost.domain.canonical import Json
from turnpost.domain.messages import msg
from turnpost.domain.ruleset import Note

PANEL_WIDTH = 360
"""Every panel is this many units wide: about a phone, so that 11-unit text can be read on one."""

TEXT_WIDTH = 40
"""The widest that a drawing in characters may be, in columns: a wide character takes two."""
SEAT_COLOURS = ("#0b63b6", "#b8480a", "#0a7a5c", "#8e3a9d")
"""Told apart with the common kinds of colour blindness, and dark enough to carry white text."""


@dataclass(frozen=True)
class Scene:
    """All that a board is drawn from. It holds nothing that its viewer may not see."""

    components: Json
    view: Json
    seat: int | None
    names: Sequence[str]
    moves: Sequence[str] = ()
    """The viewer's legal moves."""
    earlier: Json | None = None
    """The view when the viewer last looked, so that what has changed can be marked."""
    ended: bool = False
    """Whether the game ended here. If it was cut short, the view still has somebody to move."""


class Offer(NamedTuple):
    """A legal move as a player weighs it."""

    move: str
    effect: str
    """Its cost and reward, in a few words."""
    targets: tuple[str, ...] = ()
    """The `data-target` of each thing on the panels that a player would click to make it."""


class Decision(NamedTuple):
    prompt: str
    """What the viewer must decide, in a sentence or two."""
    examples: Sequence[Offer]
    """Legal moves to show in a mail: all of them if they are few, else some of every kind."""


class Section(NamedTuple):
    """Part of the board in plain text. No line of it may be a valid command by itself."""

    title: str
    lines: Sequence[str]
    drawing: bool = False
    """Whether the lines need a fixed-width font."""
    panel: str | None = None
    """The id of a panel that shows the same, beside which HTML mail leaves these lines out.

    A drawing that names no panel is left out beside any.
    """


class Panel(NamedTuple):
    """Part of the board as a picture. Players' names go in the title, never in the SVG."""

    id: str
    title: str
    svg: Markup
    summary: str
    """What the picture shows, for those who cannot see it."""
    seat: int | None = None
    """Whose own board it is, if anybody's. On a page, that player's name leads to it."""


class ScoreRow(NamedTuple):
    category: str
    points: Sequence[int]


class Resource(NamedTuple):
    """Something that a seat has some of, and that everybody may count."""

    name: str
    """As a heading: "Books"."""
    amount: int
    icon: Markup
    """A small SVG with a `viewBox` and no size, which shows on a light and on a dark page."""


class Term(NamedTuple):
    """One thing that a move costs or brings, in a few words: "2 shifts"."""

    text: str
    icon: Markup | None = None


class Label(NamedTuple):
    """A legal move in plain words, for players who do not read notation."""

    move: str
    words: str
    """What the player does, as on a button: "Take a koala house"."""
    icons: Sequence[Markup] = ()
    """The things that the words name, drawn as a resource's icon is."""
    gains: Sequence[Term] = ()
    costs: Sequence[Term] = ()
    """All that the move uses up, gives away or rules out."""
    reveals: str = ""
    """If it turns up something hidden, a sentence that says what kind of thing."""
    ends_turn: bool = False


class OrderMenu(NamedTuple):
    """Standing orders that can be left by clicking."""

    title: str
    choices: Sequence[Label]
    """Moves of a later decision. Of several, the player picks some in order of preference."""
    repeats: bool = False
    """Whether the order stands for the rest of the stage."""


class OrderHelp(NamedTuple):
    """How to type a standing order, in one game's own terms."""

    label: str = msg("Moves for your next decision")
    example: str = ""
    """One alternative, which may be several moves."""
    repeat: str = msg("Repeat it at each of your turns until this part of the game ends")
    """What repeating an order does. If that is of no use in the game, it is empty."""
    pictured: bool = False
    """Whether the first panel shows names that must be typed, and so goes beside the box."""


class Board(Protocol):
    """One game's presentation. Strings are plain text; whoever puts them in a page escapes them.

    A method answers in the present reader's language, if the board has it.
    """

    notation: tuple[tuple[str, str], ...]
    """An example of each kind of move, with its meaning."""

    def narrate(self, note: Note, scene: Scene) -> str:
        """One sentence. Of the scene, only the components and the names may be used."""

    def decision(self, scene: Scene) -> Decision:
        """What a viewer who has legal moves is asked."""

    def offers(self, scene: Scene) -> Sequence[Offer]:
        """One offer for each of the scene's moves."""

    def sections(self, scene: Scene) -> Sequence[Section]:
        """The whole board in text, enough to play from, with what the viewer needs most first."""

    def panels(self, scene: Scene) -> Sequence[Panel]:
        """The whole board in pictures, in the same spirit. The first serves as a thumbnail."""

    def score_sheet(self, scene: Scene) -> Sequence[ScoreRow]:
        """The scores by category; the rows add up to each seat's score."""


@runtime_checkable
class Adviser(Board, Protocol):
    """A board that can tell good moves from bad. Its mails suggest whole turns."""

    def good_moves(self, scene: Scene) -> Sequence[str]:
        """At least one of the scene's moves, best first, and none that is plainly poor."""


@runtime_checkable
class Selective(Board, Protocol):
    """A board that knows which panels matter. Its mails picture those, and tell the rest."""

    def key_panels(self, scene: Scene) -> Sequence[Panel]:
        """The panel or two that the viewer's decision needs."""


@runtime_checkable
class Counting(Board, Protocol):
    """A board whose players have things to spend. Pages show those beside the scores."""

    def resources(self, scene: Scene) -> Sequence[Sequence[Resource]]:
        """For each seat a few resources, with the same names in the same order."""


@runtime_checkable
class Tallying(Board, Protocol):
    """A board of a game with a final scoring. Pages say how that would go."""

    def final_scores(self, scene: Scene) -> Sequence[int]:
        """Each seat's score if the game ended now, from what the viewer can see."""


@runtime_checkable
class Labelling(Board, Protocol):
    """A board that puts its moves into words and icons. Its pages show no notation."""

    def labels(self, scene: Scene) -> Sequence[Label]:
        """One label for each of the scene's moves, the likeliest first.

        A scene that lists only some of the legal moves asks for the labels of those.
        """


@runtime_checkable
class Foreseeing(Board, Protocol):
    """A board that can draw a move which cannot be tried out, as far as its result is known."""

    def foresee(self, scene: Scene, move: str) -> Json | None:
        """The view after a move that turns up something hidden, with that thing left out.

        The board draws it as it would any view. `None` leaves the board as it was.
        """


@runtime_checkable
class Continuing(Foreseeing, Protocol):
    """A board whose drafts can go on past a move such as showing a card from one's own hand."""

    def moves_after(self, scene: Scene, move: str) -> Sequence[str]:
        """The viewer's next legal moves, if nothing that `move` turns up could bear on them.

        With these and the foreseen view, the board is asked for a decision as usual. The move
        that is chosen is foreseen in its turn, even if it turns up nothing.
        """


@runtime_checkable
class Planning(Board, Protocol):
    """A board that knows which decisions are worth making ahead of time."""

    def order_menus(self, scene: Scene) -> Sequence[OrderMenu]:
        """What the viewer could order now, whether or not it is their turn."""


@runtime_checkable
class Instructing(Board, Protocol):
    """A board that explains typed standing orders in its own words."""

    order_help: OrderHelp


class About(NamedTuple):
    """Where a note belongs in the story of a game."""

    by: int | str | None
    """Whose entry in the log it is: a seat's, a figure's of that name, or the whole table's."""
    panel: str | None = None
    """The id of the panel on which it happens."""
    weight: int = 0
    """Above 0, it leads the news, the heaviest first."""
    concerns: int | None = None
    """The one seat whose news it leads, if not everybody's."""
    formality: bool = False
    """Whether a page's log and news leave it out, if it is all that a forced move did."""
    points: int = 0
    """What it wins or loses for the seat that it concerns, where the note says."""
    routine: bool = False
    """Whether it goes without saying. A caption that is short of room leaves it out first."""


@runtime_checkable
class Reporter(Board, Protocol):
    """A board that knows whom its notes are about, and which of them matter."""

    def about(self, notes: Sequence[Note]) -> Sequence[About]:
        """One for each of a move's notes. They come together, as one may follow from another."""

    def outlook(self, scene: Scene) -> Sequence[str]:
        """Sentences on what is coming that nobody should miss, such as the end of the game."""


class Difference(NamedTuple):
    """One way in which a better move leaves its player better off than the move played."""

    theme: str
    """The part of the game's evaluation that it bears on."""
    text: str
    """A whole sentence that names no player, since anybody at the table may read it."""


@runtime_checkable
class Teaching(Board, Protocol):
    """A board that can say, in a review, why one move is better than another."""

    themes: Mapping[str, str]
    """For each part of the game's evaluation, what it counts: "statues"."""

    def differences(
        self, scene: Scene, played: Sequence[str], better: Sequence[str]
    ) -> Sequence[Difference]:
        """What is certain to be in favour of `better`, the most telling first.

        Each is the viewer's moves from this scene on, forced ones too, and may stop within a turn.
        """
