"""How each kind of game mail begins: its headline, and what it has to say or ask."""

from collections.abc import Callable, Sequence
from datetime import datetime

from turnpost.domain.chance import Witness
from turnpost.domain.events import Event
from turnpost.domain.messages import msg
from turnpost.domain.position import diverge
from turnpost.domain.table.undo import moves_since
from turnpost.service.boards.board import Offer
from turnpost.service.boards.lapses import is_withdrawal, lapses
from turnpost.service.boards.story import in_words
from turnpost.service.games.settings import AT_AN_OPEN_TABLE
from turnpost.service.language import (
    LANGUAGES,
    current_language,
    gettext,
    joined,
    ngettext,
    pgettext,
    span_in_words,
    speaking,
    translate,
)
from turnpost.service.mail.incoming.commands import ANSWERS
from turnpost.service.mail.outgoing.endings import game_over, review_made
from turnpost.service.mail.outgoing.game_status import HAND_OVER, REPLACE, Recipient, ways_to_fill
from turnpost.service.mail.outgoing.letter import (
    Block,
    Opening,
    as_heading,
    as_sentence,
    given_blocks,
)
from turnpost.service.mail.terms import terms_in_words
from turnpost.service.notifications.questions import INVITATION_LIFE, UNDO_LIFE, invited_at
from turnpost.service.store.outbox_rows import OutboxRow
from turnpost.service.store.summaries import Terms

_HOW_IT_IS_PLAYED = msg(
    "The game is played slowly, by mail or in a browser. You get a mail when it is your "
    "turn, and reply with your move. You need no account."
)


def opening(reader: Recipient, row: OutboxRow) -> Opening:
    details = row.details
    if row.kind == "reminder":
        return _reminder(reader, row)
    if row.kind == "overdue":
        return overdue(reader, details["seat"])
    if row.kind == "review":
        return review_made(details["failure"])
    if "deadline" in details:
        return _closer_deadline(reader)
    if "chat" in details:
        return Opening(gettext("There is new table talk"))
    if "event" in details:
        write = undo_result if row.kind == "undo-result" else news
        return write(reader, reader.game.entry(details["event"]).event)
    if row.kind in _BY_KIND:
        return _BY_KIND[row.kind](reader)
    default = (
        gettext("Your reply has been read")
        if row.kind == "answer"
        else gettext("News from your game")
    )
    return Opening(details.get("headline") or default, given_blocks(details))


def seat_lost(reader: Recipient, row: OutboxRow) -> Opening:
    """Begin a mail to somebody who has lost their seat, and is told nothing of the game."""
    if "event" not in row.details:
        return opening(reader, row)
    words = gettext(
        "The game of {game} goes on without you. There is nothing that you need do.",
        game=reader.title,
    )
    hand_over = reader.game.entry(row.details["event"]).event
    if hand_over.data["to"] != "invited":
        headline = gettext("Your seat has been given to the bot")
    else:
        headline = gettext("Your seat has been given to another player")
    return _said(headline, reader.presenter.explain(hand_over), words)


def _closer_deadline(reader: Recipient) -> Opening:
    deadline = reader.preferences.local(reader.game.turns[reader.seat].deadline)
    why = gettext("It has moved closer, so any later deadline that you were told no longer holds.")
    return _said(gettext("Your deadline is now {time}", time=deadline), why)


def _name_at(reader: Recipient, seat: int | None, seq: int) -> str:
    """Name whoever held a seat when an event happened, which may be somebody else by now."""
    return gettext("The host") if seat is None else reader.presenter.tenures.at(seat, seq).name


def _reminder(reader: Recipient, row: OutboxRow) -> Opening:
    headline, blocks = _BY_KIND[row.topic](reader)
    if row.topic == "turn":
        headline = gettext("Reminder: it is your turn")
    else:
        headline = gettext("Reminder: {headline}", headline=headline)
    return Opening(headline, [*given_blocks(row.details), *blocks])


def invitation(reader: Recipient) -> Opening:
    game = reader.game
    until = reader.preferences.local(game.time_of(invited_at(game, reader.seat)) + INVITATION_LIFE)
    expiry = gettext("The invitation lasts until {time}.", time=until)
    ask = Block(
        gettext("Reply with one word"), offers=_answers("invitation"), hint=expiry, style="ask"
    )
    return Opening(_who_invites(reader), [Block(lines=[_HOW_IT_IS_PLAYED]), ask, _terms(reader)])


def with_invitation(reader: Recipient, answer: Sequence[Block]) -> list[Block]:
    """Put the invitation round an answer to a guest, who may not have been able to read it."""
    said = Block(lines=[as_sentence(_who_invites(reader)), _HOW_IT_IS_PLAYED])
    return [said, *answer, _terms(reader)]


