"""Games go on while the site's parts are killed. `make drill` runs this at length, and reports."""

import itertools
import os
import random
import smtplib
import subprocess
import time
from collections import Counter
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from datetime import timedelta
from statistics import median
from typing import NamedTuple

import pytest
from sqlalchemy import func, select
from sqlalchemy.exc import OperationalError

from tests.drill.players import PATIENCE, Table, eventually, reply_to
from tests.drill.rigs import Community, OneMachine
from tests.support.club import Club
from tests.support.games import NEWEST
from tests.support.post import PostOffice
from tests.support.programs import wait_for
from tests.support.served import TURNPOST, call_api, thinker_among
from turnpost.service.bootstrap import build_site
from turnpost.service.games.archive import require_sound
from turnpost.service.mail.addressing import message_id, our_address
from turnpost.service.store.tables.bots import bot_moves
from turnpost.service.store.tables.inbox import inbox
from turnpost.service.store.tables.outbox import outbox


class Size(NamedTuple):
    games: list[tuple[str, str]]
    """The ruleset and channel of each game that is played at once."""
    rounds: int
    """How often each fault strikes."""
    before: dict[str, int]
    during: dict[str, int]
    """How many moves a game sends before each fault, and during it."""
    hurry: bool
    """Whether leases and back-off are cut short, rather than waited out."""
    slow_seconds: int
    """How long the relay keeps one mail unacknowledged, at least."""


SIZE = {
    "short": Size(
        [("barenpark", "mail"), ("barenpark", "api")],
        rounds=1,
        before={"api": 2, "mail": 0},
        during={"api": 2, "mail": 1},
        hurry=True,
        slow_seconds=0,
    ),
    "long": Size(
        list(itertools.product(NEWEST, ["mail", "api", "api", "api", "api", "api"])),
        rounds=2,
        before={"api": 4, "mail": 1},
        during={"api": 4, "mail": 1},
        hurry=False,
        slow_seconds=90,
    ),
}[os.environ.get("DRILL", "short")]

SMTP_TROUBLES = ("refuse", "stall", "hang up", "keep and hang up", "quota")
SLOW = "SMTP: slow acknowledgement"
THINKING = "workers killed mid-search"
STOPS_MOVES = ("PostgreSQL killed", "serve killed", "disk full")


