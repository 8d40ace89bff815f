"""How the game stands for a reader: what has happened, what to decide, the board and scores."""

from turnpost.domain.position import Position
from turnpost.service.boards.board import Scene
from turnpost.service.boards.catalogue import board_for, scene_of
from turnpost.service.boards.story import in_words, tell
from turnpost.service.mail.outgoing.letter import Block, Scores
from turnpost.service.mail.outgoing.reader import Reader

MOST_SENTENCES = 300

_HOW_TO_MOVE = "Reply with one move a line. The word “moves” lists all, and “help” tells more."
_HOLDERS = {"bot": "bot", "resigned": "resigned", "invited": "invited", "declined": "empty"}


def last_looked(reader: Reader) -> int:
    """The last event that the reader can be taken to know of: their own last move."""
    game = reader.game
    if moved := game.last_move_in_person(reader.seat):
        # Only by mail was there an answer, to tell of all that the move set off.
        return moved.seq if moved.channel == "mail" else moved.seq - 1
    return next((event.seq - 1 for event, _ in game.entries if event.type == "started"), game.seq)


def story(reader: Reader, after: int, title: str) -> list[Block]:
    viewer = reader.viewer
    entries = [entry for entry in reader.game.entries[after:] if not viewer.is_undone(entry)]
    if entries and entries[0].event.type == "started":
        title = "So far"
    latest = entries[-MOST_SENTENCES:]
    told = [sentence for entry in latest for sentence in tell(viewer, reader.names, entry)]
    if len(told) > MOST_SENTENCES or len(latest) < len(entries):
        told[:-MOST_SENTENCES] = ["What came before this is on the game’s page."]
    return [Block(title, told, style="list")] if told else []


def scene(reader: Reader, position: Position, after: int) -> Scene:
    """What has changed since event `after` is marked, but for a move the reader saw being made."""
    entries = reader.game.entries
    if after < len(entries) and entries[after].event.seat == reader.seat:
        after += entries[after].event.channel in ("api", "web")
    earlier = entries[after - 1].position if after else None
    return scene_of(reader.viewer, reader.names, position, earlier=earlier)


def decision(reader: Reader, scene: Scene) -> Block:
    prompt, examples = board_for(reader.game.ruleset_id).decision(scene)
    title = "Your move" if reader.seat in reader.game.turns else "Your choice can still be changed"
    return Block(title, [prompt, *_deadline(reader)], examples, _HOW_TO_MOVE, "ask")


def waiting_for(reader: Reader) -> list[Block]:
    game = reader.game
    seats = game.to_move if game.status == "running" else sorted(game.waiting_for)
    names = [reader.name(seat) for seat in seats if seat != reader.seat]
    return [Block(lines=[f"The game waits for {in_words(names)}."])] if names else []


def scores(reader: Reader, final: Scene | None = None) -> Scores:
    """With the `final` scene, by category. Without the rules, as the log last recorded them."""
    game, seats = reader.game, range(len(reader.names))
    remarks = [", ".join(_remarks(reader, seat)) for seat in seats]
    sheet = board_for(game.ruleset_id).score_sheet(final) if final else ()
    return Scores(reader.names, _recorded_totals(reader), remarks, sheet)


def _recorded_totals(reader: Reader) -> list[int]:
    game = reader.game
    try:
        return list(game.recorded_scores())
    except Exception:  # The rules can fail in any way, and the log has the scores as well.
        logged = (event.data.get("scores") for event, _ in reversed(game.entries))
        return next(filter(None, logged), [0] * len(reader.names))


def _remarks(reader: Reader, seat: int) -> list[str]:
    game = reader.game
    remarks = [
        seat == reader.seat and "you",
        _HOLDERS.get(game.holders[seat]),
        seat in game.winners and "winner",
        seat in game.turns and "to move",
        not game.over and game.away_until(seat, reader.now) and "away",
    ]
    return [remark for remark in remarks if isinstance(remark, str)]


def _deadline(reader: Reader) -> list[str]:
    game = reader.game
    turn = game.turns.get(reader.seat)
    if not turn or not game.clock or turn.deadline <= reader.now:
        return ["The others may step in at any moment."] if turn and turn.overdue else []
    then = " Then the bot plays for you." if game.clock.bot_plays else ""
    return [f"Your deadline is {reader.when(turn.deadline)}.{then}"]
