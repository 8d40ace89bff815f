"""How mail begins once a game is over: its result, and news of its review."""

from turnpost.domain.placings import credited
from turnpost.service.boards.board import Offer
from turnpost.service.boards.story import in_words
from turnpost.service.language import gettext, pgettext
from turnpost.service.mail.outgoing.game_status import Recipient
from turnpost.service.mail.outgoing.letter import Block, Opening
from turnpost.service.workflows.reviews import may_ask


def game_over(reader: Recipient) -> Opening:
    game, last = reader.game, reader.game.entries[-1]
    if game.status == "abandoned":
        told = Block(lines=reader.presenter.tell(last))
        if last.event.data["reason"] == "cancelled":
            return Opening(gettext("The game has been cancelled"), [told])
        if last.event.data["reason"] == "unfilled":
            again = Offer(pgettext("command", "rematch"), gettext("open the table again"))
            offers = [Block(offers=[again])] if reader.seat in game.humans else []
            return Opening(gettext("The table did not fill up"), [told, *offers])
        return Opening(gettext("The game has been abandoned"), [told, *_what_next(reader)])
    stand_ins = reader.presenter.tenures.stand_ins
    names, own = credited(reader.names, stand_ins), {reader.seat} - stand_ins
    rivals = in_words(names[seat] for seat in game.winners if seat not in own)
    if own.isdisjoint(game.winners):
        result = gettext("{names} won", names=rivals)
    elif len(game.winners) == 1:
        result = gettext("you won")
    else:
        result = gettext("you share the win with {names}", names=rivals)
    if last.event.data["reason"] == "resignation":
        headline = gettext("The game is over: {result} by resignation", result=result)
    elif game.won_on_tie_break:
        headline = gettext("The game is over: {result} on the tie-break", result=result)
    else:
        headline = gettext("The game is over: {result}", result=result)
    return Opening(headline, _what_next(reader))


def review_made(failure: str | None) -> Opening:
    if not failure:
        return Opening(gettext("Your review is ready"))
    again = Offer(pgettext("command", "review"), gettext("ask for it again"))
    told = Block(lines=[failure], offers=[again], style="warning")
    return Opening(gettext("Your review could not be made"), [told])


def _what_next(reader: Recipient) -> list[Block]:
    offers = []
    if not reader.imported and reader.seat not in reader.game.empty_seats:
        again = gettext("play again with the same people")
        offers.append(Offer(pgettext("command", "rematch"), again))
    if may_ask(reader.game, reader.seat):
        lessons = gettext("see your costliest decisions, and what was better")
        offers.append(Offer(pgettext("command", "review"), lessons))
    return [Block(offers=offers)] if offers else []
