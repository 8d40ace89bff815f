"""Reading, exporting and auditing a game's log."""

from marshmallow import Schema, fields, validate

from turnpost.domain.audit import audit_export
from turnpost.domain.canonical import Json
from turnpost.domain.errors import Invalid
from turnpost.domain.export import EXPORT_FORMAT
from turnpost.domain.messages import sentences
from turnpost.service.accounts.preferences import preferences_of
from turnpost.service.api.blueprint import ApiBlueprint, bearer
from turnpost.service.api.shapes import Words, about, whole
from turnpost.service.current import current_site
from turnpost.service.games.transaction import own_game
from turnpost.service.games.watching import watched_game

routes = ApiBlueprint("logs", "Reading, exporting and auditing a game's log")

PAGE = 1000
MAX_RECEIPTS = 20


class EventsQuerySchema(Schema):
    after = whole("Leave out the events up to this one.", 0, strict=False, load_default=0)
    limit = fields.Integer(load_default=PAGE, validate=validate.Range(1, PAGE))


class EventSchema(Schema):
    seq = fields.Integer(required=True, metadata={"example": 5})
    type = fields.String(required=True, metadata={"example": "moved"})
    seat = fields.Integer(required=True, allow_none=True, metadata={"example": 0})
    channel = fields.String(required=True, metadata={"example": "mail"})
    at = fields.String(required=True, metadata={"example": "2027-01-04T12:00:00Z"})
    data = fields.Dict(required=True, metadata={"example": {"move": "place A3", "scores": [0, 0]}})
    hash = fields.String(required=True, metadata={"example": "9a4af7c5" * 8})
    undone = fields.Boolean(required=True, metadata={"example": False})
    narration = fields.List(Words(), required=True, metadata=about("The event in words."))


class EventsSchema(Schema):
    events = fields.List(fields.Nested(EventSchema), required=True)
    next = fields.Integer(
        required=True, allow_none=True, metadata=about("The next page's `after`.")
    )


class ExportSchema(Schema):
    format = fields.String(required=True, metadata={"example": EXPORT_FORMAT})
    names = fields.List(fields.String(), required=True, metadata={"example": ["Ann", "Bob"]})
    replaced = fields.List(
        fields.Dict(),
        metadata=about("Who lost a seat in each hand-over.", [{"seq": 12, "name": "Cy"}]),
    )
    events = fields.List(fields.Dict(), required=True)


class AuditQuerySchema(Schema):
    receipt = fields.List(
        fields.String(),
        load_default=list,
        validate=validate.Length(max=MAX_RECEIPTS),
        metadata=about("A receipt from one of your mails, with or without its caption."),
    )


class CheckSchema(Schema):
    name = fields.String(required=True, metadata={"example": "times"})
    ok = fields.Boolean(required=True, metadata={"example": True})
    detail = Words(required=True, metadata={"example": "The events' times never run backwards."})
    seq = fields.Integer(allow_none=True, metadata=about("The event that the check points to."))


class AuditSchema(Schema):
    ok = fields.Boolean(required=True, metadata={"example": True})
    checks = fields.List(fields.Nested(CheckSchema), required=True)


@routes.get("/games/<game_id>/events")
@routes.arguments(EventsQuerySchema, location="query")
@routes.response(200, EventsSchema)
def list_events(query: Json, game_id: str) -> Json:
    """List a game's events, as you may see them"""
    stored, seat = watched_game(bearer(), game_id)
    game, end = stored.game, query["after"] + query["limit"]
    zone = current_site().read(preferences_of, bearer().account_id).tzinfo
    events = list(
        map(stored.presenter(seat, zone=zone).event_json, game.entries[query["after"] : end])
    )
    return {"events": events, "next": end if end < game.seq else None}


@routes.get("/games/<game_id>/export")
@routes.response(200, ExportSchema)
def export_game(game_id: str) -> Json:
    """Export a game that is over"""
    stored, _ = own_game(bearer(), game_id)
    return stored.export().document()


@routes.get("/games/<game_id>/audit")
@routes.arguments(AuditQuerySchema, location="query")
@routes.response(200, AuditSchema)
def audit_game(query: Json, game_id: str) -> Json:
    """Audit a game that is over

    To check on the host as well, export the game and run `turnpost audit` on your own machine.
    A mistyped receipt is refused as a bad request, and does not fail the log.
    """
    stored, _ = own_game(bearer(), game_id)
    report = audit_export(stored.export(), stored.catalogue.rulesets(), query["receipt"])
    if report.is_only_mistyped:
        raise Invalid(sentences(*(check.detail for check in report.checks if not check.ok)))
    return {"ok": report.ok, "checks": [check._asdict() for check in report.checks]}
