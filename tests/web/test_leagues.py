from tests.support.leagues import announced, open_games, play_at_random
from turnpost.service.web.leagues import PAGE
from turnpost.service.workflows.sweep import sweep

NAME = "<b>Cup</b> & {co}"


def test_organising_signing_up_and_following_a_league(site, tab, ann, bob, cat):
    organiser = tab(ann, "/club").follow("Leagues").follow("Organise a league")
    organiser.press("Open the sign-up", name=NAME, table_size="2", rounds="21")
    assert "1 to 20 rounds" in organiser.text("#messages")
    path = organiser.press("Open the sign-up", rounds="2").address
    assert organiser.text("//h1") == NAME
    for person in (bob, cat):
        player = tab(person, "/club/leagues").follow(NAME)
        assert "Members will see your name" in player.text()
        assert "Start the league" not in player.press("Sign up").buttons
    organiser.press("Start the league")
    assert player.visit(path).follow("Your game in this round").follow("League").address == path
    game = play_at_random(site, *open_games(site, path.rpartition("/")[2]))
    sweep(site)
    assert "Round 2 of 2" in player.visit(path).text()
    assert "+7" not in player.text("#round")
    assert "+7" in player.follow("1").text("#round")
    assert game.id in player.source
    assert "Play again from the next round" not in player.press("Leave the league").buttons
    organiser.visit(path).press("Remove from the league", player=bob.id)
    assert organiser.text("//tbody").count("Left") == 2
    assert "Cancelled" in organiser.press("Cancel the league").text("//main//header")


def test_namesakes_are_told_apart(site, club, tab, ann):
    other = club.person("Ann", "other@example.org")
    page = tab(ann, f"/club/leagues/{announced(site, ann, [ann, other])}").text()
    assert f"Ann#{ann.id[:4]}" in page
    assert f"Ann#{other.id[:4]}" in page


def test_older_leagues_are_on_further_pages(site, clock, tab, ann, bob):
    for number in range(PAGE + 1):
        announced(site, ann, name=f"Cup {number}.")
        clock.advance(minutes=1)
    browser = tab(bob, "/club/leagues")
    assert "Cup 0." not in browser.text()
    assert "Cup 0." in browser.follow("Older leagues").text()
    assert "Cup 1." not in browser.text()
