"""What a game is asking of a seat. A mail that asks anything else has gone stale."""

from turnpost.domain.game import Game
from turnpost.service.mail.outbox import Kind

QUESTIONS: tuple[Kind, ...] = ("invitation", "turn", "undo-request", "abandon-request")

RESIGNATION = "resignation"
"""The one question that only an answer asks."""

ANSWERS = {
    "invitation": (("join", "take your seat"), ("decline", "turn the invitation down")),
    "undo-request": (("yes", "agree to the undo"), ("no", "keep the game as it is")),
    "abandon-request": (("yes", "abandon the game"), ("no", "play on")),
    RESIGNATION: (("yes", "resign"), ("no", "play on")),
}


def open_questions(game: Game, seat: int) -> dict[Kind, int]:
    """For each kind of mail that asks the seat something, the event that began the question."""
    if game.over:
        return {}
    if game.holders[seat] == "invited":
        return {"invitation": invited_at(game, seat)}
    if game.holders[seat] != "human":
        return {}
    asked: dict[Kind, int] = {}
    if seat in game.turns:
        asked["turn"] = game.turns[seat].since
    if game.undo_request and seat in game.undo_request.waiting_for:
        asked["undo-request"] = game.undo_request.id
    if game.abandon_votes and seat not in game.abandon_votes:
        asked["abandon-request"] = _proposed_at(game)
    return asked


def invited_at(game: Game, seat: int) -> int:
    for event, _ in reversed(game.entries):
        if event.type == "handed_over" and event.data["seat"] == seat:
            return event.seq
    return 1


def _proposed_at(game: Game) -> int:
    votes = [event.seq for event, _ in game.entries if event.type == "abandon_answered"]
    return votes[-len(game.abandon_votes)]
