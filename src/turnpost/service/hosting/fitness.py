"""The checks at start that need more than the settings."""

import logging

from sqlalchemy.exc import OperationalError

from turnpost.service.mail.outgoing.smtp import Server
from turnpost.service.site import Site
from turnpost.service.store.database import reason, require_current

log = logging.getLogger(__name__)


def require_fit(site: Site) -> None:
    """A database from another release is refused. One that is only down is waited for."""
    if site.settings.smtp_url:
        Server.read(site.settings.smtp_url)
    try:
        with site.engine.connect() as db:
            require_current(db)
    except OperationalError as error:
        log.warning("Starting without the database: %s", reason(error))
