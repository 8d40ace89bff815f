"""Taking a seat, leaving it, taking moves back, and answering the others' requests."""

from dataclasses import replace
from functools import partial

from turnpost.domain import commands
from turnpost.domain.errors import Conflict
from turnpost.domain.events import IN_PERSON
from turnpost.domain.messages import listing, msg, pmsg, sentences
from turnpost.domain.perspective import Perspective
from turnpost.domain.position import diverge
from turnpost.service.club.stakes import cost_of_resigning
from turnpost.service.games import seating
from turnpost.service.games.leaving import if_resigned
from turnpost.service.games.move_sets import take_back
from turnpost.service.mail.incoming.answering import (
    WITHDRAW,
    Handler,
    Question,
    Reply,
    Waits,
    is_open,
    is_own_request,
)
from turnpost.service.mail.incoming.commands import ANSWERS, PROPOSAL, RESIGNATION
from turnpost.service.notifications.questions import open_questions


def _answer(reply: Reply, *, accept: bool) -> None:
    topic, about = reply.question
    if topic not in ANSWERS:
        _explain_stray(pmsg("command", "yes") if accept else pmsg("command", "no"), reply)
        return
    if topic == PROPOSAL:  # Its `yes` is played with the reply's other moves.
        reply.tell(msg("The proposed move was not played"))
        return
    if not is_open(reply, reply.question):
        raise Conflict(msg("What that mail asked has been settled, or has lapsed."))
    assert about is not None
    if topic == "invitation":
        (_join if accept else _decline)(reply)
    elif accept and is_own_request(reply, reply.question):
        raise Conflict(sentences(msg("The request is your own."), _consent_needed(reply)))
    elif topic == "undo-request":
        commands.answer_undo(reply.game, reply.tx.by, about, accept=accept)
        reply.tell(msg("You agreed to the undo") if accept else msg("The undo is off"))
    elif topic == "abandon-request":
        commands.abandon(reply.game, reply.tx.by, accept=accept)
        reply.tell(msg("You agreed to abandon the game") if accept else msg("The game goes on"))
    elif accept:
        commands.resign(reply.game, reply.tx.by)
        reply.tell(msg("You have resigned"))
    else:
        reply.tell(msg("You play on"))


def _explain_stray(word: str, reply: Reply) -> None:
    """Say that a `yes` or `no` answered nothing. It may be a cheer, so it is no error."""
    lines = [
        msg("The mail that you answered asks no question, so “{word}” changed nothing.", word=word)
    ]
    if open_questions(reply.game, reply.seat).keys() & {"undo-request", "abandon-request"}:
        lines.append(msg("To answer the request that is open, reply to the mail that makes it."))
    reply.passages.append({"lines": lines})


def _undo(reply: Reply, to: str | None = None) -> None:
    game = reply.game
    before, seq = game.current(), game.seq
    # Once they are undone, what the moves turned up is hidden again.
    as_it_stood = replace(reply.presenter, viewer=Perspective(game.copy(), reply.seat))
    if not take_back(reply.tx, to=None if to is None else int(to)):
        assert game.undo_request
        reply.asks = Question("undo-request", game.undo_request.id)
        reply.tell(msg("You asked for an undo"))
        moves = reply.presenter.would_be_undone(game.undo_request.target)
        reply.passages += [
            {"lines": [_consent_needed(reply)], "offers": WITHDRAW},
            {"title": msg("What would be undone"), "lines": moves},
        ]
        raise Waits
    restored = game.entry(seq + 1).position
    assert restored
    undone = diverge(restored, before)[1][::-1]
    if undone[0].seat == reply.seat and undone[0].channel in IN_PERSON:
        # The player has moved on that very board. If bots have moved on it since, it is stale.
        reply.seen = seq + 1
    reply.tell(msg("The undo is done"))
    reply.passages.append(
        {"title": msg("You took back"), "lines": as_it_stood.would_be_undone(restored)}
    )


def _consent_needed(reply: Reply) -> str:
    assert reply.game.undo_request
    seats = sorted(reply.game.undo_request.waiting_for)
    names = listing(reply.tx.stored.names[seat] for seat in seats)
    return msg("It needs the consent of {names}.", names=names)


def _join(reply: Reply, nonce: str | None = None) -> None:
    seating.join(reply.tx, nonce)
    reply.advanced = True
    name = reply.tx.stored.names[reply.seat]
    reply.tell(
        msg("You have joined"),
        msg("The others see you as {name}. To change that, reply as in “rename Alex”.", name=name),
    )


def _decline(reply: Reply) -> None:
    commands.decline(reply.game, reply.tx.by)
    if reply.seat in reply.game.open_seats:
        reply.tell(msg("You have left the table"), msg("Your seat opens again for any member."))
    else:
        reply.tell(msg("You have declined"))


def _cancel(reply: Reply) -> None:
    commands.cancel(reply.game, reply.tx.by)
    reply.tell(msg("The game is cancelled"))


def _resign(reply: Reply) -> None:
    if reply.question.topic == RESIGNATION and is_open(reply, reply.question):
        _answer(reply, accept=True)
        return
    reply.game.require_running()
    reply.game.player(reply.tx.by)
    reply.asks = Question(RESIGNATION, reply.game.seq)
    reply.tell(msg("Do you really want to resign?"))
    cost = cost_of_resigning(reply.tx.db, reply.tx.stored, reply.seat)
    warning = sentences(*if_resigned(reply.tx.stored, reply.seat), *cost)
    reply.passages.append({"lines": [warning], "offers": ANSWERS[RESIGNATION]})


def _abandon(reply: Reply) -> None:
    commands.abandon(reply.game, reply.tx.by)
    if reply.game.over:
        reply.tell(msg("The game is abandoned"))
    else:
        reply.tell(
            msg("You are for abandoning the game"),
            msg("It ends when everyone agrees. Any move drops the proposal."),
        )


def _rematch(reply: Reply) -> None:
    link = f"{reply.tx.site.settings.base_url}/games/{seating.rematch(reply.tx).game.id}"
    line = msg(
        "The new game has a thread of its own, and starts when everyone has joined: {link}",
        link=link,
    )
    reply.tell(msg("You are in the rematch"), line)


HANDLERS: dict[str, Handler] = {
    "yes": partial(_answer, accept=True),
    "no": partial(_answer, accept=False),
    "undo": _undo,
    "join": _join,
    "decline": _decline,
    "cancel": _cancel,
    "resign": _resign,
    "abandon": _abandon,
    "rematch": _rematch,
}
