"""The tests that every game must pass. They need pytest: install `turnpost[contract]`.

A game runs them with a subclass of `Contract` whose name begins with `Test`.
"""

import pytest

# Before the imports, so that a failed check shows the values that it compared.
pytest.register_assert_rewrite(
    *(
        f"{__name__}.{name}"
        for name in ("board", "notation", "rules", "samples", "search", "secrecy")
    )
)

from turnpost.sdk.contract.board import BoardChecks  # noqa: E402
from turnpost.sdk.contract.notation import NotationChecks  # noqa: E402
from turnpost.sdk.contract.rules import RulesChecks  # noqa: E402
from turnpost.sdk.contract.search import SearchChecks  # noqa: E402

__all__ = ["Contract"]


class Contract(RulesChecks, NotationChecks, SearchChecks, BoardChecks):
    """Set `game` to a `GameDefinition`, and perhaps `options` to the sets of options to try."""
