import re
import shlex
import signal
import socket
import subprocess
import sys
from email.message import EmailMessage
from itertools import count
from types import SimpleNamespace

import psutil
import pytest
from click.testing import CliRunner
from sqlalchemy import select

from tests.support.club import Club, bot_choice
from tests.support.games import NEWEST
from tests.support.post import Mail
from tests.support.programs import wait_for
from tests.support.served import WORKER, Served, request, survivors, thinker_among
from turnpost.domain import commands
from turnpost.service.accounts.people import account_by_address
from turnpost.service.cli import main
from turnpost.service.context import Caller, run
from turnpost.service.games.transaction import act, apply
from turnpost.service.hosting.demo import PLAYER, add_demo
from turnpost.service.mail.incoming.health import ways_in
from turnpost.service.mail.outgoing import sending
from turnpost.service.settings import Settings
from turnpost.service.store.summaries import games_of
from turnpost.service.store.tables.outbox import mailbox
from turnpost.service.workflows.sign_in import ask_for_sign_in, sign_in


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("serve"), "--demo") as served:
        yield served
        stops_quietly(served, signal.SIGTERM)


def demo_games(site):
    with site.engine.connect() as db:
        return games_of(db, account_by_address(db, PLAYER).id, limit=100)


def test_a_newcomer_follows_the_links_and_makes_a_move_by_mail(served):
    mailbox_link, sign_in_link = served.links
    assert mailbox_link.startswith(f"{served.url}/mailbox?key=")
    assert request(served.port, "GET", mailbox_link.removeprefix(served.url)).status < 400
    game_id = run(Caller(served.site), sign_in, sign_in_link.rpartition("/")[2])[1].removeprefix(
        "/games/"
    )
    with served.site.engine.connect() as db:
        mail = Mail.read(db.scalar(select(mailbox.c.raw).order_by(mailbox.c.id.desc())))
    game = Club(served.site).game(game_id)
    assert (mail.kind, mail.game_id, game.ruleset_id) == ("turn", game_id, "barenpark")

    reply = EmailMessage()
    reply["From"], reply["To"] = mail.to, mail.reply_to
    reply.set_content(bot_choice(game, game.to_move[0]))
    served.mail_in(reply)

    wait_for(lambda: Club(served.site).game(game_id).seq > game.seq, "the move")
    assert Club(served.site).game(game_id).entry(game.seq + 1).event.channel == "mail"


def test_a_host_who_follows_the_start_up_text_gets_a_link_for_their_own_address(served):
    command = re.search(r"(?m)^ +(.* user add you@example\.org)$", served.output)[1]
    assert f"{served.url}/sign-in " in served.output
    said = subprocess.check_output(shlex.split(command), env=served.environ, text=True)
    assert f"can sign in at {served.url}," in said

    run(Caller(served.site), ask_for_sign_in, "you@example.org")

    def arrived():
        with served.site.engine.connect() as db:
            return "you@example.org" in (
                Mail.read(raw).to for raw in db.scalars(select(mailbox.c.raw))
            )

    wait_for(arrived, "the link")


def test_mail_and_requests_wait_for_no_thinking_bot(served):
    club, token = Club(served.site), served.add_user("Ann")
    ann, bob = club.person("Ann"), club.person("Bob")
    duel = club.start(ann, bob)
    games = [club.start(ann, *["bot:strong"] * 3, creator_seat=3) for _ in range(10)]
    thinker = wait_for(lambda: thinker_among([served.child(WORKER)]), "a search")
    thinker.suspend()  # So that it takes longer than anything else could.

    assert served.api("POST", f"/games/{games[0]}/chat", token, {"text": "Hm."})[0] == 201
    club.play_turn(duel)

    def arrived():
        with served.site.engine.connect() as db:
            mails = map(Mail.read, db.scalars(select(mailbox.c.raw)))
            return (bob.address, "turn") in ((mail.to, mail.kind) for mail in mails)

    wait_for(arrived, "the turn mail")
    assert thinker.status() == psutil.STATUS_STOPPED
    assert all(club.game(game_id).thinking for game_id in games)
    for game_id in games:
        act(Caller(served.site, "host"), game_id, apply, commands.abandon)
    wait_for(lambda: not survivors([thinker]), "the search to be dropped")


