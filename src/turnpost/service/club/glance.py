"""What goes on in the club for one member, in a few lines for their list of games."""

from typing import NamedTuple

from sqlalchemy import Connection

from turnpost.service.club.leagues import records
from turnpost.service.club.leagues.records import OPEN, League
from turnpost.service.store import summaries

MOST_TO_SIGN_UP_FOR = 3


class Glance(NamedTuple):
    leagues: list[League]
    """The member's own, and then the newest that are open for sign-up."""
    byes: set[str]
    """The ids of those in whose present round the member has no game."""
    has_open_table: bool
    """Whether there is one at which the member does not sit yet."""


def club_at_a_glance(db: Connection, account_id: str) -> Glance:
    own = records.leagues_of(db, account_id, OPEN)
    newest = records.with_status(db, "signing-up", MOST_TO_SIGN_UP_FOR)
    return Glance(
        [*own, *(league for league in newest if league not in own)],
        {each.id for each in own if each.round and records.has_bye(db, each, account_id)},
        summaries.has_table_for(db, account_id),
    )
