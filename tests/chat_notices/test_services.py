"""What each service is really sent, through Apprise, by a mock on loopback."""

import logging
import re
import subprocess
import sys
from dataclasses import replace

import pytest

from tests.chat_notices.conftest import Chat
from tests.chat_notices.service import SECRET, URLS
from tests.support.served import environment
from turnpost.service.store.chat_channels import channel_of

NAME = "@everyone <!here> <@1> *a* [b](//c.de)"
SHOWN = {
    "Discord": r"＠everyone \<!here\> \<＠1\> \*a\* \[b\](//c.de)",
    "Slack": "＠everyone &lt;!here&gt; &lt;＠1&gt; *a* [b](//c.de)",
    "Telegram": "＠everyone &lt;!here&gt; &lt;＠1&gt; *a* [b](//c.de)",
    "LINE": "＠everyone <!here> <＠1> *a* [b](//c.de)",
    "ntfy": "＠everyone <!here> <＠1> *a* [b](//c.de)",
}


@pytest.mark.parametrize("name", URLS)
def test_a_notice_is_one_line_and_a_link_and_a_name_in_it_is_only_text(club, chat, ann, name):
    assert SECRET in repr(chat.add(ann, URLS[name]))
    game_id = club.start(ann, club.person(NAME, "eve@example.org"))
    [text] = chat.collect()
    link = f"http://127.0.0.1:8000/games/{game_id}"
    assert text.replace("\u200b", "") == f"It is your turn · Bärenpark with {SHOWN[name]} {link}"
    assert "c.de" not in text
    assert text.endswith(link)
    request = chat.service.requests[-1]
    assert re.findall(r"https?://[^/]+", str(request.body)) == ["http://127.0.0.1:8000"]
    assert not request.body.get("mrkdwn")
    assert club.site.read(channel_of, ann.id).status == "working"


def test_the_parts_of_a_url_reach_their_places(chat, ann):
    sent = chat.add(ann, f"{URLS['Discord']}?thread_id=7")
    assert sent.path == f"/discord/417429632418316298/{SECRET}?thread_id=7"
    sent = chat.add(ann, f"{URLS['Telegram']}:5")
    assert (sent.body["chat_id"], sent.body["message_thread_id"]) == (-100200300, 5)
    assert chat.add(ann, URLS["LINE"]).headers["Authorization"] == f"Bearer ab+c/{SECRET}="
    assert chat.add(ann, "slack://xoxb-1/#go").body["channel"] == "#go"
    assert chat.add(ann, "ntfy://topic?token=tk_1").headers["Authorization"] == "Bearer tk_1"
    assert chat.add(ann, "ntfys://a:%40@ntfy.sh/topic").headers["Authorization"] == "Basic YTpA"


@pytest.mark.parametrize("name", URLS)
def test_each_failure_is_named_no_redirect_is_followed_and_no_url_is_logged(
    site, chat, ann, name, caplog
):
    caplog.set_level(logging.DEBUG)
    # A header that cannot be parsed makes urllib3 warn, with the URL.
    chat.service.headers = {"Location": "/elsewhere", "Retry-After": "3600", "Bad Header": ""}
    answers = {404: "rejected", 307: "rejected", 429: "busy", 503: "busy", None: "unreachable"}
    for chat.service.status, failure in answers.items():
        chat.add(ann, URLS[name])
        assert site.read(channel_of, ann.id).failure == failure
    assert f"did not reach {name}: rejected" in caplog.text
    assert SECRET not in caplog.text


@pytest.mark.filterwarnings("ignore:'imghdr' is deprecated")
@pytest.mark.parametrize("scheme", ["ntfy", "json"])
def test_another_server_is_used_only_while_the_host_allows_it(
    site, club, service, chat, post, ann, bob, scheme
):
    server = service.url.replace("http", scheme)
    allowing = replace(site, settings=replace(site.settings, chat_allow=frozenset([server])))
    sent = Chat(allowing, service).add(ann, f"{server}/topic", instead_of_mail=True)
    assert sent.text == "Notices from Turnpost will come here. http://127.0.0.1:8000/"
    club.start(ann, bob)
    assert chat.collect() == []
    assert site.read(channel_of, ann.id).failure == "disallowed"
    assert post.latest(ann, "turn")


def test_a_site_without_channels_does_not_load_apprise(environ, club, ann, bob):
    club.start(ann, bob)
    program = """
import sys
from turnpost.service import app, bootstrap, settings, tasks
from turnpost.workers.worker import TASKS
TASKS[tasks.POST_CHAT](bootstrap.build_site(settings.Settings.read()))
print({"apprise", "requests"} & sys.modules.keys())
"""
    ran = subprocess.run(
        [sys.executable, "-c", program], env=environment() | environ, capture_output=True, text=True
    )
    assert ran.stdout == "set()\n", ran.stderr
