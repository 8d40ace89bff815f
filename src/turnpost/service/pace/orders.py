"""Standing orders: moves queued for a seat's next decision."""

from turnpost.service.games.sitting import Sitting


def play_standing_orders(sitting: Sitting) -> None:
    """Play the orders whose time has come, before the sitting's events are stored."""
