"""Who took which place in a finished game, as ratings and leagues count it."""

from collections.abc import Container, Sequence
from itertools import dropwhile
from typing import NamedTuple

from turnpost.domain.events import Event
from turnpost.domain.game import Game
from turnpost.domain.messages import msg


class Placing(NamedTuple):
    """The result of whoever held a seat when the game started."""

    seat: int
    place: int
    """From 1. Those who tie share the better place, and the next is skipped: 1, 1, 3."""
    score: int | None
    """None for somebody who left, since others played the seat's points."""
    bot: bool
    """Whether the seat was the bot's from the start."""

    @property
    def left(self) -> bool:
        """Whether they resigned or were replaced."""
        return self.score is None


def placings(game: Game) -> list[Placing]:
    """Place those who started a game, in the order of their seats. Only a finished game has places.

    Whoever resigned or was replaced takes the very last place, however their seat did afterwards.
    The others are placed among themselves, by score and then by the game's own tie-breaks.
    A replacement takes no place, and so takes none from anybody else.
    """
    if game.status != "finished":
        return []
    assert game.position
    standings, scores = game.rules.standings(game.position.state), game.scores(game.position)
    left = leavers(game)
    stayed = [standing for seat, standing in enumerate(standings) if seat not in left]
    return [
        Placing(seat, len(standings), None, bot=False)
        if seat in left
        else Placing(
            seat,
            1 + sum(other > standing for other in stayed),
            scores[seat],
            bot=game.holders[seat] == "bot",
        )
        for seat, standing in enumerate(standings)
    ]


def leavers(game: Game) -> set[int]:
    """Return the seats whose first players have resigned or been replaced since the start."""
    return {
        game.seat(event.data.get("seat", event.seat))
        for event in since_the_start(game)
        if event.type in ("resigned", "handed_over")
    }


def credited(names: Sequence[str], stand_ins: Container[int]) -> list[str]:
    """Name who wins if a seat does. Where the bot finishes a person's game, that is not they."""
    bot = msg("{name}’s stand-in bot")
    return [bot.filled(name=name) if seat in stand_ins else name for seat, name in enumerate(names)]


def since_the_start(game: Game) -> list[Event]:
    """List the events from the one that started the game, if it has started."""
    events = (entry.event for entry in game.entries)
    return list(dropwhile(lambda event: event.type != "started", events))
