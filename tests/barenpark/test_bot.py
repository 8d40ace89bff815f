import pytest

from tests.barenpark.tables import COMPONENTS, legal, play, start
from turnpost.domain.barenpark import RULESET
from turnpost.domain.chance import Chance, Stream


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("pit_variant", [False, True])
def test_the_bot_finishes_a_game_and_beats_players_who_move_at_random(players, pit_variant):
    state = start(players, Chance(f"{players:064x}"), achievements=True, pit_variant=pit_variant)
    stream = Stream(b"bot")
    while RULESET.to_move(state):
        moves = legal(state)
        if state.seat == 1:
            state = play(state, RULESET.bot_move(COMPONENTS, RULESET.view(state, 1), moves, stream))
        else:
            state = play(state, stream.choice(moves))
    first, bot, *others = RULESET.scores(state)
    assert bot > max([first, *others])
