from types import SimpleNamespace

import pytest


@pytest.fixture(autouse=True)
def _the_same_deal_every_time(monkeypatch):
    seeds = SimpleNamespace(token_hex=lambda size: "5e" * size)
    monkeypatch.setattr("turnpost.service.games.lobby.secrets", seeds)


@pytest.fixture
def cy(club):
    return club.person("Cy")
