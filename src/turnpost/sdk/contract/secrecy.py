"""Checks that nothing hidden shows before a pile has recorded its reveal."""

from collections.abc import Iterator, Sequence
from functools import cache

from turnpost.domain.chance import Chance
from turnpost.domain.errors import MoveError
from turnpost.domain.events import sha256
from turnpost.domain.game import Game
from turnpost.domain.perspective import Perspective
from turnpost.domain.position import Position
from turnpost.sdk.contract.piles import (
    cards_of,
    exchanged,
    homes_in,
    piles_in,
    unknown_to,
    witnesses_along,
)
from turnpost.sdk.contract.samples import Samples, legal, line_of


class SecrecyChecks(Samples):
    def test_each_pile_has_a_name_of_its_own(self) -> None:
        for _, position in self.positions(20):
            names = [pile.name for pile in piles_in(position.state)]
            assert len(names) == len(set(names)), names

    def test_a_redeal_shuffles_every_pile_with_unseen_cards(self) -> None:
        for game, position in self.positions(3):
            twins = [game.rules.redeal(position.state, _chance(number)) for number in range(20)]
            for pile, *redealt in zip(*map(piles_in, [position.state, *twins]), strict=True):
                if len(set(cards_of(pile, seen=False))) > 1:
                    assert any(each != pile for each in redealt), f"“{pile.name}” stays as it is."

    def test_games_that_differ_only_in_secrets_look_alike(self) -> None:
        for game, viewer, twin, (position, *later) in self._twins():
            # An error must not tell a card that another holds from one that nobody does.
            theirs = (step for step in later if step.seat != viewer)
            guesses = [step.move for step in theirs if step.reveals or step.face_down][:2]
            guesses += [f"{later[0].move.split()[0]} 7"]
            sights = [_sight(game, state, viewer, guesses) for state in (twin, position.state)]
            assert sights[0] == sights[1]

    def test_a_watcher_learns_no_secret_of_any_seat(self) -> None:
        for game, _, twin, (position, *later) in self._twins(watching=True):
            assert _sight(game, twin, None) == _sight(game, position.state, None)
            for sight, real in _blind_steps(game, twin, later, None):
                assert sight == real

    def test_a_move_that_records_no_reveal_shows_no_secret(self) -> None:
        for game, viewer, twin, (_, *later) in self._twins():
            for sight, real in _blind_steps(game, twin, later, viewer):
                assert sight == real

    def test_a_face_down_choice_looks_the_same_to_others_whatever_it_is(self) -> None:
        for game in self.played():
            for step in line_of(game):
                if step.parent and step.face_down and not step.reveals:
                    seat, rules = game.seat(step.seat), game.rules
                    others = [Perspective(game, each, True) for each in (int(seat == 0), None)]
                    for each in rules.legal_moves(step.parent.state, seat):
                        instead = step.parent.after(rules, seat, each, _chance(), "api", step.seq)
                        for other in others if instead.face_down else ():
                            assert other.view(instead) == other.view(step)
                            assert other.notes(instead) == other.notes(step)
                            assert other.move(instead) == other.move(step)

    @classmethod
    @cache
    def _twins(
        cls, watching: bool = False
    ) -> list[tuple[Game, int | None, object, list[Position]]]:
        """List viewers, each with a state that differs in all it cannot know, and the real line."""
        homes = homes_in(position.state for _, position in cls.positions(20))
        twins = []
        for game in cls.played():
            line = line_of(game)
            witnesses = list(witnesses_along(game, homes))
            for number, at in enumerate(range(0, len(line) - 1, 1 + len(line) // 30)):
                viewer = None if watching else number % len(game.holders)
                twin = game.rules.redeal(line[at].state, _chance(at))
                twin = exchanged(twin, unknown_to(viewer, witnesses[at]), homes)
                twins.append((game, viewer, twin, line[at:]))
        return twins


def _chance(number: int = 0) -> Chance:
    return Chance(sha256(f"twin {number}"))


def _blind_steps(
    game: Game, twin: object, later: Sequence[Position], viewer: int | None
) -> Iterator[tuple[object, object]]:
    """Play the next moves on a twin, up to a reveal. Pair what each shows with what it did show."""
    for step in later[:5]:
        seat, rules = game.seat(step.seat), game.rules
        if step.reveals or step.move not in legal(game, twin, seat):
            return
        twin, notes = rules.apply(twin, seat, rules.parse(twin, seat, step.move), _chance())
        yield _sight(game, twin, viewer), _sight(game, step.state, viewer)
        told = [[n for n in each if n.only_for in (None, viewer)] for each in (notes, step.notes)]
        yield told[0], told[1]


def _sight(
    game: Game, state: object, seat: int | None, guesses: Sequence[str] = ()
) -> list[object]:
    """Return all that a seat, or a watcher, can learn of a position, also by sending moves."""
    rules, moves = game.rules, [] if seat is None else legal(game, state, seat)
    sight: list[object] = [rules.view(state, seat), rules.view(state, None), moves]
    sight += [rules.scores(state), rules.stage(state), rules.to_move(state)]
    if seat is None or not moves:
        return sight
    for text in guesses:
        try:
            sight.append(str(rules.parse(state, seat, text)))
        except MoveError as error:
            sight.append((str(error), error.suggestions))
    return sight
