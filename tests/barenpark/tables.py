"""Games to test with: the reference games, and positions built by hand."""

import json
from functools import cache
from pathlib import Path

from turnpost.domain.barenpark import RULESET
from turnpost.domain.chance import Chance
from turnpost.domain.options import resolve_options
from turnpost.service.boards.board import Scene
from turnpost.service.components import shipped_components

SEED = "5e" * 32
NAMES = ("Ada", "<script>alert(1)</script>", "田中 美咲", "{who}")
COMPONENTS = shipped_components("barenpark")
GAMES = [
    json.loads(line) for line in Path(__file__).with_name("games.jsonl").read_text().splitlines()
]


class Stacked(Chance):
    """Chance that puts the given cards on top."""

    def __init__(self, **tops):
        super().__init__(SEED)
        self.tops = tops

    def shuffle(self, pile, earlier_shuffles, cards):
        top = self.tops[pile]
        return (*top, *(card for card in cards if card not in top))


def start(players=2, chance=None, **options):
    options = resolve_options(RULESET.options, options)
    return RULESET.set_up(COMPONENTS, options, players, chance or Chance(SEED))[0]


def deal(game):
    chance = Stacked(entrances=game["entrances"], areas=game["piles"][0] + game["piles"][1])
    options = {name: game[name] for name in ("achievements", "pit_variant")}
    return start(len(game["entrances"]), chance, **options)


def step(state, text, chance=None):
    move = RULESET.parse(state, state.seat, text)
    return RULESET.apply(state, state.seat, move, chance or Chance(SEED))


def play(state, *moves):
    for text in moves:
        state, _ = step(state, text)
    return state


def legal(state):
    return [str(move) for move in RULESET.legal_moves(state, state.seat)]


@cache
def positions(number):
    """Every position of a reference game, the first and the last included."""
    states = [deal(GAMES[number])]
    for _, text, *_ in GAMES[number]["steps"]:
        states.append(play(states[-1], text))
    return states


def scene(state, seat, earlier=None):
    return Scene(
        COMPONENTS,
        RULESET.view(state, seat),
        seat,
        NAMES[: len(state.parks)],
        [str(move) for move in RULESET.legal_moves(state, seat)],
        earlier and RULESET.view(earlier, seat),
    )
