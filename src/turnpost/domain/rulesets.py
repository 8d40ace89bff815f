"""The games that Turnpost knows. A rules version, once released, stays here for good."""

from turnpost.domain import barenpark, kanban_ev
from turnpost.domain.errors import Invalid
from turnpost.domain.ruleset import AnyRuleset

RULESETS: tuple[AnyRuleset, ...] = (barenpark.RULESET, kanban_ev.RULESET)

NEWEST = {rules.id: rules for rules in sorted(RULESETS, key=lambda rules: rules.version)}
"""The version of each game that new games use."""


def newest(ruleset_id: str) -> AnyRuleset:
    if ruleset_id not in NEWEST:
        raise Invalid(f"There is no game {ruleset_id!r:.40}. Choose from: {', '.join(NEWEST)}.")
    return NEWEST[ruleset_id]
