"""Input far past a limit is refused by processes that have no room to hold it."""

import http.client
import json
import resource
import smtplib
import subprocess
from contextlib import closing, suppress

import pytest
from sqlalchemy import select

from tests.support.club import Club
from tests.support.programs import wait_for
from tests.support.served import TURNPOST, WORKER, Served, request
from turnpost.service.store.tables.inbox import inbox

MIB = 2**20
HEADROOM = 128 * MIB
WEBHOOK_SECRET = "0123456789abcdef" * 2


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("limits"), WEBHOOK_SECRET=WEBHOOK_SECRET) as served:
        served.token = served.add_user("Ann")
        wait_for(lambda: served.child(WORKER).num_threads() > 1, "the worker")
        processes = served.processes()
        for process in processes:
            cap = process.memory_info().data + HEADROOM
            process.rlimit(resource.RLIMIT_DATA, (cap, cap))
        yield served
        assert served.processes() == processes
        assert "MemoryError" not in served.output


def post(served, path, body, **headers):
    mail = path.endswith("inbound")
    secret, kind = (
        (WEBHOOK_SECRET, "message/rfc822") if mail else (served.token, "application/json")
    )
    headers |= {"Authorization": f"Bearer {secret}", "Content-Type": kind}
    with closing(http.client.HTTPConnection("127.0.0.1", served.port, timeout=60)) as connection:
        with suppress(ConnectionError):  # The refusal may come long before the body's end.
            connection.request("POST", path, body, headers)
        return connection.getresponse().status


PATHS = ["/api/v1/games", "/api/v1/mail/inbound"]


@pytest.mark.parametrize("path", PATHS)
def test_a_huge_body_is_refused_before_any_of_it_is_sent(served, path):
    assert post(served, path, None, **{"Content-Length": str(2**40)}) == 413


@pytest.mark.parametrize("path", PATHS)
def test_a_huge_body_of_unstated_length_is_refused(served, path):
    assert post(served, path, (b" " * MIB for _ in range(2 * HEADROOM // MIB))) == 413


def test_a_small_body_of_unstated_length_is_read(served):
    assert post(served, PATHS[0], [b'{"ruleset": "barenpark",', b' "invite": ["bot"]}']) == 201


def test_deep_nesting_and_too_many_moves_are_refused(served):
    club = Club(served.site)
    path = f"/api/v1/games/{club.start(club.person('Ann'), 'bot')}/moves"
    assert post(served, path, "[" * 60_000) == 400
    assert post(served, path, json.dumps({"seq": 3, "moves": ["end"] * 8000})) == 422


def test_a_huge_header_is_refused(served):
    assert request(served.port, "GET", "/", headers={"Cookie": "a" * 20_000}).status == 431


def test_a_huge_mail_is_refused_without_being_held(served):
    with smtplib.SMTP("127.0.0.1", served.smtp_port, "client.test", timeout=60) as smtp:
        smtp.ehlo()
        assert smtp.mail("ann@example.org", [f"SIZE={2**40}"])[0] == 552
        smtp.mail("ann@example.org")
        smtp.rcpt("play@turnpost.localhost")
        assert smtp.docmd("DATA")[0] == 354
        for _ in range(4 * HEADROOM // MIB):
            smtp.send(b"x" * (MIB // 2) + b"\r\n")
        assert smtp.docmd(".")[0] in (500, 552)


def test_mail_that_is_costly_to_parse_is_set_aside(served):
    nested = b"Content-Type: message/rfc822\r\n\r\n" * 50_000
    parts = b"Content-Type: multipart/mixed; boundary=b\r\n\r\n" + b"--b\r\n\r\n" * 1_000_000
    for body in (nested, parts, b"X: y\r\n" * 1_500_000):
        assert post(served, PATHS[1], b"From: ann@example.org\r\n" + body) == 202

    def outcomes():
        with served.site.engine.connect() as db:
            found = db.scalars(select(inbox.c.outcome)).all()
        return "waiting" not in found and found

    assert "failed" not in wait_for(outcomes, "the mail to be read")


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "export.json").open("wb") as file:
        file.truncate(2**32)
    capped = ["prlimit", f"--data={HEADROOM}", TURNPOST, "audit", file.name]
    done = subprocess.run(capped, capture_output=True, text=True)
    assert (done.returncode, "at most 32 MiB" in done.stderr) == (2, True)
