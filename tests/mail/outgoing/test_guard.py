"""Nothing that we write may be played when a reply quotes it without marks."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from inscriptis import get_text

from tests.support.club import bot_choice
from tests.support.post import deliver
from turnpost.domain import commands
from turnpost.domain.errors import MoveError
from turnpost.service.games.acting import act
from turnpost.service.mail.incoming.phrasebook import bare, recognise
from turnpost.service.mail.outbox import post
from turnpost.service.mail.outgoing.guard import Guard
from turnpost.service.pace import talk

pytestmark = pytest.mark.usefixtures("quick_pictures")


def fragments(text):
    """Every line, every piece between semicolons, and every tail that wrapping could leave."""
    clauses = {clause for line in text.splitlines() for clause in re.split("[;；]", line)}
    return {clause[space.end() :] for clause in clauses for space in re.finditer("^| +", clause)}


def is_command(text):
    call = recognise(text)
    return call is not None and call.arguments is not None


def is_legal(game, text):
    state, words = game.position.state, bare(text)
    if not game.rules.looks_like_move(state, words):
        return False
    try:
        game.rules.parse(state, game.to_move[0], words)
    except MoveError:
        return False
    return True


@pytest.mark.parametrize("ruleset", ["barenpark", "kanban-ev"])
def test_no_line_is_a_command_whatever_players_are_named_or_say(site, club, ruleset):
    names = ["resign", "say", "x; yes; undo"]
    people = [club.person(name, f"p{number}@example.org") for number, name in enumerate(names)]
    game_id = club.invite(*people, ruleset=ruleset)
    mails = deliver(site)
    for person in people[1:]:
        club.command(game_id, person, commands.join)
    club.play_until(game_id, lambda game: game.seq > 30)
    game = club.play_turn(game_id)
    seat = game.to_move[0]
    move = bot_choice(game, seat)
    said = f"{move}\nwell; {move}； ＲＥＳＩＧＮ\u2028no\n{'la ' * 21}{move}\n{'la ' * 22}“undo”"
    act(site, game_id, lambda s: talk.say(s, people[0].id, said))
    passage = {
        "title": "help",
        "lines": [move, f"  {move}"],
        "offers": [[f"{move}; {move}", "yes"], [move, ""]],
    }
    details = {"headline": move, "passages": [passage]}
    act(site, game_id, lambda s: post(s, seat, "answer", details=details))
    club.command(game_id, people[seat - 1], commands.abandon)
    mails += deliver(site)
    assert {mail.kind for mail in mails} == {"invitation", "turn", "answer", "abandon-request"}
    assert is_legal(game, move)

    pieces = set().union(*(fragments(mail.text) for mail in mails))
    for mail in mails:
        pieces |= set(re.split("[\n;；]", get_text(mail.html)))
    assert [piece for piece in pieces if is_command(piece) or is_legal(game, piece)] == []


WORDS = [
    "yes",
    "No.",
    "say",
    "resign",
    "please",
    "undo",
    "to",
    "3",
    "I",
    "la",
    "“join”",
    "ｈｅｌｐ",
]
BETWEEN = [" ", " ", "  ", ";", "; ", "；", "\t", "\u2028", "\u200b ", "\u3000", "\r"]


@settings(max_examples=150)
@given(st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(BETWEEN)), max_size=6))
def test_no_mix_of_commands_and_separators_gets_past_the_guard(parts):
    line = Guard()("".join(word + gap for word, gap in parts))
    assert len(line.splitlines()) <= 1
    assert not any(map(is_command, fragments(line)))


def test_ordinary_prose_is_left_alone():
    prose = "The service was down; that time counts against nobody."
    assert Guard()(prose) == prose
