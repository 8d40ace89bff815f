"""A line for each of a member's open games, in the answer to `games`."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from functools import reduce

from turnpost.domain.messages import listing, msg, nmsg, pmsg
from turnpost.service.boards.story import empty_in_words, in_words
from turnpost.service.context import Transaction
from turnpost.service.games.listing import Listing, list_for
from turnpost.service.games.settings import titled
from turnpost.service.language import span_in_words
from turnpost.service.store.summaries import GameSummary

MOST_GAMES_LISTED = 20

_BOTH = pmsg("two clauses", "{first}, and {second}")
SHORT_ID = 6


def game_offers(tx: Transaction, games: Sequence[GameSummary]) -> list[tuple[str, str]]:
    """Pair the command that asks for each game with how that game stands."""
    listed = list_for(tx.db, tx.account_id, games[:MOST_GAMES_LISTED])
    return [
        (pmsg("command", "game {id}", id=each.game.id[:SHORT_ID]), _summary(tx, each))
        for each in listed
    ]


def _summary(tx: Transaction, listed: Listing) -> str:
    game = listed.game
    definition = tx.site.catalogue.offered.get(game.ruleset)
    left_out = game.seat, *game.open_seats
    others = listing(name for seat, name in enumerate(game.names) if seat not in left_out)
    facts = [_state(listed), *_times(game, tx.now)]
    if listed.unread:
        facts.append(nmsg("{n} unread message", "{n} unread messages", listed.unread))
    title = titled(definition.rules.title if definition else game.ruleset, game.settings.name)
    if not others:
        return msg("{game}, {facts}", game=title, facts=listing(facts, "semicolons"))
    return msg(
        "{game} with {names}, {facts}", game=title, names=others, facts=listing(facts, "semicolons")
    )


def _state(listed: Listing) -> str:
    game, needs, _ = listed
    if "invitation" in needs:
        return msg("you are invited")
    states: list[str] = [msg("it is your turn")] if "move" in needs else []
    states += [msg("your answer is wanted")] if "answer" in needs else []
    states += [empty_in_words(game.vacant)] if game.vacant else []
    states += [msg("{name} has run out of time", name=game.names[seat]) for seat in game.overdue]
    states += [open_in_words(game)] if game.open_seats else []
    if states:
        return reduce(lambda first, second: _BOTH.filled(first=first, second=second), states)
    return msg("waiting for {names}", names=in_words(game.names[seat] for seat in game.waiting_for))


def open_in_words(game: GameSummary) -> str:
    return nmsg("{n} open seat", "{n} open seats", len(game.open_seats))


def _times(game: GameSummary, now: datetime) -> Iterator[str]:
    clock = game.terms and game.terms.clock
    if clock and game.holders[game.seat] == "invited":
        yield msg("{span} a turn", span=span_in_words(timedelta(seconds=clock.turn_seconds)))
    elif (left := game.time_left(now)) is not None:
        yield msg("{span} left", span=span_in_words(left)) if left else msg("time is up")
    for seat, pace in enumerate(game.paces):
        if seat != game.seat and pace.is_away(now):
            yield msg("{name} is away", name=game.names[seat])
