"""Field types for request bodies: JSON's own types only, and every one with a limit."""

from datetime import datetime, timedelta
from typing import Any

from marshmallow import Schema, fields, validate

from turnpost.domain.events import timestamp
from turnpost.domain.notation import MAX_MOVE_LENGTH
from turnpost.domain.playing import MAX_MOVES
from turnpost.service.accounts.people import MAX_ADDRESS_LENGTH
from turnpost.service.language import translate

MAX_SEATS = 8
"""More than any game has, so that the game's own message names the real limit."""

WHEN = "2027-01-10T22:59:00Z"


class Flag(fields.Boolean):
    """`true` or `false`, not 1 or "yes"."""

    def _deserialize(self, value: object, *args: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise self.make_error("invalid")
        return value


class Words(fields.String):
    """Text for people, in the request's language. Whatever programs compare is a plain string."""

    def _serialize(self, value: object, *args: Any, **kwargs: Any) -> str:
        return translate(value)


class Time(fields.String):
    """A moment, written as in the log."""

    def _serialize(self, value: object, *args: Any, **kwargs: Any) -> str | None:
        return timestamp(value) if isinstance(value, datetime) else None


def about(description: str, example: object = None) -> dict[str, object]:
    return {"description": description} | ({} if example is None else {"example": example})


def whole(description: str, example: int, *, most: int = 2**31, **kwargs: Any) -> fields.Integer:
    limits = validate.Range(0, most)
    kwargs.setdefault("strict", True)
    return fields.Integer(validate=limits, metadata=about(description, example), **kwargs)


class DoneSchema(Schema):
    message = Words(required=True, metadata=about("What was done.", "You nudged Bob."))


def seconds(description: str, longest: timedelta, **kwargs: Any) -> fields.Integer:
    return whole(description, 172_800, most=int(longest.total_seconds()), **kwargs)


def text(description: str, example: str, *, most: int, **kwargs: Any) -> fields.String:
    limits = validate.Length(1, most)
    return fields.String(validate=limits, metadata=about(description, example), **kwargs)


def nonce() -> fields.String:
    return fields.String(
        load_default=None,
        validate=validate.Regexp(r"^[0-9a-fA-F]{64}(?!\n)$", error="Not 64 hexadecimal digits."),
        metadata=about("Your share in every shuffle: 64 random hexadecimal digits.", "5eed" * 16),
    )


def guests() -> fields.List[str]:
    return fields.List(
        fields.String(validate=validate.Length(1, MAX_ADDRESS_LENGTH)),
        required=True,
        validate=validate.Length(max=MAX_SEATS),
        metadata=about(
            "For each other seat an address, a listed member's name or `handle`, `open` for any "
            "member, `bot`, `bot:easy` or `bot:strong`.",
            ["bob@example.org", "bot"],
        ),
    )


def moves() -> fields.List[str]:
    description = f"In the game's notation, each of up to {MAX_MOVE_LENGTH} characters."
    return fields.List(
        fields.String(),
        required=True,
        validate=validate.Length(1, MAX_MOVES),
        metadata=about(description, ["place A3", "take river"]),
    )
