"""From the text of a reply to its commands, and the lines that are left for the reader."""

import re
from pathlib import Path

import pytest

from tests.domain.games import started
from tests.support.games import CATALOGUE
from turnpost.service.mail.incoming import parsing
from turnpost.service.mail.incoming.commands import COMMANDS
from turnpost.service.mail.incoming.handlers import HANDLERS
from turnpost.service.mail.incoming.limits import Excessive
from turnpost.service.mail.incoming.parsing import read_script
from turnpost.service.reading.grammar import Grammar
from turnpost.service.reading.rehearsal import grammar_of

GUIDE = Path(__file__).parents[3] / "docs" / "playing-by-mail.md"
NONCE = "5f" * 32


def reader(ruleset_id):
    grammar = grammar_of(started(ruleset_id), CATALOGUE)

    def read(text):
        """A command as its name and arguments, and as its text a line that could be played."""
        return [
            (call.command.name, call.arguments) if call else words
            for words, call in read_script(text, grammar).lines
            if call or any(clause.could_be_played for clause in grammar.clauses(words))
        ]

    return read


park, factory = reader("barenpark"), reader("kanban-ev")

SPELLINGS = {
    "moves": ("moves", {}),
    "Status?": ("status", {}),
    "Standings": ("standings", {}),
    "Show me the leaderboard": ("ratings", {}),
    "“undo”": ("undo", {}),
    "Please undo my last move.": ("undo", {}),
    "undo to 12": ("undo", {"to": "12"}),
    "Yes, please!": ("yes", {}),
    "No thanks": ("no", {}),
    "ＨＥＬＰ": ("help", {}),
    "Join": ("join", {}),
    f"join {NONCE.upper()}": ("join", {"nonce": NONCE}),
    "decline": ("decline", {}),
    "cancel the game": ("cancel", {}),
    "I resign.": ("resign", {}),
    "abandon": ("abandon", {}),
    "Rematch!": ("rematch", {}),
    "Could I get a review?": ("review", {}),
    "preview place A1; take river": ("preview", {"text": "place A1; take river"}),
    "queue place A1; take river or place A2": (
        "queue",
        {"text": "place A1; take river or place A2"},
    ),
    "pass for the rest of this meeting": ("queue", {"text": "pass for the rest of this meeting"}),
    "unqueue": ("unqueue", {}),
    "Say Ｎice one; undo THAT,  please.": ("say", {"text": "Ｎice one; undo THAT,  please."}),
    "note: Pandas first": ("note", {"text": "Pandas first"}),
    "Say well played": ("say", {"text": "well played"}),
    "Say:hi to Bob for me": ("say", {"text": "hi to Bob for me"}),
    "say :)": ("say", {"text": ":)"}),
    "name Alex": ("name", {"text": "Alex"}),
    "Rename alex": ("name", {"text": "alex"}),
    "notes": ("notes", {}),
    "snooze for two days": ("snooze", {"span": "two days"}),
    "mute this game": ("mute", {}),
    "unmute": ("unmute", {}),
    "Away until 10 Jan.": ("away", {"until": "until 10 jan"}),
    "UNSUBSCRIBE": ("unsubscribe", {}),
    "resubscribe": ("subscribe", {}),
    "away 5 days": ("away", {"until": "5 days"}),
    "I'm back!": ("back", {}),
    "back": ("back", {}),
    "nudge": ("nudge", {}),
    "more time 3d": ("more time", {"span": "3d"}),
    "more time for seat 2 2d": ("more time", {"who": "seat 2", "span": "2d"}),
    "more time for Bob 2 days": ("more time", {"who": "bob", "span": "2 days"}),
    "bot turn for Mary Ann": ("bot turn", {"who": "mary ann"}),
    "hand over Bob to the bot": ("hand over", {"who": "bob"}),
    "replace Bob with Cy@example.org": ("replace", {"who": "bob", "to": "cy@example.org"}),
    "replace with cy@a.org<mailto:cy@a.org>": ("replace", {"to": "cy@a.org"}),
    "name 田中 美咲": ("name", {"text": "田中 美咲"}),
    "language ja": ("language", {"language": "ja"}),
    "timezone Europe/Berlin": ("time zone", {"zone": "europe/berlin"}),
    "quiet hours 22:00-7:00": ("quiet hours", {"hours": "22:00-7:00"}),
    "digest off": ("digest", {}),
    "remind 12h": ("remind", {"span": "12h"}),
    "quiet hours ２２～８": ("quiet hours", {"hours": "22~8"}),
    "I'm away until next monday": ("away", {"until": "until next monday"}),
    "text only": ("text only", {}),
    "E-mail only": ("mail only", {}),
    "Pictures on": ("pictures on", {}),
    "settings": ("settings", {}),
}

