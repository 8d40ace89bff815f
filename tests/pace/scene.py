"""Calling use cases, letting time pass, and looking at the mail that is owed or sent."""

from datetime import timedelta

from sqlalchemy import select

from tests.pace.passing import pass_time
from turnpost.service.games.acting import act
from turnpost.service.mail.outgoing import sending
from turnpost.service.store.tables.outbox import outbox

HOUR = timedelta(hours=1)
DAY = timedelta(days=1)


def do(site, game_id, use_case, person, *args, **kwargs):
    return act(site, game_id, lambda sitting: use_case(sitting, person.id, *args, **kwargs))


def on_account(site, use_case, person, *args, **kwargs):
    with site.engine.begin() as db:
        return use_case(db, site.now(), person.id, *args, **kwargs)


def mails(site, **columns):
    with site.engine.connect() as db:
        return db.execute(select(outbox).filter_by(**columns).order_by(outbox.c.id)).all()


def live(site, hours, step=1):
    """Let time pass with the sweep and the sender at work."""
    sending.send_due(site)
    for _ in range(round(hours / step)):
        pass_time(site, hours=step)
        sending.send_due(site)


def hours_of(site, person, kind, since):
    """When each mail of a kind left for a person, in hours after `since`."""
    sent = mails(site, account_id=person.id, kind=kind, outcome="sent")
    return [(mail.closed_at - since) / HOUR for mail in sent]


def event_types(game, after=0):
    return [event.type for event, _ in game.entries[after:]]
