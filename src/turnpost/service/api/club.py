"""Finding a table, a game to watch, or another member."""

from marshmallow import Schema, fields, validate

from turnpost.domain.canonical import Json
from turnpost.domain.export import MAX_NAME_LENGTH
from turnpost.service.api.blueprint import ApiBlueprint, bearer
from turnpost.service.api.game_schema import dump_with_terms
from turnpost.service.api.games import GamesSchema, PageQuerySchema
from turnpost.service.api.shapes import about
from turnpost.service.club.lists import club_games
from turnpost.service.club.members import find_members
from turnpost.service.current import current_site
from turnpost.service.store.summaries import ClubList

routes = ApiBlueprint("club_lists", "Finding a table, a game to watch, or another member")


class WatchableQuerySchema(PageQuerySchema):
    status = fields.String(load_default="running", validate=validate.OneOf(("running", "finished")))


class DirectoryQuerySchema(PageQuerySchema):
    q = fields.String(
        load_default="",
        validate=validate.Length(max=MAX_NAME_LENGTH),
        metadata=about("How a word of the name begins.", "an"),
    )


class ListedMemberSchema(Schema):
    id = fields.String(required=True, metadata={"example": "k4v7q2m6x3tab5cd"})
    name = fields.String(required=True, metadata={"example": "Ann"})
    handle = fields.String(
        required=True, metadata=about("For `invite`. It tells namesakes apart.", "Ann#k4v7")
    )


class DirectorySchema(Schema):
    members = fields.List(fields.Nested(ListedMemberSchema), required=True)
    next = fields.String(required=True, allow_none=True)


@routes.get("/open-games")
@routes.arguments(PageQuerySchema, location="query")
@routes.response(200, GamesSchema)
def list_open_games(query: Json) -> Json:
    """List the tables that have an open seat, newest first

    Take one with `POST /games/{game_id}/join`.
    """
    return _games("open", query)


@routes.get("/watchable-games")
@routes.arguments(WatchableQuerySchema, location="query")
@routes.response(200, GamesSchema)
def list_watchable_games(query: Json) -> Json:
    """List the games that any member may watch, newest first"""
    return _games(query["status"], query)


@routes.get("/members")
@routes.arguments(DirectoryQuerySchema, location="query")
@routes.response(200, DirectorySchema)
def list_members(query: Json) -> Json:
    """List the members who have chosen to be listed, by name"""
    page = current_site().read(find_members, query["q"], query["after"], query["limit"])
    members = [member._asdict() | {"handle": member.handle} for member in page.members]
    return {"members": members, "next": page.next}


def _games(which: ClubList, query: Json) -> Json:
    asker = bearer().account_id
    page = current_site().read(club_games, which, asker, query["after"], query["limit"])
    return {"games": list(map(dump_with_terms, page.games)), "next": page.next}
