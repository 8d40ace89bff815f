"""Finding the piles in any game's state, and changing the cards that one seat cannot know."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any

from turnpost.domain.chance import Witness
from turnpost.domain.game import Game
from turnpost.domain.pile import Pile
from turnpost.domain.position import Position
from turnpost.domain.ruleset import AnyRuleset
from turnpost.sdk.contract.samples import line_of

Homes = Mapping[object, set[str]]
"""For each card, the names of the piles in which it has lain unseen."""
Place = tuple[str, object]
"""A pile's name, and a card in it."""
Witnesses = dict[Place, set[Witness]]
"""For each seen card, who can know that it lies there."""


def piles_in(value: object) -> Iterator[Pile[Any]]:
    """Yield the piles in a state that is made of tuples and dataclasses."""
    if isinstance(value, Pile):
        yield value
    elif isinstance(value, tuple):
        for part in value:
            if not isinstance(part, str | int):
                yield from piles_in(part)
    elif is_dataclass(value):
        for field in fields(value):
            yield from piles_in(getattr(value, field.name))


def _with_cards(value: Any, cards: Mapping[str, list[object]]) -> Any:
    """Return a state whose piles hold these cards, by the piles' names."""
    if isinstance(value, Pile):
        return replace(value, cards=tuple(cards[value.name]))
    if not any(True for _ in piles_in(value)):
        return value
    if isinstance(value, tuple):
        return getattr(value, "_make", tuple)(_with_cards(part, cards) for part in value)
    parts = {f.name: _with_cards(getattr(value, f.name), cards) for f in fields(value) if f.init}
    return replace(value, **parts)


def cards_of(pile: Pile[Any], *, seen: bool) -> list[object]:
    return [card for card, is_seen in zip(pile.cards, pile.seen, strict=True) if is_seen == seen]


def homes_in(states: Iterable[object]) -> Homes:
    homes = defaultdict(set)
    for pile in (pile for state in states for pile in piles_in(state)):
        for card in cards_of(pile, seen=False):
            homes[card].add(pile.name)
    return homes


def witnesses_along(game: Game, homes: Homes) -> Iterator[Witnesses]:
    """Follow the looks and draws that the piles recorded. In doubt, a card is known to all."""
    rules, chance, (first, *steps) = game.rules, game.chance(), line_of(game)
    # The first position keeps no reveals, since nothing before it can be undone.
    rules.set_up(game.components, game.options, len(game.holders), chance)
    before: Witnesses = {}
    for step in (replace(first, reveals=chance.reveals), *steps):
        now: Witnesses = {}
        for pile in piles_in(step.state):
            looks = {r.seen_by for r in step.reveals if (r.kind, r.pile) == ("look", pile.name)}
            for card in cards_of(pile, seen=True):
                place = pile.name, card
                known = before.get(place) or looks or _drawn_by(rules, step, place, homes)
                now[place] = known | looks
        yield (before := now)


def _drawn_by(rules: AnyRuleset, step: Position, place: Place, homes: Homes) -> set[Witness]:
    drawers = {r.seen_by for r in step.reveals if r.kind == "draw" and r.pile in homes[place[1]]}
    seats = sorted(seat for seat in drawers if isinstance(seat, int))
    if 1 < len(seats) == len(drawers):
        # Only one of them drew this card. If several can see it, all but the first are caught.
        twin = exchanged(step.state, [place], homes)
        for seat in seats:
            if rules.view(twin, seat) != rules.view(step.state, seat):
                return {seat}
    return drawers or {"everyone"}


def unknown_to(seat: int | None, witnesses: Witnesses) -> list[Place]:
    return [place for place, known in witnesses.items() if not known & {seat, "everyone"}]


def exchanged(state: object, places: Container[Place], homes: Homes) -> Any:
    """Return a state in which these cards have changed places with unseen ones of their kind."""
    piles = list(piles_in(state))
    cards = {pile.name: list(pile.cards) for pile in piles}
    unseen = [(pile.name, at) for pile in piles for at, seen in enumerate(pile.seen) if not seen]
    for pile in piles:
        for at, card in enumerate(pile.cards):
            if (pile.name, card) in places and pile.seen[at] and not (pile.open_top and at == 0):
                spare = next((each for each in unseen if each[0] in homes[card]), None)
                if spare:
                    unseen.remove(spare)
                    home, depth = spare
                    cards[pile.name][at], cards[home][depth] = cards[home][depth], card
    return _with_cards(state, cards)