class Drill:
    def __init__(self, stack, rig):
        self.rig, self.tables = rig, []
        self.playing = [self._new_table(*game) for game in SIZE.games]
        self.threads = [ThreadPoolExecutor(1) for _ in self.playing]
        stack.callback(self._leave)
        self.struck, self.without_redis = Counter(), []

    def strike(self, name):
        """The fault comes while moves are under way, and more are sent while it lasts."""
        before = self._send_moves(SIZE.before)
        wait(before["api"], return_when=FIRST_COMPLETED)
        if name in self.rig.faults():
            during = self._break_a_part(name)
        elif name == THINKING:
            during = self._kill_a_search()
        elif name == SLOW:
            during = self._hold_an_acknowledgement(before["mail"])
        else:
            during = self._break_the_post(name)
        eventually(lambda: self._hurry() or all(move.done() for move in during["mail"]), name)
        for move in itertools.chain(*before.values(), *during.values()):
            move.result()
        self.struck[name] += 1
        for number, table in enumerate(self.playing):
            if table.game().over:
                self.playing[number] = self._new_table(*SIZE.games[number])

    def wait_for_the_post(self):
        def all_done():
            self._hurry()
            unread = self.count(inbox, inbox.c.outcome == "waiting")
            return not unread and not self.count(outbox, outbox.c.outcome.is_(None))

        eventually(all_done, "the queues to empty")

    def count(self, table, *conditions):
        with self.rig.site.engine.connect() as db:
            return db.scalar(select(func.count()).select_from(table).where(*conditions))

    def _break_a_part(self, name):
        with self.rig.faults()[name]():
            failures, timed = self._failures(), {t: len(t.seconds) for t in self.playing}
            during = self._send_moves(SIZE.during)
            if name in STOPS_MOVES:
                eventually(lambda: self._failures() > failures, f"a move to fail: {name}")
            else:
                assert not wait(during["api"], PATIENCE).not_done, f"moves stopped: {name}"
            if name.startswith("Redis"):
                assert self._failures() == failures
                self.without_redis += [s for table, n in timed.items() for s in table.seconds[n:]]
        return during

    def _break_the_post(self, name):
        office, mid_send = self.rig.office, name == "senders killed mid-send"
        office.trouble = "stall" if mid_send else name.removeprefix("SMTP: ")
        during = self._send_moves(SIZE.during)
        # A reply is always answered, so some mail is sure to meet the trouble.
        sign = outbox.c.token if office.trouble == "stall" else outbox.c.error
        eventually(lambda: self.count(outbox, outbox.c.outcome.is_(None), sign.is_not(None)), name)
        assert not wait(during["api"], PATIENCE).not_done, f"moves stopped: {name}"
        if mid_send:
            with self.rig.senders_killed():
                pass
        office.trouble = None
        return during

    def _kill_a_search(self):
        """The strong bot must still play its turn, and its opponent be told."""
        rig, club = self.rig, Club(self.rig.site)
        game_id = club.start(club.person("Ann"), "bot:strong", creator_seat=1)
        wait_for(lambda: thinker_among(rig.workers()), "a search", PATIENCE).suspend()
        with rig.senders_killed():
            assert club.game(game_id).thinking
            during = self._send_moves(SIZE.during)
            if SIZE.hurry:
                with rig.site.engine.begin() as db:
                    db.execute(bot_moves.update().values(held_until=None))
        eventually(lambda: self._hurry() or club.game(game_id).to_move == (1,), "the bot's turn")
        self.wait_for_the_post()
        rig.office.wait_for(lambda mail: (mail.game_id, mail.kind) == (game_id, "turn"))
        rig.site.read(require_sound, rig.site, game_id)
        return during

    def _hold_an_acknowledgement(self, earlier_moves):
        """Nothing is hurried meanwhile, since that would cut the held mail's lease short."""
        office = self.rig.office
        wait(earlier_moves)
        self.wait_for_the_post()
        with office.holding_an_acknowledgement() as held:
            began = time.monotonic()
            during = self._send_moves(SIZE.during | {"mail": 2})
            assert not wait(during["mail"], PATIENCE).not_done, "one mail held up the others"
            eventually(lambda: time.monotonic() - began > SIZE.slow_seconds, "the relay's delay")
        self.wait_for_the_post()
        names = [mail.message["Message-ID"] for mail in office.mails]
        assert names.count(held[0].message["Message-ID"]) == 1, "the held mail was sent again"
        return during

    def _send_moves(self, counts):
        moves = {"api": [], "mail": []}
        for table, thread in zip(self.playing, self.threads, strict=True):
            moves[table.channel] += [
                thread.submit(table.move) for _ in range(counts[table.channel])
            ]
        return moves

    def _leave(self):
        for table, thread in zip(self.playing, self.threads, strict=True):
            table.leaving = True
            thread.shutdown(wait=False, cancel_futures=True)

    def _failures(self):
        return sum(table.answers[503] + table.answers["no answer"] for table in self.playing)

    def _new_table(self, ruleset, channel):
        self.tables.append(Table(self.rig, ruleset, channel))
        return self.tables[-1]

    def _hurry(self):
        site = self.rig.site
        soon = site.now() + timedelta(seconds=4)
        waiting = outbox.c.attempts > 0, outbox.c.due_at > soon
        # After a quick restart of PostgreSQL, the pool may still hold a dead connection.
        with suppress(OperationalError):
            if SIZE.hurry and self.count(outbox, *waiting):
                with site.engine.begin() as db:
                    db.execute(outbox.update().where(*waiting).values(due_at=soon))


@pytest.mark.parametrize("rig_class", [Community, OneMachine])
def test_no_move_or_mail_is_lost_or_doubled_by_faults(rig_class, tmp_path):
    with ExitStack() as stack:
        rig = rig_class(stack, tmp_path, stack.enter_context(PostOffice()))
        drill, order = Drill(stack, rig), random.Random(6)
        faults = [*rig.faults(), *(f"SMTP: {trouble}" for trouble in SMTP_TROUBLES)]
        faults += ["senders killed mid-send", SLOW, THINKING]
        for _ in range(SIZE.rounds):
            for name in order.sample(faults, len(faults)):
                drill.strike(name)
        drill.wait_for_the_post()

        for table in drill.tables:
            check_that_each_move_was_played_once(table)
        assert drill.count(inbox, inbox.c.outcome == "played") == moves_by(drill, "mail")
        drill.playing[0].club.finish(drill.playing[0].id)
        drill.wait_for_the_post()
        for table in drill.tables:
            check_that_everyone_was_told(table)
            check_the_audit(rig, table)
        check_that_every_sent_mail_arrived(rig)
        print(report(drill))
        check_a_restore(drill, stack, tmp_path / "backup.db")


