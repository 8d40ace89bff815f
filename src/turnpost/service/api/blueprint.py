"""What all API routes share: the prefix, bearer tokens, the rate limit and the form of errors."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Concatenate, ParamSpec, TypeVar

from flask import Request, g, request
from flask_smorest import Blueprint
from marshmallow import RAISE, Schema
from sqlalchemy import Connection
from webargs.flaskparser import FlaskParser
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import BadRequest, HTTPException, Unauthorized, UnsupportedMediaType

from turnpost.domain.errors import Refusal
from turnpost.domain.events import Actor
from turnpost.service.accounts.tokens import token_owner
from turnpost.service.api.problems import answer_http_error, answer_refusal
from turnpost.service.current import current_site, limiter
from turnpost.service.games.acting import act
from turnpost.service.games.sitting import Sitting
from turnpost.service.games.table import Table, load_table
from turnpost.service.store.database import glance

PREFIX = "/api/v1"
REQUESTS_A_MINUTE = 3000

P = ParamSpec("P")
T = TypeVar("T")


class _Parser(FlaskParser):
    DEFAULT_UNKNOWN_BY_LOCATION = FlaskParser.DEFAULT_UNKNOWN_BY_LOCATION | {"json": RAISE}

    def load_json(self, req: Request, schema: Schema) -> Any:
        if not req.is_json and req.get_data():
            raise UnsupportedMediaType("Send the body with Content-Type: application/json.")
        try:
            return super().load_json(req, schema)
        except (RecursionError, ValueError):
            raise BadRequest("The body is nested too deeply, or has an endless number.") from None


class ApiBlueprint(Blueprint):  # type: ignore[misc]
    """Routes for players with a token or, without `tokens`, for callers with other proof."""

    ARGUMENTS_PARSER = _Parser()

    def __init__(self, name: str, description: str, *, tokens: bool = True) -> None:
        super().__init__(name, __name__, url_prefix=PREFIX, description=description)
        self.register_error_handler(Refusal, answer_refusal)
        self.register_error_handler(HTTPException, answer_http_error)
        if tokens:
            _rate_limit(self)
            self.before_request(_authenticate)

    def arguments(self, schema: type[Schema], **how: Any) -> Any:
        """Given a class, webargs would build the schema again for every request."""
        return super().arguments(schema(), **how)


def is_for_the_api() -> bool:
    return request.path.startswith(PREFIX)


def caller() -> str:
    """The id of the account whose token came with this request."""
    account_id: str = g.account_id
    return account_id


@contextmanager
def transaction() -> Iterator[Connection]:
    with current_site().engine.begin() as db:
        yield db


def my_table(game_id: str) -> tuple[Table, int]:
    """One of the caller's games, to read, and their seat in it."""
    with transaction() as db:
        table = load_table(current_site(), db, game_id)
    return table, table.seat_of(caller())


def command(game_id: str, decide: Callable[[Sitting, Actor], object]) -> tuple[Table, int]:
    """Act in one of the caller's games. Return it as it then stands, and their seat in it."""

    def from_seat(sitting: Sitting) -> tuple[Table, int]:
        seat = sitting.table.seat_of(caller())
        decide(sitting, Actor(seat, "api", sitting.now))
        return sitting.table, seat

    return act(current_site(), game_id, from_seat)


def as_caller(
    game_id: str, use_case: Callable[Concatenate[Sitting, str, P], T], *args: P.args, **kw: P.kwargs
) -> T:
    """Run a use case that takes a sitting and an account, and return what it does."""
    return act(current_site(), game_id, lambda sitting: use_case(sitting, caller(), *args, **kw))


def _identify() -> str | None:
    if "account_id" not in g:
        credentials = request.authorization
        secret = credentials.token if credentials and credentials.type == "bearer" else None
        with glance(current_site().engine) as db:
            g.account_id = token_owner(db, secret) if secret else None
    account_id: str | None = g.account_id
    return account_id


def _authenticate() -> None:
    if not _identify():
        problem = (
            "That API token is unknown or revoked."
            if request.authorization
            else "An API token is needed."
        )
        raise Unauthorized(
            f"{problem} Send one as `Authorization: Bearer TOKEN`.",
            www_authenticate=WWWAuthenticate("bearer"),
        )


_rate_limit = limiter.shared_limit(
    lambda: f"{REQUESTS_A_MINUTE} per minute",
    scope="api",
    key_func=lambda: _identify() or str(request.remote_addr),
)
