"""A provider's POST of a raw message."""

import pytest

from tests.mail.incoming.correspondence import reply_to
from turnpost.service.app import create_app
from turnpost.service.mail.incoming.limits import MAX_BYTES

SECRET = "a-secret-of-some-length"
BEARER = {"Authorization": f"Bearer {SECRET}"}

pytestmark = pytest.mark.settings(WEBHOOK_SECRET=SECRET)


@pytest.fixture
def hand_over(site):
    client = create_app(site).test_client()

    def send(raw, content_type="message/rfc822", **request):
        return client.post("/api/v1/mail/inbound", data=raw, content_type=content_type, **request)

    return send


@pytest.mark.parametrize("proof", [{"headers": BEARER}, {"auth": ("provider", SECRET)}])
def test_a_move_arrives_in_a_message_larger_than_any_other_request(duel, post, hand_over, proof):
    raw = reply_to(duel.turn, duel.half_turn) + b"> quoted\r\n" * 10_000

    assert hand_over(raw, **proof).status_code == 202
    post.collect()
    assert duel.moves == [duel.half_turn]


def test_the_envelope_comes_in_the_query(duel, post, hand_over):
    raw = reply_to(duel.turn, duel.half_turn, To="x@y.org", In_Reply_To="")
    for sender in ("", duel.ann.address):
        envelope = {"sender": sender, "recipient": duel.turn.reply_to}
        hand_over(raw, headers=BEARER, query_string=envelope)

    post.collect()
    assert post.outcomes() == ["robot", "played"]


def test_a_refused_request_stores_nothing(post, hand_over):
    refusals = [
        hand_over(b"undo"),
        hand_over(b"undo", headers={"Authorization": "Bearer wröng"}),
        hand_over(b"undo", headers={"Authorization": "Digest a=b"}),
        hand_over(b"", headers=BEARER),
        hand_over(b"{}", "application/json", headers=BEARER),
        hand_over(b"x" * (MAX_BYTES + 1), headers=BEARER),
    ]

    assert [each.json["status"] for each in refusals] == [401, 401, 401, 400, 415, 413]
    assert post.outcomes() == []


@pytest.mark.settings(WEBHOOK_SECRET="")
def test_without_a_secret_there_is_no_webhook(hand_over):
    assert hand_over(b"undo", headers={"Authorization": "Bearer "}).status_code == 404
