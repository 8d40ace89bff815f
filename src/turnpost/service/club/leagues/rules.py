"""A league's limits and rules, as its page, its mail and the API state them."""

from datetime import timedelta

from turnpost.domain.messages import msg
from turnpost.service.club.leagues.standings import FOR_A_BYE, FOR_FIRST, FOR_LAST

MAX_NAME_LENGTH = 50
"""Its games' names add the round."""
MAX_PLAYERS = 100
MAX_ROUNDS = 20
SIGN_UP_LIFE = timedelta(days=60)

GRACE = timedelta(days=3)
MISSED_TURNS = 3
LONGEST_EXCUSE = timedelta(days=14)
"""How much an absence or more time can add to one turn."""

POINTS = (
    msg(
        "First place at a table scores {first} points and last place {last}, with the others "
        "spaced evenly between. Players who tie share their places’ points.",
        first=FOR_FIRST,
        last=FOR_LAST,
    ),
    msg(
        "A bye scores {bye} when its round is over. Whoever resigns or is replaced scores 0, and "
        "counts as beaten by all who stay. In an abandoned game, those who stayed tie.",
        bye=FOR_A_BYE,
    ),
    msg(
        "Ties in the standings go to more wins, not counting shared ones, and then to the "
        "opponents’ average points."
    ),
)
PATIENCE = msg(
    "If you are {grace} days over your time, or miss {turns} turns in a row, the bot takes your "
    "seat and you leave the league. An absence or more time adds at most {excuse} days to a turn.",
    grace=GRACE.days,
    turns=MISSED_TURNS,
    excuse=LONGEST_EXCUSE.days,
)


def what_is_shown(*, rated: bool) -> list[str]:
    """Say what somebody agrees to by signing up."""
    shown = msg(
        "Members will see your name, results and place in the standings, and can watch your "
        "league games. They never see your address."
    )
    ratings = msg("The games are rated, so members will see your rating too.")
    seated = msg("Each round’s game starts by itself, with no invitation to accept.")
    return [shown, ratings, seated] if rated else [shown, seated]