PROSE = """
No problem|Back soon|Help me choose|Note that I am slow|Take care|Yes, that was a good one
Name your price|Name: Robin Player|More time would be nice|Hand over the pandas!|Queue at the shop
Away for the weekend, sorry|Away until further notice|Remind me tomorrow|Undo is a great feature
Time zone differences are hard|Join us on Friday|Cancel my subscription|Status quo, then|Resign?
Moves like that hurt|Note: This email is confidential|Sent from my iPhone|Sorry; no|Thanks ;)
Jon|Joni|Nate|Udo|Jack|Declan|Replace the batteries|Snooze you lose, they say|Preview looks good
I am away for the rest of the week|→ “undo”: take it back|· undo
Name Dropping|name dropping|NAME CALLING|Rename the game
Name the day|Name names|Note taken|Note to self|Away we go|Back at you|Cancel that
Say hi to Bob for me|Say nothing to Bob|Say I take the river, what then?
Say what?|Say no more|Say happy birthday to Cy|Say, that was clever|- Ann|Then we shall see
Unsubscribe:|Unsubscribe: https://example.org/unsubscribe/abc|Subscribe to my newsletter
"""


@pytest.mark.parametrize(("line", "expected"), SPELLINGS.items())
def test_a_command_is_read_as_people_type_it(line, expected):
    assert park(line) == factory(line) == [expected]


def test_every_command_has_a_spelling_above_a_handler_and_a_row_in_the_guide():
    names = {command.name for command in COMMANDS}
    rows = set(
        re.findall(
            r"^\| `([^`]+)` \|",
            GUIDE.read_text().partition("## Writing to the site")[0],
            re.MULTILINE,
        )
    )

    assert {name for name, _ in SPELLINGS.values()} == names
    assert HANDLERS.keys() | {"rematch"} == names
    assert rows == {command.usage for command in COMMANDS}


@pytest.mark.parametrize("line", re.split(r"[|\n]", PROSE.strip()))
def test_everyday_prose_is_neither_a_command_nor_a_mistake(line):
    assert park(line) == factory(line) == []


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("udno", "undo"),
        ("undo 12", "undo"),
        ("undo to yesterday", "undo"),
        ("stauts", "status"),
        ("join 12345", "join"),
        ("snooze", "snooze"),
        ("snoze 2d", "snooze"),
        ("away 5", "away"),
        ("say", "say"),
        ("preveiw place A1; take river", "preview"),
        ("qeueu place A1; take river", "queue"),
        ("replace seat 2 with Cy", "replace"),
    ],
)
def test_a_line_that_is_meant_as_a_command_is_never_skipped(line, meant):
    assert park(line) == [(meant, None)]


def test_commands_and_moves_can_share_a_line():
    assert park("undo; place A1; say a; b") == [("undo", {}), "place A1", ("say", {"text": "a; b"})]


@pytest.mark.parametrize(
    ("topic", "text", "answer"),
    [
        ("invitation", "OK", "yes"),
        ("invitation", "Sure, I'm in!", "yes"),
        ("invitation", "Hi Bob!\nCount me in. Never played it before.\nAnn", "yes"),
        ("invitation", "Sorry, not this time", "no"),
        ("invitation", "Happy to play", "yes"),
        ("invitation", "Sounds like fun, lets go!", "yes"),
        ("invitation", "Sorry, can’t this month", "no"),
        ("invitation", "Thanks for asking. Maybe next time!", "no"),
        ("invitation", "Sorry, I can't find the rules", None),
        ("invitation", "I'd love to play, but not before May", None),
        ("invitation", "Can't make it, sorry!", "no"),
        ("invitation", "I can't this week, but the next is fine", None),
        ("invitation", "Maybe next time?", None),
        ("undo-request", "Maybe next time", None),
        ("invitation", "Sure, if it can wait until May", None),
        ("invitation", "OK, let me think", None),
        ("invitation", "I'm not sure", None),
        ("invitation", "Great weather here", None),
        ("undo-request", "Yes, fine by me", "yes"),
        ("undo-request", "ok", "yes"),
        ("undo-request", "No problem, go ahead", "yes"),
        ("undo-request", "Ok. But I'd rather not", None),
        ("undo-request", "That's not ok", None),
        ("undo-request", "ok?", None),
        ("undo-request", "Nope", "no"),
        ("proposal", "Yep, that's right", "yes"),
        ("proposal", "Yes but the toilet instead", None),
        ("resignation", "ok", None),
        ("resignation", "Yes, sure", None),
        ("resignation", "Yes", "yes"),
        ("resignation", "Nah", "no"),
        ("turn", "ok", None),
    ],
)
def test_a_question_is_answered_in_natural_words(topic, text, answer):
    calls = [
        line.call.command.name for line in read_script(text, Grammar(), topic).lines if line.call
    ]
    assert calls == ([answer] if answer else [])


