"""Who is in the directory, and how they are found."""

import pytest
from sqlalchemy import event

from tests.api.players import Player
from tests.support.club import as_player
from turnpost.service.accounts.people import change_name
from turnpost.service.club.members import set_listed
from turnpost.service.context import run
from turnpost.service.store import directory
from turnpost.service.workflows.personal_data import erase_account


@pytest.fixture
def member(site, club):
    people = []

    def listed(name):
        people.append(person := club.person(name, f"m{len(people)}@example.org"))
        run(as_player(site, person), set_listed, True)
        return person

    return listed


def found(site, words="", limit=10, after=None):
    return [each.name for each in site.read(directory.search, words, limit, after)]


def test_only_those_who_choose_are_listed_and_under_their_present_names(site, member, ann):
    cat, dee, eve = map(member, ("Cat", "Dee", "Eve"))
    run(as_player(site, ann), change_name, "Anne")
    run(as_player(site, cat), change_name, "Kit")
    run(as_player(site, dee), set_listed, False)
    erase_account(site, eve.id)
    assert (found(site), found(site, "cat")) == (["Kit"], [])


@pytest.mark.both_databases
def test_a_search_finds_any_word_however_it_is_typed_and_pages_repeat_nobody(site, member):
    names = ("Zoë Lee", "Lee Leeson", "山田太郎", "サクラ", "100%", "Ashlee")
    people = {name: member(name) for name in names}
    wanted = {"ＺＯＥ": ["Zoë Lee"], "太郎": ["山田太郎"], "さく": ["サクラ"], "%": [], "_": []}
    assert {words: found(site, words) for words in wanted} == wanted
    for words, count in (("", 6), ("lee", 2)):
        paged = found(site, words, 1)
        while following := found(site, words, 1, people[paged[-1]].id):
            paged += following
        assert (paged, len(paged)) == (found(site, words), count)


def test_no_page_or_look_up_reads_the_whole_directory(site, member):
    kim, plans = member("Kim"), []

    def explain(db, cursor, statement, values, *_):
        found = cursor.connection.execute(f"EXPLAIN QUERY PLAN {statement}", values)
        plans.extend(step for *_, step in found if step.startswith(("SCAN", "SEARCH")))

    event.listen(site.engine, "before_cursor_execute", explain)
    for words in ("", "k"):
        assert found(site, words, after=kim.id) == []
    for name, tag in (("kim", ""), ("", kim.id[:4])):
        assert site.read(directory.named, name, tag, 5) == [(kim.id, "Kim")]
    assert plans
    assert [step for step in plans if "SCAN" in step or step.endswith("(whole=?)")] == []


def test_a_program_can_choose_to_be_listed(app, club):
    kim = Player(app, club, "Kim")
    for listed, names in ((True, ["Kim"]), (False, [])):
        assert (
            kim.send("PATCH", "/me/preferences", 200, json={"listed": listed}).json["listed"]
            is listed
        )
        assert [each["name"] for each in kim.get("/members?q=k")["members"]] == names
