"""Kanban EV as the rest of Turnpost sees it."""

from collections.abc import Sequence
from typing import cast

from turnpost.domain.canonical import Json
from turnpost.domain.chance import Chance, Stream
from turnpost.domain.kanban_ev import (
    bot,
    day,
    ending,
    imagining,
    notation,
    parsing,
    prospects,
    referee,
    setting_up,
    viewing,
)
from turnpost.domain.kanban_ev.components import Components
from turnpost.domain.kanban_ev.moves import Move
from turnpost.domain.kanban_ev.notes import Log
from turnpost.domain.kanban_ev.state import Rules, State
from turnpost.domain.kanban_ev.view import View
from turnpost.domain.messages import msg, pmsg
from turnpost.domain.options import Choice, Option, Switch
from turnpost.domain.ruleset import Note

_STAGES = {
    "certifying": msg("Orientation, certification"),
    "picking": msg("Orientation, parts and designs"),
    "arranging": msg("Orientation, garages"),
    "choosing": msg("Day {day}, workstations"),
    "working": msg("Day {day}, work"),
    "meeting": msg("Day {day}, meeting"),
    "proposing": msg("Day {day}, next goals"),
    "over": msg("Final scoring"),
}


class KanbanEV:
    """Rules version 1. The code that the versions share asks `state.rules` where they differ."""

    id = "kanban-ev"
    version = 1
    title: str = msg("Kanban EV")
    credit: str = msg("Designed by Vital Lacerda and published by Eagle-Gryphon Games (2020).")
    players = range(2, 5)
    options: tuple[Option, ...] = (
        Switch(
            "nice_sandra",
            msg("Nice Sandra"),
            msg("She rewards the best trained, and punishes nobody."),
        ),
        Switch("expert_tuning", msg("Expert Tuning"), msg("Garage tiles give smaller rewards.")),
        Switch(
            "planner",
            msg("The Planner"),
            msg("Arrange your garage tiles, and fill garages in order."),
        ),
        Switch(
            "delayed_tuning",
            msg("Delayed Tuning"),
            msg("Pick a tile on parking, and flip it later."),
        ),
        Choice(
            "reading",
            msg("Source for disputed rules"),
            msg(
                "With summary, claims cost 1, 2, 3, 4 shifts. With community, they cost "
                "1, 2, 2, 3, books may come between shifts, and a token placed with a goal must go "
                "on that goal."
            ),
            ("summary", "community"),
            (pmsg("source of rules", "Summary"), pmsg("source of rules", "Community")),
        ),
    )

    to_move = staticmethod(referee.to_move)
    may_move = staticmethod(referee.may_move)
    forced_move = staticmethod(referee.forced_move)
    parse = staticmethod(parsing.parse)
    redeal = staticmethod(setting_up.redeal)
    evaluation = prospects.EVALUATION

    def set_up(
        self, components: Json, options: Json, players: int, chance: Chance
    ) -> tuple[State, Sequence[Note]]:
        chosen = {option.name: options[option.name] for option in self.options}
        rules = Rules(cast(Components, components), **chosen, version=self.version)
        log = Log(chance)
        return setting_up.set_up(rules, players, log), log.notes

    def legal_moves(self, state: State, seat: int) -> Sequence[Move]:
        return list(referee.legal_moves(state, seat))

    def looks_like_move(self, state: State, text: str) -> bool:
        return notation.is_readable(text)

    def proofread(self, state: State, text: str) -> None:
        notation.read(text)

    def apply(
        self, state: State, seat: int, move: Move, chance: Chance
    ) -> tuple[State, Sequence[Note]]:
        log = Log(chance)
        return day.carry_on(referee.perform(state, seat, move, log), log), log.notes

    def view(self, state: State, seat: int | None, *, opened: bool = False) -> Json:
        return cast(Json, viewing.view(state, seat, opened))

    def stage(self, state: State) -> str:
        return _STAGES[state.phase].filled(day=state.calendar.day)

    def scores(self, state: State) -> tuple[int, ...]:
        return tuple([sum(player.points) for player in state.players])

    def standings(self, state: State) -> tuple[tuple[int, ...], ...]:
        return tuple(map(ending.standing, state.players))

    def imagine(self, components: Json, view: Json, seat: int, stream: Stream) -> State:
        return imagining.deal(cast(Components, components), cast(View, view), stream)

    def bot_move(self, components: Json, view: Json, moves: Sequence[str], stream: Stream) -> str:
        return bot.choose(cast(Components, components), cast(View, view), moves, stream)


class KanbanEV2(KanbanEV):
    """Rules version 2: a model whose start space is empty can be given a part (K55)."""

    version = 2
