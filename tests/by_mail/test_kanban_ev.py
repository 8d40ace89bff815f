"""A whole game of Kanban EV by mail alone, through the pipeline in this process."""

import random
import re

from tests.by_mail.players import Players, turnpost
from tests.mail.incoming.correspondence import Correspondence, without_pictures
from turnpost.domain.export import export


def test_a_whole_game_replays_move_by_move_and_passes_the_audit(club, monkeypatch, tmp_path):
    without_pictures(monkeypatch, "kanban-ev")
    post, dice = Correspondence(club.site), random.Random(1)
    game_id = club.invite(club.person("Ann"), "bob@example.org", "bot", "bot", ruleset="kanban-ev")
    players = Players(post.mails, lambda mail, raw: post.hand_in(raw), game_id)
    players.reply(post.latest("bob@example.org"), "join")
    witness = players.mail("turn")

    def hastily(moves):
        return next((move for move in moves if move in ("end", "pass")), dice.choice(moves))

    players.play_to_the_end(hastily)

    table = club.table(game_id)
    document = export(table.game, table.names).document()
    moved = [event for event in document["events"] if event["type"] == "moved"]
    assert document["events"][-1]["data"]["reason"] == "played"
    assert {event["channel"] for event in moved if event["seat"] < 2} == {"mail", "auto"}
    replayed = re.findall(r"(?m)^ *\d+  \S+Z  \w+ +(\S.*)$", turnpost("replay", document, tmp_path))
    assert replayed == [event["data"]["move"] for event in moved]
    assert "is sound" in turnpost("audit", document, tmp_path, "--receipt", witness.receipt)
