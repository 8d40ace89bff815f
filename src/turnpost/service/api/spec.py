"""The OpenAPI document: flask-smorest's, with problem details for every error."""

from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from flask import Flask
from flask_smorest import Api
from marshmallow import Schema, fields

from turnpost.service.api.shapes import about

PROBLEMS = {
    400: "The body is not JSON.",
    401: "The token is missing, unknown or revoked.",
    403: "Your account is `suspended`, or this is `forbidden`: it is for the host or an organiser.",
    404: "There is no such thing, or it is not yours.",
    409: "The request does not fit the game as it stands: `stale`, `not-your-turn`, `broken` "
    "(its rules have failed) or another `conflict`.",
    413: "The body is too large.",
    415: "The body is not sent as JSON.",
    422: "The request is `invalid`, or a move is `unreadable`, `ambiguous` or `illegal`.",
    429: "A limit has been reached.",
    503: "The database is not available. Nothing was changed, or all was: look, then try again.",
}
_ONLY_WITH_A_BODY = (400, 413, 415)


class ProblemSchema(Schema):
    type = fields.String(required=True, metadata={"example": "/api/docs#illegal"})
    title = fields.String(required=True, metadata={"example": "Unprocessable Entity"})
    status = fields.Integer(required=True, metadata={"example": 422})
    code = fields.String(required=True, metadata=about("Stable, for programs.", "illegal"))
    detail = fields.String(
        required=True, metadata=about("For people; translated.", "A11 is a pit.")
    )
    rule = fields.String(allow_none=True, metadata=about("The rule that a move breaks.", "B4"))
    suggestions = fields.List(fields.String(), metadata=about("Legal moves.", ["place A10"]))
    failed_index = fields.Integer(metadata=about("Which move failed, counted from 0.", 0))
    played = fields.Integer(metadata=about("How many moves stand all the same.", 0))
    seq = fields.Integer(metadata=about("The game's `seq` after those.", 4))


class DocumentedApi(Api):  # type: ignore[misc]
    DEFAULT_ERROR_RESPONSE_NAME = None

    def __init__(self, app: Flask) -> None:
        app.config.update(
            API_TITLE="Turnpost",
            API_VERSION=version("turnpost"),
            OPENAPI_VERSION="3.0.3",
            OPENAPI_URL_PREFIX="/",
        )
        super().__init__(app, spec_kwargs={"security": [{"token": []}]})
        self.spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
        self.spec.components.schema("Problem", schema=ProblemSchema)
        content = {"application/problem+json": {"schema": "Problem"}}
        for status, description in PROBLEMS.items():
            response = {"description": description, "content": content}
            self.spec.components.response(HTTPStatus(status).name, response)

    def document_problems(self) -> None:
        """Call this once the routes are registered."""
        for path in self.spec.to_dict()["paths"].values():
            for method, operation in path.items():
                if method != "parameters":
                    operation["responses"] |= _problems(operation)

    def _register_error_handlers(self) -> None:
        """Register none: the blueprints have their own, and the pages answer in HTML."""

    def _register_responses(self) -> None:
        """Register none: errors are documented as problem details instead."""


def _problems(operation: dict[str, Any]) -> dict[str, dict[str, str]]:
    return {
        str(status): {"$ref": f"#/components/responses/{HTTPStatus(status).name}"}
        for status in PROBLEMS
        if "requestBody" in operation or status not in _ONLY_WITH_A_BODY
    }
