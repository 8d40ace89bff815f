"""Schemathesis throws what it can at every route, with a real game behind the id."""

import os

import pytest
import schemathesis
from hypothesis import given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from turnpost.service.context import Caller, run
from turnpost.service.workflows.sign_in import add_host

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
    checks.negative_data_rejection,
]


EXAMPLES = int(os.environ.get("TURNPOST_TEST_EXAMPLES", "6"))


@schemathesis.serializer("message/rfc822")
def as_raw_mail(context, value):
    return getattr(value, "data", None) or str(value).encode(errors="replace")


@pytest.mark.both_databases
def test_no_request_gets_a_server_error_or_an_answer_outside_the_spec(app, club, ann, bob):
    run(Caller(club.site, "host"), add_host, ann.account.address)
    spec = schemathesis.openapi.from_wsgi("/openapi.json", app)
    # Or a request would be called invalid for lacking the token that is then sent with it.
    spec.config.generation.update(with_security_parameters=False)
    # A text that is too long may also make the whole body too large.
    refusals = spec.config.checks.negative_data_rejection
    refusals.expected_statuses = [*refusals.expected_statuses, "413"]
    headers = {"Authorization": f"Bearer {ann.token}"}

    @settings(max_examples=EXAMPLES)
    @given(data=st.data())
    def throw(cases, data):
        data.draw(cases).call_and_validate(headers=headers, checks=CHECKS)

    for found in spec.get_all_operations():
        operation, game = found.ok(), {}
        if operation.path.startswith(("/api/v1/games/", "/api/v1/host/games/")):
            game["path_parameters"] = {"game_id": club.start(ann.account, bob.account)}
        throw(operation.as_strategy(GenerationMode.POSITIVE, **game))
        if operation.body or operation.query:
            throw(operation.as_strategy(GenerationMode.NEGATIVE, **game))


def test_the_docs_page_shows_every_route_and_needs_no_other_site(app):
    client = app.test_client()
    page = client.get("/api/docs").text
    assert all(path in page for path in client.get("/openapi.json").json["paths"])
    assert 'src="http' not in page
