import socket

import pytest

from tests.chat_notices.service import URLS, ChatService
from tests.mail.incoming.correspondence import Correspondence, without_pictures
from tests.support.club import as_player
from tests.support.games import board_of
from turnpost.service.chat_notices.sending import post_due
from turnpost.service.context import run
from turnpost.service.notifications.chat_channels import set_channel

_ADDRESSES = {
    "discord.NotifyDiscord.notify_url": "/discord",
    "slack.NotifySlack.webhook_url": "/slack",
    "slack.NotifySlack.api_url": "/slack-api/{}",
    "telegram.NotifyTelegram.notify_url": "/telegram/bot",
    "line.NotifyLine.notify_url": "/line",
    "ntfy.NotifyNtfy.cloud_notify_url": "/ntfy",
}


@pytest.fixture(autouse=True)
def reachable(monkeypatch):
    """The addresses that may be looked up. Any other fails the test, and is never connected to."""
    allowed, refused, look_up = set(), [], socket.getaddrinfo

    def guarded(host, port, *args, **kwargs):
        if (host, port) not in allowed:
            refused.append((host, port))
            raise socket.gaierror
        return look_up(host, port, *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)
    monkeypatch.setenv("no_proxy", "*")
    yield allowed
    assert refused == []


@pytest.fixture
def service(reachable, monkeypatch):
    with ChatService() as mock:
        reachable.add(mock.server_address)
        for name, path in _ADDRESSES.items():
            monkeypatch.setattr(f"apprise.plugins.{name}", mock.url + path)
        yield mock


@pytest.fixture
def post(site, monkeypatch):
    without_pictures(monkeypatch, "barenpark")
    monkeypatch.setattr(board_of("barenpark"), "sections", lambda scene: [])
    return Correspondence(site)


class Chat:
    def __init__(self, site, service):
        self.site, self.service = site, service

    def add(self, person, url=URLS["ntfy"], **choices):
        """Add a channel, and return the request that tested it."""
        run(as_player(self.site, person), set_channel, person.id, url, **choices)
        assert len(self.collect()) == 1
        return self.service.requests[-1]

    def collect(self):
        """Send what is due, and return the texts that the service has newly been offered."""
        known = len(self.service.requests)
        post_due(self.site)
        return [request.text for request in self.service.requests[known:]]


@pytest.fixture
def chat(site, service):
    return Chat(site, service)
