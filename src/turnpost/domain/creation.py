"""The first event, which pins everything that a game will ever depend on."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from turnpost.domain.canonical import Json
from turnpost.domain.clocks import Clock
from turnpost.domain.errors import Conflict, Invalid
from turnpost.domain.events import Actor, commitment, seal
from turnpost.domain.form import check_size_limits
from turnpost.domain.game import Game
from turnpost.domain.history import from_creation
from turnpost.domain.messages import msg
from turnpost.domain.options import resolve_options
from turnpost.domain.recording import settle
from turnpost.domain.ruleset import AnyRuleset

MAX_ORIGINS = 5
"""How often a game that plays on from another can itself be played on from."""


class Edition(NamedTuple):
    """What is to be played."""

    rules: AnyRuleset
    components: Json
    options: Mapping[str, object]
    origin: Json | None = None


def create(
    game_id: str,
    seed: str,
    by: Actor,
    edition: Edition,
    seats: Sequence[str],
    clock: Clock | None = None,
) -> Game:
    """Open a game whose seats are `invited`, `open` or `levels.BOTS`. Its creator joins too.

    The host alone may seat a `human`, who has agreed beforehand.
    """
    rules = edition.rules
    if len(seats) not in rules.players:
        raise Invalid(_wrong_count(rules, len(seats)))
    check_size_limits(edition.components)
    data = {
        "game": game_id,
        "ruleset": rules.id,
        "rules_version": rules.version,
        "options": resolve_options(rules.options, edition.options),
        "components": edition.components,
        "seats": list(seats),
        "clock": clock._asdict() if clock else None,
        "commitment": commitment(seed),
        "origin": edition.origin,
    }
    game = from_creation(seal(None, seed, by, "created", data), seed, [rules])
    if game.origin and len(game.origin.holders) != len(seats):
        raise Invalid(
            msg("That game has {count} seats; each needs a player.", count=len(game.origin.holders))
        )
    settle(game, by.at)
    return game


def _wrong_count(rules: AnyRuleset, count: int) -> str:
    title, least, most = rules.title, rules.players[0], rules.players[-1]
    if least == most:
        return msg(
            "{title} is for {most} players, not {count}.", title=title, most=most, count=count
        )
    return msg(
        "{title} is for {least} to {most} players, not {count}.",
        title=title,
        least=least,
        most=most,
        count=count,
    )


def continuation(origin: Game, seq: int) -> Edition:
    """The edition that plays on from the position after event `seq` of an ended game."""
    if not origin.over:
        raise Conflict(msg("You can play on from a game only when it is over."))
    position = origin.entry(seq).position
    if position is None or not position.to_move:
        raise Invalid(msg("Choose a move between the start and the end of the game."))
    ancestor: Game | None = origin
    for _ in range(MAX_ORIGINS):
        ancestor = ancestor.origin if ancestor else None
    if ancestor:
        raise Conflict(
            msg("A line of games can be played on from at most {most} times.", most=MAX_ORIGINS)
        )
    events = [json.loads(entry.event.text) for entry in origin.entries[: position.seq]]
    return Edition(
        origin.rules, origin.components, origin.options, {"events": events, "seed": origin.seed}
    )