def other_languages() -> list[Block]:
    """Say in each language but the present one how to switch to it."""
    blocks = []
    for code in [code for code in LANGUAGES if code != current_language().code]:
        with speaking(code):
            # Translators: Name your own language in place of English, both times.
            line = gettext("To read this in English, reply “English”.")
        blocks.append(Block(lines=[line], style="aside", language=code))
    return blocks


def _who_invites(reader: Recipient) -> str:
    if reader.game.status == "running":
        words = msg("{name} invites you to take over a seat in a game of {game}")
    elif reader.is_rematch:
        words = msg("{name} invites you to a rematch of {game}")
    else:
        words = msg("{name} invites you to play {game}")
    invited = reader.game.entry(invited_at(reader.game, reader.seat)).event
    return translate(words, name=_name_at(reader, invited.seat, invited.seq), game=reader.title)


def _answers(question: str) -> list[Offer]:
    return [Offer(word, effect) for word, effect in ANSWERS[question]]


def _terms(reader: Recipient) -> Block:
    game = reader.game
    terms = [
        gettext(
            "You would have seat {seat}, with {names}.", seat=reader.seat + 1, names=reader.others
        )
    ]
    terms += terms_in_words(game.ruleset, Terms.of(game), reader.settings)
    if game.first_open_seats and game.status == "waiting":
        terms.append(AT_AN_OPEN_TABLE)
    return Block(pgettext("its terms, in an invitation", "The game"), terms, style="list")


def undo_request(reader: Recipient) -> Opening:
    request = reader.game.undo_request
    assert request
    steps = moves_since(reader.game, request.target)
    moves = reader.presenter.would_be_undone(request.target)
    lapses = reader.preferences.local(reader.game.time_of(request.id) + UNDO_LIFE)
    ask = Block(
        gettext("Do you agree?"),
        [_who_saw(reader, request.seen_by)],
        _answers("undo-request"),
        gettext(
            "Everyone must agree. The request lapses with the next move, or on {time}.", time=lapses
        ),
        "ask",
    )
    headline = ngettext(
        "{name} asks to take back a move",
        "{name} asks to take back {n} moves",
        len(steps),
        name=reader.name(request.by),
    )
    return Opening(headline, [Block(gettext("What would be undone"), moves, style="list"), ask])


def _who_saw(reader: Recipient, witnesses: frozenset[Witness]) -> str:
    seats = sorted(seat for seat in witnesses if isinstance(seat, int))
    who = in_words(map(reader.name, seats))
    alone = gettext(
        "{names} saw something hidden in these moves, and will still know it.", names=who
    )
    shown = gettext("Something that had been hidden was shown to everyone.")
    said = [alone] * bool(seats) + [shown] * ("everyone" in witnesses)
    return joined(said, "sentences") or gettext("Nobody saw anything hidden in these moves.")


def abandon_request(reader: Recipient) -> Opening:
    who = in_words(map(reader.name, sorted(reader.game.abandon_votes)))
    ask = Block(
        gettext("Do you agree?"),
        [gettext("If everyone does, the game ends here without a winner.")],
        _answers("abandon-request"),
        gettext("The proposal lapses with the next move."),
        "ask",
    )
    return Opening(gettext("{names} would like to abandon the game", names=who), [ask])


def overdue(reader: Recipient, late: int) -> Opening:
    game, name = reader.game, reader.name(late)
    waited = span_in_words(reader.now - game.turns[late].began)
    # Seats are named by number: a name could be anything, and two could be alike.
    seat = late + 1
    choices = [
        Offer(
            pgettext("command", "more time for seat {seat} 2d", seat=seat),
            gettext("give two more days, or as many as you like"),
        ),
        Offer(
            pgettext("command", "bot turn for seat {seat}", seat=seat),
            gettext("have the bot play this one turn"),
        ),
        Offer(
            HAND_OVER.filled(seat=seat),
            gettext("give the seat to the bot for good; {name} can only watch", name=name),
        ),
        Offer(
            REPLACE.filled(seat=seat),
            gettext("invite somebody else; {name} is out of the game", name=name),
        ),
        Offer(pgettext("command", "abandon"), gettext("end the game without a winner")),
    ]
    line = gettext(
        "The game has waited {span} for {name}, who can still move.", span=waited, name=name
    )
    hint = gettext(
        "The first of you to reply decides, and is not asked again. You can also just wait."
    )
    ask = Block(gettext("What would you like to do?"), [line], choices, hint, "ask")
    return Opening(gettext("Time has run out for {name}", name=name), [ask])


def undo_result(reader: Recipient, event: Event) -> Opening:
    who = _name_at(reader, event.seat, event.seq)
    stands = gettext("The game stays as it is.")
    match event.type:
        case "undone" if event.channel == "auto":
            if event.seat == reader.seat:
                return _said(gettext("Your undo has been made"), _how_far_back(reader, event))
            return _said(
                gettext("{name}’s undo has been made", name=who), _how_far_back(reader, event)
            )
        case "undo_answered" if is_withdrawal(reader.game, event):
            return _said(gettext("{name} withdrew the undo request", name=who), stands)
        case "undo_answered":
            return _said(gettext("{name} said no to the undo", name=who), stands)
        case "undo_expired":
            why = gettext("Not everyone answered. The game stays as it is.")
            return _said(gettext("The undo request has expired"), why)
        case _:
            return _lapsed_request(reader, event)


