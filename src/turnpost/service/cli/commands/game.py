"""Games, for the host. What the host does is in each game's log."""

from collections.abc import Callable
from datetime import timedelta
from typing import get_args

import click

from turnpost.domain.errors import Invalid
from turnpost.domain.game import Status
from turnpost.service.cli.listing import paged, show
from turnpost.service.cli.opening import open_site
from turnpost.service.club import oversight, stepping_in
from turnpost.service.games import interventions
from turnpost.service.games.listing import stalled_games
from turnpost.service.games.transaction import GameTransaction
from turnpost.service.language import span_in_words
from turnpost.service.times import read_span

_game_id = click.argument("game_id", metavar="GAME")
_seat = click.option(
    "--seat", type=int, help="From 1, as on the board. By default, the one that is waited for."
)


@click.group()
def game() -> None:
    """Find games, and get stalled ones moving or end them."""


@game.command("list")
@click.argument("search", default="")
@click.option("--status", type=click.Choice(get_args(Status)), help="Show just these.")
@paged
def list_(search: str, status: Status | None, after: str, limit: int) -> None:
    """List games, newest first. SEARCH begins an id, or a word of a name or a player's address."""
    page = open_site().read(oversight.find_games, search, status, after, limit)
    rows = [
        (
            each.id,
            each.name or "",
            each.ruleset,
            each.status,
            each.created_at.date(),
            ", ".join(each.names),
        )
        for each in page.items
    ]
    show(("Game", "Name", "Of", "Status", "Opened", "Players"), rows, page.after)


@game.command()
@click.option("--for", "span", default="14d", show_default=True, help="How long without a sign.")
def stalled(span: str) -> None:
    """List open games in which nobody has done anything, the longest first."""
    site = open_site()
    now, silence = site.now(), read_span(span)
    found = site.read(stalled_games, now - min(silence, timedelta(days=36_500)))
    if not found:
        click.echo(f"No open game has been silent for {span_in_words(silence)}.")
        return
    rows = (
        (game_id, ruleset, status, span_in_words(now - since), _named(seats))
        for since, game_id, ruleset, status, seats in found
    )
    show(("Game", "Of", "Status", "Silent for", "Waits for"), rows)


def _named(seats: dict[int, str]) -> str:
    return ", ".join(f"{name} (seat {seat + 1})" for seat, name in sorted(seats.items()))


@game.command("more-time")
@_game_id
@click.argument("span")
@_seat
def extend(game_id: str, span: str, seat: int | None) -> None:
    """Give a player more time, such as 2d."""
    extra = read_span(span)
    _as_host(game_id, lambda tx: interventions.extend(tx, _meant(tx, seat), extra))


@game.command("bot-turn")
@_game_id
@_seat
def call_bot(game_id: str, seat: int | None) -> None:
    """Have the bot play the present turn."""
    _as_host(game_id, lambda tx: interventions.call_bot(tx, _meant(tx, seat)))


@game.command("hand-over")
@_game_id
@click.argument("to", metavar="bot[:LEVEL]|EMAIL")
@_seat
def hand_over(game_id: str, to: str, seat: int | None) -> None:
    """Give a seat to the bot (or bot:easy or bot:strong), or invite somebody to it."""
    _as_host(game_id, lambda tx: stepping_in.hand_over(tx, _meant(tx, seat), to))


@game.command()
@_game_id
@click.confirmation_option(prompt="End this game for good?")
def abandon(game_id: str) -> None:
    """End a game without a winner. This works even if its rules fail."""
    _as_host(game_id, stepping_in.abandon)


def _as_host(game_id: str, remedy: Callable[[GameTransaction], str]) -> None:
    click.echo(stepping_in.step_in(open_site(), game_id, remedy))


def _meant(tx: GameTransaction, seat: int | None) -> int:
    if seat is None:
        return interventions.awaited_seat(tx.game, tx.by)
    if not 1 <= seat <= len(tx.stored.seats):
        raise Invalid(f"This game's seats are 1 to {len(tx.stored.seats)}.")
    return seat - 1
