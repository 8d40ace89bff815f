"""The hours in which a player takes mail.

Every zone's hours begin on a quarter of a UTC hour. Walking along those, rather than doing sums on
the wall clock, is right on the days when an hour is skipped or comes twice.
"""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from turnpost.service.pace.preferences import Preferences

_QUARTER = timedelta(minutes=15)


def next_open(chosen: Preferences, at: datetime) -> datetime:
    """The first moment from `at` on at which mail may go."""
    return _walk(chosen, at, _QUARTER)


def last_open(chosen: Preferences, at: datetime) -> datetime:
    """`at`, or if no mail may go then, the start of the last hour before it in which mail may."""
    if _is_open(chosen, at):
        return at
    return next_open(chosen, _walk(chosen, at, -_QUARTER) - 3 * _QUARTER)


def _walk(chosen: Preferences, at: datetime, step: timedelta) -> datetime:
    while not _is_open(chosen, at):
        at = at.replace(minute=at.minute - at.minute % 15, second=0, microsecond=0) + step
    return at


def _is_open(chosen: Preferences, at: datetime) -> bool:
    local = at.astimezone(ZoneInfo(chosen.zone))
    if chosen.is_quiet(local.hour):
        return False
    if chosen.daily_hour is None:
        return True
    # An hour that the clocks skip is taken to be the next one, which may be after midnight.
    days = local.date(), local.date() - timedelta(days=1)
    starts = (datetime.combine(day, time(chosen.daily_hour), local.tzinfo) for day in days)
    return any(timedelta() <= at - start.astimezone(UTC) < 4 * _QUARTER for start in starts)