def test_the_listener_reports_to_the_doctor(served):
    [way] = wait_for(lambda: ways_in(served.site), "its report")
    assert (way.ok, f"port {served.smtp_port}" in way.detail) == (True, True)


def test_it_listens_on_loopback_only(served):
    sockets = [each for process in served.processes() for each in process.net_connections("inet")]
    addresses = {tuple(each.laddr) for each in sockets if each.status == psutil.CONN_LISTEN}
    assert addresses == {("127.0.0.1", served.port), ("127.0.0.1", served.smtp_port)}


def test_when_gunicorn_dies_its_workers_go_too_and_a_new_one_answers(served):
    old = served.child("gunicorn")
    family = [old, *old.children()]
    old.kill()
    wait_for(lambda: not survivors(family), "the old web server to end")
    wait_for(lambda: served.child("gunicorn").children(), "a new web server")
    assert request(served.port, "GET", "/readyz").status == 200
    assert "web ended (status -9); restarting it." in served.output


def test_a_listener_that_cannot_start_takes_its_worker_with_it(served):
    command = [sys.executable, "-m", WORKER, "--port", str(served.smtp_port)]
    ended = subprocess.run(command, env=served.environ, capture_output=True, text=True, timeout=120)
    assert ended.returncode == 1
    assert f"Cannot listen on 127.0.0.1:{served.smtp_port}" in ended.stderr


def stops_quietly(served, number):
    processes, before = served.processes(), served.output
    assert len(processes) >= 6
    served.process.send_signal(number)
    assert (served.process.wait(), survivors(processes), served.output) == (0, [], before)


def test_ctrl_c_stops_every_child(tmp_path):
    """The module's own server is stopped by SIGTERM, and the drill sends SIGKILL."""
    with Served(tmp_path) as served:
        stops_quietly(served, signal.SIGINT)
    assert Settings.read(served.environ).base_url == "http://127.0.0.1:8000"


@pytest.mark.parametrize("option", ["--port", "--smtp-port"])
def test_a_port_in_use_is_one_line(tmp_path, option):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        error = refusal(Served(tmp_path, option, str(port)))
    assert error == f"Error: Port {port} is already in use. Choose another with {option}.\n"


@pytest.mark.parametrize(
    ("variables", "reason"),
    [
        ({"BASE_URL": "http://games.example.org"}, "must begin with https://"),
        ({"SMTP_URL": "mail.example.org"}, "TURNPOST_SMTP_URL is smtp://"),
        ({"DATABASE_URL": "sqlite:////dev/null/site.db"}, "Cannot use the database"),
    ],
)
def test_a_bad_setting_is_one_line(tmp_path, variables, reason):
    assert re.fullmatch(f"Error: .*{reason}.*\n", refusal(Served(tmp_path, **variables)))


def refusal(served):
    done = subprocess.run(
        served.command, env=served.environ, capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, done.stdout) == (1, "")
    return done.stderr


def test_the_link_leads_to_barenpark_whichever_game_is_newest(site, club, clock):
    add_demo(site)
    clock.advance(hours=1)
    club.start(club.person("Guest", PLAYER), "bot", ruleset="kanban-ev")
    page = run(Caller(site), sign_in, add_demo(site).rpartition("/")[2])[1]
    assert club.game(page.removeprefix("/games/")).ruleset_id == "barenpark"


@pytest.mark.usefixtures("quick_pictures")
def test_the_demos_mail_is_waiting_however_slowly_it_is_written(environ, site, monkeypatch):
    two_mails_a_batch = count(step=0.4 * sending.BATCH_SECONDS)
    monkeypatch.setattr(sending, "time", SimpleNamespace(monotonic=two_mails_a_batch.__next__))
    assert CliRunner().invoke(main, ["links", "--demo"], env=environ).exit_code == 0
    with site.engine.connect() as db:
        assert len(db.scalars(select(mailbox.c.id)).all()) == len(demo_games(site))


def test_the_demo_is_added_once(served):
    games = demo_games(served.site)
    expected = [(ruleset, "running") for ruleset in NEWEST] + [("barenpark", "finished")]
    assert sorted((game.ruleset, game.status) for game in games) == sorted(expected)
    assert add_demo(served.site) not in served.links
    assert [game.id for game in demo_games(served.site)] == [game.id for game in games]
