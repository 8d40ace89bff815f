"""Opening a game and filling its seats."""

import secrets
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from turnpost.domain import commands
from turnpost.domain.clocks import Clock
from turnpost.domain.creation import Edition, create
from turnpost.domain.errors import Invalid
from turnpost.domain.events import Actor, Channel
from turnpost.domain.game import OPEN, Holder
from turnpost.domain.rulesets import newest
from turnpost.service.accounts.people import account_by_id, confirm
from turnpost.service.components import shipped_components
from turnpost.service.errors import NotFound, TooMany
from turnpost.service.games.acting import transact
from turnpost.service.games.sitting import Sitting
from turnpost.service.games.table import Seat, Table
from turnpost.service.keys import random_key
from turnpost.service.pace.invitations import admit_guest
from turnpost.service.site import Site
from turnpost.service.store.logs import open_log
from turnpost.service.store.tables.games import seats, summaries

BOT = "bot"
"""Stands for the bot wherever an address is asked for."""

MAX_OPEN_GAMES = 500


class Plan(NamedTuple):
    edition: Edition
    invite: Sequence[str]
    """An address, or `BOT`, for each seat but the creator's."""
    clock: Clock | None = None
    shuffle_seats: bool = False
    creator_seat: int = 0
    nonce: str | None = None


def new_edition(ruleset_id: str, options: Mapping[str, object]) -> Edition:
    return Edition(newest(ruleset_id), shipped_components(ruleset_id), options)


def open_game(site: Site, account_id: str, channel: Channel, plan: Plan) -> Table:
    """Create a game, seat its creator and invite the others."""

    def join_as_creator(sitting: Sitting) -> Table:
        commands.join(sitting.game, sitting.actor(account_id, channel), plan.nonce)
        return sitting.table

    return transact(
        site, lambda db: lay_table(site, db, account_id, channel, plan), join_as_creator
    )


def join(sitting: Sitting, account_id: str, channel: Channel, nonce: str | None = None) -> None:
    commands.join(sitting.game, sitting.actor(account_id, channel), nonce)
    confirm(sitting.db, account_id, sitting.now)


def hand_over(sitting: Sitting, by: Actor, seat: int, to: str) -> None:
    """Give a seat to `BOT` or invite an address to it. A refusal changes nothing."""
    game, db, table = sitting.game, sitting.db, sitting.table
    holder: Holder = "bot" if to == BOT else "invited"
    if holder == "bot" and game.seat(seat) in game.humans:
        # The player keeps the name and the view, to see how the bot finishes their game.
        commands.hand_over(game, by, seat, holder)
        return
    # Tried on a copy first, so that a refused hand-over opens no account.
    commands.hand_over(game.copy(), by, seat, holder)
    inviter_id = None if by.seat is None else table.seats[by.seat].account_id
    person = _seat_for(sitting.site, db, inviter_id, to, seat)
    _require_different_people([person, *table.seats[:seat], *table.seats[seat + 1 :]])
    commands.hand_over(game, by, seat, holder)
    table.seats[seat] = person
    which = seats.c.game_id == game.id, seats.c.seat == seat
    db.execute(seats.update().where(*which).values(_seat_row(person)))


def seat_people(db: Connection, table: Table) -> None:
    """Store a new game's seed and seats."""
    open_log(db, table.game, imported=table.imported)
    rows = [
        {"game_id": table.game.id, "seat": number} | _seat_row(person)
        for number, person in enumerate(table.seats)
    ]
    db.execute(seats.insert(), rows)


def lay_table(site: Site, db: Connection, account_id: str, channel: Channel, plan: Plan) -> Sitting:
    now, creator = site.now(), account_by_id(db, account_id)
    if not creator:
        raise NotFound("That account no longer exists.")
    _require_room(db, account_id)
    guests: list[str | None] = list(plan.invite)
    guests.insert(plan.creator_seat, None)
    if plan.shuffle_seats:
        secrets.SystemRandom().shuffle(guests)
    game = create(
        random_key(12),
        site.new_seed(),
        Actor(guests.index(None), channel, now),
        plan.edition,
        ["bot" if guest == BOT else "invited" for guest in guests],
        plan.clock,
    )
    people = [
        Seat(creator.id, creator.name)
        if guest is None
        else _seat_for(site, db, account_id, guest, number)
        for number, guest in enumerate(guests)
    ]
    _require_different_people(people)
    table = Table(game, people)
    seat_people(db, table)
    return Sitting(site, db, table, None, now)


def _seat_for(site: Site, db: Connection, inviter_id: str | None, guest: str, number: int) -> Seat:
    if guest == BOT:
        return Seat(None, f"Bot {number + 1}")
    account = admit_guest(site, db, inviter_id, guest)
    return Seat(account.id, account.name)


def _seat_row(person: Seat) -> dict[str, str | None]:
    return {"account_id": person.account_id, "name": None if person.account_id else person.name}


def _require_different_people(people: Sequence[Seat]) -> None:
    for number, person in enumerate(people):
        if person.account_id and person in people[:number]:
            raise Invalid(f"{person.name} can have only one seat in a game.")


def _require_room(db: Connection, account_id: str) -> None:
    open_games = (
        select(func.count())
        .select_from(seats.join(summaries, seats.c.game_id == summaries.c.game_id))
        .where(seats.c.account_id == account_id, summaries.c.status.in_(OPEN))
    )
    if db.execute(open_games).scalar_one() >= MAX_OPEN_GAMES:
        raise TooMany(f"You are in {MAX_OPEN_GAMES} open games, which is the limit.")
