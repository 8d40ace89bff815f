"""Telling people of their league. Names and results are filled in when the mail is sent."""

from collections.abc import Iterable
from typing import Literal

from sqlalchemy import Connection

from turnpost.domain.messages import msg
from turnpost.service.accounts.people import account_by_id
from turnpost.service.club.announcements import announce
from turnpost.service.club.leagues import records
from turnpost.service.club.leagues.records import League
from turnpost.service.context import Site, Transaction
from turnpost.service.store import outbox

Topic = Literal["round", "finished", "cancelled", "expired", "removed", "silent"]


def post(tx: Transaction, league: League, topic: Topic, account_ids: Iterable[str | None]) -> None:
    about = {"id": league.id, "topic": topic, "round": league.round}
    details = {"league": about, "subject": _subject(league, topic), "link": link(tx.site, league)}
    for account_id in sorted(filter(None, account_ids)):
        if account := account_by_id(tx.db, account_id):
            outbox.add_letter(tx, "league", account.address, account.id, details)
    if topic not in ("removed", "silent"):
        announce(tx, _subject(league, topic), path_of(league.id))


def audience(db: Connection, league: League) -> set[str | None]:
    """Return the organiser, the players, and those who have left since their round began."""
    tables = (table for table in records.tables_of(db, league.id) if table.round == league.round)
    seated = {number for table in tables for number in table.players}
    return {league.organiser_id} | {
        player.account_id
        for player in records.players_of(db, league.id).values()
        if player.state == "playing" or (player.state == "left" and player.number in seated)
    }


def link(site: Site, league: League) -> dict[str, str]:
    return {"label": msg("Open the league"), "url": site.settings.base_url + path_of(league.id)}


def path_of(league_id: str) -> str:
    return f"/club/leagues/{league_id}"


def _subject(league: League, topic: Topic) -> str:
    name, number = league.name, league.round
    match topic:
        case "round" if number == 1:
            return msg("{league}: round 1 has begun", league=name)
        case "round":
            return msg("{league}: results of round {number}", league=name, number=number - 1)
        case "finished":
            return msg("{league}: final standings", league=name)
        case "cancelled" | "expired":
            return msg("{league} is cancelled", league=name)
        case "removed" | "silent":
            return msg("{league}: you are no longer playing", league=name)
