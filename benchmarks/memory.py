"""The memory of `turnpost serve`: when it has started, and idle again after it has been used."""

import time

from benchmarks.measuring import Row, verdict
from tests.chat_notices.service import ChatService
from tests.drill.players import reply_to
from tests.support.club import Club
from tests.support.games import NEWEST
from tests.support.post import PostOffice
from tests.support.programs import wait_for
from tests.support.served import Served, request

SETTLING_SECONDS = 6
"""Long enough for each frequent task to have run."""
REMARKS = {"en": "Good luck!", "ja": "よろしくお願いします", "zh-Hant": "請多指教"}


def run(folder, figures):
    chat = ChatService()
    server = chat.url.replace("http", "ntfy")
    with (
        chat,
        PostOffice() as office,
        Served(folder, SMTP_URL=office.url, CHAT_ALLOW=server) as served,
    ):
        yield _idle(served, "just started")
        _use(served, office, "en", "bot:strong")
        yield _idle(served, "after pages, moves, mail and a strong bot's turn in each game")
        for language in ("ja", "zh-Hant"):
            _use(served, office, language, "bot")
        yield _idle(served, "after pages, moves and mail in Japanese and Chinese too")
        served.api("PUT", "/me/chat-channel", served.add_user("Ann"), {"url": f"{server}/topic"})
        wait_for(lambda: chat.requests, "the test notice")
        yield _idle(served, "after a notice in chat too")


def _use(served, office, language, bot):
    club, token = Club(served.site), served.add_user(language)
    assert served.api("PATCH", "/me/preferences", token, {"language": language})[0] == 200
    for ruleset in NEWEST:
        game_id = club.start(club.person(language), bot, ruleset=ruleset, creator_seat=1)
        turn = office.wait_for(lambda mail, game=game_id: mail.game_id == game and mail.pictures)
        wait_for(lambda game=game_id: not club.game(game).thinking, "the bot")
        served.mail_in(reply_to(turn, REMARKS[language]))
        office.wait_for(lambda mail, game=game_id: (mail.game_id, mail.kind) == (game, "answer"))
        path = f"/games/{game_id}"
        legal = served.api("GET", f"{path}/legal-moves", token)[1]
        move = legal | {"moves": legal["moves"][:1]}
        assert served.api("POST", f"{path}/moves", token, move)[0] == 200
        page = request(served.port, "GET", f"/rules/{ruleset}", None, {"Accept-Language": language})
        assert page.status == 200
        wait_for(lambda game=game_id: not club.game(game).thinking, "the bot")


def _idle(served, when):
    """PSS counts a page that processes share once; the sum of their RSS counts it for each."""
    time.sleep(SETTLING_SECONDS)
    usage = [process.memory_full_info() for process in served.processes()]
    pss, rss = (sum(getattr(each, kind) for each in usage) / 1e6 for kind in ("pss", "rss"))
    measured = f"{pss:.0f} MB (PSS); {rss:.0f} MB as a sum of RSS"
    return Row(f"Idle `turnpost serve`, {when}", measured, "", verdict("300 MB", pss < 300))
