"""The HTTP API."""

from flask import Flask, Request, Response, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from werkzeug.exceptions import HTTPException

from turnpost.service.api import (
    account,
    chat,
    chat_channel,
    club,
    club_channel,
    games,
    host,
    host_games,
    inbound,
    leagues,
    logs,
    moves,
    orders,
    preferences,
    ratings,
    reviews,
    rulesets,
    waiting,
)
from turnpost.service.api.manual import manual
from turnpost.service.api.problems import answer_http_error
from turnpost.service.api.spec import DocumentedApi
from turnpost.service.current import is_for_the_api

BLUEPRINTS = (
    games.routes,
    moves.routes,
    orders.routes,
    waiting.routes,
    chat.routes,
    logs.routes,
    club.routes,
    leagues.routes,
    reviews.routes,
    rulesets.routes,
    ratings.routes,
    account.routes,
    preferences.routes,
    chat_channel.routes,
    host.routes,
    host_games.routes,
    club_channel.routes,
    inbound.routes,
)


class _SessionsForPagesOnly(SecureCookieSessionInterface):
    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        return None if is_for_the_api() else super().open_session(app, request)


def install(app: Flask) -> None:
    app.session_interface = _SessionsForPagesOnly()
    api = DocumentedApi(app)
    for routes in BLUEPRINTS:
        api.register_blueprint(routes)
    api.document_problems()
    document = api.spec.to_dict()
    offered = list(app.extensions["turnpost"].catalogue.offered)
    document["components"]["schemas"]["NewGame"]["properties"]["ruleset"]["enum"] = offered
    app.register_blueprint(manual(document))
    app.before_request(_answer_unknown_route)


def _answer_unknown_route() -> Response | None:
    """Answer an unknown API route with a problem, since no blueprint would, and not a page."""
    error = request.routing_exception
    if isinstance(error, HTTPException) and is_for_the_api():
        return answer_http_error(error) if (error.code or 0) >= 400 else None
    return None
