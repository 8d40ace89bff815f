"""A game's name, who may watch it, and whether it is rated. All are fixed when it is opened."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, FromClause, Join, Row, select

from turnpost.service.store import word_index
from turnpost.service.store.tables.club import game_settings, game_words
from turnpost.service.store.tables.games import seeds

Visibility = Literal["private", "members"]

COLUMNS = (game_settings.c.name.label("game_name"), *game_settings.c["visibility", "rated"])
"""What `GameSettings.read` needs, of what `joined_to` returns."""


class GameSettings(NamedTuple):
    name: str | None = None
    visibility: Visibility = "private"
    rated: bool = False

    @classmethod
    def read(cls, row: Row[*tuple[Any, ...]]) -> "GameSettings":
        return cls(row.game_name, row.visibility, row.rated) if row.visibility else PLAIN


PLAIN = GameSettings()


def joined_to(games: FromClause) -> Join:
    """Add the settings to a selection that includes `seeds`."""
    return games.outerjoin(game_settings, game_settings.c.game_id == seeds.c.game_id)


def add(db: Connection, game_id: str, settings: GameSettings, opened_by: str | None) -> None:
    if settings != PLAIN:
        author = opened_by if settings.name else None
        row = {"game_id": game_id, "named_by": author} | settings._asdict()
        db.execute(game_settings.insert(), row)
    if settings.name:
        words = word_index.rows_for(game_words.c.game_id, game_id, settings.name)
        db.execute(game_words.insert(), words)


def keep_author(db: Connection, game_id: str, named_after: str) -> None:
    """Note that a name is still its first author's, so that it is erased with their account."""
    if author := db.scalar(select(game_settings.c.named_by).filter_by(game_id=named_after)):
        db.execute(game_settings.update().filter_by(game_id=game_id).values(named_by=author))


def games_named(db: Connection, words: str, limit: int) -> Sequence[str]:
    """List the games in whose name a word begins with `words`."""
    found = word_index.search(select(game_words.c.game_id), game_words.c.game_id, words)
    return db.scalars(found.limit(limit)).all()


def names_given_by(db: Connection, account_id: str) -> dict[str, str]:
    given = select(*game_settings.c["game_id", "name"]).filter_by(named_by=account_id)
    return dict(db.execute(given).all())


def forget_names(db: Connection, account_id: str) -> None:
    named = select(game_settings.c.game_id).filter_by(named_by=account_id)
    db.execute(game_words.delete().where(game_words.c.game_id.in_(named)))
    given = game_settings.update().filter_by(named_by=account_id)
    db.execute(given.values(name=None, named_by=None))
