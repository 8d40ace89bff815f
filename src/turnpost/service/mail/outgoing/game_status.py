"""How a game stands for one recipient: what has happened, what to decide, and the scores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from turnpost.domain.game import Game
from turnpost.domain.messages import msg, pmsg
from turnpost.domain.perspective import Perspective
from turnpost.domain.position import Position
from turnpost.service.accounts.preferences import Preferences
from turnpost.service.boards.board import Offer, Scene
from turnpost.service.boards.headlines import headlines
from turnpost.service.boards.story import Presenter, in_words
from turnpost.service.boards.suggestions import as_one_offer, suggested_turns
from turnpost.service.games.open_seats import closes_at
from turnpost.service.language import gettext, joined, ngettext, pgettext, span_in_words, translate
from turnpost.service.mail.outgoing.letter import Block, Scores
from turnpost.service.store.game_settings import PLAIN, GameSettings

MOST_SENTENCES = 300

REPLACE = pmsg("command", "replace seat {seat} with ADDRESS")
HAND_OVER = pmsg("command", "hand over seat {seat}")

_SHORT_STORY, _LAST_SENTENCES = 7, 5
"""So that the decision, which comes after the story, begins on a phone's first screen."""

_AT_A_GLANCE = 3
"""So few sentences are not repeated as headlines."""

_MORE_BELOW = msg("What came before this is further down.")
_HOW_TO_MOVE = msg("Reply with one of these or in your own words. Stuck? Try “moves” or “help”.")
_HOLDERS = {
    "bot": pmsg("beside a name", "bot"),
    "resigned": pmsg("beside a name", "resigned"),
    "invited": pmsg("beside a name", "invited"),
    "declined": pmsg("beside a name", "empty"),
}
_LEVELS = {"easy": pmsg("beside a name", "easy bot"), "strong": pmsg("beside a name", "strong bot")}


@dataclass(frozen=True)
class Recipient:
    """Who a game's mail is for, and when it is written."""

    presenter: Presenter
    seat: int
    preferences: Preferences
    now: datetime
    typed: Mapping[int, str] = field(default_factory=dict)
    """The addresses that the recipient typed, for guests who have not joined."""
    is_rematch: bool = False
    """Only an invitation looks this up."""
    imported: bool = False
    settings: GameSettings = PLAIN

    @property
    def viewer(self) -> Perspective:
        return self.presenter.viewer

    @property
    def game(self) -> Game:
        return self.viewer.game

    @property
    def names(self) -> Sequence[str]:
        return self.presenter.names

    @property
    def title(self) -> str:
        """The game's name, even if this release lacks its rules."""
        return translate(self.game.ruleset.title) if self.game.ruleset else self.game.ruleset_id

    @property
    def others(self) -> str:
        """Empty for somebody who is alone at an open table."""
        left_out = self.seat, *self.game.open_seats
        return joined(name for seat, name in enumerate(self.names) if seat not in left_out)

    def name(self, seat: int | None) -> str:
        return gettext("The host") if seat is None else self.names[seat]

    def when(self, at: datetime) -> str:
        span = span_in_words(at - self.now)
        return gettext("{time}, in {span}", time=self.preferences.local(at), span=span)


class Split(NamedTuple):
    """Blocks for the top of a mail, and blocks for after its pictures."""

    first: list[Block]
    later: list[Block]


def last_looked(reader: Recipient) -> int:
    """Return the event since which changes are marked on the board: the reader's last move."""
    game = reader.game
    if moved := game.last_move_in_person(reader.seat):
        # Only by mail was there an answer, to tell of all that the move set off.
        return moved.seq if moved.channel == "mail" else moved.seq - 1
    return next((event.seq - 1 for event, _ in game.entries if event.type == "started"), game.seq)


def story(reader: Recipient, after: int, title: str) -> Split:
    """Tell what followed event `after`, what matters most first. A long story's start waits."""
    entries = reader.game.entries[after:]
    if entries and entries[0].event.type == "started":
        title = gettext("So far")
    latest = entries[-MOST_SENTENCES:]
    told = reader.presenter.story(latest)
    if len(told) > MOST_SENTENCES or len(latest) < len(entries):
        told[:-MOST_SENTENCES] = [gettext("What came before this is on the game’s page.")]
    leading = headlines(reader.presenter, latest)
    if len(told) <= _AT_A_GLANCE:
        leading = [line for line in leading if line not in told]
    lead = [Block(gettext("What matters most"), leading, style="lead")] if leading else []
    if len(told) + len(leading) <= _SHORT_STORY:
        return Split([*lead, Block(title, told, style="list")] if told else lead, [])
    cut = len(leading) - _LAST_SENTENCES
    end = Block(title, told[cut:], hint=_MORE_BELOW, style="list")
    return Split([*lead, end], [Block(gettext("Earlier"), told[:cut], style="list")])


def scene(reader: Recipient, position: Position, after: int) -> Scene:
    """Make a scene that marks what changed after event `after`, bar a move seen being made."""
    entries = reader.game.entries
    if after < len(entries) and entries[after].event.seat == reader.seat:
        after += entries[after].event.channel in ("api", "web")
    earlier = entries[after - 1].position if after else None
    return reader.presenter.scene(position, earlier=earlier)


