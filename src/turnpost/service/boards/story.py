"""A game as one viewer may know it: its events in words, and its positions as scenes."""

import logging
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, tzinfo
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple
from zoneinfo import ZoneInfo

from turnpost.domain.canonical import Json
from turnpost.domain.events import Channel, Event, timestamp
from turnpost.domain.export import OPEN_SEAT
from turnpost.domain.game import Entry
from turnpost.domain.messages import Message, pmsg
from turnpost.domain.perspective import Perspective
from turnpost.domain.placings import credited
from turnpost.domain.position import Position, diverge
from turnpost.domain.table.undo import moves_since
from turnpost.service.boards.announcements import (
    EVENTS,
    SEAT_LOST,
    UNCHOSEN,
    in_charge,
    undo_in_words,
)
from turnpost.service.boards.board import About, Board, Reporter, Scene
from turnpost.service.boards.definition import Catalogue
from turnpost.service.boards.lapses import Lapse, is_withdrawal, lapses
from turnpost.service.boards.tenures import EARLIER_PLAYER, Tenures, cause_of
from turnpost.service.language import (
    current_language,
    gettext,
    joined,
    ngettext,
    pgettext,
    span_in_words,
    time_in_words,
    translate,
)

log = logging.getLogger(__name__)

_MOST_MOVES_LISTED = 40


class Sentence(NamedTuple):
    text: str
    about: About


