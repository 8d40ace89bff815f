"""A game's ratings as part of an answer, to a reply in that game or to the site's plain address."""

from turnpost.domain.messages import msg
from turnpost.domain.ruleset import AnyRuleset
from turnpost.service.club.rating_lists import Ranked, leaderboard, skills_of
from turnpost.service.context import Transaction
from turnpost.service.store.outbox_rows import Passage

RATINGS = msg("Ratings")


def ratings_passage(tx: Transaction, rules: AnyRuleset) -> Passage:
    """List the best, and then the caller's own rating."""
    board = leaderboard(tx.db, rules.id)
    lines = [_line(row, board.label(row)) for row in board.rows]
    if not lines:
        lines.append(msg("Nobody has a rating for {game} yet.", game=rules.title))
    if board.more:
        lines.append(msg("There are more. The site lists them all."))
    if own := skills_of(tx.db, tx.account_id).get(rules.id):
        lines.append(msg("Your rating is {rating}.", rating=own.rating))
    else:
        lines.append(msg("To get a rating, finish a game that was opened as rated."))
    title = msg("Ratings for {game}", game=rules.title)
    return {"title": title, "lines": lines, "names_anybody": True}


def _line(row: Ranked, name: str) -> str:
    line = (
        msg("{rank}. {name}: {rating} (provisional)")
        if row.skill.provisional
        else msg("{rank}. {name}: {rating}")
    )
    return line.filled(rank=row.rank, name=name, rating=row.skill.rating)
