"""How much of the board a mail shows, and so which board its reply address vouches for.

Whoever can move is shown any board that they have not seen, so every mail can be answered with a
move. A mail without the board vouches only for what the mail that it answers did.
"""

from collections.abc import Sequence
from dataclasses import replace

from turnpost.domain.messages import msg
from turnpost.domain.table.moving import has_seen_board
from turnpost.service.boards.board import Board, Panel, Scene, Selective
from turnpost.service.language import gettext, translate
from turnpost.service.mail.outgoing import game_status
from turnpost.service.mail.outgoing.game_status import Recipient, Split
from turnpost.service.mail.outgoing.letter import Letter
from turnpost.service.notifications.news import told_until
from turnpost.service.store.outbox_rows import OutboxRow, Thread

_MOST_PICTURES = 6
"""Of a board that does not say which of its panels matter."""

_BOARD_AS_BEFORE = msg("The board is as you last saw it. Reply “status” to see it again.")


def with_game_status(letter: Letter, reader: Recipient, row: OutboxRow, thread: Thread) -> Letter:
    """Add what has happened, what is asked and, where the reader needs it, the board."""
    game, position, seat = reader.game, reader.game.position, reader.seat
    after = row.details.get("after", game_status.last_looked(reader))
    seen = row.details.get("seen", 0)
    story = _story(reader, row, thread)
    letter = replace(letter, blocks=[*letter.blocks, *story.first], later_blocks=story.later)
    wanted = row.asks_for_a_move or row.kind == "game-over" or row.details.get("board")
    if not position or not (wanted or reader.viewer.legal_moves(position)):
        return replace(_waiting(letter, reader), seq=seen)
    scene = game_status.scene(reader, position, after)
    # A choice that can still be changed is no reason to show the board again.
    if not wanted and has_seen_board(game, seat, seen, own_moves_aside=seat not in game.turns):
        return replace(_asked_again(letter, reader, row, scene), seq=seen)
    pictured = wanted or not has_seen_board(game, seat, thread.seq)
    letter = _with_board(letter, reader, scene, pictured and not reader.preferences.text_only)
    letter.context += f" · {translate(game.rules.stage(position.state))}"
    if not wanted and letter.panels and _is_same_turn(reader, seen):
        shown = {None, *(panel.id for panel in letter.panels)}
        letter.sections = [section for section in letter.sections if section.panel in shown]
    return letter


def _story(reader: Recipient, row: OutboxRow, thread: Thread) -> Split:
    after = told_until(reader.presenter, reader.seat, row, thread)
    if "after" in row.details:
        return game_status.story(reader, after, gettext("What happened"))
    if reader.game.position and (row.asks_for_a_move or row.kind == "game-over"):
        title = gettext("The last moves") if reader.game.over else gettext("What’s new")
        return game_status.story(reader, after, title)
    return Split([], [])


def _waiting(letter: Letter, reader: Recipient) -> Letter:
    asks = any(block.style == "ask" for block in letter.blocks)
    blocks = [*letter.blocks, *([] if asks else game_status.waiting_for(reader))]
    scores = game_status.scores(reader) if reader.game.fault else None
    return replace(letter, blocks=blocks, scores=scores)


def _asked_again(letter: Letter, reader: Recipient, row: OutboxRow, scene: Scene) -> Letter:
    """Repeat the decision, with its suggestions unless the answer wants a `yes` or `no`."""
    [ask] = game_status.decision(reader, scene).first
    offers = () if "asks" in row.details else ask.offers
    ask = ask._replace(offers=offers, hint=_BOARD_AS_BEFORE)
    return replace(letter, blocks=[*letter.blocks, ask])


def _with_board(letter: Letter, reader: Recipient, scene: Scene, pictured: bool) -> Letter:
    game, board = reader.game, reader.presenter.board
    waiting = Split(game_status.waiting_for(reader), [])
    ask = game_status.decision(reader, scene) if scene.moves else waiting
    return replace(
        letter,
        blocks=[*letter.blocks, *ask.first],
        later_blocks=[*ask.later, *letter.later_blocks],
        scores=game_status.scores(reader, scene if game.over else None),
        sections=board.sections(scene),
        panels=_key_panels(board, scene) if pictured else (),
        seq=game.seq,
    )


def _key_panels(board: Board, scene: Scene) -> Sequence[Panel]:
    if isinstance(board, Selective):
        return board.key_panels(scene)
    return board.panels(scene)[:_MOST_PICTURES]


def _is_same_turn(reader: Recipient, seen: int) -> bool:
    """Whether only the reader's own moves have changed the board, within one stage of play."""
    game, stage = reader.game, reader.game.rules.stage
    if not has_seen_board(game, reader.seat, seen, own_moves_aside=True):
        return False
    earlier = game.entry(seen).position
    return earlier is not None and stage(earlier.state) == stage(game.current().state)
