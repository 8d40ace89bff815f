"""Moments for tests of how a review is shown, made without the search: the bot's move is better."""

from tests.support.club import bot_choice
from turnpost.domain.chance import Stream
from turnpost.domain.events import Actor
from turnpost.domain.playing import play
from turnpost.domain.search.findings import Chances, Moment, Review
from turnpost.service.context import Caller
from turnpost.service.games.transaction import act


def finish_carelessly(club, game_id, one_in=3):
    """Play a game out, with some of the first seat's moves picked at random."""
    stream = Stream(b"careless")

    def moves(tx):
        game = tx.game
        while not game.over:
            seat = game.to_move[0]
            move = bot_choice(game, seat)
            if seat == 0 and not stream.below(one_in):
                move = str(stream.choice(game.rules.legal_moves(game.position.state, seat)))
            assert not play(game, Actor(seat, "api", tx.now), game.seq, [move]).error
        return game

    return act(Caller(club.site), game_id, moves).result


def slips(game, seat=0, cost=64, reasons=None):
    """Yield a moment for each decision of a seat at which the bot would have moved otherwise."""
    line = game.position.line()
    for at, step in enumerate(line):
        if step.seat == seat and step.channel != "auto":
            better = _bots_turn(game, step.parent, seat)
            if better[0] != step.move:
                played = _turn(game, iter(line[at:]), seat)
                yield Moment(step.seq, seat, played, better, (), cost, 10, reasons or {})


def review_with(game, moments):
    """A review whose chances follow the scores."""
    chances = []
    for position in game.position.line():
        weights = [1.08**score for score in game.scores(position)]
        shares = tuple(round(1000 * weight / sum(weights)) for weight in weights)
        chances.append(Chances(position.seq, shares))
    return Review(tuple(chances), tuple(sorted(moments, key=lambda moment: -moment.cost)))


def _turn(game, steps, seat):
    moves = []
    for step in steps:
        moves.append(step.move)
        stages = {game.rules.stage(each.state) for each in (step, step.parent)}
        if step.reveals or seat not in step.to_move or len(stages) > 1:
            break
    return tuple(moves)


def _bots_turn(game, position, seat):
    def steps(position):
        rules = game.rules
        while True:
            legal = {str(move): move for move in rules.legal_moves(position.state, seat)}
            view = rules.view(position.state, seat)
            move = rules.bot_move(game.components, view, list(legal), Stream(b"bot"))
            position = position.after(rules, seat, legal[move], game.chance(), "bot", position.seq)
            yield position

    return _turn(game, steps(position), seat)
