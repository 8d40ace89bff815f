"""The page that stands in for a mail server."""

from urllib.parse import urlsplit

import lxml.html
import pytest

from tests.support.post import deliver
from turnpost.service.context import Caller, run
from turnpost.service.mail.incoming.routing import read_waiting
from turnpost.service.mail.mailbox import mailbox_link
from turnpost.service.workflows.sign_in import ask_for_sign_in

pytestmark = pytest.mark.usefixtures("quick_pictures")


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def link(site):
    return "/mailbox?" + urlsplit(mailbox_link(site.settings)).query


def page(response):
    assert response.status_code == 200
    return lxml.html.fromstring(response.text)


@pytest.mark.parametrize(
    "plus",
    [pytest.param(on, marks=pytest.mark.settings(PLUS_ADDRESSING=on)) for on in ("on", "off")],
)
def test_a_reply_typed_on_the_page_is_read_like_any_mail(site, club, ann, client, link, plus):
    game_id = club.start(ann, "bot")
    deliver(site)
    action = page(client.get(link)).find(".//article/form").get("action")
    waiting = client.post(action, data={"text": "place A1"}).location
    assert "on its way" in client.get(waiting).text
    assert read_waiting(site) == 1
    deliver(site)
    answer = page(client.get(waiting, follow_redirects=True))
    as_text = answer.xpath("//a[.='Show as plain text']/@href")[0]
    assert "Ann placed a toilet on A1" in " ".join(
        page(client.get(as_text)).find(".//pre").text.split()
    )
    assert "mail" in [event.channel for event, _ in club.game(game_id).entries]


@pytest.mark.parametrize(
    "plus",
    [pytest.param(on, marks=pytest.mark.settings(PLUS_ADDRESSING=on)) for on in ("on", "off")],
)
def test_mail_about_no_game_is_answered_on_the_page_too(site, club, ann, bob, client, link, plus):
    def reply(text):
        deliver(site)
        action = page(client.get(link)).find(".//article/form").get("action")
        waiting = client.post(action, data={"text": text}).location
        assert read_waiting(site) == 1
        deliver(site)
        assert page(client.get(waiting, follow_redirects=True)).find(".//article") is not None

    game_id = club.invite(ann, "open")
    deliver(site)
    run(Caller(site, "web"), ask_for_sign_in, bob.address)
    reply("open tables")
    reply(f"join {game_id[:6]}")
    assert club.game(game_id).status == "running"


def test_the_mail_is_framed_without_scripts_and_its_examples_fill_the_form(
    site, club, client, link
):
    club.start(club.person("<script>alert(1)</script>", "s@example.org"), "bot")
    deliver(site)
    framed = client.get(page(client.get(link)).find(".//iframe").get("src"))
    assert "default-src 'none'" in framed.headers["Content-Security-Policy"]
    assert "allow-scripts" not in framed.headers["Content-Security-Policy"]
    assert {source[:22] for source in page(framed).xpath("//img/@src")} == {
        "data:image/png;base64,"
    }
    example = page(framed).find_class("move")[0]
    assert page(client.get(example.get("href"))).find(".//textarea").text == " ".join(
        example.text.split()
    )


def test_nothing_opens_without_the_key(site, club, ann, client, link):
    assert "No mail yet" in client.get(link).text
    club.start(ann, "bot")
    deliver(site)
    key = link.partition("?")[2]
    for path in ("", "/1", "/1/html", "/1/answer"):
        assert client.get(f"/mailbox{path}?{key}").status_code == 200
        for wrong in ("", "?key=", "?key=é", f"?{key}0"):
            assert client.get(f"/mailbox{path}{wrong}").status_code == 404
    assert client.post("/mailbox/1/reply", data={"text": "help"}).status_code == 404
    assert client.get(f"/mailbox/2?{key}").status_code == 404


def test_there_is_no_mailbox_once_there_is_a_mail_server(post_office, client, link):
    assert client.get(link).status_code == 404
