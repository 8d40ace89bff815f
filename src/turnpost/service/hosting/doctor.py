"""Trying everything that a site depends on, and saying in plain words what is wrong."""

import shutil
from collections.abc import Callable, Iterator
from datetime import timedelta
from typing import NamedTuple

from turnpost.service.club.oversight import has_host
from turnpost.service.context import Site
from turnpost.service.games.downtime import last_sweep
from turnpost.service.hosting.start_up import refuse_unsafe
from turnpost.service.mail.incoming.health import ALARM_FOR, ways_in
from turnpost.service.mail.outgoing.smtp import Smtp, Undelivered
from turnpost.service.settings import BadSetting
from turnpost.service.store import inbox, outbox, summaries
from turnpost.service.store.database import (
    DRIVER_ERRORS,
    describe,
    reason,
    require_current,
    require_durable,
    require_site,
)

LEAST_FREE_BYTES = 100 * 2**20
LATE = timedelta(minutes=5)


class Finding(NamedTuple):
    topic: str
    ok: bool
    detail: str


class _Trouble(Exception):
    """What a check has found wrong."""


def examine(site: Site) -> Iterator[Finding]:
    """Run every check. Nothing is changed, and no mail is sent."""
    yield _try("settings", _settings, site)
    yield _try("disk", _disk, site)
    yield (database := _try("database", _database, site))
    yield _try("broker", _broker, site)
    yield _try("mail out", _mail_out, site)
    if database.ok:
        yield _try("workers", _workers, site)
        yield _try("queues", _queues, site)
        yield from (Finding(*way) for way in ways_in(site, log_in=True))


def _try(topic: str, check: Callable[[Site], str], site: Site) -> Finding:
    try:
        return Finding(topic, True, check(site))
    except (_Trouble, BadSetting, Undelivered) as error:
        return Finding(topic, False, str(error))
    except DRIVER_ERRORS as error:
        return Finding(topic, False, f"{describe(site.engine)}: {reason(error)}")


def _settings(site: Site) -> str:
    refuse_unsafe(site.settings)
    if site.settings.base_url.startswith("https:") and not site.settings.proxies:
        raise _Trouble(
            "An https site has a proxy in front. Set TURNPOST_PROXIES=1, "
            "or all visitors share one rate limit."
        )
    return f"Links lead to {site.settings.base_url}; mail is from {site.settings.mail_from}."


def _disk(site: Site) -> str:
    free = shutil.disk_usage(site.settings.data).free
    detail = f"{free / 2**20:,.0f} MiB are free in {site.settings.data}."
    if free < LEAST_FREE_BYTES:
        raise _Trouble(f"Only {detail}")
    return detail


def _database(site: Site) -> str:
    for check in (require_site, require_current, require_durable):
        site.read(check)
    games = sum(site.read(summaries.games_by_status).values())
    hint = "" if site.read(has_host) else " No real person is host yet: see `turnpost host grant`."
    return f"{describe(site.engine)} is up to date. Games: {games:,}.{hint}"


def _broker(site: Site) -> str:
    if not site.settings.broker_url:
        return "Tasks travel through files in the data folder."
    from redis import Redis, RedisError

    try:
        with Redis.from_url(site.settings.broker_url, socket_timeout=5) as redis:
            redis.ping()
    except (TypeError, ValueError) as error:
        raise _Trouble(f"TURNPOST_BROKER_URL has an option that is wrong: {error}") from None
    except RedisError as error:
        raise _Trouble(f"Redis does not answer, so mail waits: {error}") from None
    return "Redis answers."


def _mail_out(site: Site) -> str:
    if not site.settings.smtp_url:
        return "TURNPOST_SMTP_URL is not set, so mail stays on the local mailbox page."
    with Smtp(site.settings, hurried=True) as smtp:
        smtp.open()
        return f"{smtp.server} answers. To send a mail: turnpost mail test ADDRESS"


def _workers(site: Site) -> str:
    swept = site.read(last_sweep)
    if swept and swept - site.now() > timedelta(minutes=1):
        raise _Trouble(
            f"The last sweep is dated {swept:%Y-%m-%d %H:%M} UTC, in the future. Is every "
            "machine's clock right, and are beat and a worker running?"
        )
    if not swept or site.now() - swept > timedelta(minutes=1):
        since = f" since {swept:%Y-%m-%d %H:%M} UTC" if swept else ""
        raise _Trouble(f"No sweep has run{since}. Are beat and a worker running?")
    return "Beat and a worker are running."


def _queues(site: Site) -> str:
    backlogs = {
        "Mails to send (see `turnpost mail queue`)": site.read(outbox.unsent_mail, site.now()),
        "Mails to read": site.read(inbox.unread_mail, site.now()),
        "Games to sweep": site.read(summaries.unswept_games, site.now()),
    }
    late = [
        f"{what}: {size:,}, the oldest for {seconds // 60:,.0f} minutes."
        for what, (size, seconds) in backlogs.items()
        if seconds > LATE.total_seconds()
    ]
    if troubles := late + _lost_mail(site):
        raise _Trouble(" ".join(troubles))
    return "Nothing is late or refused."


def _lost_mail(site: Site) -> list[str]:
    since = site.now() - ALARM_FOR
    failing, refused = site.read(outbox.count_troubled, since)
    lines = [
        f"{what} (see `turnpost mail queue`): {count:,}, as in “{trouble.error}”."
        for what, count, refused_since in (
            ("Mails that are failing", failing, None),
            ("Mails refused in the last day", refused, since),
        )
        for trouble in site.read(outbox.troubles, 1, refused_since)
    ]
    if unreadable := site.read(inbox.count_unreadable, since):
        lines.append(f"Replies of the last day that met a fault (see the log): {unreadable:,}.")
    return lines
