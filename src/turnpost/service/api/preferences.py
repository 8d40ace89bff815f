"""When you get mail, and absences."""

from datetime import timedelta

from marshmallow import Schema, fields, validate

from turnpost.domain.canonical import Json
from turnpost.domain.events import timestamp
from turnpost.service import times
from turnpost.service.accounts.preferences import (
    LONGEST_INTERVAL,
    change_preferences,
    preferences_of,
)
from turnpost.service.api.blueprint import ApiBlueprint, bearer
from turnpost.service.api.shapes import WHEN, Flag, about, seconds, text, whole
from turnpost.service.club.members import set_listed
from turnpost.service.context import Transaction, run
from turnpost.service.current import current_site
from turnpost.service.language import LANGUAGES
from turnpost.service.store.directory import is_listed
from turnpost.service.workflows import absence

routes = ApiBlueprint("preferences", "When you get mail, and absences")


class ChangePreferencesSchema(Schema):
    zone = text("An IANA time zone.", "Europe/Berlin", most=times.MAX_LENGTH)
    quiet_hours = fields.List(
        whole("An hour of the day.", 22, most=23),
        allow_none=True,
        validate=validate.Length(equal=2),
        metadata=about("No mail from the first hour until the second.", [22, 8]),
    )
    daily_hour = whole("Get all mail in this hour; null for at once.", 18, most=23, allow_none=True)
    remind_after_seconds = seconds(
        "An hour or more; null for the host's default.", LONGEST_INTERVAL, allow_none=True
    )
    unsubscribed = Flag(metadata=about("Get only answers to your own mail.", False))
    text_only = Flag(metadata=about("Get mail as plain text, without HTML or pictures.", False))
    language = fields.String(
        validate=validate.OneOf(LANGUAGES), metadata=about("Of your mail and pages.", "ja")
    )
    listed = Flag(metadata=about("Let members find you by name in the directory.", False))


class PreferencesSchema(ChangePreferencesSchema):
    away_until = fields.String(allow_none=True, metadata={"example": WHEN})


class AwaySchema(Schema):
    until = text(
        "A day in your time zone, or a span: `2027-01-10`, `10 Jan`, `5 days`.",
        "5 days",
        most=times.MAX_LENGTH,
        required=True,
    )


@routes.get("/me/preferences")
@routes.response(200, PreferencesSchema)
def show_preferences() -> Json:
    """Show when and how you get mail"""
    return _preferences()


@routes.patch("/me/preferences")
@routes.arguments(ChangePreferencesSchema)
@routes.response(200, PreferencesSchema)
def set_preferences(body: Json) -> Json:
    """Change when and how you get mail"""
    if "remind_after_seconds" in body:
        after = body.pop("remind_after_seconds")
        body["remind_after"] = None if after is None else timedelta(seconds=after)
    run(bearer(), _change, body)
    return _preferences()


@routes.put("/me/away")
@routes.arguments(AwaySchema)
@routes.response(200, PreferencesSchema)
def go_away(body: Json) -> Json:
    """Pause your clocks and reminders in all your games, and tell the others"""
    run(bearer(), absence.go_away, body["until"])
    return _preferences()


@routes.delete("/me/away")
@routes.response(200, PreferencesSchema)
def come_back() -> Json:
    """Come back early"""
    run(bearer(), absence.come_back)
    return _preferences()


def _change(tx: Transaction, body: Json) -> None:
    change_preferences(tx, **{name: value for name, value in body.items() if name != "listed"})
    if "listed" in body:
        set_listed(tx, body["listed"])


def _preferences() -> Json:
    chosen = current_site().read(preferences_of, bearer().account_id)
    after, until = chosen.remind_after, chosen.away(current_site().now())
    return chosen._asdict() | {
        "remind_after_seconds": int(after.total_seconds()) if after else None,
        "away_until": timestamp(until) if until else None,
        "listed": current_site().read(is_listed, bearer().account_id),
    }
