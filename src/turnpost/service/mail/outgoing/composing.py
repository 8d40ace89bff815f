"""A game's mail, put together from the game as it stands when its first copy is sent."""

import logging
from dataclasses import replace

from sqlalchemy import Connection

from turnpost.service.boards.catalogue import board_for
from turnpost.service.games.table import Table
from turnpost.service.mail.outgoing import standing
from turnpost.service.mail.outgoing.letter import Block, Letter, Link, Receipt
from turnpost.service.mail.outgoing.openings import opening, seat_lost
from turnpost.service.mail.outgoing.queue import Owed, Thread
from turnpost.service.mail.outgoing.reader import Reader
from turnpost.service.pace import talk
from turnpost.service.pace.orders import orders_of
from turnpost.service.pace.preferences import preferences_of
from turnpost.service.site import Site

log = logging.getLogger(__name__)

_NO_BOARD = "The board cannot be shown, because of a fault in Turnpost. Please tell the host."
_NO_TIME = "No time just now? Reply “snooze 2d”, or “away 5 days” to tell the others too."

# Each adds about 90 KB to a mail. A board's first panels matter most, and text tells the rest.
_PICTURES = 6
_PICTURES_AFTER_A_MOVE = 3


def game_letter(site: Site, db: Connection, table: Table, owed: Owed, thread: Thread) -> Letter:
    assert owed.seat is not None
    assert owed.account_id
    game, base = table.game, site.settings.base_url
    reader = Reader(game, owed.seat, table.names, preferences_of(db, owed.account_id), site.now())
    seated = table.seats[owed.seat].account_id == owed.account_id
    headline, blocks = (opening if seated else seat_lost)(reader, owed)
    company = f" with {reader.others}" if seated else ""
    letter = Letter(
        subject=f"{reader.title}{company} ({game.id[:6]})",
        headline=headline,
        context=f"{reader.title}{company}",
        blocks=list(blocks),
        receipt=Receipt(owed.seat, game.seq, game.head),
    )
    if not seated:
        return letter
    page = f"{base}/games/{game.id}"
    letter.link = Link("Open the game", page)
    letter.footer = [Link("Rules", f"{base}/rules/{game.ruleset_id}")]
    if game.over and any(event.type == "started" for event, _ in game.entries):
        letter.link = Link("Replay the game", f"{page}/replay")
        letter.footer = [Link("Audit the game", f"{page}/audit")]
    if game.holders[owed.seat] == "invited":
        return letter
    letter.footer.append(Link("Mail settings", f"{base}/account/mail"))
    is_turn = owed.kind in ("turn", "reminder") and owed.topic == "turn"
    if is_turn:
        letter.blocks += _failed_orders(db, game.id, owed.account_id)
    letter = _with_standing(letter, reader, owed, is_turn)
    if is_turn and owed.kind == "reminder":
        letter.blocks.append(Block(hint=_NO_TIME))
    if is_turn or owed.kind == "game-over":
        _add_chat(letter, talk.messages(db, game.id, after=thread.chat_id))
    return letter


def _with_standing(letter: Letter, reader: Reader, owed: Owed, is_turn: bool) -> Letter:
    try:
        return _with_board(letter, reader, owed, is_turn)
    except Exception:  # Rules and boards can fail in any way. The player must still be told.
        log.exception("The board of game %s could not be shown", reader.game.id)
        blocks = [*letter.blocks, Block(lines=[_NO_BOARD], style="warning")]
        return replace(letter, blocks=blocks, scores=standing.scores(reader))


def _with_board(letter: Letter, reader: Reader, owed: Owed, is_turn: bool) -> Letter:
    """Whoever can move is shown the board, so that the last mail of a thread can be played from."""
    game, position = reader.game, reader.game.position
    after = owed.details.get("after", standing.last_looked(reader))
    story = []
    if "after" in owed.details:
        story = standing.story(reader, after, "What happened")
    elif is_turn or owed.kind == "game-over":
        title = "The last moves" if game.over else "Since your last move"
        story = standing.story(reader, after, title) if position else []
    may_move = bool(reader.viewer.legal_moves(position))
    if not position or not (may_move or owed.kind in ("answer", "game-over")):
        asks = any(block.style == "ask" for block in letter.blocks)
        blocks = [*letter.blocks, *story, *([] if asks else standing.waiting_for(reader))]
        scores = standing.scores(reader) if game.fault else None
        return replace(letter, blocks=blocks, scores=scores)
    board, scene = board_for(game.ruleset_id), standing.scene(reader, position, after)
    ask = [standing.decision(reader, scene)] if may_move else standing.waiting_for(reader)
    just_moved = owed.kind == "answer" and after < game.seq
    return replace(
        letter,
        context=f"{letter.context} · {game.rules.stage(position.state)}",
        blocks=[*letter.blocks, *([*ask, *story] if is_turn else [*story, *ask])],
        scores=standing.scores(reader, scene if game.over else None),
        sections=board.sections(scene),
        panels=board.panels(scene)[: _PICTURES_AFTER_A_MOVE if just_moved else _PICTURES],
        seq=game.seq,
    )


def _failed_orders(db: Connection, game_id: str, account_id: str) -> list[Block]:
    reports = [order.report for order in orders_of(db, game_id, account_id) if order.failure]
    return [Block(lines=reports, style="warning")] if reports else []


def _add_chat(letter: Letter, messages: list[talk.Message]) -> None:
    if messages:
        lines = [f"{each.name}: {line}" for each in messages for line in each.text.splitlines()]
        # It goes before the story, which can be long.
        story = [at for at, block in enumerate(letter.blocks) if block.style == "list"]
        at = story[0] if story else len(letter.blocks)
        letter.blocks.insert(at, Block("Table talk", lines, style="chat"))
        letter.chat_id = messages[-1].id
