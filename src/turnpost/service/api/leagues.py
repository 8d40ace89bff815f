"""Leagues."""

from typing import get_args

from flask import Response, jsonify
from marshmallow import Schema, fields, validate

from turnpost.domain.canonical import Json
from turnpost.domain.clocks import Clock
from turnpost.domain.events import timestamp
from turnpost.service.api.blueprint import ApiBlueprint, bearer
from turnpost.service.api.games import ClockSchema
from turnpost.service.api.shapes import MAX_SEATS, WHEN, Flag, Words, about, text, whole
from turnpost.service.api.submissions import KEY_HEADER, submission
from turnpost.service.club.leagues import organising, records, rules, signing_up
from turnpost.service.club.leagues.overview import Overview, overview_of
from turnpost.service.club.leagues.records import League, State, Status, Table
from turnpost.service.context import run
from turnpost.service.current import API_PREFIX, current_site
from turnpost.service.games.idempotency import do_once

routes = ApiBlueprint("leagues", "Organising leagues, signing up and standings")

PAGE = 50


class NewLeagueSchema(Schema):
    name = text("Shown to all members.", "Spring Cup", most=rules.MAX_NAME_LENGTH, required=True)
    ruleset = text("See `GET /rulesets`.", "barenpark", most=100, required=True)
    options = fields.Dict(load_default=dict, metadata=about("As for a game.", {}))
    clock = fields.Nested(ClockSchema, load_default=None)
    table_size = whole("The players at a full table.", 4, most=MAX_SEATS, required=True)
    rounds = whole("At least one.", 5, most=rules.MAX_ROUNDS, required=True)
    rated = Flag(load_default=True)


class LeagueSummarySchema(NewLeagueSchema):
    id = fields.String(required=True, metadata={"example": "k4v7qa"})
    organiser = Words(required=True, metadata={"example": "Ann"})
    status = fields.String(required=True, validate=validate.OneOf(get_args(Status)))
    round = whole("The latest that has been opened; 0 before the start.", 2, required=True)
    playing = whole("How many the next round would seat.", 30, required=True)
    created_at = fields.String(required=True, metadata={"example": WHEN})


class _PlayerSchema(Schema):
    player = whole("The player's number in this league.", 3, required=True)
    name = Words(required=True, metadata={"example": "Bob"})


class LeagueStandingSchema(_PlayerSchema):
    account_id = fields.String(required=True, allow_none=True, metadata=about("Null if erased."))
    state = fields.String(required=True, validate=validate.OneOf(get_args(State)))
    rank = whole("Those who are level on every tie-break share one.", 1, required=True)
    points = fields.Float(required=True, metadata={"example": 12.5})
    games = whole("Those that are over, without byes.", 2, required=True)
    wins = whole("The first tie-break.", 1, required=True)
    opposition = fields.Float(required=True, metadata=about("The opponents' average points.", 8.0))


class LeagueSeatSchema(_PlayerSchema):
    place = fields.Integer(
        required=True, allow_none=True, metadata=about("Null until the end, or if they left.", 1)
    )
    points = fields.Float(required=True, allow_none=True, metadata={"example": 7.0})


class LeagueTableSchema(Schema):
    round = whole("From 1.", 2, required=True)
    number = whole("From 1 in each round.", 1, required=True)
    game = fields.String(required=True, allow_none=True, metadata=about("Null for a bye."))
    abandoned = fields.Boolean(required=True)
    seats = fields.List(fields.Nested(LeagueSeatSchema), required=True)


class LeagueSchema(LeagueSummarySchema):
    you = fields.Integer(required=True, allow_none=True, metadata=about("Your `player`.", 3))
    shown = fields.List(Words(), required=True, metadata=about("What signing up agrees to."))
    rules = fields.List(Words(), required=True, metadata=about("Points, tie-breaks and waiting."))
    standings = fields.List(fields.Nested(LeagueStandingSchema), required=True)
    tables = fields.List(fields.Nested(LeagueTableSchema), required=True)


class LeaguesQuerySchema(Schema):
    status = fields.String(load_default="signing-up", validate=validate.OneOf(get_args(Status)))
    mine = fields.Boolean(load_default=False, metadata=about("Instead, all of your open ones."))
    limit = fields.Integer(load_default=PAGE, validate=validate.Range(1, PAGE))
    after = text("The `next` of the page before.", "k4v7qa", most=32, load_default=None)


