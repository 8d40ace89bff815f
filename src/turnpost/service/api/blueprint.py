"""What all API routes share: the prefix, bearer tokens, the rate limit and the form of errors."""

from typing import Any

from flask import Request, g, request
from flask_smorest import Blueprint
from marshmallow import RAISE, Schema
from webargs.flaskparser import FlaskParser
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import BadRequest, HTTPException, Unauthorized, UnsupportedMediaType

from turnpost.domain.errors import Refusal
from turnpost.domain.messages import msg, sentences
from turnpost.service.accounts.credentials import token_owner
from turnpost.service.accounts.membership import standing_of
from turnpost.service.api.problems import answer_http_error, answer_refusal
from turnpost.service.context import Caller
from turnpost.service.current import API_PREFIX, current_site, limiter

REQUESTS_A_MINUTE = 3000


class _Parser(FlaskParser):
    DEFAULT_UNKNOWN_BY_LOCATION = FlaskParser.DEFAULT_UNKNOWN_BY_LOCATION | {"json": RAISE}

    def load_json(self, req: Request, schema: Schema) -> Any:
        if not req.is_json and req.get_data():
            raise UnsupportedMediaType(msg("Send the body with Content-Type: application/json."))
        try:
            return super().load_json(req, schema)
        except (RecursionError, ValueError):
            raise BadRequest(
                msg("The body is nested too deeply, or has an endless number.")
            ) from None


class ApiBlueprint(Blueprint):  # type: ignore[misc]
    """Routes for players with a token or, without `tokens`, for callers with other proof."""

    ARGUMENTS_PARSER = _Parser()

    def __init__(self, name: str, description: str, *, tokens: bool = True) -> None:
        super().__init__(name, __name__, url_prefix=API_PREFIX, description=description)
        self.register_error_handler(Refusal, answer_refusal)
        self.register_error_handler(HTTPException, answer_http_error)
        if tokens:
            _rate_limit(self)
            self.before_request(_authenticate)

    def arguments(self, schema: type[Schema], **how: Any) -> Any:
        """Parse arguments with one schema. Given its class, webargs builds one for each request."""
        return super().arguments(schema(), **how)


def bearer() -> Caller:
    """Return the player whose token came with this request."""
    return Caller(current_site(), "api", g.account_id)


def _identify() -> str | None:
    if "account_id" not in g:
        credentials = request.authorization
        secret = credentials.token if credentials and credentials.type == "bearer" else None
        g.account_id = current_site().read(token_owner, secret) if secret else None
    account_id: str | None = g.account_id
    return account_id


def _authenticate() -> None:
    if not _identify():
        problem = (
            msg("That API token is unknown or revoked.")
            if request.authorization
            else msg("An API token is needed.")
        )
        advice = msg("Send one as `Authorization: Bearer TOKEN`.")
        raise Unauthorized(
            sentences(problem, advice),
            www_authenticate=WWWAuthenticate("bearer"),
        )
    current_site().read(standing_of, g.account_id).admit()


_rate_limit = limiter.shared_limit(
    lambda: f"{REQUESTS_A_MINUTE} per minute",
    scope="api",
    key_func=lambda: _identify() or str(request.remote_addr),
)
