"""Who held each seat at each event. The log says when a seat changed hands, but holds no names."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from turnpost.domain.events import Event
from turnpost.domain.game import Game
from turnpost.domain.levels import LOGGED_LEVELS
from turnpost.domain.messages import msg
from turnpost.service.language import translate

EARLIER_PLAYER = msg("An earlier player")
"""Stands for somebody who was replaced before such names were kept."""

Cause = Literal["declined", "expired", "late", "silent"]


class Tenure(NamedTuple):
    """One holder's time in one seat. It includes the time for which they were only invited."""

    seat: int
    since: int
    """The event that gave them the seat."""
    name: str
    bot: bool
    """Whether the seat is in the bot's own name."""


class Tenures:
    def __init__(self, game: Game, names: Sequence[str], replaced: Mapping[int, str]) -> None:
        """`names` are the present holders', and `replaced` those who lost a seat, by event."""
        seated = game.entries[0].event.data["seats"]
        self.by_seat = [
            [Tenure(seat, 1, names[seat], holder in LOGGED_LEVELS)]
            for seat, holder in enumerate(seated)
        ]
        playing: set[int | None] = {seat for seat, holder in enumerate(seated) if holder == "human"}
        self.stand_ins: set[int] = set()
        """The seats in which the bot finishes a player's game, in that player's name."""

        def end_tenure(seat: int, seq: int, *, to_bot: bool = False) -> None:
            held = self.by_seat[seat]
            held[-1] = held[-1]._replace(name=replaced.get(seq, EARLIER_PLAYER))
            held.append(Tenure(seat, seq, names[seat], to_bot))

        reopenings = game.reopenings
        for event, _ in game.entries:
            if event.seq in reopenings:
                end_tenure(reopenings[event.seq], event.seq)
            if event.type == "joined":
                playing.add(event.seat)
            elif event.type in ("declined", "removed"):
                playing.discard(event.data.get("seat", event.seat))
            elif event.type == "handed_over":
                seat, to_bot = event.data["seat"], event.data["to"] in LOGGED_LEVELS
                if to_bot and seat in playing:
                    self.stand_ins.add(seat)
                else:
                    end_tenure(seat, event.seq, to_bot=to_bot)
                playing.discard(seat)

    def at(self, seat: int, seq: int) -> Tenure:
        """Return the tenure that a seat is in after an event."""
        held = self.by_seat[seat]
        return held[bisect_right(held, seq, key=lambda tenure: tenure.since) - 1]

    def names_at(self, seq: int) -> list[str]:
        return [translate(self.at(seat, seq).name) for seat in range(len(self.by_seat))]

    def is_present(self, seat: int, seq: int) -> bool:
        """Say whether a seat was its present holder's after an event."""
        return self.by_seat[seat][-1].since <= seq


def cause_of(game: Game, hand_over: Event) -> Cause | None:
    """Say why a seat could be handed over. The host needs no cause."""
    seat = hand_over.data["seat"]
    for event, _ in reversed(game.entries[: hand_over.seq - 1]):
        if event.data.get("seat", event.seat) != seat:
            continue
        match event.type:
            case "declined":
                return "declined"
            case "invitation_expired":
                return "expired"
            case "removed":
                return None
            case "handed_over":
                return "silent"
            case "joined":
                return "late" if _was_late(game, hand_over) else None
    if game.entry(1).event.data["seats"][seat] == "human":
        return "late" if _was_late(game, hand_over) else None
    return "silent"


def _was_late(game: Game, hand_over: Event) -> bool:
    """A player can step in only for somebody who is late. Whoever is in charge needs no cause."""
    if not game.is_in_charge(hand_over):
        return True
    for event, _ in reversed(game.entries[: hand_over.seq - 1]):
        about_them = event.data.get("seat", event.seat) == hand_over.data["seat"]
        if event.type == "undone" or (about_them and event.type in ("moved", "extended", "joined")):
            return False
        if about_them and event.type == "ran_out":
            return True
    return False