class LeaguesSchema(Schema):
    leagues = fields.List(fields.Nested(LeagueSummarySchema), required=True)
    next = fields.String(required=True, allow_none=True)


class RemovePlayerSchema(Schema):
    account_id = text("From the standings.", "k4v7qa2mzx5tn3bc", most=32, required=True)


@routes.post("/leagues")
@routes.arguments(NewLeagueSchema)
@routes.doc(parameters=[KEY_HEADER])
@routes.response(201, LeagueSchema)
def create_league(body: Json) -> Response:
    """Organise a league

    Members sign up until you start it. To play in it, join it like anybody else.
    """
    clock = Clock.read(body["clock"]) if body["clock"] else None
    plan = organising.LeaguePlan(**body)._replace(clock=clock)
    made = run(bearer(), do_once, submission(body), lambda tx: organising.create_league(tx, plan))
    response = jsonify(LeagueSchema().dump(_league(made.result)))
    response.status_code, response.location = 201, f"{API_PREFIX}/leagues/{made.result}"
    return response


@routes.get("/leagues")
@routes.arguments(LeaguesQuerySchema, location="query")
@routes.response(200, LeaguesSchema)
def list_leagues(query: Json) -> Json:
    """List the leagues of one status, newest first"""
    if query["mine"]:
        own = current_site().read(records.leagues_of, bearer().account_id, records.OPEN)
        return {"leagues": [_summary(league) for league in own], "next": None}
    limit = query["limit"]
    found = current_site().read(records.with_status, query["status"], limit + 1, query["after"])
    return {
        "leagues": [_summary(league) for league in found[:limit]],
        "next": found[limit - 1].id if found[limit:] else None,
    }


@routes.get("/leagues/<league_id>")
@routes.response(200, LeagueSchema)
def show_league(league_id: str) -> Json:
    """Show a league, with its standings and tables"""
    return _league(league_id)


@routes.post("/leagues/<league_id>/join")
@routes.response(200, LeagueSchema)
def join_league(league_id: str) -> Json:
    """Sign up, or come back for the next round

    Members then see your name and results, and can watch your league games.
    """
    run(bearer(), signing_up.join_league, league_id)
    return _league(league_id)


@routes.post("/leagues/<league_id>/leave")
@routes.response(200, LeagueSchema)
def leave_league(league_id: str) -> Json:
    """Play no further round

    A game that has begun is still yours to finish or resign.
    """
    run(bearer(), signing_up.leave_league, league_id)
    return _league(league_id)


@routes.post("/leagues/<league_id>/start")
@routes.response(200, LeagueSchema)
def start_league(league_id: str) -> Json:
    """Close the sign-up and open the first round, as the organiser"""
    run(bearer(), organising.start_league, league_id)
    return _league(league_id)


@routes.post("/leagues/<league_id>/cancel")
@routes.response(200, LeagueSchema)
def cancel_league(league_id: str) -> Json:
    """Cancel a league, as the organiser

    Games that have begun go on like any others.
    """
    run(bearer(), organising.cancel_league, league_id)
    return _league(league_id)


@routes.post("/leagues/<league_id>/remove")
@routes.arguments(RemovePlayerSchema)
@routes.response(200, LeagueSchema)
def remove_player(body: Json, league_id: str) -> Json:
    """Remove a player for good, as the organiser"""
    run(bearer(), organising.remove_player, league_id, body["account_id"])
    return _league(league_id)


def _league(league_id: str) -> Json:
    seen = current_site().read(overview_of, league_id)
    own = signing_up.own_entry(seen.players, bearer().account_id)
    return _summary(seen.league) | {
        "you": own and own.number,
        "shown": rules.what_is_shown(rated=seen.league.rated),
        "rules": [*rules.POINTS, rules.PATIENCE],
        "standings": [each._asdict() | player._asdict() for player, each in seen.standings()],
        "tables": [_table(seen, table) for table in seen.tables],
    }


def _summary(league: League) -> Json:
    clock = league.clock and league.clock._asdict()
    return league._asdict() | {"clock": clock, "created_at": timestamp(league.created_at)}


def _table(seen: Overview, table: Table) -> Json:
    seats = [
        {"player": player.number, "name": player.name, "place": place, "points": points}
        for player, place, points in seen.seated(table)
    ]
    ended = {"abandoned": bool(table.abandoned)}
    return table._asdict() | ended | {"game": table.game_id, "seats": seats}
