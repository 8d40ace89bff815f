"""Games with blunders planted in them, of kinds that owe nothing to the review."""

from random import Random

from tests.domain.games import legal, move, started
from tests.support.games import components_of
from turnpost.domain.chance import derive
from turnpost.domain.search.choosing import best_move


def toilet_for_an_enclosure(view, moves, meant):
    """An excavator is spent on a toilet, in mid-game."""
    wasted = view["icons"] == ["excavator"] and meant[-1].isdigit() and 3 <= view["round"] <= 12
    return "take toilet" if wasted and "take toilet" in moves else None


def nothing_left_to_place(view, moves, meant):
    """The last tile in hand covers no icon, though it could have. The next turn is a pass."""
    park = view["parks"][view["to_move"]]
    if view["icons"] or len(park["hand"]) != 1 or not 3 <= view["round"] <= 12:
        return None
    bare = [each for each in moves if not _icons_under(park, each)]
    return bare[0] if bare and _icons_under(park, meant).strip("c") else None


def _icons_under(park, text):
    box = components_of("barenpark")
    layouts = box["entrances"] | box["areas"]
    areas = {area["letter"]: "".join(layouts[area["id"]]) for area in park["areas"]}
    cells = text.split()[1:] if text.startswith("place") else []
    return "".join(areas[cell[0]][int(cell[1:]) - 1] for cell in cells).replace(".", "")


def a_day_off(view, moves, meant):
    """A turn in which a car could be claimed or a design upgraded is ended before any work.

    Only in the first twelve days. Later, the same work can often be done as well on another day.
    """
    due = view["day"] <= 12 and any(each.startswith(("claim", "upgrade")) for each in moves)
    return "end" if due and meant != "end" and not view["turn"]["worked"] else None


def a_token_for_nothing(view, moves, meant):
    """A speech token goes on a goal that scores nothing, instead of one that scores 6 or more."""
    worths = {f"speak {goal['id']}": goal["worth"][view["seat"]] for goal in view["goals"]}
    worthless = [each for each in moves if worths.get(each) == 0]
    return worthless[0] if worthless and worths.get(meant, 0) >= 6 else None


BLUNDERS = {
    "barenpark": (toilet_for_an_enclosure, nothing_left_to_place),
    "kanban-ev": (a_day_off, a_token_for_nothing),
}


def with_blunders(ruleset, seed, budget):
    """Let the strong bot play both seats, each making two blunders if it can.

    Return the game, and the kind of each blunder by its event.
    """
    game, planted, chooser = started(ruleset, seed=f"blunders {seed}"), {}, Random(seed)
    owed = [2 for _ in game.holders]
    while not game.over:
        seat, rules = game.to_move[0], game.rules
        view, key = rules.view(game.position.state, seat), derive(game.seed, "bot", game.seq)
        text = best_move(rules, game.components, view, seat, key, budget)
        for kind in BLUNDERS[ruleset] if owed[seat] else ():
            if (blunder := kind(view, legal(game), text)) and chooser.random() < 0.4:
                text, planted[game.seq + 1] = blunder, kind
                owed[seat] -= 1
                break
        move(game, text)
    return game, planted
