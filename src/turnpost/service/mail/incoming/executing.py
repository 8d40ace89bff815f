"""Step 4: carrying out a reply's lines in order, so that a mistake never plays half a turn."""

from collections.abc import Mapping, Sequence

from turnpost.domain.errors import Invalid, Refusal
from turnpost.domain.messages import msg
from turnpost.service.accounts.addresses import clear_bounce
from turnpost.service.boards.suggestions import Suggested
from turnpost.service.context import Caller
from turnpost.service.games.transaction import GameTransaction, act, load_game
from turnpost.service.games.unread import mark_read
from turnpost.service.language import speaking
from turnpost.service.mail.incoming.answering import (
    HELP,
    NOT_DONE,
    Handler,
    Question,
    Reply,
    Waits,
    ask_again,
    explain_silence,
    is_open,
    name_skipped,
    queue_answer,
    quoted,
)
from turnpost.service.mail.incoming.commands import ANSWERS, PROPOSAL, RESIGNATION, Call
from turnpost.service.mail.incoming.handlers import HANDLERS
from turnpost.service.mail.incoming.hints import moves_for_later, name_requests, requests_in
from turnpost.service.mail.incoming.limits import Excessive
from turnpost.service.mail.incoming.message import IncomingMessage
from turnpost.service.mail.incoming.moves import NOT_PLAYED, moves_named, play_words, stands_alone
from turnpost.service.mail.incoming.parsing import Line, Script, names_a_move, script_of
from turnpost.service.reading.answers import has_reservations
from turnpost.service.reading.grammar import Grammar
from turnpost.service.reading.picking import Shown
from turnpost.service.reading.rehearsal import Writer
from turnpost.service.store import inbox
from turnpost.service.store.inbox import InboxRow, digest
from turnpost.service.store.outbox_rows import SentMail

_PLAIN_YES = msg(
    "Resigning cannot be undone, so it needs a plain “yes”, with no other word beside it."
)


def act_on(author: Caller, row: InboxRow, message: IncomingMessage, sent: SentMail) -> None:
    """Deduplicate, execute and answer a player's reply, all in one transaction."""
    assert sent.game_id
    site, fingerprint = author.site, digest(sent.token, message.identity)
    stored, seat = site.read(load_game, site, sent.game_id), sent.seat or 0
    game, question = stored.game, Question(sent.details.get("asks", sent.topic), sent.about)
    grammar = Writer.of(stored.presenter(seat)).grammar
    # Parsed before the transaction, which on SQLite holds up every other game.
    script, excess = Script(), None
    try:
        if not site.read(inbox.is_known, fingerprint):
            script = script_of(message, grammar, question.topic)
    except Excessive as error:
        excess = error
    content_hash = digest(game.id, _requests_in(script, grammar))

    def respond(tx: GameTransaction) -> None:
        tx.caller = author  # Only now, since a player who has lost the seat is answered too.
        if not inbox.close_first_copy(tx, row, author.account_id, fingerprint):
            return
        clear_bounce(tx, message.sender or "")
        if sent.chat_id:
            mark_read(tx, game.id, sent.chat_id)
        reply = Reply(tx, seat, sent.seq, question, sent.details.get("seat"))
        reply.proposed = sent.details.get("proposal", reply.proposed)
        reply.shown = _shown(sent, script)
        with speaking(lambda: reply.language):
            _respond(reply, script, excess)
        queue_answer(reply, row, message.message_id, content_hash)

    act(Caller(site), game.id, respond)


def _shown(sent: SentMail, script: Script) -> Shown:
    alone = all(line.call.command.name == "yes" for line in script.lines if line.call)
    return Shown(Suggested(*sent.suggested or ()), script.quoted, alone=alone)


def _requests_in(script: Script, grammar: Grammar) -> list[str]:
    """What a robot would repeat from one mail to the next, whatever else it writes."""
    return [line.text for line in script.lines if line.call or names_a_move(line.text, grammar)]


def _respond(reply: Reply, script: Script, excess: Excessive | None) -> None:
    if reply.tx.stored.seats[reply.seat].account_id != reply.tx.account_id:
        why = reply.tx.stored.why_replaced(reply.tx.account_id)
        if not why and reply.seat in reply.game.open_seats:
            why = msg("You have left the table, and your seat is open again.")
        reply.warn(
            msg("You are no longer in this game"),
            why or msg("Your seat has gone to somebody else."),
        )
        return
    if excess:
        reply.warn(
            msg("Your mail was not read"),
            msg("Nothing in your mail was done. {reason}", reason=excess),
        )
    else:
        execute(reply, script.lines, HANDLERS)
    _tell_what_was_left(reply, script)
    reply.passages += [passage(reply) for passage in reply.shown_last]
    if not reply.asks:
        ask_again(reply)


