"""What a request handler needs from the application that it runs in."""

from flask import current_app
from flask_limiter import Limiter
from flask_limiter.util import get_remote_address

from turnpost.service.site import Site

limiter = Limiter(get_remote_address)


def current_site() -> Site:
    site: Site = current_app.extensions["turnpost"]
    return site
