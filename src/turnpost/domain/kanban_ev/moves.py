"""Moves and their canonical text. `notation.read` turns the text back into a move.

=========  ======================================  ==============================================
verb       example                                 details
=========  ======================================  ==============================================
certify    certify 2                               number: the space
arrange    arrange book shift speech voucher       tiles: for garages 1 to 4
go         go logistics 3                          department; number: the workstation's shifts
take       take city-battery                       model, part: a design, on display or on a stack
order      order O4 upright-high                   card, placement
collect    collect battery 2                       part; number: how many
voucher    voucher
provide    provide city battery voucher            model, part, voucher
push       push B2 top                             route: the choice at each fork
claim      claim 2 city-plain                      number: the position; model, part: the design
park       park 3, park 3 book                     number: the garage; tiles: with Delayed Tuning
flip       flip 3                                  number: the garage
upgrade    upgrade city-battery 4 voucher double   model, part; number: the space; voucher, double
manage     manage logistics                        department
train      train design                            department
book       book design                             department
award      award pp                                tiles: the one chosen
recycle    recycle motor for body                  part: given; wanted: taken
end        end
play       play P28                                card
speak      speak P15                               card
pass       pass
propose    propose P7                              card: the face-down goal
=========  ======================================  ==============================================
"""

from functools import lru_cache
from typing import NamedTuple

SEQUELS = {
    "provide": ("via", "push"),
    "claim": ("garage", "park"),
    "train": ("space", "certify"),
    "book": ("space", "certify"),
    "play": ("speak", "speak"),
}
"""The word with which a move may answer the decision that it raises, and that answer's verb."""

_DESIGN_VERBS = ("take", "claim", "upgrade")


class Move(NamedTuple):
    """A verb and its details. A detail that is empty does not apply, or has been left out."""

    verb: str
    department: str = ""
    model: str = ""
    part: str = ""
    wanted: str = ""
    card: str = ""
    placement: str = ""
    number: int = 0
    route: tuple[str, ...] = ()
    tiles: tuple[str, ...] = ()
    voucher: bool = False
    double: bool = False
    sequel: "Move | None" = None
    """As in `claim 2 city-plain garage 3`. Listed moves never have one."""

    @lru_cache(maxsize=4096)  # noqa: B019 (moves are small, and the same few hundred recur)
    def __str__(self) -> str:
        words = [self.verb, *self._details()]
        if self.sequel:
            words += [SEQUELS[self.verb][0], *self.sequel._details()]
        return " ".join(words)

    @property
    def design(self) -> str:
        return f"{self.model}-{self.part}".strip("-")

    def _details(self) -> list[str]:
        things = [self.design] if self.verb in _DESIGN_VERBS else [self.model, self.part]
        number = str(self.number or "")
        words = [
            self.department,
            *([number, *things] if self.verb == "claim" else [*things, number]),
            self.wanted and f"for {self.wanted}",
            self.card,
            self.placement,
            *self.route,
            *self.tiles,
            "voucher" if self.voucher else "",
            "double" if self.double else "",
        ]
        return [word for word in words if word]
