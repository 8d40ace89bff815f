"""A league with its players, tables and standings, as every member may see it."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from sqlalchemy import Connection

from turnpost.service.club.leagues import records
from turnpost.service.club.leagues.records import League, Player, Table
from turnpost.service.club.leagues.standings import LEFT, Standing, points_at, standings


class Seated(NamedTuple):
    player: Player
    place: int | None
    """None while the game goes on, and for somebody who did not stay to its end."""
    points: Fraction | None

    @property
    def left(self) -> bool:
        return self.points is not None and self.place is None


@dataclass(frozen=True)
class Overview:
    league: League
    players: dict[int, Player]
    tables: list[Table]

    def standings(self, after_round: int | None = None) -> list[tuple[Player, Standing]]:
        """Rank those who are playing or have played, by the games that are over.

        A bye counts once its round is over, lest somebody lead before anybody has moved.
        """
        tables = [t for t in self.tables if after_round is None or t.round <= after_round]
        seated = {number for table in tables for number in table.players}
        shown = (n for n, each in self.players.items() if n in seated or each.state == "playing")
        unfinished = {table.round for table in tables if not table.places}
        counted = (table for table in tables if table.game_id or table.round not in unfinished)
        ranked = standings(shown, [table.result for table in counted if table.places])
        return [(self.players[standing.player], standing) for standing in ranked]

    def round(self, number: int) -> list[Table]:
        return [table for table in self.tables if table.round == number]

    def seated(self, table: Table) -> list[Seated]:
        """List a table's players by seat, with what each has earned if its game is over."""
        result = table.result
        points = points_at(result) if result else {}
        return [
            Seated(self.players[n], None if result.get(n) == LEFT else result.get(n), points.get(n))
            for n in table.players
        ]


def overview_of(db: Connection, league_id: str) -> Overview:
    league = records.require(db, league_id)
    # In this order, a table that is opened meanwhile has nobody who is not among the players.
    tables = records.tables_of(db, league.id)
    return Overview(league, records.players_of(db, league.id), tables)


def figure(points: Fraction) -> str:
    """Write points with up to two decimals."""
    return f"{float(points):.2f}".rstrip("0").removesuffix(".")
