"""The composition root: the one place that finds games, and lists reactions and channels."""

import logging
from collections.abc import Callable, Iterator
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from turnpost.service.boards.definition import Catalogue, GameDefinition
from turnpost.service.club.announcements import announce_game
from turnpost.service.club.examples import play_for_examples
from turnpost.service.club.leagues.results import update_league_table
from turnpost.service.club.ratings import update_ratings
from turnpost.service.context import Site
from turnpost.service.games.open_seats import reopen_seats
from turnpost.service.games.orders import play_standing_orders
from turnpost.service.games.strong_bots import note_due_move
from turnpost.service.games.transaction import Reaction
from turnpost.service.notifications.notices import post_notices
from turnpost.service.settings import Settings
from turnpost.service.store.database import open_database
from turnpost.service.store.events import EventStore
from turnpost.service.tasks import POST_CHAT, READ_MAIL, SEND_MAIL, TaskWaker
from turnpost.service.workflows.absence import pause_on_joining
from turnpost.service.workflows.sweep import update_summary

GAMES_GROUP = "turnpost.games"
# Notices come last, so that nobody is told of a turn or a deadline that no longer holds.
REACTIONS: tuple[Reaction, ...] = (
    reopen_seats,
    pause_on_joining,
    play_standing_orders,
    play_for_examples,
    post_notices,
    announce_game,
)
PROJECTIONS: tuple[Reaction, ...] = (
    update_summary,
    note_due_move,
    update_ratings,
    update_league_table,
)

log = logging.getLogger(__name__)


@cache
def installed_games() -> Catalogue:
    """Return the games of all installed packages. They are loaded when first wanted."""
    return Catalogue(_load_games)


def unloadable_games() -> dict[str, Exception]:
    """Return what is wrong with each game that `installed_games` leaves out, by entry point."""
    tried = ((point.value, _load(point)) for point in entry_points(group=GAMES_GROUP))
    return {name: found for name, found in tried if isinstance(found, Exception)}


def _load_games() -> Iterator[GameDefinition]:
    for point in entry_points(group=GAMES_GROUP):
        if isinstance(found := _load(point), GameDefinition):
            yield found
        else:  # The other games must go on. This one's are listed as broken.
            log.error("The game %s cannot be loaded", point.value, exc_info=found)


def _load(point: EntryPoint) -> GameDefinition | Exception:
    try:
        definition = point.load()
    except Exception as error:
        return error
    if not isinstance(definition, GameDefinition):
        return TypeError(f"The entry point {point.value} is not a GameDefinition.")
    return definition


def build_site(settings: Settings, catalogue: Catalogue | None = None) -> Site:
    """Put a site together. Nothing connects until it is used."""
    catalogue, engine = catalogue or installed_games(), open_database(settings.database_url)
    events, wake = EventStore(catalogue.rulesets), TaskWaker(settings).wake
    return Site(settings, engine, catalogue, events, REACTIONS, PROJECTIONS, wake)


def channels() -> dict[str, Callable[[Site], object]]:
    """Return the jobs that deliver notifications and take in replies, by their tasks' names."""
    # Only a worker needs the libraries that draw and parse mail.
    from turnpost.service.chat_notices.sending import post_due
    from turnpost.service.mail.incoming.routing import read_waiting
    from turnpost.service.mail.outgoing.sending import send_due

    return {SEND_MAIL: send_due, READ_MAIL: read_waiting, POST_CHAT: post_due}
