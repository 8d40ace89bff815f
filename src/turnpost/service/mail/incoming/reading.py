"""Working through the stored mail, oldest first.

No worker passes a message that is still waiting, so mail is read in the order received however
many workers there are. They take no leases: a killed worker's transaction simply never commits.
"""

import logging

from sqlalchemy.exc import IntegrityError

from turnpost.domain.errors import Conflict
from turnpost.service.mail.incoming import ledger
from turnpost.service.mail.incoming.ledger import AlreadyRead, Stored
from turnpost.service.mail.incoming.sorting import apologise, sort
from turnpost.service.site import Site
from turnpost.service.store.database import UNAVAILABLE

MAX_FAILURES = 10
"""How often a message may meet trouble that could pass, while the database takes other writes."""

_MAY_PASS = (*UNAVAILABLE, IntegrityError, Conflict)

log = logging.getLogger(__name__)


def read_waiting(site: Site) -> int:
    """Return how many messages were read. If the database is down, this raises and they wait."""
    read = 0
    while stored := _next(site):
        try:
            sort(site, stored)
        except AlreadyRead:
            continue
        except Exception as error:  # Whatever is wrong with one message, the rest must be read.
            if isinstance(error, _MAY_PASS) and stored.failures + 1 < MAX_FAILURES:
                log.warning("Incoming mail %d must wait: %s", stored.id, type(error).__name__)
                with site.engine.begin() as db:
                    ledger.amend(db, stored, failures=stored.failures + 1)
                break
            log.exception("Incoming mail %d could not be read, and is set aside", stored.id)
            _set_aside(site, stored)
        read += 1
    return read


def _next(site: Site) -> Stored | None:
    with site.engine.connect() as db:
        return ledger.oldest_waiting(db)


def _set_aside(site: Site, stored: Stored) -> None:
    try:
        with site.engine.begin() as db:
            ledger.close(db, stored, "failed")
        apologise(site, stored)
    except AlreadyRead:
        pass
    except _MAY_PASS:
        raise
    except Exception:  # The fault may lie in the very headers that say whom to tell.
        log.exception("The sender of incoming mail %d could not be told", stored.id)