def check_a_restore(drill, stack, backup):
    """The site loses two moves of each game to a restore, and play goes on from the backup."""
    rig = drill.rig
    by_mail, _ = tables = [Table(rig, "barenpark", channel) for channel in ("mail", "api")]

    def move_and_wait():
        for table in tables:
            table.move()
        drill.wait_for_the_post()

    move_and_wait()
    subprocess.run([TURNPOST, "backup", backup], env=rig.environ, check=True, capture_output=True)
    move_and_wait()
    move_and_wait()
    later = by_mail.game()
    lost_mails = [by_mail.mail_since(later, seat, later.current().seq) for seat in (0, 1)]
    with rig.database_lost():
        restore = [TURNPOST, "restore", backup]
        subprocess.run(restore, env=rig.environ, check=True, capture_output=True)
    rig.site = build_site(rig.site.settings)
    stack.callback(rig.site.engine.dispose)
    for table in tables:
        table.go_back_to(1)

    # Its References also name earlier mails, which the backup knows.
    lost_mail = next(filter(None, lost_mails))
    late = reply_to(lost_mail, "say Hello?", our_address(rig.site.settings).addr_spec)
    with smtplib.SMTP("127.0.0.1", rig.smtp_port, "player.test", timeout=60) as smtp:
        smtp.send_message(late)
    rig.office.wait_for(lambda mail: mail.message["Subject"] == "Nothing in your reply was done")
    move_and_wait()
    for table in tables:
        check_that_each_move_was_played_once(table)
        check_that_everyone_was_told(table)
        check_the_audit(rig, table)


def check_that_each_move_was_played_once(table):
    game = table.game()
    events = [event for event, _ in game.entries]
    moves = [e for e in events if e.type == "moved" and e.channel != "auto"]
    assert [(event.seat, event.data["move"]) for event in moves] == table.acknowledged
    assert {event.channel for event in moves} <= {table.channel}
    assert table.heads.items() <= {event.seq: event.hash for event in events}.items()


def check_that_everyone_was_told(table):
    game = table.game()
    if game.over:
        assert all(table.mail_since(game, seat, game.seq).kind == "game-over" for seat in (0, 1))
    for seat, turn in game.turns.items():
        assert table.mail_since(game, seat, turn.since), f"seat {seat} of {game.id} has no mail"


def check_that_every_sent_mail_arrived(rig):
    with rig.site.engine.connect() as db:
        rows = db.execute(select(outbox.c.token, outbox.c.outcome)).all()
    ids = {row.outcome: set() for row in rows}
    for token, outcome in rows:
        ids[outcome].add(message_id(rig.site.settings, token))
    assert ids.keys() <= {"sent", "stale"}
    # A mail may go stale between a copy that arrived unacknowledged and the next try.
    arrived = {mail.message["Message-ID"] for mail in rig.office.mails}
    assert arrived - ids.get("stale", set()) == ids["sent"]


def check_the_audit(rig, table):
    rig.site.read(require_sound, rig.site, table.id)
    if table.game().over:
        path = f"/games/{table.id}/audit"
        assert call_api(rig.web_ports[0], "GET", path, table.tokens[0])[1]["ok"]


def moves_by(drill, channel):
    return sum(len(table.acknowledged) for table in drill.tables if table.channel == channel)


def report(drill):
    answers = sum((table.answers for table in drill.tables), Counter())
    mails = Counter(mail.message["Message-ID"] for mail in drill.rig.office.mails)
    rows = {
        "Faults": f"{drill.struck.total()} of {len(drill.struck)} kinds",
        "Games played": len(drill.tables),
        "Games finished": sum(table.game().over for table in drill.tables),
        "Moves acknowledged by the API": moves_by(drill, "api"),
        "Moves accepted by mail": f"{moves_by(drill, 'mail')}, in {answers[250]} deliveries",
        "Tries that were put off (503, 451)": answers[503] + answers[451],
        "Tries that got no answer": answers["no answer"],
        "Mails sent": len(mails),
        "Duplicate mails (same Message-ID)": mails.total() - len(mails),
    }
    every_move = [seconds for table in drill.tables for seconds in table.seconds]
    for name, times in (("A move", every_move), ("A move without Redis", drill.without_redis)):
        if times:
            rows[name] = f"median {1000 * median(times):.0f} ms, slowest {1000 * max(times):.0f} ms"
    lines = (f"  {name:<36}{value}" for name, value in rows.items())
    return "\n".join(["", type(drill.rig).__doc__, *lines])
