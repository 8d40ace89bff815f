"""Asking for a bot of some level, and what the log and the players then see."""

from collections import Counter
from datetime import UTC, datetime
from itertools import permutations, product

import pytest

from tests.support.club import as_player
from tests.support.games import CATALOGUE, NEWEST, definition
from turnpost.domain import commands
from turnpost.domain.audit import audit_export
from turnpost.domain.creation import create
from turnpost.domain.errors import Invalid
from turnpost.domain.events import Actor, sha256
from turnpost.service.context import Caller
from turnpost.service.games import seating
from turnpost.service.games.transaction import act, apply
from turnpost.service.mail.incoming.commands import recognise


def among_bots(ruleset, seats, deal):
    by = Actor(None, "host", datetime(2000, 1, 1, tzinfo=UTC))
    return create("bots", sha256(str(deal)), by, definition(ruleset).edition({}), seats)


def test_the_log_names_each_level_one_way(club, ann):
    table = club.table(club.start(ann, "bot:standard", "Bot:Easy", "bot:strong"))
    assert table.game.entry(1).event.data["seats"] == ["invited", "bot", "bot:easy", "bot:strong"]
    assert table.game.holders == ["human", "bot", "bot", "bot"]
    assert table.names == ["Ann", "Bot 2", "Easy bot 3", "Strong bot 4"]


def test_an_unknown_level_is_refused_with_the_known_ones(club, ann):
    with pytest.raises(Invalid, match=r"no bot called 'bot:genius'.*bot:strong"):
        club.invite(ann, "bot:genius")


@pytest.mark.parametrize("level", ["easy", "strong"])
def test_a_rated_game_has_no_bot_of_any_level(club, ann, level):
    with pytest.raises(Invalid, match="rated"):
        club.invite(ann, f"bot:{level}", rated=True)


def test_levels_outlast_a_hand_over_an_audit_and_a_rematch(site, club, ann, bob):
    game_id, host = club.start(ann, bob, "bot:easy"), Caller(site, "host")
    act(host, game_id, seating.hand_over, 1, "bot:strong")
    table = act(host, game_id, apply, commands.abandon).stored
    assert table.names[1] == "Bob"
    assert "The host handed Bob’s seat to the strong bot." in table.presenter(0).story(
        table.game.entries
    )
    audited = audit_export(table.export(), CATALOGUE.rulesets()).game
    assert audited.levels == ("standard", "strong", "easy")
    again = act(as_player(site, ann), game_id, seating.rematch).result
    assert again.game.levels == ("strong", "easy", "standard")


@pytest.mark.parametrize("ruleset", NEWEST)
def test_the_easy_bot_finishes_its_games_and_scores_less(ruleset):
    totals = Counter()
    for deal, seats in product(range(4), permutations(["bot:easy", "bot"])):
        game = among_bots(ruleset, seats, deal)
        assert game.status == "finished"
        totals.update(dict(zip(game.levels, game.recorded_scores(), strict=True)))
    easy, standard = totals["easy"], totals["standard"]
    assert 0.4 * standard < easy < 0.9 * standard


@pytest.mark.parametrize(
    ("line", "arguments"),
    [
        ("hand over Bob to the bot", {"who": "bob"}),
        ("Hand over Bob to a strong bot", {"who": "bob", "to": "bot:strong"}),
        ("hand over to bot:easy", {"to": "bot:easy"}),
        ("replace seat 2 with an easy bot", {"who": "seat 2", "to": "bot:easy"}),
        ("replace Bob with bot:standard", {"who": "bob", "to": "bot:standard"}),
        ("Bobの席を強いボットに譲ります", {"who": "bob", "to": "bot:strong"}),
        ("上級ボットに席を譲る", {"to": "bot:strong"}),
        ("席を譲る Bob 初級ボット", {"who": "bob", "to": "bot:easy"}),
        ("交代 Bob bot:strong", {"who": "bob", "to": "bot:strong"}),
        ("把Bob的座位交給高級電腦玩家", {"who": "bob", "to": "bot:strong"}),
        ("讓出座位 Bob 簡單電腦", {"who": "bob", "to": "bot:easy"}),
        ("換人 座位2 bot:strong", {"who": "seat 2", "to": "bot:strong"}),
    ],
)
def test_a_hand_over_by_mail_can_name_a_level(line, arguments):
    call = recognise(line)
    assert call.command.name in ("hand over", "replace")
    assert call.arguments == arguments
