"""Keeping a slow game moving: preferences, absences, reminders, standing orders and talk."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any, Concatenate, ParamSpec, TypeVar

from marshmallow import Schema, fields, validate

from turnpost.domain.canonical import Json
from turnpost.domain.clocks import LONGEST_TIME
from turnpost.domain.events import timestamp
from turnpost.service.api import shapes
from turnpost.service.api.blueprint import ApiBlueprint, caller, command, my_table, transaction
from turnpost.service.api.game_schema import GameSchema, game_json
from turnpost.service.api.shapes import Flag, about, text, whole
from turnpost.service.current import current_site
from turnpost.service.games.acting import act
from turnpost.service.games.sitting import Sitting
from turnpost.service.pace import away, hushing, nudging, orders, stepping_in, talk, times
from turnpost.service.pace.order import Order
from turnpost.service.pace.preferences import LONGEST_INTERVAL, change_preferences, preferences_of
from turnpost.service.pace.rematch import rematch
from turnpost.service.pace.sweep import sweep

routes = ApiBlueprint("pace", "Preferences, absences, reminders, standing orders and talk")

P = ParamSpec("P")
T = TypeVar("T")

_WHEN = "2027-01-10T22:59:00Z"


def _seconds(description: str, longest: timedelta, **kwargs: Any) -> fields.Integer:
    return whole(description, 172_800, most=int(longest.total_seconds()), **kwargs)


class ChangePreferencesSchema(Schema):
    zone = text("An IANA time zone.", "Europe/Berlin", most=times.MAX_LENGTH)
    quiet_hours = fields.List(
        whole("An hour of the day.", 22, most=23),
        allow_none=True,
        validate=validate.Length(equal=2),
        metadata=about("No mail from the first hour until the second.", [22, 8]),
    )
    daily_hour = whole("Get all mail in this hour; null for at once.", 18, most=23, allow_none=True)
    remind_after_seconds = _seconds(
        "An hour or more; null for the host's default.", LONGEST_INTERVAL, allow_none=True
    )
    unsubscribed = Flag(metadata=about("Get only answers to your own mail.", False))


class PreferencesSchema(ChangePreferencesSchema):
    away_until = fields.String(allow_none=True, metadata={"example": _WHEN})


class AwaySchema(Schema):
    until = text(
        "A day in your time zone, or a span: `2027-01-10`, `10 Jan`, `5 days`.",
        "5 days",
        most=times.MAX_LENGTH,
        required=True,
    )


class DoneSchema(Schema):
    message = fields.String(required=True, metadata=about("What was done.", "You nudged Bob."))


class SnoozeSchema(Schema):
    seconds = _seconds("An hour or more.", LONGEST_INTERVAL, required=True)


class MuteSchema(Schema):
    muted = Flag(load_default=True, metadata=about("False unmutes, and ends a snooze.", True))


class HushSchema(Schema):
    muted = fields.Boolean(required=True, metadata={"example": False})
    snoozed_until = fields.String(required=True, allow_none=True, metadata={"example": _WHEN})


class SeatChoiceSchema(Schema):
    seat = whole("By default, the one that the game waits for.", 1, load_default=None)


class MoreTimeSchema(SeatChoiceSchema):
    seconds = _seconds("A minute or more.", LONGEST_TIME, required=True)


class NewOrderSchema(Schema):
    alternatives = fields.List(
        shapes.moves(),
        required=True,
        validate=validate.Length(1, orders.MAX_ALTERNATIVES),
        metadata=about("The first that can be played is.", [["place A3", "take river"], ["pass"]]),
    )
    repeat = Flag(load_default=False, metadata=about("For the rest of this stage of the game."))


class OrderSchema(Schema):
    id = fields.Integer(required=True, metadata={"example": 7})
    alternatives = fields.List(fields.List(fields.String()), metadata={"example": [["pass"]]})
    stage = fields.String(allow_none=True, metadata=about("While it repeats.", "Day 4, meeting"))
    failed = fields.Boolean(metadata={"example": False})
    report = fields.String(metadata=about("What it waits for, or why it was not played."))


class OrdersSchema(Schema):
    orders = fields.List(fields.Nested(OrderSchema), required=True)


class QueuedSchema(DoneSchema, OrdersSchema):
    pass


class OrderQuerySchema(Schema):
    id = whole("Cancel only this one.", 7, strict=False, most=2**53, load_default=None)


class SaySchema(Schema):
    text = text("Plain text.", "Nice park!", most=talk.MAX_MESSAGE_LENGTH, required=True)


class MessageSchema(SaySchema):
    id = fields.Integer(required=True, metadata={"example": 52})
    seat = fields.Integer(required=True, metadata={"example": 0})
    name = fields.String(required=True, metadata={"example": "Ann"})
    at = fields.String(required=True, metadata={"example": _WHEN})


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


@routes.get("/me/preferences")
@routes.response(200, PreferencesSchema)
def show_preferences() -> Json:
    """Show when you get mail"""
    return _preferences()


@routes.patch("/me/preferences")
@routes.arguments(ChangePreferencesSchema)
@routes.response(200, PreferencesSchema)
def set_preferences(body: Json) -> Json:
    """Change when you get mail"""
    if "remind_after_seconds" in body:
        seconds = body.pop("remind_after_seconds")
        body["remind_after"] = None if seconds is None else timedelta(seconds=seconds)
    with transaction() as db:
        change_preferences(db, current_site().now(), caller(), **body)
    return _preferences()


@routes.put("/me/away")
@routes.arguments(AwaySchema)
@routes.response(200, PreferencesSchema)
def go_away(body: Json) -> Json:
    """Pause your clocks and reminders in all your games, and tell the others"""
    with transaction() as db:
        away.go_away(db, current_site().now(), caller(), "api", body["until"])
    sweep(current_site(), caller())
    return _preferences()


@routes.delete("/me/away")
@routes.response(200, PreferencesSchema)
def come_back() -> Json:
    """Come back early"""
    with transaction() as db:
        away.come_back(db, current_site().now(), caller(), "api")
    sweep(current_site(), caller())
    return _preferences()


@routes.get("/games/<game_id>/mute")
@routes.response(200, HushSchema)
def show_hush(game_id: str) -> Json:
    """Show whether you have muted or snoozed a game"""
    my_table(game_id)
    with transaction() as db:
        muted, _, until = hushing.hush_of(db, game_id, caller())
    snoozed_until = timestamp(until) if until and until > current_site().now() else None
    return {"muted": muted, "snoozed_until": snoozed_until}


@routes.post("/games/<game_id>/mute")
@routes.arguments(MuteSchema, required=False)
@routes.response(200, DoneSchema)
def mute(body: Json, game_id: str) -> Json:
    """Stop a game's mail, or start it again"""
    return {"message": _as_caller(game_id, hushing.mute, body["muted"])}