def decision(reader: Recipient, scene: Scene) -> Split:
    """Ask for a move, and suggest whole turns. The board's other examples wait until later."""
    prompt, examples = reader.presenter.board.decision(scene)
    turns = suggested_turns(reader.presenter, scene)
    openings = {turn[0].move for turn in turns}
    others = [offer for offer in examples if offer.move not in openings] if turns else []
    title = (
        gettext("Your move")
        if reader.seat in reader.game.turns
        else gettext("Your choice can still be changed")
    )
    offers = [as_one_offer(turn) for turn in turns] or examples
    ask = Block(title, [prompt, *_deadline(reader)], offers, _HOW_TO_MOVE, "ask", suggests=True)
    return Split([ask], [Block(gettext("Other moves"), offers=others)] if others else [])


def waiting_for(reader: Recipient) -> list[Block]:
    game = reader.game
    seats = game.to_move if game.status == "running" else sorted(game.waiting_for)
    vacant = [seat for seat, holder in enumerate(game.holders) if holder == "declined"]
    awaited = (seat for seat in seats if seat not in (reader.seat, *vacant, *game.thinking))
    names = [_with_address(reader, seat) for seat in awaited]
    waits = gettext("The game waits for {names}.", names=in_words(names))
    blocks = [Block(lines=[waits])] if names else []
    if game.bot_holds_back:
        line = gettext("The strong bot waits for the answer, for as long as a turn may take.")
        blocks.append(Block(lines=[line]))
    elif game.thinking:
        blocks.append(Block(lines=[gettext("The strong bot is thinking about its move.")]))
    if closing := closes_at(game):
        line = gettext(
            "Any member can take an open seat. "
            "If one is still open on {time}, the game is called off.",
            time=reader.preferences.local(closing),
        )
        blocks.append(Block(lines=[line]))
    if vacant and not game.over:
        offers = ways_to_fill(reader, vacant[0])
        numbers = joined(str(seat + 1) for seat in vacant)
        empty = ngettext(
            "Seat {seats} is empty.", "Seats {seats} are empty.", len(vacant), seats=numbers
        )
        blocks.append(Block(lines=[empty], offers=offers))
    return blocks


def _with_address(reader: Recipient, seat: int) -> str:
    name, typed = reader.name(seat), reader.typed.get(seat)
    return gettext("{name} ({remark})", name=name, remark=typed) if typed else name


def ways_to_fill(reader: Recipient, seat: int) -> list[Offer]:
    """List what the reader can do about an empty seat: before the start, only if the creator."""
    game = reader.game
    if reader.seat not in game.humans or (game.status == "waiting" and reader.seat != game.creator):
        return []
    choices = [
        Offer(REPLACE.filled(seat=seat + 1), gettext("invite somebody else, or the same again")),
        Offer(HAND_OVER.filled(seat=seat + 1), gettext("have the bot play that seat")),
    ]
    if game.status == "waiting" and reader.settings.rated:
        choices.pop()
    if game.status == "waiting":
        choices.append(Offer(pgettext("command", "cancel"), gettext("call the game off")))
    return choices


def scores(reader: Recipient, final: Scene | None = None) -> Scores:
    """Gather the scores: by category with the `final` scene, and from the log if need be."""
    seats = range(len(reader.names))
    remarks = [joined(_remarks(reader, seat), "commas") for seat in seats]
    sheet = reader.presenter.board.score_sheet(final) if final else ()
    return Scores(reader.names, _recorded_totals(reader), remarks, sheet)


def _recorded_totals(reader: Recipient) -> list[int]:
    game = reader.game
    try:
        return list(game.recorded_scores())
    except Exception:  # The rules can fail in any way, and the log has the scores as well.
        logged = (event.data.get("scores") for event, _ in reversed(game.entries))
        return next(filter(None, logged), [0] * len(reader.names))


def _remarks(reader: Recipient, seat: int) -> list[str]:
    game = reader.game
    won = seat in game.winners and seat not in reader.presenter.tenures.stand_ins
    remarks = [
        seat == reader.seat and pgettext("beside a name", "you"),
        _LEVELS.get(game.levels[seat]) or _HOLDERS.get(game.holders[seat]),
        won and pgettext("beside a name", "winner"),
        seat in game.turns and pgettext("beside a name", "to move"),
        not game.over and game.away_until(seat, reader.now) and pgettext("beside a name", "away"),
    ]
    return [remark for remark in remarks if isinstance(remark, str)]


def _deadline(reader: Recipient) -> list[str]:
    game = reader.game
    turn = game.turns.get(reader.seat)
    if not turn or not game.clock or turn.deadline <= reader.now:
        return [gettext("The others may step in at any moment.")] if turn and turn.overdue else []
    deadline = gettext("Your deadline is {time}.", time=reader.when(turn.deadline))
    then = [gettext("Then the bot plays for you.")] if game.clock.bot_plays else []
    return [joined([deadline, *then], "sentences")]
