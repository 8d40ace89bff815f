"""A tour of a review's pages."""

from itertools import islice

from tests.language.pseudo.pages import path_in
from tests.support.moments import finish_carelessly, review_with, slips
from tests.support.reviews import store_review
from turnpost.service.context import Caller, run
from turnpost.service.store import reviews


def review_pages(readers, ann, bob, ruleset):
    club, site, own = readers.club, readers.site, readers.browser(ann)
    game = finish_carelessly(club, club.start(ann, bob, ruleset=ruleset))
    path = f"/games/{game.id}"
    own.get(f"{path}/review")
    own.post(f"{path}/review")
    claim = run(Caller(site), reviews.claim, game.id)
    own.get(f"{path}/replay")
    run(Caller(site), reviews.release, claim, counted=False)
    moments = list(islice(slips(game, reasons={"rivals": 64}), 0, 6, 2))
    store_review(site, game.id, review_with(game, moments))
    shared = path_in(own.post(f"{path}/share").text, "/shared/")
    own.get(f"{path}/replay", at=moments[0].seq)
    for moment, start in zip(moments, (path, path, shared), strict=True):
        own.get(f"{start}/review/{moment.seq}")
        own.get(f"{start}/review/{moment.seq}/try", typed=moment.better[0] * (start == shared))
    readers.collect()
