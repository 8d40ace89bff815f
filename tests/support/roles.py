"""One scene, and every kind of visitor to it, for the tables that say what each route answers."""

import re
import sqlite3
from contextlib import closing
from typing import NamedTuple

from tests.support.leagues import announced
from tests.support.reviews import invented_review, store_review
from turnpost.domain import commands
from turnpost.service.context import Caller, run
from turnpost.service.store.tables import metadata
from turnpost.service.workflows.sign_in import add_host
from turnpost.service.workflows.suspension import suspend

ROLES = ("stranger", "suspended", "member", "watcher", "host")
CASES = [
    *((role, "running") for role in ROLES),
    *((role, "reviewed") for role in ("suspended", "watcher", "host")),
    *((role, "open") for role in ("stranger", "suspended", "member")),
]
"""Each role at a running game, and those for whom it could matter that it is over or unfilled."""
_NOTED_ANYWAY = ("visits", "mail_checks")


class Row(NamedTuple):
    """The status that a route gives each role. None of them plays or organises anything.

    A watcher is a member who asks about a game that members may watch; the others ask about a
    private one, in which the suspended member has a seat. Unless the row says otherwise, a watcher
    and the host get what a member gets, and the last two are turned away as everywhere.
    """

    member: int
    watcher: int | None = None
    host: int | None = None
    stranger: int | None = None
    suspended: int | None = None
    sends: dict | None = None
    """The body or form. Like the path, it may name the scene's things as `<account_id>`."""

    def status(self, role):
        """Return `None` for somebody who is turned away."""
        return getattr(self, role) or (self.member if role in ("watcher", "host") else None)


class Scene(NamedTuple):
    person: object
    ids: dict

    def filled(self, text):
        """Put the scene's things in place of a path's variables. Any other is "x"."""
        return re.sub(r"<(?:\w+:)?(\w+)>", lambda found: self.ids.get(found[1], "x"), text)

    def sent(self, row):
        sends = (row.sends or {}).items()
        return {name: self.filled(it) if isinstance(it, str) else it for name, it in sends}


def table_for(stage, routes, at_an_open_table):
    """Only a game's routes can depend on its stage, and its end opens none of them."""
    if stage == "running":
        return routes
    own = {route: row for route, row in routes.items() if " /games/<game_id>" in route}
    return own | at_an_open_table if stage == "open" else own


def scene(club, role, stage):
    host = Caller(club.site, "host")
    ann, bob, sue, cy, hal = map(club.person, ("Ann", "Bob", "Sue", "Cy", "Hal"))
    visibility = "members" if role == "watcher" else "private"
    if stage == "open":
        game_id = club.invite(ann, sue, "open")
    else:
        game_id = club.start(ann, bob, sue, visibility=visibility)
    ids = {
        "game_id": game_id,
        "account_id": bob.id,
        "ruleset_id": "barenpark",
        "version": "1",
        "seq": "5",
    }
    ids["league_id"] = announced(club.site, ann, [ann, bob])
    if stage == "reviewed":
        club.play_until(game_id, lambda game: game.seq > 12)
        for person in (ann, bob):
            club.command(game_id, person, commands.resign)
        store_review(club.site, game_id, review := invented_review(club.game(game_id)))
        ids["seq"] = str(review.moments[0].seq)
    run(host, add_host, hal.address)
    run(host, suspend, sue.id)
    people = {"stranger": None, "suspended": sue, "member": cy, "watcher": cy, "host": hal}
    return Scene(people[role], ids)


def everything(site):
    with site.engine.connect() as db:
        tables = (table for table in metadata.sorted_tables if table.name not in _NOTED_ANYWAY)
        return {table.name: db.execute(table.select()).all() for table in tables}


def answers(site, routes, role, ask):
    """Return what `ask(method, path, row)` gets of each route, each from the same database.

    A refusal must have changed nothing.
    """
    found, before = {}, everything(site)
    refused = [route for route, row in routes.items() if (row.status(role) or 400) >= 400]
    for route in refused:
        found[route] = ask(*route.split(" "), routes[route])
    if all((found[route] or 400) >= 400 for route in refused):
        assert everything(site) == before
    live, copy = map(sqlite3.connect, (site.engine.url.database, ":memory:"))
    with closing(live), closing(copy):
        live.backup(copy)
        for route in (route for route in routes if route not in found):
            found[route] = ask(*route.split(" "), routes[route])
            if not route.startswith("GET"):
                copy.backup(live)
    return found
