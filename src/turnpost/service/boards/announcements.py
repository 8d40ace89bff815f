"""The sentences for what happens at any table, whatever its game."""

from turnpost.domain.events import Event
from turnpost.domain.messages import msg, pmsg
from turnpost.service.language import ngettext

HOST = pmsg("as a sentence's subject", "The host")
LEAGUE = pmsg("as a sentence's subject", "The league")

EVENTS = {
    "created": msg("{who} opened the game."),
    "joined": msg("{who} joined."),
    "declined": msg("{who} declined to play."),
    "removed": msg("The host took {whom} out of the game."),
    "declined/open": msg("{who} gave up seat {seat}, which is open again."),
    "invitation_expired": msg("The invitation to {whom} expired."),
    "handed_over/bot": msg("{who} handed {former}’s seat to the bot."),
    "handed_over/bot:easy": msg("{who} handed {former}’s seat to the easy bot."),
    "handed_over/bot:strong": msg("{who} handed {former}’s seat to the strong bot."),
    "handed_over/invited": msg("{who} invited {whom} to take {former}’s seat."),
    "handed_over/open": msg("{who} filled seat {seat} with {whom}."),
    "handed_over/same name": msg("{who} invited {whom} to take seat {seat}."),
    "started": msg("The game began."),
    "resigned": msg("{who} resigned."),
    "undo_requested": msg("{who} asked to take moves back."),
    "undo_answered/True": msg("{who} agreed to the undo."),
    "undo_answered/False": msg("{who} said no to the undo."),
    "undo_answered/withdrawn": msg("{who} withdrew the undo request."),
    "undo_expired": msg("The undo request expired."),
    "undone": msg("{who} took the game back."),
    "ran_out": msg("Time ran out for {whom}."),
    "extended": msg("{who} gave {whom} another {extra}."),
    "bot_called": msg("{who} had the bot play this turn for {whom}."),
    "went_away": msg("{who} is away until {until}."),
    "came_back": msg("{who} is back."),
    "outage_excused": msg("The service was down until {until}; that time counts against nobody."),
    "clock_set_back": msg(
        "The site’s clock ran ahead and was put right; that cost nobody any time."
    ),
    "abandon_answered/True": msg("{who} is for abandoning the game."),
    "abandon_answered/False": msg("{who} wants to play on."),
    "finished/played": msg("The game is over: {winners} won."),
    "finished/resignation": msg("The game ended by resignation: {winners} won."),
    "abandoned/cancelled": msg("{who} cancelled the game."),
    "abandoned/agreement": msg("The game was abandoned by agreement."),
    "abandoned/silence": msg("{who} abandoned the game after a player's time had run out."),
    "abandoned/unfilled": msg("Not every seat was taken in time, so the table has closed."),
    "abandoned/host": msg("The host abandoned the game."),
    "abandoned/league": msg("The league abandoned the game, which could not go on."),
}
"""By an event's type, and after a stroke its variant, if it has one."""

UNCHOSEN = {
    # Translators: {sentence} tells a move, and has lost its full stop.
    "auto": msg("{sentence} (forced)."),
    "order": msg("{sentence} (by standing order)."),
    "bot": msg("{sentence} (played by the bot)."),
}
"""For a move that its player did not choose then and there, by its channel."""

SEAT_LOST = {
    None: msg("{who} gave your seat to {taker}."),
    "declined": msg("{who} gave your seat to {taker}, because you had declined to play."),
    "expired": msg("{who} gave your seat to {taker}, because your invitation had expired."),
    "late": msg("{who} gave your seat to {taker}, because your time had run out."),
    "silent": msg("{who} gave your seat to {taker}, because you had not answered the invitation."),
}
"""By the cause of the hand-over."""


def in_charge(event: Event) -> str:
    """Name whoever has acted without a seat."""
    return LEAGUE if event.channel == "league" else HOST


def undo_in_words(event_type: str, who: str, moves: int) -> str:
    """Tell an undo, or a request for one, whose moves can be counted."""
    if event_type == "undone":
        return ngettext(
            "{who} took the game back by one move.",
            "{who} took the game back by {n} moves.",
            moves,
            who=who,
        )
    return ngettext(
        "{who} asked to take back the last move.",
        "{who} asked to take back the last {n} moves.",
        moves,
        who=who,
    )