@routes.post("/games/<game_id>/snooze")
@routes.arguments(SnoozeSchema)
@routes.response(200, DoneSchema)
def snooze(body: Json, game_id: str) -> Json:
    """Put off a game's next reminder"""
    return {"message": _as_caller(game_id, hushing.snooze, timedelta(seconds=body["seconds"]))}


@routes.post("/games/<game_id>/nudge")
@routes.response(200, DoneSchema)
def nudge(game_id: str) -> Json:
    """Remind whoever the game waits for, once a day"""
    return {"message": _as_caller(game_id, nudging.nudge)}


@routes.post("/games/<game_id>/more-time")
@routes.arguments(MoreTimeSchema)
@routes.response(200, GameSchema)
def give_time(body: Json, game_id: str) -> Json:
    """Give another player more time for this turn"""
    seat, span = body["seat"], timedelta(seconds=body["seconds"])
    return game_json(*command(game_id, lambda s, by: stepping_in.give_time(s, by, seat, span)))


@routes.post("/games/<game_id>/bot-turn")
@routes.arguments(SeatChoiceSchema, required=False)
@routes.response(200, GameSchema)
def play_for(body: Json, game_id: str) -> Json:
    """Have the bot play a turn that has run out"""
    return game_json(*command(game_id, lambda s, by: stepping_in.play_for(s, by, body["seat"])))


@routes.get("/games/<game_id>/orders")
@routes.response(200, OrdersSchema)
def list_orders(game_id: str) -> Json:
    """List your standing orders, with any that has just failed"""
    my_table(game_id)
    return _orders(game_id)


@routes.post("/games/<game_id>/orders")
@routes.arguments(NewOrderSchema)
@routes.response(200, QueuedSchema)
def queue_order(body: Json, game_id: str) -> Json:
    """Queue moves for your next decision of their kind

    409 means that this decision is yours to make right now: play the moves instead.
    """
    message = _as_caller(game_id, orders.queue_order, body["alternatives"], body["repeat"])
    return {"message": message} | _orders(game_id)


@routes.delete("/games/<game_id>/orders")
@routes.arguments(OrderQuerySchema, location="query")
@routes.response(200, DoneSchema)
def cancel_orders(query: Json, game_id: str) -> Json:
    """Cancel your standing orders"""
    return {"message": _as_caller(game_id, orders.cancel_orders, query["id"])}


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
    return _message(_as_caller(game_id, talk.say, body["text"]))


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
    _as_caller(game_id, talk.write_notes, body["text"])
    return _notes(game_id)


@routes.post("/games/<game_id>/rematch")
@routes.response(200, GameSchema, description="The next game")
def ask_for_rematch(game_id: str) -> Json:
    """Open the same game again, or join it if another player has"""
    table = rematch(current_site(), game_id, caller(), "api")
    return game_json(table, table.seat_of(caller()))


def _as_caller(
    game_id: str, use_case: Callable[Concatenate[Sitting, str, P], T], *args: P.args, **kw: P.kwargs
) -> T:
    return act(current_site(), game_id, lambda sitting: use_case(sitting, caller(), *args, **kw))


def _preferences() -> Json:
    with transaction() as db:
        chosen = preferences_of(db, caller())
    after, until = chosen.remind_after, chosen.away(current_site().now())
    return chosen._asdict() | {
        "remind_after_seconds": int(after.total_seconds()) if after else None,
        "away_until": timestamp(until) if until else None,
    }


def _orders(game_id: str) -> Json:
    with transaction() as db:
        return {"orders": [_order(order) for order in orders.orders_of(db, game_id, caller())]}


def _order(order: Order) -> Json:
    return order._asdict() | {"failed": bool(order.failure), "report": order.report}


def _message(message: talk.Message) -> Json:
    return message._asdict() | {"at": timestamp(message.at)}


def _notes(game_id: str) -> Json:
    with transaction() as db:
        return {"text": talk.notes_of(db, game_id, caller())}
