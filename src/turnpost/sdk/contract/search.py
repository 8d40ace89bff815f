"""Checks of a game that has a strong bot. Any other passes them, since it has no worlds."""

from turnpost.domain.chance import Stream, derive
from turnpost.domain.events import sha256
from turnpost.domain.ruleset import Searchable
from turnpost.domain.search.choosing import best_move
from turnpost.sdk.contract.piles import cards_of, piles_in
from turnpost.sdk.contract.samples import legal
from turnpost.sdk.contract.secrecy import SecrecyChecks


class SearchChecks(SecrecyChecks):
    def test_an_imagined_world_agrees_with_the_view(self) -> None:
        if not isinstance(searchable := self.game.rules, Searchable):
            return
        for game, position in self.positions(25):
            rules, state = game.rules, position.state
            for seat in rules.may_move(state):
                view = rules.view(state, seat)
                world = searchable.imagine(game.components, view, seat, Stream(_key(position.seq)))
                assert rules.view(world, seat) == view
                assert legal(game, world, seat) == legal(game, state, seat)
                assert rules.standings(world) == rules.standings(state)

    def test_imagined_worlds_differ_in_what_is_hidden(self) -> None:
        if not isinstance(searchable := self.game.rules, Searchable):
            return
        game, position = next(self.positions(1))
        seat = position.to_move[0]
        view = game.rules.view(position.state, seat)
        worlds = [
            searchable.imagine(game.components, view, seat, Stream(_key(n))) for n in range(9)
        ]
        hides = any(len(set(cards_of(pile, seen=False))) > 1 for pile in piles_in(position.state))
        assert not hides or any(world != worlds[0] for world in worlds)

    def test_the_strong_bot_moves_alike_in_games_that_differ_only_in_secrets(self) -> None:
        if not isinstance(self.game.rules, Searchable):
            return
        due = [
            (game, seat, twin, line[0])
            for game, seat, twin, line in self._twins()
            if seat is not None and seat in line[0].to_move
        ]
        for game, seat, twin, position in due[:: 1 + len(due) // 6]:
            rules, key = game.rules, _key(position.seq)
            one, other = (
                best_move(rules, game.components, rules.view(state, seat), seat, key, budget=200)
                for state in (position.state, twin)
            )
            assert one == other
            assert one in legal(game, position.state, seat)


def _key(number: int) -> bytes:
    return derive(sha256("search"), number)
