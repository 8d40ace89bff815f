"""Chat, private notes and rematches."""

from marshmallow import Schema, fields, validate

from turnpost.domain.canonical import Json
from turnpost.domain.events import timestamp
from turnpost.service.api.blueprint import ApiBlueprint, as_caller, caller, my_table, transaction
from turnpost.service.api.game_schema import GameSchema, game_json
from turnpost.service.api.shapes import WHEN, text, whole
from turnpost.service.current import current_site
from turnpost.service.pace import talk
from turnpost.service.pace.rematch import rematch

routes = ApiBlueprint("talk", "Chat, private notes and rematches")


class SaySchema(Schema):
    text = text("Plain text.", "Nice park!", most=talk.MAX_MESSAGE_LENGTH, required=True)


class MessageSchema(SaySchema):
    id = fields.Integer(required=True, metadata={"example": 52})
    seat = fields.Integer(required=True, metadata={"example": 0})
    name = fields.String(required=True, metadata={"example": "Ann"})
    at = fields.String(required=True, metadata={"example": WHEN})


class ChatQuerySchema(Schema):
    after = whole("Only messages after this id.", 0, strict=False, most=2**53)
    before = whole("Only messages before this id.", 52, strict=False, most=2**53)


class ChatSchema(Schema):
    messages = fields.List(fields.Nested(MessageSchema), required=True)


class NotesSchema(Schema):
    text = fields.String(
        required=True,
        validate=validate.Length(max=talk.MAX_NOTES_LENGTH),
        metadata={"example": "Keep C3 free for the pandas."},
    )


@routes.get("/games/<game_id>/chat")
@routes.arguments(ChatQuerySchema, location="query")
@routes.response(200, ChatSchema)
def read_chat(query: Json, game_id: str) -> Json:
    """Read the latest 100 messages, oldest first"""
    my_table(game_id)
    with transaction() as db:
        return {"messages": [_message(said) for said in talk.messages(db, game_id, **query)]}


@routes.post("/games/<game_id>/chat")
@routes.arguments(SaySchema)
@routes.response(201, MessageSchema)
def say(body: Json, game_id: str) -> Json:
    """Say something. It rides along in the others' next turn mail"""
    return _message(as_caller(game_id, talk.say, body["text"]))


@routes.get("/games/<game_id>/notes")
@routes.response(200, NotesSchema)
def read_notes(game_id: str) -> Json:
    """Read your private notes"""
    my_table(game_id)
    return _notes(game_id)


@routes.put("/games/<game_id>/notes")
@routes.arguments(NotesSchema)
@routes.response(200, NotesSchema)
def write_notes(body: Json, game_id: str) -> Json:
    """Replace your private notes"""
    as_caller(game_id, talk.write_notes, body["text"])
    return _notes(game_id)


@routes.post("/games/<game_id>/rematch")
@routes.response(200, GameSchema, description="The next game")
def ask_for_rematch(game_id: str) -> Json:
    """Open the same game again, or join it if another player has"""
    table = rematch(current_site(), game_id, caller(), "api")
    return game_json(table, table.seat_of(caller()))


def _message(message: talk.Message) -> Json:
    return message._asdict() | {"at": timestamp(message.at)}


def _notes(game_id: str) -> Json:
    with transaction() as db:
        return {"text": talk.notes_of(db, game_id, caller())}
