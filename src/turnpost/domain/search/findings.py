"""What a review finds. It is derived from a log, and stored as JSON beside it."""

from typing import NamedTuple

from turnpost.domain.canonical import Json


class Chances(NamedTuple):
    """How likely each seat was to win after an event, with equally good play from there."""

    seq: int
    per_mille: tuple[int, ...]


class Moment(NamedTuple):
    """A decision that cost more than the search's own error. Amounts are in tenths of a point."""

    seq: int
    seat: int
    played: tuple[str, ...]
    """The move, and the player's next in that turn, up to the first that turned something up."""
    better: tuple[str, ...]
    """The best move found, and the rest of its turn in the same way."""
    also_good: tuple[str, ...]
    """Other moves that came close to the better one."""
    cost: int
    """By how much the better move would have raised the player's lead over their rivals."""
    error: int
    """The standard error of `cost`."""
    reasons: dict[str, int]
    """The themes in which most of `cost` arose, largest first."""


class Review(NamedTuple):
    chances: tuple[Chances, ...]
    moments: tuple[Moment, ...]
    """Costliest first."""

    def to_json(self) -> Json:
        return {
            "chances": [[seq, list(per_mille)] for seq, per_mille in self.chances],
            "moments": [_moment_to_json(moment) for moment in self.moments],
        }

    @classmethod
    def from_json(cls, data: Json) -> "Review":
        return cls(
            tuple(Chances(seq, tuple(per_mille)) for seq, per_mille in data["chances"]),
            tuple(_moment_from_json(moment) for moment in data["moments"]),
        )


_MOVES = ("played", "better", "also_good")


def _moment_to_json(moment: Moment) -> Json:
    # An object's keys may come back from a database in another order.
    reasons = [list(each) for each in moment.reasons.items()]
    moves = {name: list(getattr(moment, name)) for name in _MOVES}
    return moment._asdict() | moves | {"reasons": reasons}


def _moment_from_json(data: Json) -> Moment:
    moves: Json = {name: tuple(data[name]) for name in _MOVES}
    return Moment(**data | moves)._replace(reasons=dict(data["reasons"]))
