"""Keep a site as this release stores it, for good: `python -m tests.releases.keep`."""

import json
import lzma
import tempfile
from datetime import timedelta
from importlib.metadata import version
from pathlib import Path

from tests.chat_notices.service import ChatService
from tests.releases.keep_club import keep_club
from tests.support.club import Club, as_player
from tests.support.games import NEWEST
from tests.support.post import PostOffice, deliver
from tests.support.sites import HandClock, quiet_site
from tests.web.tabs import Tab
from turnpost.domain import commands
from turnpost.domain.clocks import Clock
from turnpost.domain.creation import continuation
from turnpost.service.accounts.credentials import issue_token
from turnpost.service.app import create_app
from turnpost.service.context import Caller, run
from turnpost.service.games import seating
from turnpost.service.games.chat import say
from turnpost.service.games.transaction import act
from turnpost.service.settings import Settings
from turnpost.service.store.backups import back_up
from turnpost.service.store.database import migrate

OPTIONS = {
    "barenpark": {"achievements": True, "pit_variant": True},
    "kanban-ev": {"planner": True},
}
WORDS = ("shown", "rules", "stage", "words", "cost_in_words", "why")


def eventful_game(club, clock, ruleset, ann, bob):
    """A running game with an undo by consent, an absence, an outage and a turn that ran out."""
    game_id = club.start(
        ann, bob, "bot", ruleset=ruleset, options=OPTIONS[ruleset], clock=Clock(3600)
    )
    club.play_until(game_id, lambda game: game.seq > 30)
    club.command(game_id, ann, commands.undo, to=10)
    if request := club.game(game_id).undo_request:
        club.command(game_id, bob, commands.answer_undo, request.id, accept=True)
    club.command(game_id, bob, commands.go_away, clock() + timedelta(days=2))
    club.command(game_id, bob, commands.come_back)
    club.play_until(game_id, lambda game: game.to_move == (1,))
    outage = clock(), clock() + timedelta(minutes=10)
    clock.advance(hours=2)
    act(Caller(club.site), game_id, lambda s: commands.excuse_outage(s.game, s.now, *outage))
    act(Caller(club.site), game_id, lambda s: commands.enforce_deadlines(s.game, s.now))
    club.command(game_id, ann, commands.call_bot, 1)
    act(as_player(club.site, bob), game_id, say, "Sorry, I overslept")
    return club.play_until(game_id, lambda game: game.seq > 70 and game.to_move == (0,))


def facts(answer):
    """An answer of the API without its sentences, which a later release may word differently."""
    if isinstance(answer, dict):
        return {name: facts(value) for name, value in answer.items() if name not in WORDS}
    return list(map(facts, answer)) if isinstance(answer, list) else answer


def keep_export(club, game_id, path):
    document = club.table(game_id).export().document()
    path.write_bytes(lzma.compress(json.dumps(document).encode()))


def keep(site, clock, office, chat_url, folder):
    club = Club(site)
    ann, bob = club.person("Ann"), club.person("Bob")
    _, token = run(as_player(site, ann), issue_token, "kept")
    tab = Tab(create_app(site)).sign_in(ann)
    kept = {"token": token, "games": {}, "turn_mails": {}, "links": []}
    for ruleset in NEWEST:
        finished = club.finish(eventful_game(club, clock, ruleset, ann, bob).id)
        plan = seating.Plan(
            continuation(finished, finished.position.line()[60].seq), ["bot", "bot"]
        )
        sequel = club.finish(run(as_player(site, ann), seating.open_game, plan).game.id)
        for name, game in ((ruleset, finished), (f"{ruleset}-played-on", sequel)):
            keep_export(club, game.id, folder / f"{name}.json.xz")
        running = eventful_game(club, clock, ruleset, ann, bob)
        mails = deliver(site, office)
        mail = next(m for m in mails[::-1] if (m.game_id, m.kind) == (running.id, "turn"))
        kept["turn_mails"][running.id] = {"reply_to": mail.reply_to, "receipt": mail.receipt}
        tab.visit(f"/games/{finished.id}/replay").press("Make a link")
        kept["links"] += [tab.value("link"), mail.message["List-Unsubscribe"].strip("<> ")]
        for game in (finished, sequel, running):
            scores = game.scores(game.position)
            kept["games"][game.id] = {"status": game.status, "head": game.head, "scores": scores}

    ended, paths = keep_club(club, ann, bob, chat_url)
    for name, game_id in ended.items():
        keep_export(club, game_id, folder / f"{name}.json.xz")
    client, signed = create_app(site).test_client(), {"Authorization": f"Bearer {token}"}
    answers = {path: client.get(f"/api/v1{path}", headers=signed) for path in paths}
    assert {answer.status_code for answer in answers.values()} == {200}
    kept["answers"] = {path: facts(answer.json) for path, answer in answers.items()}
    (folder / "kept.json").write_text(json.dumps(kept) + "\n")
    back_up(site.engine, site.settings.data / "site.db")
    (folder / "site.db.xz").write_bytes(
        lzma.compress((site.settings.data / "site.db").read_bytes())
    )


def main():
    folder = Path(__file__).with_name(version("turnpost"))
    folder.mkdir()
    with tempfile.TemporaryDirectory() as data, PostOffice() as office, ChatService() as chat:
        chat_url = f"ntfy://127.0.0.1:{chat.server_port}"
        variables = {"DATA": data, "SMTP_URL": office.url, "CHAT_ALLOW": chat_url}
        settings = Settings.read({f"TURNPOST_{name}": it for name, it in variables.items()})
        clock = HandClock()
        site = quiet_site(settings, clock)
        migrate(site.engine)
        keep(site, clock, office, chat_url, folder)


if __name__ == "__main__":
    main()
