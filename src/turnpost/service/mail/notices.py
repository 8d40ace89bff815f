"""Who must be told what, after a command has changed a game."""

from turnpost.service.games.sitting import Sitting
from turnpost.service.mail.outbox import post


def post_notices(sitting: Sitting) -> None:
    game = sitting.game
    for seat, turn in game.turns.items():
        if turn.since > sitting.stored_seq and seat in game.humans:
            post(sitting, seat, "turn", about=turn.since)
