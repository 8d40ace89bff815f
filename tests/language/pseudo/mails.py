"""A tour of the mail."""

from functools import partial

from tests.mail.incoming.correspondence import reply_to
from tests.support.club import bot_choice
from tests.support.reviews import invented_review, store_review
from turnpost.domain import commands
from turnpost.domain.clocks import Clock
from turnpost.domain.playing import preview
from turnpost.service.context import Caller, run
from turnpost.service.mail.addressing import reply_tokens
from turnpost.service.mail.incoming.limits import MAX_RAW_LINES
from turnpost.service.mail.incoming.receiving import receive
from turnpost.service.mail.incoming.routing import apologise
from turnpost.service.store import inbox


def outside_games(readers, ann, bob):
    fay = readers.player("Φαίη", "fay")
    for text in ("games", "help", "γεια", "language el", "new barenpark with όχι"):
        readers.write_afresh(fay, text)
    # The answer has a line in the former language, which must not be English here.
    readers.write_afresh(readers.player("Γιούκι", "yuki", "ja"), "language el")
    question = readers.write_afresh(fay, f"new kanban-ev with {bob.address}, {ann.address} and bot")
    for text in ("ίσως", "yes", "yes"):
        readers.reply(question, text)
    game_id = readers.latest(bob).game_id
    readers.write_afresh(bob, "games")
    readers.write_afresh(bob, f"game {game_id[:6]}")
    readers.reply(readers.write_afresh(fay, "new barenpark with bot"), "no")
    readers.write(game_id, bob, "decline")
    readers.write(game_id, fay, "cancel")


def strays(readers, ann):
    """Replies from a stranger, to a mail that we never sent, too long, and meeting a fault."""
    mail = readers.latest(ann, "turn")
    readers.send(mail, "pass", sender="2@example.org")
    [token] = reply_tokens(mail.reply_to)
    readers.hand_in(reply_to(mail, "pass").replace(token.encode(), token[::-1].encode()))
    readers.send(mail, "\n" * (MAX_RAW_LINES + 1))
    receive(readers.site, reply_to(mail, "pass"))
    run(Caller(readers.site), apologise, readers.site.read(inbox.oldest_waiting))
    readers.collect()


def at_the_table(readers, ann, bob):
    game_id = readers.club.start(ann, bob, clock=Clock(86_400))
    write = partial(readers.write, game_id)
    write(
        ann,
        "rename Άννα\nlanguage el\ntime zone UTC\nquiet hours 2-3\ndigest 18\nremind 12h\nsettings",
        "text only\nmail only\nunsubscribe",
        "pictures on\nsubscribe\nquiet hours off\ndigest off\nremind default",
        "snooze 2d\nmute\nunmute\nnote: γεια\nnotes\nsay: γεια\nyes",
        "snooze 999w\nsnooze\nmore time for Κανείς\njoin",
        "γεια σας",
        "away 5 days",
    )
    readers.browser(ann).post("/account/back")
    write(bob, "away 5 days", "back\nqueue pass\nqueue", "unqueue\nqueue\nnudge")
    move = bot_choice(readers.club.game(game_id), 0)
    write(ann, f"{move}?", "no", f"{move}?", "yes", "resign", "no", "resign", "yes")
    write(bob, "say: γεια")
    readers.wait(hours=1)
    write(bob, "rematch")
    write = partial(readers.write, readers.latest(ann, "invitation").game_id)
    write(ann, "status", "join", "abandon")
    write(bob, "no", to="abandon-request")
    write(ann, "abandon")
    write(bob, "abandon")


def undoing(readers, ann, bob):
    club, ida = readers.club, readers.player("Ίδα", "ida")
    game_id = club.start(ann, bob, ida)
    write = partial(readers.write, game_id)

    def play_a_round():
        club.play_until(game_id, lambda game: game.to_move == (2,))

    readers.collect()
    club.play_turn(game_id)
    write(ann, "undo")
    play_a_round()
    write(ann, "undo")
    write(bob, "yes")
    write(ida, "yes")
    play_a_round()
    write(ann, "undo")
    write(bob, "no")
    write(ann, "undo", "yes", "no", "undo")
    readers.wait(days=3)
    readers.wait(days=5)
    write(ann, "undo")
    club.play_move(game_id)
    club.command(game_id, ida, commands.resign)
    write(ann, "abandon")
    write(bob, "yes", to="abandon-request")


def lateness(readers, ann, bob):
    """One guest never answers, and then each player in turn runs out of time."""
    gus, hal = readers.player("Γιάννης", "gus"), readers.player("Χάρης", "hal")
    game_id = readers.club.invite(ann, bob, gus, clock=Clock(86_400))
    write = partial(readers.write, game_id)
    write(bob, "join", "away 30 days")
    readers.wait(days=4)
    readers.wait(days=11)
    write(ann, f"replace seat 3 with {hal.address}")
    write(hal, "join")
    write(bob, "back")
    readers.wait(hours=25)
    write(bob, "more time 1h", to="overdue")
    readers.wait(hours=2)
    write(hal, "bot turn", to="overdue")
    readers.wait(hours=25)
    write(hal, f"replace with {gus.address}", to="overdue")
    write(bob, "status")
    write(ann, "hand over seat 2")
    readers.wait(hours=25)
    write(ann, "hand over", to="overdue")
    write(ann, "abandon")


def reviewing(readers, ann, bob):
    """Ann's review waits behind another, and fails once. Bob has no moments in it."""
    club, site = readers.club, readers.site
    earlier, game_id = club.start(ann, bob), club.start(ann, bob)
    for each in (earlier, game_id):
        club.play_until(each, lambda game: game.seq > 12)
        club.command(each, bob, commands.resign)
        readers.write(each, ann, "review")
    store_review(site, earlier, "fault")
    store_review(site, game_id, "interrupted")
    readers.write(game_id, ann, "review")
    review = invented_review(club.game(game_id), moments_each=1)
    store_review(site, game_id, review._replace(moments=review.moments[:1]))
    readers.write(game_id, bob, "review")


def against_the_bot(readers, ann):
    """The bot moves at once, so the answer to a whole turn is the mail for the next."""
    game_id = readers.club.start(ann, "bot")
    game = readers.club.game(game_id)
    moves = map(str, game.rules.legal_moves(game.position.state, 0))
    turn = next(move for move in moves if preview(game, 0, [move]).position.to_move != (0,))
    readers.write(game_id, ann, turn)