def _lapsed_request(reader: Recipient, event: Event) -> Opening:
    request = lapses(reader.game)[event.seq].undo_request
    assert request
    who = gettext("The bot") if event.channel == "bot" else _name_at(reader, event.seat, event.seq)
    causes = {
        "moved": gettext("{name} moved first.", name=who),
        "undone": gettext("{name} took a move back first.", name=who),
    }
    why = causes.get(event.type, gettext("The players changed first."))
    if request.seat == reader.seat:
        headline, then = gettext("Your undo request has lapsed"), gettext("You can ask again.")
    else:
        asker = _name_at(reader, request.seat, request.seq)
        headline = gettext("{name}’s undo request has lapsed", name=asker)
        then = gettext("You need not answer it.")
    return _said(headline, joined([why, then], "sentences"))


def _how_far_back(reader: Recipient, undone: Event) -> str:
    before, after = (reader.game.entry(seq).position for seq in (undone.seq - 1, undone.seq))
    if not (before and after):  # The game's rules have failed since.
        return gettext("Everyone agreed. The game is as it was before the moves in question.")
    step = diverge(before, after)[0][-1]
    return gettext(
        "Everyone agreed. The game is as it was before {name} played “{move}”.",
        name=_name_at(reader, step.seat, step.seq),
        move=reader.viewer.move(step),
    )


def news(reader: Recipient, event: Event) -> Opening:
    who = _name_at(reader, event.seat, event.seq)
    seat = reader.game.seat(event.data.get("seat", event.seat))
    mine = seat == reader.seat
    match event.type:
        case "declined" | "invitation_expired" | "removed":
            return _empty_seat(reader, event, seat)
        case "resigned":
            then = gettext("The bot finishes that seat, which cannot win.")
            return _said(gettext("{name} has resigned", name=who), then)
        case "went_away":
            until = reader.preferences.local(datetime.fromisoformat(event.data["until"]))
            paused = gettext("Their clock and reminders pause until {time}.", time=until)
            return _said(
                gettext("{name} is away", name=who), paused, *_their_deadline(reader, seat)
            )
        case "came_back":
            running = gettext("Their clock and reminders run again.")
            return _said(
                gettext("{name} is back", name=who), running, *_their_deadline(reader, seat)
            )
        case "undone":
            wait = gettext("So it is not your turn after all. You will get a new mail when it is.")
            return _said(gettext("{name} took a move back", name=who), wait)
        case "ran_out":
            if reader.game.clock and reader.game.clock.bot_plays:
                then = gettext("The bot played your turn.")
            else:
                then = gettext("You can still move, but the others may now step in for you.")
            return _said(gettext("Your time has run out"), then)
        case "extended":
            return Opening(gettext("{name} has given you more time", name=who))
        case "bot_called" if mine:
            why = gettext("{name} asked it to. The seat is yours.", name=who)
            return _said(gettext("The bot has played your turn"), why)
        case "handed_over" if mine:
            return _said(
                gettext("The bot has taken over your seat"), reader.presenter.explain(event)
            )
        case _:
            return Opening(as_heading(reader.presenter.tell(reader.game.entry(event.seq))[0]))


def _their_deadline(reader: Recipient, seat: int) -> list[str]:
    turn = reader.game.timed_turns.get(seat)
    if not turn or turn.overdue or not reader.game.clock:
        return []
    return [gettext("Their deadline is now {time}.", time=reader.preferences.local(turn.deadline))]


def _empty_seat(reader: Recipient, event: Event, seat: int) -> Opening:
    name, typed = _name_at(reader, seat, event.seq), reader.typed.get(seat)
    lines = [gettext("You invited {name} as {address}.", name=name, address=typed)] if typed else []
    title = gettext("Seat {seat} is empty", seat=seat + 1)
    ask = Block(title, lines, ways_to_fill(reader, seat), style="ask")
    if event.type == "declined":
        return Opening(gettext("{name} has declined the invitation", name=name), [ask])
    if event.type == "removed":
        return Opening(gettext("The host has taken {name} out of the game", name=name), [ask])
    return Opening(gettext("{name} did not answer the invitation", name=name), [ask])


def _said(headline: str, *lines: str) -> Opening:
    return Opening(headline, [Block(lines=lines)])


_BY_KIND: dict[str, Callable[[Recipient], Opening]] = {
    "invitation": invitation,
    "turn": lambda reader: Opening(gettext("It is your turn")),
    "undo-request": undo_request,
    "abandon-request": abandon_request,
    "game-over": game_over,
}
