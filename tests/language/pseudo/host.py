"""A tour of what the host does, and of what members see of that."""

from turnpost.service.context import Caller, run
from turnpost.service.workflows.suspension import restore, suspend


def suspension(readers, ann):
    sue, host = readers.player("Σούλα", "sue"), Caller(readers.site, "host")
    readers.club.invite(ann, sue)
    readers.collect()
    browser = readers.browser(sue)
    run(host, suspend, sue.id, "σιγά")
    browser.get("/", 403)
    readers.write_afresh(sue, "games")
    run(host, restore, sue.id)
    readers.collect()
