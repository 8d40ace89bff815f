"""What a game is to be played with, in sentences for the present reader."""

from collections.abc import Sequence
from datetime import timedelta

from turnpost.domain.canonical import Json
from turnpost.domain.clocks import Clock
from turnpost.domain.options import Option, Switch
from turnpost.service.language import gettext, joined, span_in_words


def clock_in_words(clock: Clock | None) -> str:
    if not clock:
        return gettext("There is no clock.")
    span = span_in_words(timedelta(seconds=clock.turn_seconds))
    late = [gettext("After that, the bot plays it.")] if clock.bot_plays else []
    return joined([gettext("Each turn may take {span}.", span=span), *late], "sentences")


def options_in_words(options: Sequence[Option], values: Json) -> list[str]:
    """Describe the options that differ from their defaults."""
    return [
        _chosen(option, value)
        for option in options
        if (value := values.get(option.name)) and value != option.resolve(None)
    ]


def _chosen(option: Option, value: bool | str | list[str]) -> str:
    if isinstance(option, Switch) or isinstance(value, bool):
        return gettext("{option}: on. {help}", option=option.label, help=option.help)
    chosen = joined(map(option.label_of, value if isinstance(value, list) else [value]))
    return gettext("{option}: {choices}.", option=option.label, choices=chosen)
