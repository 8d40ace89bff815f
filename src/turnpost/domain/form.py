"""The form of an event, apart from its meaning. Only a log from elsewhere can get it wrong.

Python holds that `True == 1` and that "no" is true. Other verifiers do not, so types are exact.
"""

from collections.abc import Callable
from datetime import datetime
from typing import Any, get_args

from turnpost.domain.canonical import Json, canonical_json
from turnpost.domain.errors import Invalid
from turnpost.domain.events import EVENT_FORMAT, Channel, timestamp
from turnpost.domain.history import CREATED_KEYS, EVENT_TYPES
from turnpost.domain.levels import LOGGED_LEVELS
from turnpost.domain.messages import msg

MAX_COMPONENTS_LENGTH = 64_000
MAX_COMPONENT_NUMBER = 1_000
MAX_COMPONENT_ITEMS = 200

_Test = Callable[[Any], bool]


def _is(kind: type) -> _Test:
    return lambda value: type(value) is kind


def _or_null(test: _Test) -> _Test:
    return lambda value: value is None or test(value)


def _list_of(test: _Test) -> _Test:
    return lambda value: type(value) is list and all(map(test, value))


def _object(tests: dict[str, _Test]) -> _Test:
    return lambda value: (
        type(value) is dict
        and value.keys() == tests.keys()
        and all(test(value[key]) for key, test in tests.items())
    )


def _is_time(value: Any) -> bool:
    try:
        return bool(timestamp(datetime.fromisoformat(value)) == value)
    except (OverflowError, TypeError, ValueError):
        return False


_ENVELOPE = _object(
    {
        **dict.fromkeys(("v", "seq"), _is(int)),
        **dict.fromkeys(("type", "prev", "salt"), _is(str)),
        "seat": _or_null(_is(int)),
        "channel": lambda value: value in get_args(Channel),
        "at": _is_time,
        "data": _is(dict),
    }
)

_DATA: dict[str, _Test] = {
    **dict.fromkeys(("rules_version", "seat", "to", "request", "seconds"), _is(int)),
    **dict.fromkeys(("game", "ruleset", "commitment", "move", "reason", "seed"), _is(str)),
    **dict.fromkeys(("options", "components"), _is(dict)),
    **dict.fromkeys(("scores", "winners"), _list_of(_is(int))),
    **dict.fromkeys(("from", "until"), _is_time),
    "seats": _list_of(lambda holder: holder in ("invited", "open", "human", *LOGGED_LEVELS)),
    "clock": _or_null(_object({"turn_seconds": _is(int), "bot_plays": _is(bool)})),
    "origin": _or_null(_object({"events": _list_of(_is(dict)), "seed": _is(str)})),
    "nonce": _or_null(_is(str)),
    "accept": _is(bool),
}

_TYPES = {
    "created": _object({key: _DATA[key] for key in CREATED_KEYS}),
    **{name: _object({key: _DATA[key] for key in kind.keys}) for name, kind in EVENT_TYPES.items()},
    "handed_over": _object({"seat": _is(int), "to": _is(str)}),
}


def is_well_formed(fields: Json) -> bool:
    """Whether an event has the fields of its type and no others, each of the right kind."""
    return (
        _ENVELOPE(fields)
        and fields["v"] == EVENT_FORMAT
        and fields["type"] in _TYPES
        and (fields["type"] == "created") == (fields["seq"] == 1)
        and _TYPES[fields["type"]](fields["data"])
    )


def check_size_limits(components: Json) -> None:
    """A forger chooses the components, and the rules lay out whatever those ask for."""
    if len(canonical_json(components)) > MAX_COMPONENTS_LENGTH or not _is_modest(components):
        raise Invalid(
            msg(
                "Components have at most {length:,} characters, numbers up to {number:,}, {items} "
                "items in a place, and plain text.",
                length=MAX_COMPONENTS_LENGTH,
                number=MAX_COMPONENT_NUMBER,
                items=MAX_COMPONENT_ITEMS,
            )
        )


def _is_modest(value: object) -> bool:
    match value:
        case dict():
            return _is_modest(list(value)) and _is_modest(list(value.values()))
        case list():
            return len(value) <= MAX_COMPONENT_ITEMS and all(map(_is_modest, value))
        case str():
            return value.isprintable()
        case int():
            return abs(value) <= MAX_COMPONENT_NUMBER
    return True
