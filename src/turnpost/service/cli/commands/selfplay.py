"""A finished game, played by bots."""

import json
import secrets
from contextlib import suppress

import click

from turnpost.domain.export import export
from turnpost.domain.levels import LEVELS, Level
from turnpost.service.bootstrap import installed_games
from turnpost.service.games import archive
from turnpost.service.store.seats import BOT_NAMES


@click.command()
@click.argument("ruleset", type=click.Choice(list(installed_games().offered)))
@click.option(
    "--players", type=click.IntRange(1, 99), help="By default one for each of --bots, or 2."
)
@click.option("--bots", metavar="LEVEL,...", help="Each seat's level: easy, standard or strong.")
@click.option("--seed", help="Any text. The same seed gives the same game.")
@click.option("--option", "options", multiple=True, metavar="NAME[=VALUE]", help="A game option.")
def selfplay(
    ruleset: str,
    players: int | None,
    seed: str | None,
    options: tuple[str, ...],
    bots: str | None = None,
) -> None:
    """Let bots play a game, and print its export."""
    seed = secrets.token_hex(32) if seed is None else seed
    levels = [] if bots is None else [_read_level(name) for name in bots.split(",")]
    definition, chosen = installed_games().newest(ruleset), dict(map(_read_option, options))
    game = archive.selfplay(definition, players or len(levels) or 2, seed, chosen, levels)
    names = [BOT_NAMES[level].filled(number=seat + 1) for seat, level in enumerate(game.levels)]
    click.echo(json.dumps(export(game, names).document()))


def _read_level(name: str) -> Level:
    for level in LEVELS:
        if level == name.strip().lower().removeprefix("bot:"):
            return level
    raise click.BadParameter(
        f"{name!r:.40} is not one of {', '.join(LEVELS)}.", param_hint="--bots"
    )


def _read_option(text: str) -> tuple[str, object]:
    name, _, value = text.partition("=")
    with suppress(ValueError):
        return name, json.loads(value or "true")
    return name, value.split(",") if "," in value else value
