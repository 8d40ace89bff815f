"""A club of any size, in which every list fills a page and each member has played as much.

A few games and a league are real. The other games are copies of their rows, without the logs,
which no list reads.
"""

import random
from collections import defaultdict
from datetime import timedelta

from sqlalchemy import Column, MetaData, Table, Text, case, select

from tests.support.club import Club, as_player
from tests.support.ratings import won_by
from turnpost.service.accounts.people import account_by_id
from turnpost.service.club.leagues import organising, signing_up
from turnpost.service.context import Caller, run
from turnpost.service.keys import random_key
from turnpost.service.store.tables import metadata
from turnpost.service.store.tables.base import Instant
from turnpost.service.store.word_index import rows_for
from turnpost.service.workflows.sign_in import add_host

_KINDS = ("open", "running", "private", *["finished"] * 4, *["unwatched"] * 3)
GAMES_EACH = len(_KINDS)

_TABLES = metadata.tables
_COPIED = ("seeds", "seats", "summaries", "game_settings", "game_words", "entrants", "results")
_copies = Table(
    "copies",
    MetaData(),
    *(Column(name, Text) for name in ("id", "model", "first", "second", "ending")),
    Column("at", Instant),
)


def stock(site, members):
    """Fill a site. Return its host, and the ids that the pages' paths need."""
    models, dice = _real_games(Club(site)), random.Random(1)
    ids = [random_key(16) for _ in range(members)]
    rows = defaultdict(list)
    for number in range(members):
        for name, row in (*_member(ids, number, site.now(), dice), *_league(ids, number, site)):
            rows[name].append(row)
    with site.engine.begin() as db:
        if db.dialect.name == "postgresql":  # It then checks no foreign keys.
            db.exec_driver_sql("SET LOCAL session_replication_role = replica")
        else:
            db.exec_driver_sql("PRAGMA cache_size = -500000")
        for table in (each for each in metadata.sorted_tables if each.name in rows):
            db.execute(table.insert(), rows[table.name])
        _copy_games(db, models, ids, site.now(), dice)
        if db.dialect.name == "postgresql":
            db.exec_driver_sql("ANALYZE")
    site.engine.dispose()  # The pages are read with the usual cache.
    host = site.read(account_by_id, ids[0])
    run(Caller(site, "host"), add_host, host.address)
    return host, models | {"member": ids[-1], "league": _real_league(site)}


def _real_games(club):
    ann, bob = club.person("Ann"), club.person("Bob")
    watchable = {"visibility": "members", "name": "Club night"}
    return {
        "open": club.invite(ann, "open", rated=True, **watchable),
        "running": club.start(ann, bob, rated=True, **watchable),
        "private": club.start(ann, bob),
        "finished": won_by(club, ann, bob, **watchable),
        "unwatched": won_by(club, ann, bob),
    }


def _real_league(site):
    players = [as_player(site, Club(site).person(f"Rival{number}")) for number in range(30)]
    plan = organising.LeaguePlan("Winter", "barenpark", {}, None, 3, 5)
    league_id = run(players[0], organising.create_league, plan)
    for player in players:
        run(player, signing_up.join_league, league_id)
    run(players[0], organising.start_league, league_id)
    return league_id


def _member(ids, number, now, dice):
    """Yield a member's rows. For every third there is also a guest whose invitation bounced."""
    account_id, own = ids[number], {"account_id": ids[number]}
    name = f"Member {random_key(6)}"
    yield from _account(account_id, name, f"m{number:05}@example.org", now, confirmed_at=now)
    owner = _TABLES["directory"].c.account_id
    yield from (("directory", row) for row in rows_for(owner, account_id, name))
    yield "competitors", {"id": account_id} | own
    skill = {"mu": 25, "sigma": 6, "games": 14, "rating": round(dice.gauss(1150, 100))}
    yield "ratings", {"competitor_id": account_id, "ruleset": "barenpark"} | skill
    if number % 3 == 0:
        address = f"g{number:05}@example.org"
        yield from _account(random_key(16), f"Guest {number:05}", address, now, confirmed_at=None)
        yield "bounces", {"address": address, "reason": "550 No such user", "at": now}
    if 50 <= number < 80:
        yield "suspensions", own | {"since": now, "reason": ""}


def _account(account_id, name, address, now, **more):
    yield "accounts", {"id": account_id, "name": name, "created_at": now} | more
    yield "addresses", {"address": address, "account_id": account_id, "main": True}
    owner = _TABLES["account_words"].c.account_id
    yield from (("account_words", row) for row in rows_for(owner, account_id, name, address))


def _league(ids, number, site):
    """Yield the rows of a league of four, for every other member to organise."""
    if number % 2:
        return
    league_id, status = f"l{number:05}", ("signing-up", "running", "finished")[number % 3]
    plan = organising.LeaguePlan(f"League {number:05}", "barenpark", {}, None, 2, 3)._asdict()
    state = {"status": status, "round": number % 3, "planned": []}
    at = site.now() - timedelta(minutes=number)
    yield "leagues", plan | state | {"id": league_id, "organiser_id": ids[number], "created_at": at}
    for seat in range(4):
        player = {"number": seat + 1, "account_id": ids[number - seat], "state": "playing"}
        yield "league_players", {"league_id": league_id} | player


def _copy_games(db, models, ids, now, dice):
    """Have each member and the one before them play a copy of each kind of game."""
    copies = []
    for number, account_id in enumerate(ids):
        for kind in _KINDS:
            game_id, at = random_key(12), now - timedelta(15, minutes=dice.randrange(10**6))
            copy = {"id": game_id, "model": models[kind], "at": at, "ending": f"{at} {game_id}"}
            copies.append(copy | {"first": account_id, "second": ids[number - 1]})
    _copies.create(db)
    db.execute(_copies.insert(), copies)
    for table in map(_TABLES.get, _COPIED):
        values = (_copied(column).label(None) for column in table.c)
        rows = select(*values).join_from(_copies, table, table.c.game_id == _copies.c.model)
        db.execute(table.insert().from_select(list(table.c), rows.order_by(_copies.c.id)))


def _copied(column):
    copy = _copies.c
    if column.name in ("account_id", "competitor_id"):
        player = case((column.table.c.seat == 0, copy.first), else_=copy.second)
        return case((column.is_not(None), player))
    if isinstance(column.type, Instant):
        return case((column.is_not(None), copy.at))
    return {"game_id": copy.id, "named_by": copy.first, "ending": copy.ending}.get(
        column.name, column
    )
