"""All that the site holds about one person: as a document for them to keep, and erasing it."""

from datetime import datetime, tzinfo

from sqlalchemy import Connection, select

from turnpost.domain import commands
from turnpost.domain.canonical import Json
from turnpost.domain.events import timestamp
from turnpost.domain.game import OPEN
from turnpost.service.accounts.credentials import forget_links, list_tokens
from turnpost.service.accounts.membership import bar_if_suspended, standing_of
from turnpost.service.accounts.people import Account, account_by_id, addresses_of, delete_account
from turnpost.service.accounts.preferences import preferences_of
from turnpost.service.club.leagues.signing_up import leagues_in_export, leave_all_leagues
from turnpost.service.club.rating_lists import results_to_export
from turnpost.service.context import Caller, Site, Transaction, run
from turnpost.service.games.orders import read_failure
from turnpost.service.games.transaction import GameTransaction, StoredGame, act, load_game
from turnpost.service.games.typed_addresses import all_typed_by
from turnpost.service.language import translate
from turnpost.service.notifications.chat_channels import without_url
from turnpost.service.store import directory, game_settings, inbox, outbox, seats, summaries
from turnpost.service.store.chat_channels import channel_of
from turnpost.service.store.seats import FORMER_PLAYER, Seat
from turnpost.service.store.tables.accounts import preferences
from turnpost.service.store.tables.games import chat, hushes, notes, standing_orders
from turnpost.service.store.tables.reviews import review_requests

_BOOKKEEPING = ("id", "account_id", "unsubscribe_token", "seq", "played_in")


def personal_data(db: Connection, site: Site, account: Account) -> Json:
    chosen = preferences_of(db, account.id)
    host, suspension = standing_of(db, account.id)
    return {
        "format": "turnpost-account/1",
        "name": account.name,
        "language": chosen.language,
        "addresses": addresses_of(db, account.id),
        "host": host,
        "suspension": suspension
        and {"since": timestamp(suspension.since), "reason": suspension.reason},
        "api_tokens": [
            {"label": token.label, "created_at": timestamp(token.created_at)}
            for token in list_tokens(db, account.id)
        ],
        "mail_to_you": _notices(db, account.id, in_chat=False),
        "chat_channel": (channel := channel_of(db, account.id)) and without_url(channel),
        "notices_in_chat": _notices(db, account.id, in_chat=True),
        "mail_from_you": [
            {"at": timestamp(at), "outcome": outcome, "text": raw and raw.decode(errors="replace")}
            for at, outcome, raw in inbox.history_of(db, account.id)
        ],
        **own_rows(db, account.id),
        "addresses_you_invited": [
            {"game": game_id, "address": address}
            for game_id, address in all_typed_by(db, account.id)
        ],
        "listed": directory.is_listed(db, account.id),
        "games_you_named": game_settings.names_given_by(db, account.id),
        "rated_results": results_to_export(db, account.id),
        "leagues": leagues_in_export(db, account.id),
        "replaced_in": list(db.scalars(seats.games_left_by(account.id).distinct())),
        "games": [
            _game(load_game(db, site, game_id), seat, chosen.tzinfo)
            for game_id, seat in db.execute(select(seats.held_by(account.id))).all()
        ],
    }


def _notices(db: Connection, account_id: str, *, in_chat: bool) -> list[Json]:
    return [
        {"kind": kind, "game": game_id, "at": timestamp(at)}
        for kind, game_id, at in outbox.history_of(db, account_id, in_chat=in_chat)
    ]


def own_rows(db: Connection, account_id: str) -> dict[str, list[Json]]:
    found = {}
    for table in (preferences, hushes, standing_orders, chat, notes, review_requests):
        columns = [column for column in table.c if column.name not in _BOOKKEEPING]
        query = select(*columns).where(table.c.account_id == account_id)
        found[table.name] = [
            {
                name: timestamp(value) if isinstance(value, datetime) else value
                for name, value in row.items()
            }
            for row in db.execute(query.order_by(*table.primary_key)).mappings()
        ]
    for order in found[standing_orders.name]:
        order["failure"] = order["failure"] and translate(read_failure(order["failure"]))
    return found


def erase_account(site: Site, account_id: str) -> None:
    """Leave every open game, then delete the account. No event holds a name, so logs stay whole."""
    caller = Caller(site, "web", account_id)
    run(caller, leave_all_leagues)
    for game in site.read(summaries.games_of, account_id, statuses=OPEN):
        act(caller, game.id, _leave)
    run(caller, _erase)


def _erase(tx: Transaction) -> None:
    known = addresses_of(tx.db, tx.account_id)
    forget_links(tx.db, known)
    bar_if_suspended(tx.db, tx.account_id, known)
    if account := account_by_id(tx.db, tx.account_id):
        outbox.forget_words(tx.db, account.id, [*known, account.name], FORMER_PLAYER)
    outbox.forget_person(tx.db, tx.account_id, known)
    seats.reassign(tx.db, tx.account_id, Seat(None, FORMER_PLAYER))
    game_settings.forget_names(tx.db, tx.account_id)
    delete_account(tx.db, tx.account_id)


def _leave(tx: GameTransaction) -> None:
    game, by = tx.game, tx.by
    holder = game.holders[tx.seat]
    if game.over or holder not in ("human", "invited"):
        return
    if holder == "human" and game.status == "running":
        commands.resign(game, by)
    elif by.seat == game.creator and game.status == "waiting":
        commands.cancel(game, by)
    else:
        commands.decline(game, by)


def _game(stored: StoredGame, seat: int, zone: tzinfo) -> Json:
    game = stored.game
    about = {"id": game.id, "ruleset": game.ruleset_id, "status": game.status, "seat": seat}
    if game.over:
        return about | {"export": stored.export().document()}
    return about | {"events": list(map(stored.presenter(seat, zone=zone).event_json, game.entries))}
