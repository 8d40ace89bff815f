"""Each seat's chance of winning, after every move of a game that is over."""

from math import exp

from turnpost.domain.chance import derive
from turnpost.domain.game import Game
from turnpost.domain.position import Position
from turnpost.domain.search.findings import Chances
from turnpost.domain.search.lookahead import Lookahead, Plan
from turnpost.domain.search.worlds import World

_MOST_ENDINGS = 100


def winning_chances(game: Game, budget: int) -> tuple[Chances, ...]:
    """Only a game with no evaluation needs the budget, to play each position to its end."""
    lookahead, line = (
        Lookahead(game.rules, game.components),
        game.position.line() if game.position else [],
    )
    resigned = {event.seat: event.seq for event, _ in game.entries if event.type == "resigned"}
    chances = []
    for position in line:
        seats = [s for s in range(len(game.holders)) if resigned.get(s, game.seq) >= position.seq]
        if position is game.position and game.winners:
            odds = dict.fromkeys(game.winners, 1.0)
        elif lookahead.evaluation and position.to_move:
            worths = lookahead.worths(position.state)
            best = max(worths[seat] for seat in seats)
            doubt = lookahead.evaluation.doubt_in(position.state, len(worths))
            odds = {seat: exp((worths[seat] - best) / doubt) for seat in seats}
        else:
            odds = _wins(lookahead, game, position, seats, lookahead.work + budget // len(line))
        shares = (odds.get(seat, 0) / sum(odds.values()) for seat in range(len(game.holders)))
        chances.append(Chances(position.seq, tuple(round(1000 * share) for share in shares)))
    return tuple(chances)


def _wins(
    lookahead: Lookahead, game: Game, position: Position, seats: list[int], until: int
) -> dict[int, float]:
    wins = dict.fromkeys(seats, 0.0)
    for number in range(_MOST_ENDINGS):
        world = World(position.state, derive(game.seed, "ending", number).hex())
        standings = game.rules.standings(lookahead.roll_out(world, 0, Plan((), 0)))
        best = max(standings[seat] for seat in seats)
        winners = [seat for seat in seats if standings[seat] == best]
        for seat in winners:
            wins[seat] += 1 / len(winners)
        if lookahead.work >= until:
            break
    return wins
