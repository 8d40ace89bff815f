"""Opening a game: from the beginning, or from a move of one that has ended."""

from itertools import groupby

from flask import Blueprint, redirect, render_template, request
from werkzeug import Response

from turnpost.domain.clocks import Clock
from turnpost.domain.creation import Edition, continuation
from turnpost.domain.errors import Invalid
from turnpost.domain.game import Game
from turnpost.domain.levels import BOTS, bot_level
from turnpost.domain.messages import msg
from turnpost.domain.options import Choice, Option, Switch
from turnpost.domain.ruleset import AnyRuleset
from turnpost.service.accounts.people import account_by_id, acquaintances, usable_address
from turnpost.service.boards.definition import GameDefinition
from turnpost.service.club.members import find_members
from turnpost.service.context import run
from turnpost.service.current import current_site
from turnpost.service.games import seating
from turnpost.service.games.idempotency import do_once
from turnpost.service.games.named_guests import member_named
from turnpost.service.games.transaction import own_game
from turnpost.service.language import gettext
from turnpost.service.store.database import Connection
from turnpost.service.web import forms, game
from turnpost.service.web.errors import show_refusals_on
from turnpost.service.web.submissions import submission
from turnpost.service.web.visitor import caller, player

blueprint = Blueprint("new_game", __name__)

TURN_HOURS = (12, 24, 48, 72, 168)

MEMBERS_SUGGESTED = 100

ME, BY_ADDRESS, BY_NAME, NOBODY = "me", "address", "member", "nobody"


def _refused_form() -> str:
    return ask_to_play_on(**request.view_args) if request.view_args else ask()


show_refusals_on(blueprint, _refused_form)


@blueprint.get("/new")
def ask() -> str:
    rules = chosen_game().rules
    empty = [NOBODY] * (rules.players[-1] - rules.players[0])
    seated = [ME, *[BY_ADDRESS] * (rules.players[0] - 1), *empty]
    if (guest := forms.text("invite")) and seated[1:]:
        seated[1] = seating.OPEN if guest == seating.OPEN else BY_NAME
    return _form("new_game.html", rules=rules, seated=seated)


@blueprint.post("/new")
def create() -> Response:
    player()
    rules = chosen_game().rules
    return _open(chosen_game().edition(read_options(rules)), rules.players[-1])


@blueprint.get("/games/<game_id>/play-on")
def ask_to_play_on(game_id: str) -> str:
    origin, seat = own_game(caller(), game_id)
    points, at = _starting_points(origin.game), forms.optional_number("at")
    if at is None:
        at = max(points, default=origin.game.seq)
    rules = continuation(origin.game, at).rules
    position = origin.game.entry(at).position
    assert position
    seated = [
        ME if each.account_id == player().id else each.account_id or BOTS[level]
        for each, level in zip(origin.seats, origin.game.levels, strict=True)
    ]
    as_chosen = gettext("{stage}, as chosen", stage=rules.stage(position.state))
    old = {
        "game_id": game_id,
        "names": origin.names,
        "points": sorted(({at: as_chosen} | points).items()),
        "stage": rules.stage(position.state),
        "last_move": origin.presenter(seat).gist(position) if position.parent else None,
        "to_move": position.to_move,
        "scores": origin.game.scores(position),
    }
    return _form("play_on.html", rules=rules, seated=seated, at=at, **old)


@blueprint.post("/games/<game_id>/play-on")
def play_on(game_id: str) -> Response:
    origin = own_game(caller(), game_id)[0].game
    return _open(continuation(origin, forms.number("at")), len(origin.holders))


def _starting_points(ended: Game) -> dict[int, str]:
    """Name the start of each stage, and the place where a game that was cut short stopped."""
    if not ended.position or ended.fault:
        return {}
    playable = [position for position in ended.position.line() if position.to_move]
    stages = groupby(playable, lambda position: ended.rules.stage(position.state))
    points = {next(positions).seq: stage for stage, positions in stages}
    if ended.position.to_move:
        points[ended.position.seq] = gettext("Where the game stopped")
    return points


