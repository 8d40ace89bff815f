"""What resigning would do, for asking a player whether they mean it."""

from turnpost.domain.messages import listing, msg
from turnpost.domain.placings import credited
from turnpost.domain.table import ending
from turnpost.service.games.transaction import StoredGame


def if_resigned(stored: StoredGame, seat: int) -> list[str]:
    """Say in whole sentences what would follow if a player of a running game resigned now."""
    game = stored.game.copy()
    game.holders[seat] = "resigned"
    final = msg("You cannot win, and it cannot be undone.")
    if game.fault:
        return [final]
    if not (result := ending.result(game)):
        return [msg("The bot plays your seat to the end, and the others play on."), final]
    names = credited(stored.names, stored.stand_ins)
    winners = listing(names[winner] for winner in result["winners"])
    if game.holders.count("resigned") == len(game.holders) - 1:
        return [msg("The game ends at once, and {winners} wins.", winners=winners), final]
    return [
        msg("No other person is playing, so the game ends at once."),
        msg("As it stands, {winners} wins.", winners=winners)
        if len(result["winners"]) == 1
        else msg("As it stands, {winners} share the win.", winners=winners),
        final,
    ]
