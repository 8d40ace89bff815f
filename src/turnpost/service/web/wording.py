"""What every template can call on: times in the reader's zone, names in a row, seats' colours."""

from datetime import datetime, timedelta

from babel.dates import format_date
from flask import Flask, g

from turnpost.domain.export import MAX_NAME_LENGTH
from turnpost.domain.messages import pmsg, sentences
from turnpost.domain.ruleset import AnyRuleset
from turnpost.service.accounts.preferences import Preferences, preferences_of
from turnpost.service.boards.board import SEAT_COLOURS
from turnpost.service.boards.definition import Catalogue
from turnpost.service.current import current_site
from turnpost.service.games.chat import notes_version
from turnpost.service.games.settings import AT_AN_OPEN_TABLE, titled
from turnpost.service.language import (
    current_language,
    gettext,
    pgettext,
    span_in_words,
    time_in_words,
    translate,
)
from turnpost.service.store.summaries import GameSummary
from turnpost.service.web import inline
from turnpost.service.web.submissions import form_key
from turnpost.service.web.visitor import standing, visitor

CHANNELS = {
    "api": pmsg("channel", "API"),
    "web": pmsg("channel", "browser"),
    "mail": pmsg("channel", "mail"),
    "bot": pmsg("channel", "bot"),
    "order": pmsg("channel", "standing order"),
    "clock": pmsg("channel", "clock"),
    "auto": pmsg("channel", "automatic"),
    "host": pmsg("channel", "host"),
    "league": pmsg("channel", "league"),
}

STATUSES = {
    "waiting": pmsg("game's status", "Not yet begun"),
    "running": pmsg("game's status", "Running"),
    "finished": pmsg("game's status", "Finished"),
    "abandoned": pmsg("game's status", "Abandoned"),
}


def install(app: Flask) -> None:
    catalogue: Catalogue = app.extensions["turnpost"].catalogue
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update(when=when, short_day=short_day, ago=ago, span=span_in_words)
    app.jinja_env.filters.update(
        bdi=inline.bdi, bold=inline.bold, code=inline.code, link=inline.link
    )
    app.jinja_env.globals.update(
        visitor=visitor,
        standing=standing,
        form_key=form_key,
        notes_version=notes_version,
        preferences=preferences,
        title_of=title_of,
        rules_of=rules_of,
        list_of=inline.list_of,
        sentences=sentences,
        timedelta=timedelta,
        STATUSES=STATUSES,
        AT_AN_OPEN_TABLE=AT_AN_OPEN_TABLE,
        BASE_URL=app.extensions["turnpost"].settings.base_url,
        CHANNELS=CHANNELS,
        rules_path=catalogue.rules_path,
        GAMES={name: each.rules for name, each in catalogue.offered.items()},
        MAX_NAME_LENGTH=MAX_NAME_LENGTH,
        SEAT_COLOURS=SEAT_COLOURS,
    )


def preferences() -> Preferences:
    """Return the visitor's preferences, or the defaults if they are not signed in."""
    if "preferences" not in g:
        account = visitor()
        g.preferences = (
            current_site().read(preferences_of, account.id) if account else Preferences()
        )
    chosen: Preferences = g.preferences
    return chosen


def when(at: datetime, *, zone: bool = False) -> str:
    local = at.astimezone(preferences().tzinfo)
    words = time_in_words(local, year=local.year != current_site().now().year)
    return gettext("{time} {zone}", time=words, zone=local.tzname()) if zone else words


def short_day(at: datetime) -> str:
    day = at.astimezone(preferences().tzinfo).date()
    return format_date(day, pgettext("CLDR date pattern", "d MMM"), current_language().locale)


def ago(at: datetime) -> str:
    span = current_site().now() - at
    if span.total_seconds() < 60:
        return gettext("just now")
    return gettext("{span} ago", span=span_in_words(span))


def title_of(ruleset_id: str, name: str | None = None) -> str:
    known = current_site().catalogue.offered.get(ruleset_id)
    return translate(titled(known.rules.title if known else ruleset_id, name))


def rules_of(game: GameSummary) -> AnyRuleset | None:
    versions = current_site().catalogue.versions
    found = versions.get((game.ruleset, game.terms.rules_version)) if game.terms else None
    return found.rules if found else None