@dataclass(frozen=True)
class Presenter:
    """Shows one game to one viewer, with the board of the game's own rules version."""

    viewer: Perspective
    names: Sequence[str]
    """Of the seats' present holders."""
    catalogue: Catalogue
    replaced: Mapping[int, str] = field(default_factory=dict)
    """For each hand-over, the name of whoever lost the seat."""
    zone: tzinfo | None = UTC
    """In which times are told. `None` is this computer's."""

    @cached_property
    def tenures(self) -> Tenures:
        return Tenures(self.viewer.game, self.names, self.replaced)

    @property
    def board(self) -> Board:
        return self.catalogue.of(self.viewer.game.rules).board

    def scene(
        self,
        position: Position,
        *,
        earlier: Position | None = None,
        playable: bool = True,
        at: int | None = None,
    ) -> Scene:
        """Return what the board may draw. Changes since `earlier` are marked.

        The names are the present ones, or those after event `at`.
        """
        game = self.viewer.game
        return Scene(
            components=game.components,
            view=self.viewer.view(position),
            seat=self.viewer.sees_as,
            names=self.names if at is None else self.tenures.names_at(at),
            moves=self.viewer.legal_moves(position) if playable else (),
            earlier=self.viewer.view(earlier) if earlier else None,
            ended=game.over and position is game.position and at in (None, game.seq),
        )

    def tell(self, entry: Entry) -> list[str]:
        """Say what happened in one event, a sentence at a time, with the names of that time."""
        return [sentence.text for sentence in self.account(entry)]

    def account(self, entry: Entry) -> list[Sentence]:
        """Tell an event, and say of each sentence whom it is about."""
        event, position = entry
        key = event.seq, current_language().code
        if key not in self._accounts:
            if event.type == "moved":
                told = self._move(entry)
            else:
                set_up = (
                    self._try_to_narrate(position) if event.type == "started" and position else []
                )
                told = [Sentence(self._sentence(event), About(event.seat)), *set_up]
            lapsed = [Sentence(text, About(None)) for text in self._what_lapsed(event)]
            self._accounts[key] = [*told, *lapsed]
        return self._accounts[key]

    def story(self, entries: Iterable[Entry]) -> list[str]:
        """Tell events one after another. Of a move that is undone, only what it cancelled stays."""
        undone = self.viewer.is_undone
        told = (self._what_lapsed(e.event) if undone(e) else self.tell(e) for e in entries)
        return [sentence for sentences in told for sentence in sentences]

    def narrate(self, step: Position) -> list[str]:
        """Say what one move did, in the game's own words, and if its player did not choose it."""
        return [sentence.text for sentence in self._narration(step)]

    def gist(self, step: Position) -> str:
        """Say all that its player did by a move of the game, but not what others then did."""
        first, *rest = self.account(self.viewer.game.entry(step.seq))
        own = takewhile(lambda sentence: sentence.about.by == step.seat, rest)
        return joined((sentence.text for sentence in (first, *own)), "sentences")

    def would_be_undone(self, target: Position) -> list[str]:
        """List the moves that going back to a position would take back, the earliest first."""
        steps = moves_since(self.viewer.game, target)[::-1]
        moves = [self.gist(step) for step in steps[:_MOST_MOVES_LISTED]]
        more = len(steps) - len(moves)
        return [*moves, ngettext("and {n} more.", "and {n} more.", more)] if more else moves

    def explain(self, hand_over: Event) -> Message:
        """Tell whoever lost a seat who gave it away, and why. It does not name a newcomer."""
        by = hand_over.seat
        who = in_charge(hand_over) if by is None else self.tenures.at(by, hand_over.seq - 1).name
        to_bot = hand_over.data["to"] != "invited"
        taker = (
            pmsg("given a seat", "the bot") if to_bot else pmsg("given a seat", "another player")
        )
        return SEAT_LOST[cause_of(self.viewer.game, hand_over)].filled(who=who, taker=taker)

    def event_json(self, entry: Entry) -> Json:
        """Describe an event for programs, without what the viewer may not know."""
        return {
            "seq": entry.event.seq,
            "type": entry.event.type,
            "seat": entry.event.seat,
            "channel": entry.event.channel,
            "at": timestamp(entry.event.at),
            "data": self.viewer.data(entry),
            "hash": entry.event.hash,
            "undone": self.viewer.is_undone(entry),
            "narration": self.tell(entry),
        }

    def _move(self, entry: Entry) -> list[Sentence]:
        (event, position), viewer = entry, self.viewer
        assert event.seat is not None
        who, own = translate(self.tenures.at(event.seat, event.seq).name), About(event.seat)
        label = self._label(event.seat, event.channel, event.seq)
        told = []
        if position and not viewer.game.fault:
            # The narration of an undone move may name what it turned up, which is hidden again.
            if viewer.is_undone(entry) and viewer.looking_back(position) is not position:
                hidden = gettext("{who} made a move whose outcome is hidden again.", who=who)
                return [Sentence(_labelled(hidden, label), own)]
            told = self._try_to_narrate(position)
        if any(_mentions(sentence, who) for sentence in told):
            return told
        return [Sentence(_played(who, viewer.data(entry)["move"], label), own), *told]

    def _narration(self, step: Position) -> list[Sentence]:
        names, notes = self.tenures.names_at(step.seq), self.viewer.notes(step)
        scene = Scene(self.viewer.game.components, {}, self.viewer.sees_as, names)
        own = About(step.seat)
        abouts = self._reporter.about(notes) if self._reporter else [own] * len(notes)
        told = [
            Sentence(_cased(translate(self.board.narrate(note, scene))), about)
            for note, about in zip(notes, abouts, strict=True)
        ]
        if step.seat is None or not (label := self._label(step.seat, step.channel, step.seq)):
            return told
        who = names[step.seat]
        if told and told[0].about.by == step.seat and _mentions(told[0], who):
            return [told[0]._replace(text=_labelled(told[0].text, label)), *told[1:]]
        return [Sentence(_played(who, self.viewer.move(step), label), own), *told]

    @cached_property
    def _reporter(self) -> Reporter | None:
        return self.board if isinstance(self.board, Reporter) else None

    @cached_property
    def _accounts(self) -> dict[tuple[int, str], list[Sentence]]:
        """A page tells the same events in its log, its news and its headlines."""
        return {}

    def _label(self, seat: int, channel: Channel, seq: int) -> Message | None:
        in_its_own_seat = channel == "bot" and self.tenures.at(seat, seq).bot
        return None if in_its_own_seat else UNCHOSEN.get(channel)

    def _sentence(self, event: Event) -> str:
        data, seat = event.data, event.data.get("seat", event.seat or 0)
        names, before = self.tenures.names_at(event.seq), self.tenures.names_at(event.seq - 1 or 1)
        who = in_charge(event) if event.seat is None else before[event.seat]
        if moves := self._moves_taken_back(event):
            return undo_in_words(event.type, who, moves)
        until = "until" in data and datetime.fromisoformat(data["until"]).astimezone(self.zone)
        players = credited(names, self.tenures.stand_ins)
        sentence = translate(
            EVENTS[self._variant(event)],
            who=who,
            whom=(names if event.type == "handed_over" else before)[seat],
            former=before[seat],
            seat=seat + 1,
            extra=span_in_words(timedelta(seconds=data.get("seconds", 0))),
            until=until and _with_its_zone(until),
            winners=in_words(players[winner] for winner in data.get("winners", ())),
        )
        return _cased(sentence)

    def _variant(self, event: Event) -> str:
        data = event.data
        if event.type == "undo_answered" and is_withdrawal(self.viewer.game, event):
            return "undo_answered/withdrawn"
        if event.type == "declined" and event.seq in self.viewer.game.reopenings:
            return "declined/open"
        if event.type == "handed_over":
            former, taker = (self.tenures.at(data["seat"], event.seq - n).name for n in (1, 0))
            if data["to"] == "invited" and former in (taker, OPEN_SEAT):
                return "handed_over/same name"
            if former == OPEN_SEAT:
                return "handed_over/open"
        variants = (f"{event.type}/{data.get(key)}" for key in ("to", "accept", "reason"))
        return next((key for key in variants if key in EVENTS), event.type)

    def _moves_taken_back(self, event: Event) -> int:
        """Count the moves of an undo or of a request for one, unless the rules have failed."""
        if event.type not in ("undo_requested", "undone"):
            return 0
        game = self.viewer.game
        before, target = (game.entry(seq).position for seq in (event.seq - 1, event.data["to"]))
        return len(diverge(target, before)[1]) if before and target else 0

    def _what_lapsed(self, event: Event) -> list[str]:
        request, proposal = self._lapses.get(event.seq, Lapse(None, abandon_proposal=False))
        told = [gettext("The proposal to abandon the game lapsed.")] if proposal else []
        if request and request.seat is not None:
            who = self.tenures.at(request.seat, request.seq).name
            told.insert(0, gettext("{who}’s undo request lapsed.", who=who))
        return told

    @cached_property
    def _lapses(self) -> dict[int, Lapse]:
        return lapses(self.viewer.game)

    def _try_to_narrate(self, step: Position) -> list[Sentence]:
        try:
            return self._narration(step)
        except Exception as error:  # An imported game may have pieces that its board lacks.
            log.warning(
                "Game %s has no words for event %s: %r", self.viewer.game.id, step.seq, error
            )
            return []


