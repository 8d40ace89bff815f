"""A player's reply: deduplicated, obeyed and answered, all in one transaction."""

from collections.abc import Mapping, Sequence
from functools import partial

from turnpost.domain.errors import Refusal
from turnpost.service.games.acting import act
from turnpost.service.games.sitting import Sitting
from turnpost.service.games.table import load_table
from turnpost.service.mail.addressing import SentMail
from turnpost.service.mail.bounces import clear_bounce
from turnpost.service.mail.incoming import ledger
from turnpost.service.mail.incoming.handlers import HANDLERS
from turnpost.service.mail.incoming.handlers.table import is_open
from turnpost.service.mail.incoming.ledger import Stored, digest
from turnpost.service.mail.incoming.limits import Excessive
from turnpost.service.mail.incoming.obeying import NOT_DONE, Handler, obey
from turnpost.service.mail.incoming.phrasebook import resembles
from turnpost.service.mail.incoming.rationing import LAST_ANSWER, ration
from turnpost.service.mail.incoming.reply import Question, Reply, quoted
from turnpost.service.mail.incoming.script import Line, Script, script_of
from turnpost.service.mail.outbox import Passage, post
from turnpost.service.mail.questions import ANSWERS, RESIGNATION
from turnpost.service.pace.rematch import rematch
from turnpost.service.site import Site

_MOST_SKIPPED_NAMED = 5
_PARTLY = "Only part of your reply went through"


def act_on(site: Site, stored: Stored, sent: SentMail, account_id: str) -> None:
    assert sent.game_id
    seat, fingerprint = sent.seat or 0, digest(sent.token, stored.arrival.identity)
    with site.engine.connect() as db:
        game, repeated = load_table(site, db, sent.game_id).game, ledger.is_known(db, fingerprint)
    # Taken apart before the transaction, which on SQLite holds up every other game.
    script, excess = Script(), None
    try:
        script = script if repeated else script_of(stored.arrival, game)
    except Excessive as error:
        excess = error
    handlers = HANDLERS | _rematch_ahead(site, game.id, account_id, script.lines)

    def decide(sitting: Sitting) -> None:
        if not ledger.close_first_copy(sitting.db, stored, account_id, fingerprint):
            return
        clear_bounce(sitting.db, stored.arrival.sender or "", sitting.now)
        question = Question(sent.details.get("asks", sent.topic), sent.about)
        reply = Reply(sitting, account_id, seat, sent.seq, question, sent.details.get("seat"))
        _respond(reply, script, excess, handlers)
        _answer(reply, stored, digest(game.id, [line.text for line in script.lines]))

    act(site, game.id, decide)


def _rematch_ahead(
    site: Site, game_id: str, account_id: str, script: Sequence[Line]
) -> dict[str, Handler]:
    """A rematch is another game, with a transaction of its own. Asking twice changes nothing."""
    if not any(
        line.call and line.call.command.name == "rematch" and line.call.arguments is not None
        for line in script
    ):
        return {}
    try:
        table = rematch(site, game_id, account_id, "mail")
    except Refusal as refusal:
        return {"rematch": partial(_refuse, refusal)}
    link = f"{site.settings.base_url}/games/{table.game.id}"
    line = f"The new game has a thread of its own, and starts when everyone has joined: {link}"
    return {"rematch": lambda reply: reply.tell("You are in the rematch", line)}


def _refuse(refusal: Refusal, _: Reply) -> None:
    raise refusal


def _respond(
    reply: Reply, script: Script, excess: Excessive | None, handlers: Mapping[str, Handler]
) -> None:
    if reply.sitting.table.seats[reply.seat].account_id != reply.account_id:
        reply.warn("You are no longer in this game", "Your seat has gone to somebody else.")
        return
    if excess:
        reply.warn("Your mail was not read", f"Nothing in your mail was done. {excess}")
    elif script.lines:
        obey(reply, script.lines, handlers)
    else:
        _explain_silence(reply, script)
    if script.skipped:
        reply.passages.append(_own_up_to(script.skipped))
    reply.passages += [passage(reply) for passage in reply.shown_last]
    if not reply.asks:
        _ask_again(reply)


def _ask_again(reply: Reply) -> None:
    """An answer carries a fresh address, so it repeats the question that is still open."""
    topic = reply.question.topic
    if is_open(reply, reply.question) and (reply.trouble or topic != RESIGNATION):
        reply.asks = reply.question
        reply.passages.append({"title": "Still to decide", "offers": ANSWERS[topic]})


def _explain_silence(reply: Reply, script: Script) -> None:
    offers = [("help", "list what you can write"), ("say: TEXT", "tell the other players")]
    reply.warn(
        "No move or command was found",
        "Your mail held no move or command, so nothing was done. "
        "Write each on a line of its own, above the quoted text. "
        "Of an example, copy only the move itself.",
        offers=[] if script.skipped else offers,
    )


def _own_up_to(skipped: Sequence[str]) -> Passage:
    """A mistyped move can look like prose, and so can a command. Neither is dropped in silence."""
    more = " There was more." if skipped[_MOST_SKIPPED_NAMED:] else ""
    lines = [f"Taken for prose, and skipped: {quoted(*skipped[-_MOST_SKIPPED_NAMED:])}.{more}"]
    meant = dict.fromkeys(call.command for call in map(resembles, skipped) if call)
    if meant:
        lines.append("If you meant a command, write it like this:")
    return {"lines": lines, "offers": [(command.usage, command.meaning) for command in meant]}


def _answer(reply: Reply, stored: Stored, gist: str) -> None:
    sitting = reply.sitting
    if reply.advanced:
        ledger.amend(sitting.db, stored, outcome="played")
    else:
        outcome: ledger.Outcome = "corrected" if reply.trouble else "answered"
        left = ration(sitting.db, stored, reply.account_id, outcome, gist)
        if not left:
            return
        if left == 1:
            reply.passages.append({"lines": [LAST_ANSWER]})
    mixed = reply.trouble and (reply.advanced or (reply.headline and reply.trouble == NOT_DONE))
    details: dict[str, object] = {
        "headline": _PARTLY if mixed else reply.trouble or reply.headline,
        "passages": reply.passages,
        "after": sitting.stored_seq,
        "in_reply_to": stored.arrival.message_id,
    }
    if reply.asks:
        details["asks"] = reply.asks.topic
    about = reply.asks.about if reply.asks else None
    post(sitting, reply.seat, "answer", about=about, details=details, account_id=reply.account_id)
