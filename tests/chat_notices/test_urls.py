"""Which URLs are taken. These tests only parse."""

import pytest

from turnpost.domain.errors import Invalid
from turnpost.service.notifications.chat_urls import destination_of, tidied
from turnpost.service.settings import BadSetting, Settings

HOOK = {"webhook_id": "41", "webhook_token": "Hush9_-x"}
SLACK = {"token_a": "T02", "token_b": "B01", "token_c": "Hush9"}
BOT = {"bot_token": "12:Hush9", "targets": "-100"}
USER = "U" + "0f" * 16
TOPIC = {"targets": "Hush9"}


@pytest.fixture
def read(tmp_path):
    def reading(url, allow=""):
        settings = Settings.read({"TURNPOST_DATA": str(tmp_path), "TURNPOST_CHAT_ALLOW": allow})
        found = destination_of(tidied(url), settings)
        assert "Hush9" not in repr(found)
        return found.service, found.parts

    return reading


def refusal(read, *args):
    with pytest.raises(Invalid) as refused:
        read(*args)
    assert "Hush9" not in str(refused.value)
    return str(refused.value)


def test_urls_are_read_as_people_paste_them(read):
    hook = "discord.com/api/webhooks/41/Hush9_-x"
    for url, expected in {
        f"https://{hook}": ("Discord", HOOK),
        f" <https://ptb.{hook}/>\n": ("Discord", HOOK),
        f"\ufeff“HTTPS://{hook}?wait=true”\u200b": ("Discord", HOOK),
        "https://DiscordApp.com:443/api/v10/webhooks/41/Hush9_-x": ("Discord", HOOK),
        f"{hook}?thread_id=7": ("Discord", HOOK | {"thread": "7"}),
        "discord://41/Hush9_-x": ("Discord", HOOK),
        "https://hooks.slack.com/services/T02/B01/Hush9": ("Slack", SLACK),
        "slack://T02/B01/Hush9/": ("Slack", SLACK),
        "slack://xoxb-1-Hush9/#go": ("Slack", {"access_token": "xoxb-1-Hush9", "targets": "#go"}),
        "tgram://12:Hush9/-100": ("Telegram", BOT),
        "tgram://bot12%3AHush9/@club": ("Telegram", BOT | {"targets": "@club"}),
        "https://api.telegram.org/bot12:Hush9/sendMessage?chat_id=-100&text=hi": ("Telegram", BOT),
        f"line://a+/Hush9//b=/{USER}": ("LINE", {"token": "a+/Hush9//b=", "targets": USER}),
        f"line:///Hush9=/{USER}": ("LINE", {"token": "/Hush9=", "targets": USER}),
        "ｎｔｆｙ．ｓｈ／Hush9": ("ntfy", TOPIC),
        "ntfy://Hush9": ("ntfy", TOPIC),
        "http://ntfy.sh/Hush9": ("ntfy", TOPIC),
        "ntfys://tk_1@ntfy.sh/Hush9": ("ntfy", TOPIC | {"token": "tk_1"}),
        "ntfys://ann:pw@ntfy.sh/Hush9": ("ntfy", TOPIC | {"user": "ann", "password": "pw"}),
    }.items():
        assert read(url) == expected, url


def test_no_other_host_or_service_is_taken(read):
    for url in (
        "https://discord.com.example.org/api/webhooks/41/Hush9",
        "https://discord.com@example.org/api/webhooks/41/Hush9",
        "https://example.org/discord.com/api/webhooks/41/Hush9",
        "https://discord.com:8443/api/webhooks/41/Hush9",
        "https://ntfy.sh.example.org/Hush9",
        "ntfys://ntfy.sh:x@example.org/Hush9",
        "ntfy://ntfy.sh:8080/Hush9",
        "ntfy://ann@Hush9",
        "ntfy://localhost/Hush9",
        "ntfy://[::1]/Hush9",
        "json://example.org/Hush9",
        "mailto://ann:Hush9@example.org",
        "file://localhost/Hush9",
    ):
        assert any(why in refusal(read, url) for why in ("only to Discord", "looks like")), url


def test_no_option_is_taken_that_could_change_the_host_read_a_file_or_mention(read):
    for url in (
        "ntfy://Hush9?mode=private",
        "https://ntfy.sh/Hush9?attach=https://example.org/a",
        "https://ntfy.sh/Hush9?email=bob@example.org",
        "https://ntfy.sh/Hush9?token=tk_1;port=25",
        "discord://41/Hush9?template=notes.json",
        "discord://41/Hush9?ping=everyone",
        "discord://41/Hush9?thread=7&redirect=yes",
        "slack://T02/B01/Hush9?mode=gov-hook",
        "tgram://12:Hush9/-100?verify=no",
        f"line://Hush9/{USER}?to=U1",
    ):
        assert "option that is not allowed" in refusal(read, url), url


def test_a_refusal_names_its_cause(read):
    for url, why in {
        "": "cannot be read",
        "ntfy://Hush9 ntfy://other": "cannot be read",
        "https://ntfy.sh\\@example.org/Hush9": "cannot be read",
        "ntfys://a@ntfy.sh@example.org/Hush9": "cannot be read",
        "https://ntfy.sh:port/Hush9": "cannot be read",
        "https://discord.com/channels/41/Hush9": "https://discord.com/api/webhooks/ID/TOKEN",
        "discord://41/..%2FHush9": "https://discord.com/api/webhooks/ID/TOKEN",
        "tgram://12:Hush9": "tgram://BOT_TOKEN/CHAT_ID",
        "https://api.telegram.org/bot12:Hush9/sendMessage": "tgram://BOT_TOKEN/CHAT_ID",
        "https://ntfy.sh/": "https://ntfy.sh/TOPIC",
        "ntfy://" + "Hush9" * 100: "at most 500 characters",
    }.items():
        assert why in refusal(read, url), url


def test_the_host_can_allow_a_server_or_a_whole_service(read):
    allow = "ntfys://Ntfy.example.org/, gotifys://push.example.org:8443 pover://*"
    server = {"host": "ntfy.example.org", "port": None, "secure": True}
    assert read("https://ntfy.example.org/Hush9", allow) == ("ntfy", TOPIC | server)
    for url in ("gotifys://push.example.org:8443/Hush9", "pover://ann@Hush9"):
        assert read(url, allow) == (url.partition(":")[0], {"url": url})
        assert "option" in refusal(read, f"{url}?port=25", allow)
    for url in (
        "http://ntfy.example.org/Hush9",
        "https://ntfy.example.org:444/Hush9",
        "gotifys://push.example.org/Hush9",
        "jsons://ntfy.example.org/Hush9",
    ):
        assert "only to Discord" in refusal(read, url, allow)


@pytest.mark.parametrize("allow", ["example.org", "https://example.org", "ntfy://a.org/Hush9"])
def test_a_list_that_cannot_be_meant_stops_the_site(read, allow):
    with pytest.raises(BadSetting, match="TURNPOST_CHAT_ALLOW lists"):
        read("ntfy://topic", allow)


def test_a_refusal_names_the_setting_that_would_allow_the_place(read):
    assert "TURNPOST_CHAT_ALLOW" in refusal(read, "gotify://push.example.org/Hush9")
