"""Whether the game has moved on since a mail was queued."""

from turnpost.domain.events import Event
from turnpost.domain.game import Game
from turnpost.service.games.table import Table
from turnpost.service.mail.notices import is_overdue
from turnpost.service.mail.outgoing.queue import Owed, Thread
from turnpost.service.mail.questions import QUESTIONS, open_questions


def is_stale(table: Table, owed: Owed, thread: Thread) -> bool:
    assert owed.seat is not None
    game, seat = table.game, owed.seat
    if owed.kind == "answer":
        return False
    if table.seats[seat].account_id != owed.account_id:
        return not _tells_of_lost_seat(game, owed)
    if owed.topic in QUESTIONS:
        return (owed.topic, owed.about) not in open_questions(game, seat).items()
    if owed.kind == "overdue":
        return seat not in game.humans or not is_overdue(game, game.entry(owed.about or 0).event)
    if owed.kind == "game-over":
        # Somebody whom the invitation never reached need not hear that the game is off.
        return game.holders[seat] == "invited" and not thread.tokens
    if owed.kind == "notice" and "event" in owed.details:
        return game.over or _is_old_news(game, seat, game.entry(owed.details["event"]).event)
    return False


def _tells_of_lost_seat(game: Game, owed: Owed) -> bool:
    event = game.entry(owed.details.get("event", 1)).event
    return event.type == "handed_over" and event.data["seat"] == owed.seat


def _is_old_news(game: Game, seat: int, event: Event) -> bool:
    about = game.seat(event.data.get("seat", event.seat))
    match event.type:
        case "undone":
            return seat in game.turns
        case "declined" | "invitation_expired":
            return game.holders[about] != "declined"
        case "went_away":
            return about not in game.away
        case "ran_out":
            return not (game.clock and game.clock.bot_plays) and not is_overdue(game, event)
        case _:
            return False
