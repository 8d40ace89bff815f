"""Every page and kind of mail, in a language that shows up whatever no catalogue holds."""

from datetime import timedelta
from typing import get_args

import pytest

from tests.language.pseudo import host, leagues, mails, pages, ratings, reach, tables
from tests.language.pseudo.greek import PSEUDO, in_greek
from tests.language.pseudo.leaks import english_in, texts_of_markup
from tests.language.pseudo.reader import Readers
from tests.language.pseudo.review_pages import review_pages
from tests.support.games import NEWEST, board_of
from turnpost.domain.messages import msg
from turnpost.service.language import LANGUAGES
from turnpost.service.mail.incoming.commands import COMMANDS
from turnpost.service.store.outbox_rows import QUESTIONS, Kind


@pytest.fixture
def readers(app, club, clock, monkeypatch):
    monkeypatch.setitem(LANGUAGES, PSEUDO.code, PSEUDO)
    readers = Readers(app, club, clock)

    def read_picture(svg):
        readers.texts.update(texts_of_markup(svg))
        return b""

    monkeypatch.setattr("turnpost.service.mail.outgoing.markup.png", read_picture)
    # The clock leaps, which would otherwise be taken for an outage and cost nobody time.
    monkeypatch.setattr("turnpost.service.games.downtime.SHORTEST_OUTAGE", timedelta.max)
    return readers


def notation(legal_moves, games):
    """The moves that were played or could have been, the boards' examples, and their verbs."""
    played = (step.move for game in games if game.position for step in game.position.line())
    examples = (example for ruleset in NEWEST for example, _ in board_of(ruleset).notation)
    moves = {*map(str, legal_moves), *filter(None, played), *examples}
    return moves | {move.split()[0] for move in moves}


def test_no_page_or_mail_has_a_word_from_outside_the_catalogues(app, readers, monkeypatch):
    reached = reach.Reached(monkeypatch)
    ann, bob = readers.player("Άννα", "ann"), readers.player("Βύρων", "bob")
    pages.signed_out(readers, ann)
    pages.rules_pages(readers)
    pages.account(readers)
    pages.chat_channel(readers)
    pages.lobby(readers, ann, bob)
    ended = {ruleset: pages.whole_game(readers, ann, bob, ruleset) for ruleset in NEWEST}
    for ruleset in NEWEST:
        review_pages(readers, ann, bob, ruleset)
    # The boards in mail have now been read, and would be most of the cost of the rest.
    for part in ("key_panels", "sections"):
        monkeypatch.setattr(board_of("barenpark"), part, lambda scene: [])
    pages.after_the_end(readers, ann, ended["barenpark"])
    pages.slow_game(readers, ann, bob)
    pages.mailbox(readers, ann)
    for tour in (mails.at_the_table, mails.undoing, mails.lateness, mails.outside_games):
        readers.clock.advance(days=1)  # Only so many answers and invitations go out in one.
        tour(readers, ann, bob)
    mails.against_the_bot(readers, ann)
    mails.reviewing(readers, ann, bob)
    mails.strays(readers, ann)
    ratings.ratings(readers)
    tables.open_tables(readers)
    league_id = leagues.league(readers)
    host.host_pages(readers, ann)

    ids = {mail.game_id for mail in readers.mails if mail.game_id}
    allowed = notation(reached.moves, map(readers.club.game, ids))
    allowed |= ids | {each[:6] for each in ids} | {league_id}
    assert english_in(readers.texts, typed=readers.typed, notation=allowed) == {}
    unreached = {
        "routes": reach.routes(app) - readers.routes,
        "templates": reach.templates() - reached.templates,
        "kinds of mail": set(get_args(Kind)) - {mail.kind for mail in readers.mails},
        # A game goes on without an answer to that one, so nobody is reminded of it.
        "reminders": set(QUESTIONS) - {"abandon-request"} - reached.reminders,
        "commands": {command.name for command in COMMANDS} - reached.commands,
        "places that write mail": reach.places_that_write_mail() - reached.lines,
    }
    assert {sort: missed for sort, missed in unreached.items() if missed} == {}


def test_english_that_is_planted_in_a_page_or_a_mail_is_found(readers, monkeypatch):
    ann = readers.player("Άννα", "ann")
    monkeypatch.setattr("turnpost.service.web.profile.gettext", lambda _: "All done")
    monkeypatch.setattr("turnpost.service.mail.incoming.lobby._HOW_TO_PLAY", msg("Not extracted"))
    readers.browser(ann).post("/account/name", name="Ανν")
    readers.write_afresh(ann, "help")
    assert english_in(readers.texts).keys() == {"All done", "Not extracted"}


@pytest.mark.parametrize(
    "markup",
    [
        "<title>take that</title>",
        '<img alt="take that">',
        '<input placeholder="take that">',
        '<a aria-label="take that"></a>',
        '<p data-newly-added="take that"></p>',
        """<p data-words='{"key": "take that"}'></p>""",
        "<svg><text>take that</text></svg>",
    ],
)
def test_english_is_found_wherever_markup_holds_it(markup):
    texts = texts_of_markup(f"<div>{in_greek('Play {move}')} take river, {markup}</div>")
    assert english_in(texts, notation={"take", "take river"}).keys() == {"take that"}
