"""Games that have stalled, for the host. What the host does is in each game's log."""

from collections.abc import Callable
from datetime import timedelta

import click
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from turnpost.domain import commands
from turnpost.domain.errors import Invalid
from turnpost.domain.levels import bot_level
from turnpost.service.cli.opening import open_site
from turnpost.service.context import Caller
from turnpost.service.errors import NotFound
from turnpost.service.games import interventions, seating
from turnpost.service.games.listing import stalled_games
from turnpost.service.games.transaction import GameTransaction, act
from turnpost.service.language import span_in_words
from turnpost.service.times import read_span

_game_id = click.argument("game_id", metavar="GAME")
_seat = click.option(
    "--seat", type=int, help="From 1, as on the board. By default, the one that is waited for."
)


@click.group()
def game() -> None:
    """Find stalled games, and get them moving or end them."""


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
    table = Table(Column("Game", no_wrap=True), "Of", "Status", "Silent for", "Waits for", box=None)
    for since, game_id, ruleset, status, seats in found:
        names = ", ".join(f"{name} (seat {seat + 1})" for seat, name in sorted(seats.items()))
        table.add_row(game_id, ruleset, status, span_in_words(now - since), Text(names))
    Console().print(table)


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

    def decide(tx: GameTransaction) -> str:
        meant = _meant(tx, seat)
        seating.hand_over(tx, meant, to)
        outcome = "The bot plays" if bot_level(to) else f"{to} is invited to"
        return f"{outcome} seat {meant + 1}."

    _as_host(game_id, decide)


@game.command()
@_game_id
@click.confirmation_option(prompt="End this game for good?")
def abandon(game_id: str) -> None:
    """End a game without a winner. This works even if its rules fail."""

    def decide(tx: GameTransaction) -> str:
        commands.abandon(tx.game, tx.by)
        return "The game is abandoned."

    _as_host(game_id, decide)


def _as_host(game_id: str, decide: Callable[[GameTransaction], str]) -> None:
    try:
        click.echo(act(Caller(open_site(), "host"), game_id, decide).result)
    except NotFound:
        raise NotFound(f"There is no game {game_id!r:.40}.") from None


def _meant(tx: GameTransaction, seat: int | None) -> int:
    if seat is None:
        return interventions.awaited_seat(tx.game, tx.by)
    if not 1 <= seat <= len(tx.stored.seats):
        raise Invalid(f"This game's seats are 1 to {len(tx.stored.seats)}.")
    return seat - 1
