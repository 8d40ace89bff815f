"""The lobby: opening a game, filling its seats, and playing it again with the same people."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from sqlalchemy import Connection, select

from turnpost.domain import commands
from turnpost.domain.clocks import Clock
from turnpost.domain.creation import Edition, create
from turnpost.domain.errors import Conflict, Invalid, Refusal
from turnpost.domain.events import Actor
from turnpost.domain.export import OPEN_SEAT
from turnpost.domain.game import NOT_JOINED
from turnpost.domain.levels import BOTS, bot_level
from turnpost.domain.messages import msg
from turnpost.domain.strong_bot import require_strong_bot
from turnpost.service.accounts.membership import standing_of
from turnpost.service.accounts.people import account_by_id, confirm
from turnpost.service.context import Caller, Transaction
from turnpost.service.errors import NotFound, TooMany
from turnpost.service.games.invitations import admit_guest, admit_member
from turnpost.service.games.named_guests import is_a_name
from turnpost.service.games.settings import PEOPLE_ONLY, checked_settings
from turnpost.service.games.transaction import GameTransaction, StoredGame, begin, begin_new
from turnpost.service.games.typed_addresses import note_typed
from turnpost.service.keys import random_key
from turnpost.service.store import game_settings, seats, summaries
from turnpost.service.store.allowances import Allowance
from turnpost.service.store.database import insert_new
from turnpost.service.store.game_settings import GameSettings, Visibility
from turnpost.service.store.seats import Seat
from turnpost.service.store.tables.games import rematches

BOT = BOTS["standard"]
"""Stands for the bot wherever an address is asked for, as `bot:LEVEL` does for any level."""

OPEN = "open"
"""Stands there for a seat that any member may take."""

MAX_OPEN_GAMES = 500
MAX_OPEN_TABLES = 20
"""A member who waits at so many cannot open another, lest the list be theirs alone."""
# Each is announced in the club's chat channel.
NEW_TABLES = Allowance("open tables", 40)

_CALLED_OFF = summaries.is_abandoned(rematches.c.next_game_id)


class Plan(NamedTuple):
    edition: Edition
    invite: Sequence[str]
    """An address, a listed member's name, a bot or `OPEN` for each seat but the creator's."""
    clock: Clock | None = None
    shuffle_seats: bool = False
    creator_seat: int = 0
    nonce: str | None = None
    typed: Collection[str] = ()
    """Those of `invite` that the creator typed, and so may be shown again."""
    name: str | None = None
    visibility: Visibility = "private"
    rated: bool = False


def open_game(tx: Transaction, plan: Plan) -> StoredGame:
    """Create a game, seat the caller and invite the others."""
    if not (creator := account_by_id(tx.db, tx.account_id)):
        raise NotFound(msg("That account no longer exists."))
    require_room_for_a_game(tx)
    guests: list[str | None] = list(plan.invite)
    guests.insert(plan.creator_seat, None)
    if plan.shuffle_seats:
        secrets.SystemRandom().shuffle(guests)
    by = Actor(guests.index(None), tx.caller.channel, tx.now)
    holders = [_taker(guest) if guest else "invited" for guest in guests]
    if OPEN in holders:
        _admit_open_table(tx)
    if BOTS["strong"] in holders:
        require_strong_bot(plan.edition.rules)
    wanted = GameSettings(plan.name, plan.visibility, plan.rated)
    settings = checked_settings(wanted, plan.edition, holders)
    game = create(random_key(12), tx.site.new_seed(), by, plan.edition, holders, plan.clock)
    people = [
        Seat(creator.id, creator.name)
        if guest is None
        else _seat_for(tx, guest, number, typed=guest in plan.typed)
        for number, guest in enumerate(guests)
    ]
    _require_different_people(people)
    for guest, person in zip(guests, people, strict=True):
        if guest and person.account_id and guest in plan.typed and not is_a_name(guest):
            note_typed(tx, game.id, person.account_id, guest)
    commands.join(game, by, plan.nonce)
    return begin_new(tx, StoredGame(game, people, tx.site.catalogue, settings=settings)).stored


def require_room_for_a_game(tx: Transaction) -> None:
    if summaries.count_open(tx.db, tx.account_id) >= MAX_OPEN_GAMES:
        raise TooMany(msg("You are in {most} open games, which is the limit.", most=MAX_OPEN_GAMES))


def _admit_open_table(tx: Transaction) -> None:
    if summaries.count_open_tables(tx.db, tx.account_id) >= MAX_OPEN_TABLES:
        raise TooMany(
            msg("You are waiting at {most} open tables, which is the limit.", most=MAX_OPEN_TABLES)
        )
    if tx.site.settings.rate_limits and not NEW_TABLES.spend(tx.db, tx.now, tx.account_id):
        raise TooMany(msg("You can open {most} tables a day.", most=NEW_TABLES.times))


def open_agreed(
    tx: Transaction,
    edition: Edition,
    account_ids: Sequence[str],
    clock: Clock | None,
    settings: GameSettings,
    channel: Literal["host", "league"] = "host",
) -> StoredGame:
    """Start a game for members who have already agreed to play it. It has no creator."""
    people = []
    for account_id in account_ids:
        if not (account := account_by_id(tx.db, account_id)):
            raise NotFound(msg("That account no longer exists."))
        people.append(Seat(account.id, account.name))
    _require_different_people(people)
    holders = ["human"] * len(people)
    settings, by = checked_settings(settings, edition, holders), Actor(None, channel, tx.now)
    game = create(random_key(12), tx.site.new_seed(), by, edition, holders, clock)
    # Whoever's action brought this game about did not open it, nor write its name.
    unowned = replace(tx, caller=Caller(tx.site, channel))
    return begin_new(unowned, StoredGame(game, people, tx.site.catalogue, settings=settings)).stored


def join(tx: GameTransaction, nonce: str | None = None) -> None:
    commands.join(tx.game, tx.by, nonce)
    confirm(tx.db, tx.account_id, tx.now)


def hand_over(tx: GameTransaction, seat: int, to: str) -> None:
    """Give a seat to a bot or invite somebody to it. A refusal changes nothing."""
    game, by, people = tx.game, tx.by, tx.stored.seats
    if (holder := _taker(to)) == OPEN:
        raise Invalid(msg("A seat can be left open only when the game is opened."))
    if holder == BOTS["strong"]:
        require_strong_bot(game.rules)
    if holder != "invited" and game.status == "waiting" and tx.stored.settings.rated:
        raise Invalid(PEOPLE_ONLY)
    if holder != "invited" and game.seat(seat) in game.humans:
        # The player keeps the name and the view, to see how the bot finishes their game.
        commands.hand_over(game, by, seat, holder)
        return
    # Tried on a copy first, so that a refused hand-over opens no account.
    commands.hand_over(game.copy(), by, seat, holder)
    person = _seat_for(tx, to, seat, typed=True)
    _require_different_people([person, *people[:seat], *people[seat + 1 :]])
    seq = game.seq + 1
    commands.hand_over(game, by, seat, holder)
    tx.stored.replaced[seq], people[seat] = people[seat], person
    seats.note_replaced(tx.db, game.id, game.entry(seq).event, tx.stored.replaced[seq])
    seats.assign(tx.db, game.id, seat, person)
    if tx.account_id and person.account_id and not is_a_name(to):
        note_typed(tx, game.id, person.account_id, to)


def rematch(tx: GameTransaction) -> StoredGame:
    """Open the next game with the same people, or join it if one of them has asked first."""
    plan = _rematch_plan(tx)
    # One that was called off makes way for another.
    tx.db.execute(rematches.delete().filter_by(game_id=tx.game.id).where(_CALLED_OFF))
    # Claimed first, so that those who ask at the same moment wait here and invite nobody.
    if insert_new(tx.db, rematches, {"game_id": tx.game.id, "next_game_id": ""}):
        try:
            with tx.db.begin_nested():
                opened = open_game(tx, plan)
        except Refusal:  # A reply's transaction goes on, so nothing of the attempt may stay in it.
            tx.db.execute(rematches.delete().filter_by(game_id=tx.game.id))
            raise
        game_settings.keep_author(tx.db, opened.game.id, tx.game.id)
        claimed = rematches.update().filter_by(game_id=tx.game.id)
        tx.db.execute(claimed.values(next_game_id=opened.game.id))
        return opened
    following = begin(tx, rematch_of(tx.db, tx.game.id) or "")
    if all(seat.account_id != tx.account_id for seat in following.stored.seats):
        raise Conflict(msg("A rematch has already been opened, and you have no seat in it."))
    if following.game.holders[following.seat] == "invited" and not following.game.over:
        join(following)
    return following.stored


def rematch_of(db: Connection, game_id: str) -> str | None:
    following = select(rematches.c.next_game_id).filter_by(game_id=game_id).where(~_CALLED_OFF)
    return db.execute(following).scalar()


def is_rematch(db: Connection, game_id: str) -> bool:
    return db.execute(select(rematches).filter_by(next_game_id=game_id)).first() is not None


def _rematch_plan(tx: GameTransaction) -> Plan:
    """Move everyone up one seat, so that somebody else begins."""
    game, own = tx.game, tx.seat
    if not game.over:
        raise Conflict(msg("You can ask for a rematch when the game is over."))
    if tx.stored.imported or game.holders[own] in NOT_JOINED:
        raise Conflict(msg("Only those who played this game here can ask for a rematch."))
    order = [*range(1, len(game.holders)), 0]
    invite = [_guest_again(tx, seat) for seat in order if seat != own]
    edition = tx.site.catalogue.newest(game.ruleset_id).edition_like(game.options)
    name, visibility, rated = tx.stored.settings
    name = None if game.creator is None else name  # That of a league's game tells its round.
    plan = Plan(edition, invite, game.clock, creator_seat=order.index(own))
    # The bot stands in for anybody who has gone, and then the game cannot be rated.
    return plan._replace(
        name=name, visibility=visibility, rated=rated and not any(map(bot_level, invite))
    )


def _guest_again(tx: GameTransaction, seat: int) -> str:
    if seat in tx.game.open_seats:
        return OPEN
    account = account_by_id(tx.db, tx.stored.seats[seat].account_id or "")
    if account and tx.game.holders[seat] != "bot" and not standing_of(tx.db, account.id).suspension:
        return account.address
    return BOTS[tx.game.levels[seat]]


def _taker(guest: str) -> str:
    """Return what the log calls whoever is given a seat."""
    if level := bot_level(guest):
        return BOTS[level]
    return OPEN if guest.strip().lower() == OPEN else "invited"


def _seat_for(tx: Transaction, guest: str, number: int, *, typed: bool) -> Seat:
    if level := bot_level(guest):
        return Seat(None, seats.BOT_NAMES[level].filled(number=number + 1))
    if _taker(guest) == OPEN:
        return Seat(None, OPEN_SEAT)
    account = admit_member(tx, guest) if is_a_name(guest) else admit_guest(tx, guest, typed=typed)
    return Seat(account.id, account.name)


def _require_different_people(people: Sequence[Seat]) -> None:
    for number, person in enumerate(people):
        if person.account_id and person in people[:number]:
            raise Invalid(msg("{name} can have only one seat in a game.", name=person.name))
