"""The strong bot at a table: when it must move, and all that its search is told."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from turnpost.domain.chance import derive
from turnpost.domain.errors import Invalid
from turnpost.domain.game import Game
from turnpost.domain.messages import msg
from turnpost.domain.recording import MAX_EVENTS
from turnpost.domain.ruleset import AnyRuleset
from turnpost.domain.search.choosing import BUDGET, best_move
from turnpost.domain.search.worlds import can_search


def require_strong_bot(rules: AnyRuleset) -> None:
    if not can_search(rules):
        raise Invalid(
            msg("{game} has no strong bot. Choose the standard or the easy one.", game=rules.title)
        )


def due_seat(game: Game) -> int | None:
    """Return the seat in which a strong bot must move next. A full log takes no more moves."""
    return game.thinking[0] if game.thinking and game.seq < MAX_EVENTS else None


def not_before(game: Game) -> datetime | None:
    """Say until when a strong bot waits for an answer: as long as a person in its seat could."""
    return game.turns[game.thinking[0]].deadline if game.bot_holds_back else None


def search_for(game: Game, seat: int, budget: int = BUDGET) -> Callable[[], str]:
    """Prepare the search for a seat's move. It holds that seat's view, and no secret or seed."""
    view, key = game.rules.view(game.current().state, seat), derive(game.seed, "bot", game.seq)
    return partial(best_move, game.rules, game.components, view, seat, key, budget)
