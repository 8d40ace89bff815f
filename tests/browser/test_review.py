"""From a finished game, through its review, to Try again."""

import re

from playwright.sync_api import expect

from tests.browser import barenpark_pointer
from tests.browser.stage import (
    PHONE,
    follow,
    look_again,
    open_drawer,
    scrolls_sideways,
    serious_faults,
    settled,
)
from tests.support.moments import finish_carelessly, review_with, slips
from tests.support.reviews import store_review
from turnpost.domain import commands
from turnpost.domain.playing import play
from turnpost.service.workflows.reviewing import make_reviews
from turnpost.service.workflows.reviews import read_review

BUDGET = 30_000
"""Enough to be sure of a blunder, in a game of so few decisions."""


def lost_in_one_move(club, ann, bob):
    """Ann covers no icon with her only tile, and resigns."""
    game_id = club.start(ann, bob)
    shown = club.table(game_id).presenter(0)
    game = shown.viewer.game
    offers = shown.board.offers(shown.scene(game.position))
    blunder = next(offer.move for offer in offers if "covers nothing" in offer.effect)
    club.command(game_id, ann, play, game.seq, [blunder])
    club.command(game_id, ann, commands.resign)
    return club.game(game_id)


def test_a_player_asks_for_a_review_and_finds_the_better_move(site, club, stage, ann, bob):
    game = lost_in_one_move(club, ann, bob)
    page = settled(stage.open(f"/games/{game.id}", ann))
    follow(page, "button", "Review")
    expect(page.locator("#progress")).to_contain_text("next in the queue")
    make_reviews(site, budget=BUDGET)
    with page.expect_navigation():
        look_again(page)
    expect(settled(page).get_by_role("heading", name="Winning chances")).to_be_visible()

    review = site.read(read_review, game)
    [moment] = review.moments
    page.locator(".chances .column").first.click()
    expect(page.locator("#slider")).to_have_value("0")
    page.locator(f".spot[data-seq='{moment.seq}']").press("Enter")
    expect(page.locator("#told")).to_contain_text(re.compile(r"Cost about \d+ points?"))
    assert not serious_faults(page)

    with page.expect_navigation():
        page.locator("#told").get_by_role("link", name="Try again").click()
    for move, verdict in ((moment.played[0], "was played"), (moment.better[0], "Yes")):
        with page.expect_navigation():
            barenpark_pointer.play(settled(page), move)
        expect(page.locator("#verdict")).to_contain_text(verdict)
        follow(page, "link", "See why" if verdict == "Yes" else "Try another move")
    for line in ("#played", "#better"):
        expect(page.locator(f"{line} .ring").first).to_be_visible()
    expect(page.locator("#why")).to_contain_text("leaves the hand empty")
    assert not serious_faults(page)
    assert club.game(game.id).seq == game.seq


def test_kanban_ev_is_tried_again_on_a_phone(site, club, stage, ann, bob):
    game = finish_carelessly(club, club.start(ann, bob, ruleset="kanban-ev"))
    moment = next(each for each in slips(game) if each.better[0].startswith("go"))
    page = settled(stage.open(f"/games/{game.id}/replay", ann, **PHONE))
    follow(open_drawer(page, "Review"), "button", "Review this game")
    store_review(site, game.id, review_with(game, [moment]))
    with page.expect_navigation():
        look_again(page)
    follow(settled(page), "link", "Try again")
    _, department, shifts = moment.better[0].split()
    with page.expect_navigation():
        settled(page).locator(f"[data-target='station-{department}-{shifts}']").tap()
    expect(page.locator("#verdict")).to_contain_text("Yes")
    follow(page, "link", "See why")
    assert not scrolls_sideways(page)