def _tell_what_was_left(reply: Reply, script: Script) -> None:
    # Words beside a command only explain it, but there can be a second message or order.
    done = {line.call.command.name for line in script.lines if line.call} - {"say", "queue"}
    prose = [line.text for line in script.lines if not line.call]
    asked = requests_in(prose)
    if reply.game.status == "running" and reply.seat not in reply.game.to_move:
        named = reply.advanced or reply.trouble == NOT_PLAYED
        asked = asked if named else moves_for_later(prose, reply.writer.grammar) | asked
    requests = {text: command for text, command in asked.items() if command.name not in done}
    remarks = dict.fromkeys([*reply.skipped, *script.skipped])
    skipped = [text for text in remarks if not any(text in sentence for sentence in requests)]
    if not (reply.headline or reply.trouble or reply.passages):
        if reply.question.topic == RESIGNATION and is_open(reply, reply.question):
            reply.warn(msg("You have not resigned"), _PLAIN_YES)
            return
        if requests or reply.game.status != "running":  # Nobody is then told to write a move.
            offers = [] if requests else [HELP]
            reply.warn(msg("No command was found"), msg("Nothing was done."), offers=offers)
        else:
            explain_silence(reply, Script(skipped=skipped))
    if requests:
        reply.passages.append(name_requests(requests))
    if skipped:
        reply.passages.append(name_skipped(skipped))


def execute(reply: Reply, script: Sequence[Line], handlers: Mapping[str, Handler]) -> None:
    execution = _Execution(reply, handlers)
    # A change of language goes first, so that all of the answer is in the new one.
    for line in sorted(
        script, key=lambda line: not line.call or line.call.command.name != "language"
    ):
        execution.take(line)
    execution.finish()


class _Execution:
    def __init__(self, reply: Reply, handlers: Mapping[str, Handler]) -> None:
        self.reply, self.handlers = reply, handlers
        self.words: list[str] = []
        self.agreed = False
        self.too_late: Line | None = None
        self.later: list[Line] = []
        self.skipped: list[str] = []
        self.halted = False

    def take(self, line: Line) -> None:
        call, topic = line.call, self.reply.question.topic
        if not call:
            self.words.append(line.text)
        elif call.command.name == "yes" and topic == PROPOSAL and not self.halted:
            self._agree(line)
        elif call.command.name in ("yes", "no") and topic not in ANSWERS.keys() - {PROPOSAL}:
            self.words.append(line.text)  # After a move, "no" takes it back.
            self._call(line, call)
        elif call.arguments is None or call.command.timing == "at once":
            if isinstance(self._call(line, call), Invalid):
                self._play(spoiled=True)
        elif call.command.timing == "after moves":
            self.later.append(line)
        else:
            self._play()
            self._in_turn(line, call)

    def finish(self) -> None:
        self._play()
        for line in self.later:
            assert line.call
            if self.halted:
                self.skipped.append(line.text)
            else:
                self._call(line, line.call)
        if self.skipped:
            self.reply.warn(
                msg("Not everything was done"),
                msg("Left undone, because of the above: {texts}.", texts=quoted(*self.skipped)),
            )

    def _in_turn(self, line: Line, call: Call) -> None:
        if self.halted:
            self.skipped.append(line.text)
            return
        try:
            self.halted = self._call(line, call) is not None
        except Waits:
            self.halted = True

    def _call(self, line: Line, call: Call) -> Refusal | None:
        command = call.command
        if call.arguments is None:
            offers = [(command.usage, command.meaning)]
            problem = msg("{text} cannot be read. Did you mean this?", text=quoted(line.text))
            self.reply.warn(msg("A line could not be read"), problem, offers=offers)
            return Invalid(problem)
        try:
            self.handlers[command.name](self.reply, **call.arguments)
        except Refusal as refusal:
            problem = msg("{text} was not done. {reason}", text=quoted(line.text), reason=refusal)
            self.reply.warn(NOT_DONE, problem)
            return refusal
        return None

    def _agree(self, line: Line) -> None:
        """The proposed moves are played with any others, unless those have second thoughts."""
        if is_open(self.reply, self.reply.question):
            self.agreed = True
        else:
            self.too_late = line

    def _settle_late_yes(self, text: str) -> None:
        """Beside moves of its own, an "OK" to a lapsed proposal only clears the throat."""
        line, self.too_late = self.too_late, None
        if line and not stands_alone(self.reply, text):
            lapsed = msg(
                "{text} came too late. "
                "The board has changed since that was proposed, so it was not played.",
                text=quoted(line.text),
            )
            self.reply.warn(NOT_PLAYED, lapsed)
            self.halted = True

    def _play(self, *, spoiled: bool = False) -> None:
        """Play the words gathered so far."""
        reply, text, agreed = self.reply, "\n".join(self.words), self.agreed
        self.words, self.agreed = [], False
        self._settle_late_yes(text)
        if agreed and has_reservations(reply.writer.grammar.clauses(text)):
            agreed = False
            reply.warn(
                NOT_PLAYED, msg("You said yes with a reservation, so the proposal was not played.")
            )
        if self.halted:
            self.skipped += moves_named(reply, text)
        elif text or agreed:
            self.halted = not play_words(reply, text, agreed=agreed, spoiled=spoiled)
        self.halted = self.halted or spoiled
