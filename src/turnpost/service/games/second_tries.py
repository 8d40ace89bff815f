"""Try again: looking for the better move at one of a review's moments. Nothing is stored.

Only those moments can be tried, so that this is never a hint for any other position.
"""

from typing import Literal, NamedTuple

from turnpost.domain.game import Game
from turnpost.domain.messages import msg
from turnpost.domain.playing import parse_move
from turnpost.domain.search.findings import Moment, Review
from turnpost.service.errors import NotFound

Verdict = Literal["best", "good", "played", "other"]

_WORDS: dict[Verdict, str] = {
    "best": msg("Yes, that is the move that the review found."),
    "good": msg("Yes, that is about as good as the move that the review found."),
    "played": msg("That is the move that was played. Look for a better one."),
    "other": msg(
        "The review found a different move. It has not judged yours, which may be good too."
    ),
}


class SecondTry(NamedTuple):
    move: str
    """Its canonical text."""
    verdict: Verdict

    @property
    def found(self) -> bool:
        return self.verdict in ("best", "good")

    @property
    def words(self) -> str:
        return _WORDS[self.verdict]


def moment_at(review: Review, seq: int) -> Moment:
    for moment in review.moments:
        if moment.seq == seq:
            return moment
    raise NotFound(msg("The review marks no moment at event {seq}.", seq=seq))


def try_again(game: Game, moment: Moment, text: str) -> SecondTry:
    """Compare a move with those that the review knows. One that is not legal is refused."""
    position = game.entry(moment.seq).position
    assert position
    assert position.parent
    move = str(parse_move(game, position.parent, moment.seat, text))
    if move == moment.better[0]:
        return SecondTry(move, "best")
    if move == moment.played[0]:
        return SecondTry(move, "played")
    return SecondTry(move, "good" if move in moment.also_good else "other")
