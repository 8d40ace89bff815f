"""Joining a league and leaving it."""

from sqlalchemy import Connection

from turnpost.domain.canonical import Json
from turnpost.domain.errors import Conflict, Refusal
from turnpost.domain.messages import msg, sentences
from turnpost.service.accounts.people import confirm
from turnpost.service.club.leagues import records
from turnpost.service.club.leagues.records import OPEN, League, Player, State
from turnpost.service.club.leagues.rules import MAX_PLAYERS
from turnpost.service.context import Transaction
from turnpost.service.errors import TooMany

MAX_OPEN_LEAGUES = 20
"""For one member, as a player and as an organiser together."""

OVER = msg("The league is over.")
ON_LEAVING = msg(
    "Your points stay in the standings. A game that you have begun is still yours to finish or "
    "resign, but the bot takes your seat if your time runs out."
)


def join_league(tx: Transaction, league_id: str) -> str:
    """Sign up, or come back to a running league for its next round. Twice does no harm."""
    league = records.lock(tx.db, league_id)
    players = records.players_of(tx.db, league.id)
    own = own_entry(players, tx.account_id)
    if own and own.state == "playing" and league.status in OPEN:
        return msg("You are already in {league}.", league=league.name)
    if refusal := why_not_join(league, own):
        raise refusal
    if league.organiser_id != tx.account_id:
        require_room(tx)
    confirm(tx.db, tx.account_id, tx.now)
    if own:
        records.set_state(tx.db, league.id, own.number, "playing")
        return msg("You are back in {league}, from its next round.", league=league.name)
    records.add_player(tx.db, league.id, max(players, default=0) + 1, tx.account_id)
    return msg("You are in {league}. You get a mail when it starts.", league=league.name)


def leave_league(tx: Transaction, league_id: str) -> str:
    league = records.lock(tx.db, league_id)
    own = own_entry(records.players_of(tx.db, league.id), tx.account_id)
    if refusal := why_not_leave(league, own):
        raise refusal
    assert own
    withdraw(tx, league, own, "left")
    left = msg("You have left {league}.", league=league.name)
    return sentences(left, ON_LEAVING) if league.round else left


def leave_all_leagues(tx: Transaction) -> None:
    """Come first in erasing an account, lest a round seat it while its other games are left."""
    for listed in records.leagues_of(tx.db, tx.account_id, OPEN):
        league = records.lock(tx.db, listed.id)
        if own := own_entry(records.players_of(tx.db, league.id), tx.account_id):
            withdraw(tx, league, own, "left")


def withdraw(tx: Transaction, league: League, player: Player, state: State) -> None:
    """Take a player out of the rounds to come. The league must be locked."""
    if state == "left" and not league.round:
        records.forget_player(tx.db, league.id, player.number)
    else:
        records.set_state(tx.db, league.id, player.number, state)
        records.look_at_games(tx.db, league.id, tx.now)


def why_not_join(league: League, own: Player | None) -> Refusal | None:
    if league.status not in OPEN:
        return Conflict(OVER)
    if own and own.state == "playing":
        return Conflict(msg("You are already in {league}.", league=league.name))
    if own and own.state == "removed":
        return Conflict(msg("You have been removed from this league."))
    if league.status == "running" and not own:
        return Conflict(msg("The league has already started."))
    if league.round == league.rounds:
        return Conflict(msg("The league has no further round."))
    if league.playing >= MAX_PLAYERS:
        return Conflict(msg("The league is full, with {most} players.", most=MAX_PLAYERS))
    return None


def why_not_leave(league: League, own: Player | None) -> Refusal | None:
    if league.status not in OPEN:
        return Conflict(OVER)
    if not own or own.state != "playing":
        return Conflict(msg("You are not playing in {league}.", league=league.name))
    return None


def own_entry(players: dict[int, Player], account_id: str) -> Player | None:
    return next((each for each in players.values() if each.account_id == account_id), None)


def require_room(tx: Transaction) -> None:
    if len(records.leagues_of(tx.db, tx.account_id, OPEN)) >= MAX_OPEN_LEAGUES:
        problem = msg("You are in {most} open leagues, which is the limit.", most=MAX_OPEN_LEAGUES)
        raise TooMany(problem)


def leagues_in_export(db: Connection, account_id: str) -> list[Json]:
    """List the leagues that an account has organised or signed up for."""
    states = records.states_of(db, account_id)
    own = {league.id for league in records.leagues_of(db, account_id)}
    return [
        {
            "id": league.id,
            "name": league.name,
            "organiser": league.organiser_id == account_id,
            "player": states.get(league.id),
        }
        for league in (records.require(db, each) for each in sorted(own | states.keys()))
    ]
