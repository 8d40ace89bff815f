"""The last event, which reveals the seed."""

from turnpost.domain.canonical import Json
from turnpost.domain.errors import Conflict, Invalid
from turnpost.domain.events import Event
from turnpost.domain.game import Game, Status
from turnpost.domain.messages import msg


def result(game: Game) -> Json | None:
    """What the last event must say, if a running game has come to its end."""
    position = game.current()
    contenders = [seat for seat, holder in enumerate(game.holders) if holder != "resigned"]
    if not position.to_move:
        reason = "played"
    elif "resigned" in game.holders and (len(contenders) == 1 or not game.humans):
        reason = "resignation"
    else:
        return None
    standings = game.rules.standings(position.state)
    best = max(standings[seat] for seat in contenders)
    return {
        "reason": reason,
        "winners": [seat for seat in contenders if standings[seat] == best],
        "scores": list(game.scores(position)),
        "seed": game.seed,
    }


def finished(game: Game, event: Event) -> None:
    expected = result(game)
    if expected is None:
        raise Conflict(msg("The game has not come to its end."))
    for key, value in expected.items():
        if event.data[key] != value:
            raise Invalid(
                msg(
                    "The rules give {key} {due}, not {found}.",
                    key=key,
                    due=str(value),
                    found=repr(event.data[key])[:80],
                )
            )
    game.winners = tuple(expected["winners"])
    close(game, "finished")


def abandon_answered(game: Game, event: Event) -> None:
    """The first "yes" is the proposal. A "no", or any move, drops it."""
    game.require_running()
    seat = game.player(event)
    if event.data["accept"] and seat in game.abandon_votes:
        raise Conflict(msg("You have already agreed to abandon the game."))
    if not event.data["accept"] and not game.abandon_votes:
        raise Conflict(msg("Nobody has proposed to abandon the game."))
    game.abandon_votes = game.abandon_votes | {seat} if event.data["accept"] else frozenset()


def agreed_to_abandon(game: Game) -> bool:
    return bool(game.abandon_votes) and game.abandon_votes >= game.humans


def may_abandon_alone(game: Game, seat: int) -> bool:
    """Whether somebody else's time has run out, so that their agreement cannot be waited for.

    A clock may be a minute long, so there the players who are on time must still agree.
    """
    late = {other for other, turn in game.turns.items() if other != seat and turn.overdue}
    undecided = game.humans - late - game.abandon_votes - {seat}
    return bool(late) and not (game.clock and undecided)


def abandoned(game: Game, event: Event) -> None:
    match event.data["reason"]:
        case "cancelled" if game.status == "waiting":
            if game.player(event) != game.creator:
                raise Conflict(
                    msg("Only the game's creator can cancel it. You can decline instead.")
                )
        case "agreement" if agreed_to_abandon(game):
            pass
        case "silence" if may_abandon_alone(game, game.player(event)):
            pass
        case "unfilled" if event.channel == "clock" and game.open_seats:
            pass
        case reason if reason == event.channel and game.is_in_charge(event):
            pass
        case _:
            raise Conflict(msg("A game that has started is abandoned only by agreement."))
    if event.data["seed"] != game.seed:
        raise Invalid(msg("That is not the game's seed."))
    close(game, "abandoned")


def close(game: Game, status: Status) -> None:
    game.status = status
    game.turns = {}
    game.undo_request = None
    game.abandon_votes = frozenset()
