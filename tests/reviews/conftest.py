import pytest

from turnpost.domain import commands


@pytest.fixture
def short_game(club, ann, bob):
    """Make games that Bob resigns after some moves, and return their ids."""

    def play(moves=1, first=ann):
        game_id = club.start(first, bob)
        club.play_until(game_id, lambda game: len(game.line) > moves)
        club.command(game_id, bob, commands.resign)
        return game_id

    return play
