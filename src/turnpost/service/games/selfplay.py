"""A whole game among bots, with no server or database."""

from collections.abc import Mapping
from datetime import UTC, datetime

from turnpost.domain.creation import Edition, create
from turnpost.domain.events import Actor, sha256
from turnpost.domain.game import Game
from turnpost.domain.rulesets import newest
from turnpost.service.components import shipped_components

# With a fixed time, one seed always gives the very same log.
_WHEN = datetime(2000, 1, 1, tzinfo=UTC)


def bot_game(ruleset_id: str, players: int, seed: str, options: Mapping[str, object]) -> Game:
    """`seed` is any text."""
    edition = Edition(newest(ruleset_id), shipped_components(ruleset_id), options)
    game_id = sha256(ascii((ruleset_id, players, seed, sorted(options.items()))))[:12]
    return create(
        game_id, sha256(ascii(seed)), Actor(None, "host", _WHEN), edition, ["bot"] * players
    )
