"""Seats that any member may take, and guests who are invited by name."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.api.players import Player
from tests.support.club import as_player
from tests.support.post import deliver
from tests.web.tabs import Tab
from turnpost.domain import commands
from turnpost.domain.audit import audit_export
from turnpost.domain.errors import Invalid
from turnpost.service.club.lists import club_games
from turnpost.service.club.members import set_listed
from turnpost.service.context import Caller, run
from turnpost.service.errors import TooMany
from turnpost.service.games import invitations, open_seats, seating
from turnpost.service.games.open_seats import NoOpenSeat, take_seat
from turnpost.service.games.transaction import act
from turnpost.service.store.directory import Member
from turnpost.service.workflows.personal_data import erase_account
from turnpost.service.workflows.suspension import suspend
from turnpost.service.workflows.sweep import sweep


def join(site, person, game_id):
    return run(as_player(site, person), take_seat, game_id)


def listed(club, name, address=None):
    person = club.person(name, address)
    run(as_player(club.site, person), set_listed, True)
    return person


def story(stored):
    return stored.presenter(None).story(stored.game.entries)


def test_a_table_is_listed_with_its_terms_until_it_is_full(app, club):
    ann, bob, cy = (Player(app, club, name) for name in ("Ann", "Bob", "Cy"))
    wanted = {"ruleset": "barenpark", "name": "Friday", "clock": {"turn_seconds": 3600}}
    invite = ["open", cy.account.address]
    game_id = ann.post("/games", wanted | {"invite": invite, "rated": True}, 201)["id"]
    [table] = bob.get("/open-games")["games"]
    assert (table["id"], table["name"], table["rated"], table["seat"]) == (
        game_id,
        "Friday",
        True,
        None,
    )
    assert (table["clock"]["turn_seconds"], table["options"]["achievements"]) == (3600, [])
    for shown in (table, bob.get(f"/games/{game_id}")):
        assert [seat["name"] for seat in shown["seats"]] == ["Ann", "Open seat", "Invited player"]
    assert bob.post(f"/games/{game_id}/join")["seat"] == 1
    assert bob.get("/open-games")["games"] == []
    assert bob.post(f"/games/{game_id}/decline")["seat"] is None
    assert (bob.get("/games")["games"], len(bob.get("/open-games")["games"])) == ([], 1)
    cy.post(f"/games/{game_id}/join")
    assert bob.post(f"/games/{game_id}/join")["status"] == "running"
    late = Player(app, club, "Dee")
    assert "no longer has an open seat" in late.post(f"/games/{game_id}/join", status=409)["detail"]
    late.get(f"/games/{game_id}", 404)


@pytest.mark.both_databases
@pytest.mark.parametrize("seats", [1, 2])
def test_of_simultaneous_joins_one_gets_each_seat(site, club, ann, monkeypatch, seats):
    game_id = club.invite(ann, *["open"] * seats)
    rivals = [club.person(name) for name in ("Bob", "Cy", "Dee")]
    if site.engine.name == "postgresql":  # All have seen the seat open before any takes it.
        together, seen, put = threading.Barrier(len(rivals)), set(), open_seats._put

        def put_together(tx, *seating):
            if tx.account_id not in seen:
                seen.add(tx.account_id)
                together.wait(30)
            put(tx, *seating)

        monkeypatch.setattr(open_seats, "_put", put_together)
    with ThreadPoolExecutor(len(rivals)) as pool:
        tries = {person.id: pool.submit(join, site, person, game_id) for person in rivals}
    winners = {who for who, attempt in tries.items() if not attempt.exception()}
    assert all(type(tries[who].exception()) is NoOpenSeat for who in tries.keys() - winners)
    stored = club.table(game_id)
    assert ({seat.account_id for seat in stored.seats[1:]}, len(winners)) == (winners, seats)
    assert stored.game.status == "running"


def test_however_somebody_goes_the_seat_opens_again_and_the_story_names_them(site, club, ann, bob):
    game_id, (cy, dee) = club.invite(ann, "open", "open"), map(club.person, ("Cy", "Dee"))
    join(site, bob, game_id)
    club.command(game_id, bob, commands.decline)
    join(site, cy, game_id)
    run(Caller(site, "host"), suspend, cy.id)
    join(site, dee, game_id)
    erase_account(site, dee.id)
    act(as_player(site, ann), game_id, seating.hand_over, 2, "bot")
    stored = join(site, bob, game_id)
    assert story(stored)[2:11] == [
        "Bob joined.",
        "Bob gave up seat 2, which is open again.",
        "Cy joined.",
        "The host took Cy out of the game.",
        "Former player joined.",
        "Former player gave up seat 2, which is open again.",
        "Ann filled seat 3 with Bot 3.",
        "Bob joined.",
        "The game began.",
    ]
    assert stored.as_of(3).names == ["Ann", "Bob", "Open seat"]
    club.command(game_id, bob, commands.resign)
    club.command(game_id, ann, commands.resign)
    export = club.table(game_id).export()
    assert audit_export(export, site.catalogue.rulesets()).ok
    assert export.replaced_names(club.game(game_id)) == export.replaced


def test_an_unfilled_table_closes_and_its_people_are_told(site, club, clock, ann, bob):
    game_id = club.invite(ann, "open", "open", name="Friday")
    join(site, bob, game_id)
    for span, status in (({"days": 13, "hours": 23}, "waiting"), ({"hours": 1}, "abandoned")):
        clock.advance(**span)
        sweep(site)
        assert club.game(game_id).status == status
    mails = {mail.to: mail for mail in deliver(site)}
    assert mails.keys() == {ann.address, bob.address}
    assert "The table did not fill up" in mails[bob.address].text
    assert mails[bob.address].message["Subject"] == f"Bärenpark “Friday” with Ann ({game_id[:6]})"
    assert site.read(club_games, "open", bob.id).games == []
    assert audit_export(club.table(game_id).export(), site.catalogue.rulesets()).ok
    again = act(as_player(site, ann), game_id, seating.rematch).result
    assert again.game.holders == ["invited", "open", "human"]


def test_one_member_cannot_fill_the_list_which_is_paged(site, club, ann, monkeypatch):
    monkeypatch.setattr(seating, "MAX_OPEN_TABLES", 3)
    tables = {club.invite(ann, "open") for _ in range(3)}
    with pytest.raises(TooMany, match="3 open tables"):
        club.invite(ann, "open")
    first = site.read(club_games, "open", ann.id, None, 2)
    rest = site.read(club_games, "open", ann.id, first.next, 2)
    assert (sorted(game.id for game in first.games + rest.games), rest.next) == (
        sorted(tables),
        None,
    )


def test_namesakes_are_told_apart_and_no_address_shows(app, club):
    ann = Player(app, club, "Ann")
    _, second = (listed(club, "Kim Lee", f"secret{n}@example.org") for n in (1, 2))
    club.person("Unlisted")
    handles = {each["id"]: each["handle"] for each in ann.get("/members")["members"]}
    assert len(set(handles.values())) == 2

    def invite(guest, status):
        return ann.post("/games", {"ruleset": "barenpark", "invite": [guest]}, status)

    assert all(handle in invite("kim lee", 422)["detail"] for handle in handles.values())
    assert "nor a listed member" in invite("Unlisted", 422)["detail"]
    game = invite(handles[second.id], 201)
    assert club.table(game["id"]).seats[1].account_id == second.id
    assert "secret" not in str([game, ann.get("/members")])


def test_nobody_gets_anothers_invitations_by_taking_their_handle_for_a_name(club, ann):
    kim = listed(club, "Kim")
    listed(club, handle := Member(kim.id, kim.name).handle, "other@example.org")
    assert club.table(club.invite(ann, handle)).seats[1].account_id == kim.id


def test_a_suspended_member_cannot_be_found(site, club, ann):
    run(Caller(site, "host"), suspend, listed(club, "Kim").id)
    with pytest.raises(Invalid, match="nor a listed member"):
        club.invite(ann, "Kim")


@pytest.mark.settings(RATE_LIMITS="on")
def test_names_have_a_limit_of_their_own(club, ann, monkeypatch):
    for name, times in (("BY_NAME", 2), ("TO_STRANGERS", 1)):
        monkeypatch.setattr(invitations, name, getattr(invitations, name)._replace(times=times))
    for name in ("Cy", "Dee", "Eve"):
        listed(club, name)
    club.invite(ann, "Cy", "Dee")
    with pytest.raises(TooMany, match="2 members a day by name"):
        club.invite(ann, "Eve")
    club.invite(ann, "stranger@example.org")


def test_in_a_browser_one_opens_joins_leaves_and_comes_too_late(app, club, ann, bob):
    creator = Tab(app).sign_in(ann, "/club").follow("Open a table")
    creator.press("Open the game", name="<b>Friday</b>", seat_2="open", watchable="yes")
    assert "Any member can take an open seat" in creator.text()
    guest = Tab(app).sign_in(
        bob, creator.value("table-link").removeprefix(club.site.settings.base_url)
    )
    assert "<b>Friday</b>" in guest.text()
    assert "Members may watch" in guest.text()
    assert "is open again" in guest.press("Join").press("Give up your seat").text()
    cy, dee = (Tab(app).sign_in(club.person(name), "/club") for name in ("Cy", "Dee"))
    guest.press("Join")
    assert "Round 1" in cy.press("Join").text()
    assert "no longer has an open seat" in dee.press("Join").text()


def test_in_a_browser_one_chooses_to_be_listed_and_is_invited(app, club, ann, bob):
    inviter = Tab(app).sign_in(ann, "/club/members")
    assert "Nobody is listed yet" in inviter.text()
    assert (
        "You are listed as Bob#" in Tab(app).sign_in(bob, "/club/members").press("List me").text()
    )
    inviter.press("Search", q="bo").follow("Invite").press("Open the game")
    assert "Bob has not answered" in inviter.text()
    assert bob.address not in inviter.source


def test_coming_and_going_cannot_fill_a_tables_log(site, club, clock, ann, bob):
    game_id = club.invite(ann, "open", "open")
    for _ in range(open_seats.SITTINGS.times):
        join(site, bob, game_id)
        club.command(game_id, bob, commands.decline)
    with pytest.raises(TooMany, match="5 times a day"):
        join(site, bob, game_id)
    clock.advance(days=1)
    assert join(site, bob, game_id).find_seat(bob.id) == 1


@pytest.mark.settings(RATE_LIMITS="on")
def test_tables_that_are_cancelled_count_against_the_days_limit(site, club, ann, monkeypatch):
    monkeypatch.setattr(seating, "NEW_TABLES", seating.NEW_TABLES._replace(times=1))
    club.command(club.invite(ann, "open"), ann, commands.cancel)
    with pytest.raises(TooMany, match="tables a day"):
        club.invite(ann, "open")
