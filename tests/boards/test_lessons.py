"""A review's moments in words and pictures: true, and as their player saw the game then."""

import re
from dataclasses import replace
from itertools import pairwise

import pytest

from tests.support.games import CATALOGUE
from tests.support.moments import finish_carelessly, slips
from turnpost.domain.search.findings import Moment
from turnpost.service.boards.board import Board
from turnpost.service.boards.definition import Catalogue
from turnpost.service.boards.lessons import Lesson
from turnpost.service.language import speaking


@pytest.fixture
def careless(club, ann, bob):
    def finished(ruleset):
        game_id = club.start(ann, bob, ruleset=ruleset)
        game = finish_carelessly(club, game_id)
        return game, club.table(game_id).presenter(1)

    return finished


def next_turn(game, moment):
    """The steps after the moment's turn, from its player's next decision on."""
    later = [step for step in game.position.line() if step.seq > moment.seq]
    away = next((at for at, step in enumerate(later) if step.seat != moment.seat), len(later))
    return [step for step in later[away:] if step.seat == moment.seat]


def test_what_is_said_of_a_park_comes_true(careless):
    game, shown = careless("barenpark")
    tiles = game.rules.view(game.position.state, 0)["parks"][0]["tiles"]
    filled_by = {cell: tile["tile"] for tile in tiles for cell in tile["cells"]}
    passes = holes = 0
    for moment in slips(game):
        why = " ".join(Lesson(shown, moment).why)
        if "the next turn is a pass" in why:
            passes += 1
            assert next_turn(game, moment)[0].move.startswith("pass"), why
        for found in re.findall(r"holes? at (.*?) that only a toilet", why):
            for cell in re.findall(r"[A-D]\d+", found):
                holes += 1
                assert filled_by.get(cell, "toilet") == "toilet", why
    assert passes
    assert holes


def test_kanban_is_told_and_drawn_as_its_player_saw_it(careless):
    game, shown = careless("kanban-ev")
    seq, fines = game.seq, 0
    for moment in list(slips(game))[::3]:
        lesson = Lesson(shown, moment)
        position = game.entry(moment.seq).position
        before = game.rules.view(position.parent.state, 0)
        for line, moves in ((lesson.played, moment.played), (lesson.better, moment.better)):
            view = line.scene.view
            assert (line.moves[0], view["seat"], view["secrets"]) == (moves[0], 0, None)
            assert set(view["hand"]["orders"]) <= set(before["hand"]["orders"])
        assert 1 <= len(lesson.why) <= 4
        fines += any("Sandra" in sentence for sentence in lesson.why)
    assert fines
    assert (game.seq, shown.viewer.game.seq, shown.viewer.game.status) == (seq, seq, "finished")


def test_what_a_workstation_is_said_to_offer_is_there(careless):
    game, shown = careless("kanban-ev")
    promised = {"could claim": "claim", "could be upgraded": "upgrade", "be provided": "provide"}
    line, kept = game.position.line(), 0
    for step in (step for step in line if step.move.startswith("go") and step.channel != "auto"):
        legal = map(str, game.rules.legal_moves(step.parent.state, step.seat))
        other = next(move for move in legal if move != step.move)
        moment = Moment(step.seq, step.seat, (other,), (step.move,), (), 50, 5, {})
        why = " ".join(Lesson(shown, moment).why)
        work = next(
            each
            for each in line
            if each.seq >= step.seq and game.rules.view(each.state, None)["turn"]
        )
        if work.to_move == (step.seat,):
            verbs = {move.verb for move in game.rules.legal_moves(work.state, step.seat)}
            said = {verb for words, verb in promised.items() if words in why}
            assert said <= verbs, why
            kept += len(said)
    assert kept


def test_a_goal_that_is_better_to_play_pays_what_is_said(careless):
    game, shown = careless("kanban-ev")
    rules, paid = game.rules, 0
    for step, following in pairwise(game.position.line()):
        if step.move.startswith("play") and following.move.startswith(f"speak {step.move[5:]}"):
            gain = game.scores(following)[step.seat] - game.scores(step)[step.seat]
            for other in map(str, rules.legal_moves(step.parent.state, step.seat)):
                moment = Moment(step.seq, step.seat, (other,), (step.move,), (), 50, 5, {})
                if said := re.search(r"would pay (\d+) PP", " ".join(Lesson(shown, moment).why)):
                    paid += 1
                    assert int(said[1]) == gain
    assert paid


@pytest.mark.parametrize("ruleset", ["barenpark", "kanban-ev"])
def test_both_moves_are_drawn_on_the_same_panels(careless, ruleset):
    game, shown = careless(ruleset)
    lesson = Lesson(shown, list(slips(game))[4])
    played, better = (lesson.panels(line) for line in (lesson.played, lesson.better))
    assert [panel.id for panel in played] == [panel.id for panel in better]
    assert played[0].svg != better[0].svg
    assert lesson.sections(lesson.played) != lesson.sections(lesson.better)


def test_the_larger_reasons_are_named_in_the_readers_language(careless):
    game, shown = careless("barenpark")
    moment = next(slips(game, cost=64, reasons={"statues": 50, "rivals": 30, "hand": 26}))
    lesson = Lesson(shown, moment)
    assert (lesson.name, lesson.cost) == ("Ann", "about 6 points")
    assert lesson.why[-1] == (
        "The review expects the largest part of the difference to come from statues and what the "
        "other players can gain."
    )
    with speaking("ja"):
        assert not re.search("[a-z]{3}", "".join(Lesson(shown, moment).why))


@pytest.mark.parametrize("ruleset", ["barenpark", "kanban-ev"])
def test_every_theme_of_the_evaluation_has_a_name(club, ann, bob, ruleset):
    """For want of one, a review would leave out its last sentence."""
    game = club.game(club.start(ann, bob, ruleset=ruleset))
    evaluation, named = game.rules.evaluation, CATALOGUE.of(game.rules).board.themes
    weighed = {feature.partition(".")[0] for feature in evaluation.weights}
    to_score = {
        theme for theme, had in evaluation.scored(game.position.state, 0).items() if not had
    }
    assert weighed | to_score <= named.keys()


class PlainBoard:
    """Only what every board must have."""

    def __init__(self, board):
        for name in ("notation", *(name for name in vars(Board) if not name.startswith("_"))):
            setattr(self, name, getattr(board, name))


def test_a_board_that_does_not_teach_has_its_score_sheets_compared(careless):
    game, shown = careless("barenpark")
    whole = CATALOGUE.of(game.rules)
    plain = Catalogue(lambda: [replace(whole, board=PlainBoard(whole.board))])
    for step in (step for step in game.position.line() if step.seat == 0):
        state, rules = step.parent.state, game.rules
        results = {
            str(move): rules.scores(rules.apply(state, 0, move, game.chance())[0])[0]
            for move in rules.legal_moves(state, 0)
        }
        if len(set(results.values())) > 1:
            break
    worst, best = min(results, key=results.get), max(results, key=results.get)
    moment = Moment(step.seq, 0, (worst,), (best,), (), 30, 5, {"hand": 30})
    lesson = Lesson(replace(shown, catalogue=plain), moment)
    more = results[best] - results[worst]
    assert sum(int(re.search(r"scores (\d+) points? more", it)[1]) for it in lesson.why) == more
    assert lesson.played.words == worst
    assert "park-0" in [panel.id for panel in lesson.panels(lesson.better)]
