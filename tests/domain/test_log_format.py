"""A second verifier, written from docs/log-format.md without any of Turnpost's own code."""

import hashlib
import hmac
import json
from itertools import count
from pathlib import Path

from tests.domain.games import by, finish, invited
from turnpost.domain import commands
from turnpost.domain.export import export
from turnpost.domain.history import CREATED_KEYS, EVENT_TYPES

PAGE = (Path(__file__).parents[2] / "docs/log-format.md").read_text()


def text_of(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


def key(seed, *label):
    return hmac.digest(seed, text_of(label), "sha256")


def shuffle(seed, nonces, pile, cards):
    secret, cards = key(seed, "shuffle", nonces, pile, 0), list(cards)
    blocks = (hmac.digest(secret, i.to_bytes(4, "big"), "sha256") for i in count())
    words = (int.from_bytes(block[i : i + 4], "big") for block in blocks for i in range(0, 32, 4))
    for i in reversed(range(1, len(cards))):
        j = next(word for word in words if word < 2**32 - 2**32 % (i + 1)) % (i + 1)
        cards[i], cards[j] = cards[j], cards[i]
    return cards


def test_the_pages_test_vectors_are_right():
    seed = bytes(32)
    assert hashlib.sha256(seed).hexdigest() in PAGE
    assert key(seed, "salt", 1)[:16].hex() in PAGE
    assert " ".join(map(str, shuffle(seed, [None, None], "deck", range(10)))) in PAGE


def test_the_page_is_enough_to_check_the_chain_the_seed_and_the_deal():
    game = invited("high-card")
    commands.join(game, by(1), "ab" * 32)
    hands = game.rules.view(game.position.state, None, opened=True)["hands"]
    events = export(finish(game), []).events
    seed, previous = bytes.fromhex(events[-1]["data"]["seed"]), "0" * 64
    assert events[0]["data"]["commitment"] == hashlib.sha256(seed).hexdigest()
    for seq, event in enumerate(events, start=1):
        assert (event["seq"], event["prev"]) == (seq, previous)
        assert event["salt"] == key(seed, "salt", seq)[:16].hex()
        previous = event.pop("hash")
        assert previous == hashlib.sha256(text_of(event)).hexdigest()
    deck = shuffle(seed, [None, "ab" * 32], "deck", events[0]["data"]["components"]["cards"])
    assert hands == [sorted(deck[:3]), sorted(deck[3:6])]


def test_the_page_lists_every_event_with_its_data():
    shapes = {name: kind.keys for name, kind in EVENT_TYPES.items()} | {"created": CREATED_KEYS}
    rows = [line.split("|")[1:3] for line in PAGE.splitlines() if line.startswith("| `")]
    for name, keys in shapes.items():
        [data] = [data for names, data in rows if f"`{name}`" in names]
        assert all(f"`{each}`" in data for each in keys)
