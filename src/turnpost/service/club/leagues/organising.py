"""What an organiser does: announcing a league, starting or cancelling it, and removing a player."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection

from turnpost.domain.clocks import Clock, checked_time
from turnpost.domain.errors import Conflict, Invalid
from turnpost.domain.messages import msg
from turnpost.domain.options import resolve_options
from turnpost.service.accounts.membership import is_member, standing_of
from turnpost.service.accounts.people import checked_name
from turnpost.service.club.announcements import announce
from turnpost.service.club.leagues import letters, records, rounds, rules
from turnpost.service.club.leagues.records import OPEN, League
from turnpost.service.club.leagues.signing_up import OVER, own_entry, require_room, withdraw
from turnpost.service.context import Transaction
from turnpost.service.errors import Forbidden, NotFound, TooMany
from turnpost.service.keys import random_key
from turnpost.service.store.allowances import Allowance

NEW_LEAGUES = Allowance("leagues", 5)


class LeaguePlan(NamedTuple):
    name: str
    ruleset: str
    options: Mapping[str, object]
    clock: Clock | None
    table_size: int
    rounds: int
    rated: bool = True


def create_league(tx: Transaction, plan: LeaguePlan) -> str:
    """Open a league for signing up, and return its id. The organiser is not yet a player."""
    name = checked_name(plan.name, msg("A league’s name"), rules.MAX_NAME_LENGTH)
    game = tx.site.catalogue.newest(plan.ruleset).rules
    fewest, most = rounds.table_limits(game)
    if not fewest <= plan.table_size <= most:
        problem = msg("A table of {game} has {fewest} to {most} players.")
        raise Invalid(problem.filled(game=game.title, fewest=fewest, most=most))
    if not 1 <= plan.rounds <= rules.MAX_ROUNDS:
        raise Invalid(msg("A league has 1 to {most} rounds.", most=rules.MAX_ROUNDS))
    if plan.clock:
        checked_time(plan.clock.turn_seconds, msg("The time for a turn"))
    checked = plan._replace(name=name, options=resolve_options(game.options, plan.options))
    require_room(tx)
    if tx.site.settings.rate_limits and not NEW_LEAGUES.spend(tx.db, tx.now, tx.account_id):
        raise TooMany(msg("You can announce {most} leagues a day.", most=NEW_LEAGUES.times))
    while records.find(tx.db, league_id := random_key(records.ID_LENGTH)):
        pass
    mine = {"id": league_id, "organiser_id": tx.account_id, "created_at": tx.now}
    records.add(tx.db, **mine, **checked._asdict())
    line = msg("{league}, a league of {game}, is open for signing up", league=name, game=game.title)
    announce(tx, line, letters.path_of(league_id))
    return league_id


def start_league(tx: Transaction, league_id: str) -> str:
    """Close the sign-up, and open the first round."""
    league = records.lock(tx.db, league_id)
    if not may_start(tx.db, league, tx.account_id):
        raise Forbidden(msg("That is for the league’s organiser."))
    if league.status != "signing-up":
        raise Conflict(msg("The league has already started.") if league.status in OPEN else OVER)
    fewest = rounds.table_limits(tx.site.catalogue.newest(league.ruleset).rules)[0]
    if league.playing < fewest:
        raise Conflict(msg("The league needs at least {fewest} players.", fewest=fewest))
    rounds.open_round(tx, league)
    return msg("The league has started, and the first round’s games are open.")


def cancel_league(tx: Transaction, league_id: str) -> str:
    rounds.call_off(tx, _own_league(tx, league_id), "cancelled")
    return msg("The league is cancelled.")


def remove_player(tx: Transaction, league_id: str, account_id: str) -> str:
    """Take a player out for good. A game that they are playing on time stays theirs."""
    league = _own_league(tx, league_id)
    player = own_entry(records.players_of(tx.db, league.id), account_id)
    if not player:
        raise NotFound(msg("The league has no such player."))
    if player.account_id == tx.account_id:
        raise Conflict(msg("You cannot remove yourself, but you can leave the league."))
    withdraw(tx, league, player, "removed")
    if player.state == "playing":
        letters.post(tx, league, "removed", [player.account_id])
    return msg("{name} is out of the league.", name=player.name)


def may_organise(db: Connection, league: League, account_id: str) -> bool:
    return account_id == league.organiser_id or standing_of(db, account_id).host


def may_start(db: Connection, league: League, account_id: str) -> bool:
    """If the organiser is suspended or erased, any player may. Later rounds need nobody."""
    if may_organise(db, league, account_id):
        return True
    if is_member(db, league.organiser_id or ""):
        return False
    own = own_entry(records.players_of(db, league.id), account_id)
    return own is not None and own.state == "playing"


def _own_league(tx: Transaction, league_id: str) -> League:
    league = records.lock(tx.db, league_id)
    if not may_organise(tx.db, league, tx.account_id):
        raise Forbidden(msg("That is for the league’s organiser."))
    if league.status not in OPEN:
        raise Conflict(OVER)
    return league
