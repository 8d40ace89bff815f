"""The projection of a league's games: the place that each player took."""

from turnpost.domain.game import Game
from turnpost.domain.placings import leavers, placings
from turnpost.service.club.leagues import records
from turnpost.service.club.leagues.standings import LEFT
from turnpost.service.games.transaction import GameTransaction


def update_league_table(tx: GameTransaction) -> None:
    """Note how a league's game has ended. While it runs, have the league look if time runs out."""
    game = tx.game
    if not tx.stored.settings.name:
        return  # A league names its games, so most others are spared a query.
    if game.status == "finished" and game.fault:
        return  # Its rules have failed since. The places that they gave stand.
    if game.over:
        ended = {"places": _places(game), "abandoned": game.status == "abandoned"}
        records.change_table(tx.db, game.id, **ended, due_at=None)
    elif any(event.type == "ran_out" for event, _ in tx.new_entries):
        records.look_at_game(tx.db, game.id, tx.now)


def _places(game: Game) -> list[int]:
    if game.status == "finished":
        return [LEFT if each.left else each.place for each in placings(game)]
    left = leavers(game)
    if game.entries[-1].event.data["reason"] == "silence":
        left |= _out_of_time(game)
    return [LEFT if seat in left else 1 for seat in range(len(game.holders))]


def _out_of_time(ended: Game) -> set[int]:
    late = set()
    for event, _ in ended.entries:
        if event.type == "ran_out":
            late.add(event.data["seat"])
        elif event.type in ("moved", "extended"):
            late.discard(event.data.get("seat", event.seat))
    return late
