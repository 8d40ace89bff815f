"""Polling a real Dovecot."""

import secrets
from dataclasses import replace
from urllib.parse import quote

import pytest
from sqlalchemy import event
from sqlalchemy.exc import OperationalError

from tests.mail.incoming.correspondence import reply_to
from tests.mail.incoming.dovecot import PASSWORD, running_dovecot
from tests.support.post import words
from turnpost.service.mail.incoming.limits import MAX_BYTES
from turnpost.workers.imap import poll


@pytest.fixture(scope="module")
def dovecot():
    with running_dovecot() as server:
        yield server


@pytest.fixture
def user():
    return secrets.token_hex(4)


@pytest.fixture
def put(dovecot, user):
    def append(raw, flags=None):
        with dovecot.mailbox(user) as client:
            client.append("INBOX", flags, None, raw)

    return append


@pytest.fixture
def fetch(site, dovecot, user):
    def poll_once(scheme="imap", password=PASSWORD):
        port = dovecot.tls_port if scheme == "imaps" else dovecot.port
        url = f"{scheme}://{user}:{quote(password, safe='')}@127.0.0.1:{port}"
        return poll(replace(site, settings=replace(site.settings, imap_url=url)))

    return poll_once


@pytest.mark.parametrize(
    "scheme",
    [
        "imap",
        "imap+starttls",
        pytest.param("imaps", marks=pytest.mark.settings(PLUS_ADDRESSING="off")),
    ],
)
def test_a_move_is_fetched_once(duel, post, put, fetch, dovecot, monkeypatch, scheme):
    monkeypatch.setenv("SSL_CERT_FILE", str(dovecot.certificate))
    assert ("+" in duel.turn.reply_to) is (scheme != "imaps")
    put(reply_to(duel.turn, duel.half_turn))

    assert (fetch(scheme), fetch(scheme)) == (1, 0)
    post.collect()
    assert duel.moves == [duel.half_turn]


def test_broken_and_oversized_messages_block_no_other(duel, post, put, fetch):
    put(b"\xff\xfe not mail at all")
    put(reply_to(duel.turn, duel.whole_turn) + (b"x" * 1022 + b"\r\n") * (MAX_BYTES // 1024))
    put(reply_to(duel.turn, duel.half_turn))

    assert fetch() == 3
    refusal, _ = post.collect()
    assert "larger than 10 MB" in words(refusal)
    assert duel.moves == [duel.half_turn]


@pytest.mark.both_databases
def test_old_mail_is_left_but_new_mail_is_taken_even_if_somebody_has_opened_it(put, fetch):
    put(b"Subject: from last year\r\n\r\n", r"(\Seen)")
    assert fetch() == 0

    put(b"Subject: opened on a phone\r\n\r\n", r"(\Seen)")
    assert (fetch(), fetch()) == (1, 0)


def test_a_message_that_cannot_be_stored_is_fetched_again(site, put, fetch):
    def full_disk(connection, cursor, statement, *_):
        if statement.startswith("INSERT INTO inbox"):
            raise OperationalError("", None, OSError())

    put(b"Subject: a move\r\n\r\n")
    event.listen(site.engine, "before_cursor_execute", full_disk)
    with pytest.raises(OperationalError):
        fetch()
    event.remove(site.engine, "before_cursor_execute", full_disk)

    assert fetch() == 1


@pytest.mark.parametrize(
    ("scheme", "password", "reason"),
    [
        ("imaps", PASSWORD, "certificate verify failed"),
        ("imap+starttls", PASSWORD, "certificate verify failed"),
        ("imap", "hunter2", "Authentication failed"),
    ],
)
def test_a_failure_is_logged_without_the_password(put, fetch, caplog, scheme, password, reason):
    put(b"Subject: a move\r\n\r\n")

    assert fetch(scheme, password) == 0
    assert reason in caplog.text
    assert password not in caplog.text
