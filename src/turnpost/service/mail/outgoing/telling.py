"""The words of mails that bring news."""

from datetime import datetime

from turnpost.domain.events import Event
from turnpost.domain.position import diverge
from turnpost.service.boards.board import Offer
from turnpost.service.boards.story import in_words, tell
from turnpost.service.mail.outgoing.letter import Block, Opening
from turnpost.service.mail.outgoing.reader import Reader


def game_over(reader: Reader) -> Opening:
    game, last = reader.game, reader.game.entries[-1]
    if game.status == "abandoned":
        how = "cancelled" if last.event.data["reason"] == "cancelled" else "abandoned"
        return _said(f"The game has been {how}", *tell(reader.viewer, reader.names, last))
    rivals = in_words(reader.name(seat) for seat in game.winners if seat != reader.seat)
    if reader.seat not in game.winners:
        result = f"{rivals} won"
    else:
        result = "you won" if len(game.winners) == 1 else f"you share the win with {rivals}"
    if last.event.data["reason"] == "resignation":
        result += " by resignation"
    elif game.won_on_tie_break:
        result += " on the tie-break"
    return Opening(f"The game is over: {result}")


def undo_result(reader: Reader, event: Event) -> Opening:
    who = reader.name(event.seat)
    stands = "The game stays as it is."
    match event.type:
        case "undone":
            back = f"Everyone agreed. The game is as it was before {_first_undone(reader, event)}."
            whose = "Your" if event.seat == reader.seat else f"{who}’s"
            return _said(f"{whose} undo has been made", back)
        case "undo_answered" if _asked_by(reader, event) == event.seat:
            return _said(f"{who} withdrew the undo request", stands)
        case "undo_answered":
            return _said(f"{who} said no to the undo", stands)
        case "undo_expired":
            return _said("The undo request has expired", f"Not everyone answered. {stands}")
        case _:
            why = f"{who} moved" if event.type == "moved" else "The players changed"
            return _said("Your undo request has lapsed", f"{why} first. You can ask again.")


def _first_undone(reader: Reader, undone: Event) -> str:
    before, after = (reader.game.entry(seq).position for seq in (undone.seq - 1, undone.seq))
    if not (before and after):
        return "the moves in question"  # The game's rules have failed since.
    step = diverge(before, after)[0][-1]
    return f"{reader.name(step.seat)} played “{reader.viewer.move(step)}”"


def _asked_by(reader: Reader, answer: Event) -> int | None:
    return reader.game.entry(answer.data["request"]).event.seat


def news(reader: Reader, event: Event) -> Opening:
    who, seat = reader.name(event.seat), reader.game.seat(event.data.get("seat", event.seat))
    mine = seat == reader.seat
    match event.type:
        case "declined" | "invitation_expired":
            return _empty_seat(reader, event, seat)
        case "resigned":
            return _said(f"{who} has resigned", "The bot finishes that seat, which cannot win.")
        case "went_away":
            until = reader.preferences.local(datetime.fromisoformat(event.data["until"]))
            return _said(f"{who} is away", f"Their clock and reminders pause until {until}.")
        case "undone":
            wait = "So it is not your turn after all. You will get a new mail when it is."
            return _said(f"{who} took a move back", wait)
        case "ran_out":
            bot = reader.game.clock and reader.game.clock.bot_plays
            still = "You can still move, but the others may now step in for you."
            return _said("Your time has run out", "The bot played your turn." if bot else still)
        case "extended":
            return Opening(f"{who} has given you more time")
        case "bot_called" if mine:
            return _said("The bot has played your turn", f"{who} asked it to. The seat is yours.")
        case "handed_over" if mine:
            return _said("The bot has taken over your seat", f"{who} handed it over.")
        case _:
            sentence = tell(reader.viewer, reader.names, reader.game.entry(event.seq))[0]
            return Opening(sentence.removesuffix("."))


def _empty_seat(reader: Reader, event: Event, seat: int) -> Opening:
    choices = [
        Offer(f"replace seat {seat + 1} with ADDRESS", "invite somebody else, or the same again"),
        Offer(f"hand over seat {seat + 1}", "have the bot play that seat"),
    ]
    if reader.game.status == "waiting":
        choices.append(Offer("cancel", "call the game off"))
    how = "has declined" if event.type == "declined" else "did not answer"
    ask = Block(f"Seat {seat + 1} is empty", offers=choices, style="ask")
    return Opening(f"{reader.name(seat)} {how} the invitation", [ask])


def _said(headline: str, *lines: str) -> Opening:
    return Opening(headline, [Block(lines=lines)])
