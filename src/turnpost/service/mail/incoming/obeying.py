"""Carrying out a reply's lines in order, so that a mistake never plays half a turn."""

from collections.abc import Callable, Mapping, Sequence

from turnpost.domain.errors import Invalid, MoveError, Refusal, Stale
from turnpost.domain.playing import play
from turnpost.service.boards.catalogue import board_for, scene_of
from turnpost.service.mail.incoming.phrasebook import Call, bare
from turnpost.service.mail.incoming.reply import Reply, quoted
from turnpost.service.mail.incoming.script import Line

Handler = Callable[..., None]
"""Takes the reply, and the command's arguments by name."""

NOT_DONE = "That was not done"

_NO_MOVE = ""


class Waits(Exception):
    """A command was accepted, but the board that the next lines expect is not there yet."""


def obey(reply: Reply, script: Sequence[Line], handlers: Mapping[str, Handler]) -> None:
    run = _Run(reply, handlers)
    for line in script:
        run.take(line)
    run.finish()


class _Run:
    def __init__(self, reply: Reply, handlers: Mapping[str, Handler]) -> None:
        self.reply, self.handlers = reply, handlers
        self.moves: list[str] = []
        self.later: list[Line] = []
        self.skipped: list[str] = []
        self.halted = False

    def take(self, line: Line) -> None:
        call = line.call
        if call and (call.arguments is None or call.command.timing == "at once"):
            if isinstance(self._call(line, call), Invalid):
                self._play(spoiled=True)
        elif call and call.command.timing == "after moves":
            self.later.append(line)
        elif call:
            self._play()
            self._in_turn(line, call)
        else:
            (self.skipped if self.halted else self.moves).append(line.text)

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
                "Not everything was done",
                f"Left undone, because of the above: {quoted(*self.skipped)}.",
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
            problem = f"{quoted(line.text)} cannot be read. Did you mean this?"
            self.reply.warn("A line could not be read", problem, offers=offers)
            return Invalid(problem)
        try:
            self.handlers[command.name](self.reply, **call.arguments)
        except Refusal as refusal:
            self.reply.warn(NOT_DONE, f"{quoted(line.text)} was not done. {refusal}")
            return refusal
        return None

    def _play(self, *, spoiled: bool = False) -> None:
        """Play the moves gathered so far. A spoiled set fails just as if its last were illegal."""
        moves, self.moves = self.moves, []
        succeeded = not moves or _play(self.reply, moves, spoiled=spoiled)
        self.halted = self.halted or spoiled or not succeeded


def _play(reply: Reply, moves: list[str], *, spoiled: bool) -> bool:
    texts = [bare(move) for move in moves] + [_NO_MOVE] * spoiled
    try:
        played = play(reply.game, reply.by, reply.seen, texts, own_moves_aside=True)
    except Refusal as refusal:
        reason = str(refusal)
        if isinstance(refusal, Stale):
            reason = "The board has changed since the mail that you answered, and is shown below."
        reply.warn("Nothing was played", f"{reason} Not played: {quoted(*moves)}.")
        return False
    if played.moves:
        reply.advanced, reply.headline = True, None  # A move is bigger news than chat above it.
        reply.tell(
            "Your move is played" if len(played.moves) == 1 else "Your moves are played",
            f"You played {quoted(*played.moves)}.",
        )
    if not played.error:
        return True
    assert played.failed_index is not None
    reply.trouble = "Nothing was played"
    if played.failed_index < len(moves):
        _explain(reply, moves[played.failed_index], played.error, first=not played.failed_index)
    fallen = moves[len(played.moves) : played.failed_index] + moves[played.failed_index + 1 :]
    if fallen:
        reply.warn(
            reply.trouble, f"Moves sent together fall together. Not played: {quoted(*fallen)}."
        )
    if played.moves:
        reply.warn(reply.trouble, "What you played stands, because it turned up something hidden.")
    return False


def _explain(reply: Reply, move: str, error: MoveError, *, first: bool) -> None:
    rule = f" (rule {error.rule})" if error.rule else ""
    lines = [f"{quoted(move)} was not played{rule}. {error}"]
    if error.suggestions:
        lines.append("These would work:" if first else "In its place, these would work:")
    # The effects are those on the present board, which a later move of the set never reached.
    effects = _effects(reply) if first and error.suggestions else {}
    offers = [(each, effects.get(each, "")) for each in error.suggestions]
    reply.warn("Nothing was played", *lines, offers=offers)


def _effects(reply: Reply) -> dict[str, str]:
    scene = scene_of(reply.viewer, reply.sitting.table.names, reply.game.current())
    return {offer.move: offer.effect for offer in board_for(reply.game.ruleset_id).offers(scene)}
