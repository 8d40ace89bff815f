"""A reminder that another player asks for."""

from turnpost.domain.errors import Conflict
from turnpost.service.accounts.people import account_by_id
from turnpost.service.boards.story import in_words
from turnpost.service.errors import TooMany
from turnpost.service.games.sitting import Sitting
from turnpost.service.pace.allowances import Allowance
from turnpost.service.pace.preferences import preferences_of
from turnpost.service.pace.reminders import post_reminder
from turnpost.service.pace.waits import waits

# Counted for whoever is nudged, so that three opponents make one mail.
NUDGES = Allowance("nudged in", 1)


def nudge(sitting: Sitting, account_id: str) -> str:
    """Remind everyone else that the game waits for. Nobody learns who has muted it."""
    db, now, table = sitting.db, sitting.now, sitting.table
    own = table.seat_of(account_id)
    if own not in table.game.humans:
        raise Conflict("Only someone who is playing can nudge.")
    awaited = {wait.seat: wait for wait in waits(table.game) if wait.seat != own}
    nudged: list[str] = []
    refusal: Conflict | TooMany = Conflict("The game is not waiting for anybody else.")
    for seat, wait in awaited.items():
        other, name = table.seats[seat]
        account = account_by_id(db, other) if other else None
        if not account or not account.confirmed:
            refusal = Conflict(f"{name} has never used this site, and gets only one reminder.")
        elif until := preferences_of(db, account.id).away(now):
            returns = preferences_of(db, account_id).local(until)
            refusal = Conflict(f"{name} is away until {returns}.")
        elif not NUDGES.spend(db, now, account.id, table.game.id):
            refusal = TooMany(f"{name} has already been nudged in the last 24 hours.")
        else:
            post_reminder(sitting, wait, "nudge", [f"{table.names[own]} nudged you."])
            nudged.append(name)
    if not nudged:
        raise refusal
    return f"You nudged {in_words(nudged)}."
