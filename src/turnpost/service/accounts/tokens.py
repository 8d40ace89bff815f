"""API tokens. Only their hashes are stored, so a token is shown once."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from turnpost.domain.events import sha256
from turnpost.service.accounts.people import checked_name
from turnpost.service.errors import NotFound, TooMany
from turnpost.service.keys import random_key
from turnpost.service.store.tables.accounts import api_tokens

MAX_TOKENS = 50

_OWNER = select(api_tokens.c.account_id).where(api_tokens.c.digest == bindparam("digest"))


class Token(NamedTuple):
    id: str
    label: str
    created_at: datetime


def issue_token(db: Connection, account_id: str, label: str, now: datetime) -> tuple[Token, str]:
    """Return the token's record and its secret."""
    if len(list_tokens(db, account_id)) >= MAX_TOKENS:
        raise TooMany(f"An account has at most {MAX_TOKENS} API tokens. Revoke one first.")
    token, secret = Token(random_key(12), checked_name(label, "A label"), now), random_key(40)
    secret = f"tp_{secret}"
    row = token._asdict() | {"account_id": account_id, "digest": sha256(secret)}
    db.execute(api_tokens.insert(), row)
    return token, secret


def token_owner(db: Connection, secret: str) -> str | None:
    owner: str | None = db.scalar(_OWNER, {"digest": sha256(secret)})
    return owner


def list_tokens(db: Connection, account_id: str) -> list[Token]:
    columns = select(api_tokens.c.id, api_tokens.c.label, api_tokens.c.created_at)
    mine = columns.where(api_tokens.c.account_id == account_id).order_by(api_tokens.c.created_at)
    return [Token(*row) for row in db.execute(mine)]


def revoke_token(db: Connection, account_id: str, token_id: str) -> None:
    if token_id not in (token.id for token in list_tokens(db, account_id)):
        raise NotFound("You have no such token.")
    db.execute(api_tokens.delete().where(api_tokens.c.id == token_id))
