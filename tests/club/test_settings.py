"""A game's name, visibility and rating, and games that are opened for people who have agreed."""

import pytest

from tests.support.club import as_player
from tests.support.games import definition
from turnpost.domain import commands
from turnpost.domain.audit import audit_export
from turnpost.domain.errors import Invalid
from turnpost.service.context import Caller, run
from turnpost.service.games import seating
from turnpost.service.games.transaction import act
from turnpost.service.store import summaries
from turnpost.service.store.game_settings import GameSettings
from turnpost.service.workflows import absence
from turnpost.service.workflows.personal_data import erase_account, personal_data

FRIDAY = GameSettings("Friday bears", "members", rated=True)


def agreed(site, *people):
    edition, ids = definition("barenpark").edition({}), [person.id for person in people]
    return run(Caller(site), seating.open_agreed, edition, ids, None, FRIDAY).game.id


@pytest.mark.both_databases
def test_settings_are_beside_the_log_and_the_name_goes_with_its_author(site, club, ann, bob):
    game_id = club.start(ann, bob, name=" Friday \n bears", visibility="members", rated=True)
    assert club.table(game_id).settings == FRIDAY
    assert [game.settings for game in site.read(summaries.games_of, bob.id)] == [FRIDAY]
    assert not any("Friday" in event.text for event, _ in club.game(game_id).entries)
    assert site.read(personal_data, site, ann)["games_you_named"] == {game_id: "Friday bears"}
    erase_account(site, ann.id)
    assert club.table(game_id).settings == FRIDAY._replace(name=None)


def test_a_rated_game_has_no_bot(site, club, ann, bob):
    with pytest.raises(Invalid, match="people only"):
        club.invite(ann, bob, "bot", rated=True)
    game_id = club.invite(ann, bob, rated=True)
    with pytest.raises(Invalid, match="people only"):
        act(as_player(site, ann), game_id, seating.hand_over, 1, "bot")


@pytest.mark.parametrize(("name", "cause"), [("x" * 61, "1 to 60"), ("a\x1b[2J", "control")])
def test_a_bad_name_is_refused(club, ann, bob, name, cause):
    with pytest.raises(Invalid, match=cause):
        club.invite(ann, bob, name=name)


def test_a_rematch_keeps_the_settings_but_is_not_rated_with_a_bot(site, club, ann, bob):
    first = club.start(ann, bob, **FRIDAY._asdict())
    club.command(first, bob, commands.resign)
    assert act(as_player(site, bob), first, seating.rematch).result.settings == FRIDAY
    erase_account(site, bob.id)
    again = act(as_player(site, ann), first, seating.rematch).result
    assert again.settings == FRIDAY._replace(rated=False)


def test_a_rematchs_name_goes_with_whoever_first_wrote_it(site, club, ann, bob):
    first = club.start(ann, bob, name="Ann’s birthday")
    club.command(first, bob, commands.resign)
    again = act(as_player(site, bob), first, seating.rematch).result.game.id
    erase_account(site, ann.id)
    assert club.table(again).settings.name is None


def test_an_agreed_game_starts_at_once_respects_absences_and_audits(site, club, ann, bob):
    run(as_player(site, bob), absence.go_away, "5 days")
    game_id = agreed(site, ann, bob)
    game = club.game(game_id)
    assert (game.status, game.creator, game.humans, set(game.away)) == (
        "running",
        None,
        {0, 1},
        {1},
    )
    club.command(game_id, bob, commands.resign)
    assert audit_export(club.table(game_id).export(), site.catalogue.rulesets()).ok
