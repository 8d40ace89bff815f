"""What leaving a game costs in the club, for asking whether somebody means it."""

from sqlalchemy import Connection

from turnpost.domain.messages import Message, msg
from turnpost.domain.placings import leavers
from turnpost.service.club.leagues import records
from turnpost.service.games.transaction import StoredGame


def cost_of_resigning(db: Connection, stored: StoredGame, seat: int) -> list[Message]:
    rated, league = _at_stake(db, stored, seat)
    rating = msg("The game is rated, so this counts as last place for your rating.")
    points = msg("In {league} you score 0 for this game, which is less than for finishing last.")
    return [rating] * rated + ([points.filled(league=league)] if league else [])


def cost_of_being_replaced(db: Connection, stored: StoredGame, seat: int) -> list[Message]:
    rated, league = _at_stake(db, stored, seat)
    name = stored.names[seat]
    rating = msg("The game is rated, so this counts as last place for {name}.", name=name)
    points = msg("In {league}, {name} scores 0 for this game.")
    return [rating] * rated + ([points.filled(league=league, name=name)] if league else [])


def _at_stake(db: Connection, stored: StoredGame, seat: int) -> tuple[bool, str | None]:
    """Say whether a rating is, and which league. Somebody who took over a seat risks neither."""
    game = stored.game
    if game.status != "running" or seat in leavers(game):
        return False, None
    found = records.table_of(db, game.id)
    return stored.settings.rated, found[0].name if found else None