def in_words(names: Iterable[str]) -> str:
    return joined(names) or gettext("nobody")


def empty_in_words(seats: Sequence[int]) -> str:
    numbers = in_words(str(seat + 1) for seat in seats)
    return ngettext("seat {seats} is empty", "seats {seats} are empty", len(seats), seats=numbers)


def _mentions(sentence: Sentence, name: str) -> bool:
    return name.casefold() in sentence.text.casefold()


def _played(who: str, move: str, label: Message | None) -> str:
    return _labelled(gettext("{who} played “{move}”.", who=who, move=move), label)


def _labelled(sentence: str, label: Message | None) -> str:
    """Put a label within a sentence's full stop. A board may not speak the reader's language."""
    if label is None:
        return sentence
    has_stop = unicodedata.name(sentence[-1], "").endswith("FULL STOP")
    return translate(label, sentence=sentence[:-1] if has_stop else sentence)


def _with_its_zone(at: datetime) -> str:
    """Name a player's zone as their mail does elsewhere: “CST” could be Taipei or Chicago."""
    time = time_in_words(at, weekday=False)
    if isinstance(at.tzinfo, ZoneInfo) and at.tzinfo.key != "UTC":
        return gettext("{time} ({zone})", time=time, zone=at.tzinfo.key)
    return f"{time} {at.tzname()}"


def _cased(sentence: str) -> str:
    """Take the capital from a stand-in for a name, where it does not begin a sentence."""
    if (first := translate(EARLIER_PLAYER)) not in sentence:
        return sentence
    within = pgettext("within a sentence", "an earlier player")
    return re.sub(f"(?<=[^.!?] ){re.escape(first)}", within, sentence)
