"""Reviews with chosen findings, for tests of what is done with one."""

from turnpost.domain.search.findings import Chances, Moment, Review
from turnpost.service.context import Caller, run
from turnpost.service.store import reviews
from turnpost.service.workflows.reviewing import close_review


def invented_review(game, moments_each=3):
    """Mark some real decisions of each seat, with other legal moves as the better ones."""
    line, seats = game.position.line(), range(len(game.holders))
    moments = []
    for seat in seats:
        found = list(_decisions(game, line, seat))
        chosen = found[len(found) // 4 :: max(1, len(found) // 4)][:moments_each]
        for place, (step, others) in enumerate(chosen):
            cost, played, better = 84 - 25 * place, (step.move,), (others[-1],)
            reasons = {"rivals": cost}
            moments.append(Moment(step.seq, seat, played, better, (others[0],), cost, 9, reasons))
    even = (1000 // len(seats),) * len(seats)
    return Review(tuple(Chances(step.seq, even) for step in line), tuple(moments))


def _decisions(game, line, seat):
    for step in line[1:]:
        if step.seat == seat and not step.reveals:
            legal = map(str, game.rules.legal_moves(step.parent.state, seat))
            others = [move for move in legal if move != step.move]
            if len(others) > 2:
                yield step, others


def store_review(site, game_id, outcome):
    """Close a game's review with a `Review` or a failure, whether or not anybody has asked."""

    def store(tx):
        if not reviews.row_of(tx.db, game_id, tx.now):
            reviews.enqueue(tx, game_id, reviews.measure_queue(tx.db))
        close_review(tx, reviews.claim(tx, game_id), outcome)

    run(Caller(site), store)
