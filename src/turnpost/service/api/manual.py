"""The OpenAPI document as a page, drawn on the server so that it needs no script or other site."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from flask import Blueprint, render_template
from markupsafe import Markup, escape

from turnpost.domain.canonical import Json
from turnpost.service.api.spec import PROBLEMS


class Field(NamedTuple):
    name: str
    kind: str
    required: bool
    description: str


class Route(NamedTuple):
    tag: str
    method: str
    path: str
    summary: str
    description: str
    fields: list[Field]
    request: str | None
    answers: list[tuple[str, str | None]]


def manual(spec: Json) -> Blueprint:
    pages = Blueprint("api_manual", __name__, template_folder="templates")

    pages.add_app_template_filter(_as_code, "as_code")

    @pages.get("/api/docs")
    def show() -> str:
        routes = list(_routes(spec))
        return render_template(
            "api/manual.html", tags=spec["tags"], routes=routes, problems=PROBLEMS
        )

    return pages


def _as_code(text: str) -> Markup:
    """Set what stands between backticks as code."""
    return Markup(re.sub("`(.+?)`", r"<code>\1</code>", escape(text)))


def _routes(spec: Json) -> Iterator[Route]:
    schemas = spec["components"]["schemas"]
    for path, operations in spec["paths"].items():
        for method, operation in operations.items():
            if method == "parameters":
                continue
            body = _json_schema(operation.get("requestBody", {}), schemas)
            answers = [
                (status, _json_schema(answer, schemas))
                for status, answer in sorted(operation["responses"].items())
                if status.startswith("2")
            ]
            yield Route(
                operation["tags"][0],
                method.upper(),
                path,
                operation["summary"],
                operation.get("description", ""),
                list(_fields(operation, body)),
                _shown(body, schemas),
                [(status, _shown(schema, schemas)) for status, schema in answers],
            )


def _fields(operation: Json, body: Json) -> Iterator[Field]:
    for given in operation.get("parameters", ()):
        kind = f"{given['schema']['type']}, in the {given['in']}"
        yield Field(given["name"], kind, given["required"], given.get("description", ""))
    for name, field in body.get("properties", {}).items():
        required = name in body.get("required", ())
        yield Field(name, field.get("type", "object"), required, field.get("description", ""))


def _json_schema(message: Json, schemas: Json) -> Json:
    return _resolved(
        message.get("content", {}).get("application/json", {}).get("schema", {}), schemas
    )


def _resolved(schema: Json, schemas: Json) -> Json:
    for choice in (schema, *schema.get("allOf", ()), *schema.get("anyOf", ())):
        if "$ref" in choice:
            named: Json = schemas[choice["$ref"].rpartition("/")[2]]
            return named
    return schema


def _shown(schema: Json, schemas: Json) -> str | None:
    return json.dumps(_example(schema, schemas), indent=2, ensure_ascii=False) if schema else None


def _example(schema: Json, schemas: Json) -> object:
    schema = _resolved(schema, schemas)
    if "example" in schema:
        return schema["example"]
    if "properties" in schema:
        return {name: _example(field, schemas) for name, field in schema["properties"].items()}
    if "items" in schema:
        return [_example(schema["items"], schemas)]
    blanks = {"string": "…", "integer": 0, "boolean": False, "object": {}}
    return None if schema.get("nullable") else blanks.get(schema.get("type", ""))
