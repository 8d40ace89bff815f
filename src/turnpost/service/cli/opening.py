"""The site, for commands that need the database."""

from turnpost.service.settings import Settings
from turnpost.service.site import Site
from turnpost.service.store.database import migrate


def open_site() -> Site:
    site = Site.open(Settings.read())
    migrate(site.engine)
    return site
