"""Bärenpark. Numbers such as B4 are those of the rules in docs/barenpark.md."""

from turnpost.domain.barenpark.moves import Move
from turnpost.domain.barenpark.ruleset import Barenpark
from turnpost.domain.barenpark.state import State
from turnpost.domain.ruleset import Ruleset

RULESET: Ruleset[State, Move] = Barenpark()
