"""A tour of a league's pages and mail."""

from tests.support.leagues import announced, open_games, play_at_random


def league(readers):
    """Return the league's id."""
    site, names = readers.site, {"Ήρα": "hera", "Ίρις": "iris", "Λήδα": "leda", "Νίκη": "nike"}
    hera, iris, leda, nike = (readers.player(*each) for each in names.items())
    own = readers.browser(hera)
    own.get("/club/leagues")
    own.get("/club/leagues/new")
    form = {"name": "Κύπελλο", "table_size": 2, "hours": 24, "rated": "yes"}
    own.post("/club/leagues/new", 422, **form, rounds=0)
    path = own.post("/club/leagues/new", **form, rounds=2).request.path
    league_id = path.rpartition("/")[2]
    for browser in (own, readers.browser(leda), readers.browser(nike)):
        browser.post(f"{path}/join")
    readers.write_afresh(iris, "leagues")
    question = readers.write_afresh(iris, f"join league {league_id}")
    for text in ("ίσως", "no", "yes", "standings"):
        readers.reply(question, text)
    readers.write_afresh(iris, "leave league")
    own.post(f"{path}/remove", player=nike.id)
    own.post(f"{path}/start")
    own.get("/club/leagues")
    for _ in range(2):
        [game_id] = open_games(site, league_id)
        mover = readers.club.table(game_id).seats[0].account_id
        readers.write(game_id, next(p for p in (hera, iris, leda) if p.id == mover), "standings")
        play_at_random(site, game_id)
        readers.wait(minutes=1)
        own.get(path)
    other = f"/club/leagues/{announced(site, hera, [hera, iris], name='Άνοιξη')}"
    own.post(f"{other}/leave")
    own.post(f"{other}/cancel")
    readers.collect()
    return league_id