@pytest.mark.parametrize(
    "prose",
    [
        "Sorry, only home at 18:30.\nHere is my move:",
        "My move, at 18:30 sharp:",
        "Write to ann@example.org from now on\nMy move:",
    ],
)
def test_a_time_or_an_address_above_a_colon_hides_no_move(prose):
    assert park(f"{prose}\nplace A1")[-1] == "place A1"


def test_a_full_width_mark_quotes():
    assert park("＞ resign\n＞take river\nplace A1") == ["place A1"]


def test_a_turn_in_labelled_lines_is_not_taken_for_quoted_headers():
    assert len(park("Place: A1 A2\nWheelbarrow: river\nTruck: koala house")) == 3


def test_wrapped_lines_with_semicolons_are_each_looked_at_a_few_times(monkeypatch):
    looked_at, recognise = [], parsing.recognise
    monkeypatch.setattr(
        parsing, "recognise", lambda text: looked_at.append(text) or recognise(text)
    )
    text = "take river and then a toilet and after that some more; of these things\n" * 140

    assert len(park(text)) == 1
    assert len(text) < sum(map(len, looked_at)) < 4 * len(text)


def test_moves_between_quotations_are_found():
    text = "On 1 Jan at 10:00 we wrote:\n> pass\nplace A1\n> undo\n\ntake river\n-- \nresign"
    assert park(text) == ["place A1", "take river"]


@pytest.mark.parametrize(
    "boundary",
    [
        "-----Original Message-----",
        "________________________________",
        "Von: Turnpost\nAn: Ann\nBetreff: Spiel",
        "Le 4 janv. 2027 à 12:00, Turnpost\n<play@example.org> a\nécrit :",
    ],
)
def test_reading_stops_where_an_unmarked_quotation_begins(boundary):
    assert park(f"place A1\n{boundary}\nresign") == ["place A1"]


def test_three_settings_with_colons_are_not_taken_for_quoted_headers():
    assert len(park("quiet hours 22:00-7:00\ndigest 18:00\nsay see: three")) == 3
    assert len(park("say: one\nsay: two\nnote: three\nplace A1")) == 4


def test_a_command_with_a_time_in_it_is_not_taken_for_an_attribution():
    assert park("say: back at 18:00\nMy move:\nplace A1")[1:] == ["place A1"]


def test_a_turn_that_the_client_wrapped_is_joined_again():
    text = (
        "order O4 upright-high; collect battery 2; train; upgrade city-battery 4\ndouble; end\nAnn"
    )
    assert factory(text) == [text.replace("\n", " ").removesuffix(" Ann")]


def test_the_wrapped_end_of_chat_or_prose_is_never_played():
    chat = "say That was a really mean move, Bob, and now I think that I shall have to"
    assert park(f"{chat}\npass") == [("say", {"text": f"{chat[4:]} pass"})]
    assert park(f"{chat[4:]} go and\nresign.") == []
    assert park(f"{chat[4:]}\nsay my plan is the pandas") == []
    assert park(f"{chat[4:]} be\nback!") == []
    assert park(f"{chat}\nplace A1 A2")[1:] == ["place A1 A2"]


def test_the_wrapped_end_of_a_standing_order_is_not_played_now():
    order = "queue place A1 A2 A3; take koala-house; take river or place A5 A6 A7 A8;"
    assert park(f"{order}\ntake river") == [("queue", {"text": f"{order[6:]} take river"})]


@pytest.mark.parametrize(
    ("line", "most", "limit"),
    [
        ("hello\n", 300, "300 lines"),
        ("status\n", 20, "20 commands"),
        ("x" * 1000 + "\n", 30, "30,000"),
        ("\ufdfa" * 100 + "\n", 16, "30,000"),
        ("My move:\n> quoted\n", 300, "300 lines"),
    ],
)
def test_a_reply_is_read_up_to_each_limit_and_refused_past_it(line, most, limit):
    park(line * most + "\n> quoted" * 1000)
    with pytest.raises(Excessive, match=limit):
        park(line * (most + 1))


def test_a_wrapped_line_is_rejoined_though_it_has_a_tab():
    text = "Good game so far.\tI have been looking at the board, and I really have to\nsay Bob wins"
    assert [line.call for line in read_script(text, Grammar()).lines] == [None]
