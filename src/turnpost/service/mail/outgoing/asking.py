"""The words of mails that ask for something other than a move."""

from turnpost.domain.chance import Witness
from turnpost.domain.options import Option
from turnpost.domain.table.undo import moves_since
from turnpost.service.boards.board import Offer
from turnpost.service.boards.story import in_words, span_in_words
from turnpost.service.mail.outgoing.letter import Block, Opening
from turnpost.service.mail.outgoing.reader import Reader
from turnpost.service.mail.questions import ANSWERS, invited_at
from turnpost.service.pace.waits import INVITATION_LIFE, UNDO_LIFE

_MOST_MOVES_LISTED = 40


def invitation(reader: Reader) -> Opening:
    game = reader.game
    invited = game.entry(invited_at(game, reader.seat)).event
    what = "take over a seat in a game of" if game.status == "running" else "play"
    how = (
        "The game is played slowly, by mail or in a browser. You get a mail when it is your "
        "turn, and reply with your move. You need no account."
    )
    expiry = f"The invitation lasts until {reader.preferences.local(invited.at + INVITATION_LIFE)}."
    ask = Block("Reply with one word", offers=_answers("invitation"), hint=expiry, style="ask")
    return Opening(
        f"{reader.name(invited.seat)} invites you to {what} {reader.title}",
        [Block(lines=[how]), ask, Block("The game", _terms(reader), style="list")],
    )


def _answers(question: str) -> list[Offer]:
    return [Offer(word, effect) for word, effect in ANSWERS[question]]


def _terms(reader: Reader) -> list[str]:
    game = reader.game
    terms = [f"You would have seat {reader.seat + 1}, with {reader.others}."]
    if game.clock:
        late = " After that, the bot plays it." if game.clock.bot_plays else ""
        terms.append(f"Each turn may take {span_in_words(game.time_allowed)}.{late}")
    else:
        terms.append("There is no clock.")
    if game.origin:
        terms.append("It plays on from a finished game, so the hands dealt so far are known.")
    for option in game.ruleset.options if game.ruleset else ():
        if (value := game.options.get(option.name)) and value != option.resolve(None):
            terms.append(_chosen(option, value))
    return terms


def _chosen(option: Option, value: bool | str | list[str]) -> str:
    if value is True:
        return f"{option.label}: on. {option.help}"
    return f"{option.label}: {in_words(value) if isinstance(value, list) else value}."


def undo_request(reader: Reader) -> Opening:
    request = reader.game.undo_request
    assert request
    steps = moves_since(reader.game, request.target)[::-1]
    moves = [f"{reader.name(step.seat)}: “{reader.viewer.move(step)}”" for step in steps]
    if len(moves) > _MOST_MOVES_LISTED:
        moves[_MOST_MOVES_LISTED:] = [f"and {len(moves) - _MOST_MOVES_LISTED} more."]
    lapses = reader.preferences.local(request.at + UNDO_LIFE)
    ask = Block(
        "Do you agree?",
        [_who_saw(reader, request.seen_by)],
        _answers("undo-request"),
        f"Everyone must agree. The request lapses with the next move, or on {lapses}.",
        "ask",
    )
    count = "a move" if len(steps) == 1 else f"{len(steps)} moves"
    return Opening(
        f"{reader.name(request.by)} asks to take back {count}",
        [Block("What would be undone", moves, style="list"), ask],
    )


def _who_saw(reader: Reader, witnesses: frozenset[Witness]) -> str:
    seats = sorted(seat for seat in witnesses if isinstance(seat, int))
    who = in_words(map(reader.name, seats))
    alone = f"{who} saw something hidden in these moves, and will still know it."
    shown = "Something that had been hidden was shown to everyone."
    said = [alone] * bool(seats) + [shown] * ("everyone" in witnesses)
    return " ".join(said) or "Nobody saw anything hidden in these moves."


def abandon_request(reader: Reader) -> Opening:
    who = in_words(map(reader.name, sorted(reader.game.abandon_votes)))
    ask = Block(
        "Do you agree?",
        ["If everyone does, the game ends here without a winner."],
        _answers("abandon-request"),
        "The proposal lapses with the next move.",
        "ask",
    )
    return Opening(f"{who} would like to abandon the game", [ask])


def overdue(reader: Reader, late: int) -> Opening:
    game, name = reader.game, reader.name(late)
    waited = span_in_words(reader.now - game.turns[late].began)
    # Seats are named by number: a name could be anything, and two could be alike.
    seat = f"seat {late + 1}"
    choices = [
        Offer(f"more time for {seat} 2d", "give two more days, or as many as you like"),
        Offer(f"bot turn for {seat}", "have the bot play this one turn"),
        Offer(f"hand over {seat}", "give the seat to the bot for good"),
        Offer(f"replace {seat} with ADDRESS", "invite somebody else to take it over"),
        Offer("abandon", "end the game without a winner"),
    ]
    lines = [f"The game has waited {waited} for {name}, who can still move."]
    hint = "The first of you to reply decides. You can also just wait."
    ask = Block("What would you like to do?", lines, choices, hint, "ask")
    return Opening(f"Time has run out for {name}", [ask])