def chosen_game() -> GameDefinition:
    catalogue = current_site().catalogue
    return catalogue.newest(forms.text("ruleset") or next(iter(catalogue.offered)))


def _form(template: str, **context: object) -> str:
    known = current_site().read(acquaintances, player().id)
    listed = current_site().read(find_members, limit=MEMBERS_SUGGESTED).members
    members = [member for member in listed if member.id != player().id]
    return render_template(template, known=known, members=members, turn_hours=TURN_HOURS, **context)


def read_options(rules: AnyRuleset) -> dict[str, object]:
    return {option.name: _read_option(option) for option in rules.options}


def read_clock() -> Clock | None:
    hours = forms.optional_number("hours")
    return Clock(hours * 3600, forms.yes("bot_plays")) if hours else None


def _read_option(option: Option) -> object:
    field = f"option-{option.name}"
    if isinstance(option, Switch):
        return forms.yes(field)
    if isinstance(option, Choice):
        return forms.text(field) or None
    if forms.text(field) != "chosen":
        return forms.text(field) == "random"
    chosen = request.form.getlist(f"{field}-chosen")
    if len(chosen) != option.size:
        problem = msg("{option}: tick exactly {wanted}, not {ticked}.")
        raise Invalid(problem.filled(option=option.label, wanted=option.size, ticked=len(chosen)))
    return chosen


def _open(edition: Edition, seat_count: int) -> Response:
    invite, own_seat = current_site().read(read_guests, player().id, seat_count)
    plan = seating.Plan(
        edition,
        invite,
        read_clock(),
        shuffle_seats=forms.yes("shuffle_seats"),
        creator_seat=own_seat,
        nonce=forms.text("nonce") or None,
        typed=_typed_addresses(seat_count),
        name=forms.text("name"),
        visibility="members" if forms.yes("watchable") else "private",
        rated=forms.yes("rated"),
    )
    opened = run(caller(), do_once, submission(), lambda tx: seating.open_game(tx, plan).game.id)
    return redirect(game.address_of(opened.result), 303)


def _typed_addresses(seat_count: int) -> list[str]:
    by_address = (seat for seat in range(seat_count) if forms.text(f"seat-{seat}") == BY_ADDRESS)
    return [forms.text(f"address-{seat}") for seat in by_address]


def read_guests(db: Connection, account_id: str, seat_count: int) -> tuple[list[str], int]:
    """Return an address or a bot for each seat but the creator's, and the creator's seat."""
    known = acquaintances(db, account_id)
    guests = [_guest(db, known, seat) for seat in range(seat_count)]
    guests = [guest for guest in guests if guest != NOBODY]
    if guests.count(ME) != 1:
        raise Invalid(msg("Take exactly one of the seats yourself."))
    return [guest for guest in guests if guest != ME], guests.index(ME)


def _guest(db: Connection, known: dict[str, str], seat: int) -> str:
    who, address = forms.text(f"seat-{seat}") or NOBODY, forms.text(f"address-{seat}")
    if who in (ME, NOBODY, seating.OPEN) or bot_level(who):
        return who
    if who == BY_NAME:
        if not (name := forms.text(f"member-{seat}")):
            raise Invalid(msg("Seat {number} needs a member’s name.", number=seat + 1))
        return member_named(db, name).reference
    if who == BY_ADDRESS and not address:
        raise Invalid(
            msg("Seat {number} needs an email address, or give it to the bot.", number=seat + 1)
        )
    if who == BY_ADDRESS:
        usable_address(db, address)
        return address
    account = account_by_id(db, who) if who in known else None
    if not account:
        raise Invalid(
            msg("The player chosen for seat {number} is no longer here.", number=seat + 1)
        )
    return account.address
