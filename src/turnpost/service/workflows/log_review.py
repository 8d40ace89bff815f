"""The part of a review that runs in the thinking process, which need load only the domain."""

from collections.abc import Sequence

from turnpost.domain.history import from_log
from turnpost.domain.ruleset import AnyRuleset
from turnpost.domain.search.findings import Review
from turnpost.domain.search.review import review_game
from turnpost.service.thinking import report


def review_log(rules: AnyRuleset, texts: Sequence[str], seed: str, budget: int) -> Review:
    """Review a game from its events, since a `Game` is nested too deeply to be handed over."""
    return review_game(from_log(texts, seed, [rules]), budget, report)
