"""A tour of the ratings and a member's page."""

from tests.support.ratings import won_by


def ratings(readers):
    zoe, eva = readers.player("Ζωή", "zoe"), readers.player("Εύα", "eva")
    browser = readers.browser(zoe)
    browser.get("/club/ratings")
    browser.get(f"/club/members/{zoe.id}")
    for winner, loser in ((zoe, eva), (eva, zoe)):
        game_id = won_by(readers.club, winner, loser)
        readers.collect()
        readers.clock.advance(days=1)
    browser.get(f"/games/{game_id}")
    browser.get("/club/ratings/barenpark")
    browser.get(f"/club/members/{eva.id}")
    browser.get("/club/members/0", 404)
    readers.write(game_id, zoe, "ratings")
    readers.write_afresh(zoe, "ratings")
