"""Who is at the other end, and which games they may see. A cookie holds their session's key."""

from flask import g, session

from turnpost.service.accounts import credentials
from turnpost.service.accounts.membership import Standing, standing_of
from turnpost.service.accounts.people import Account
from turnpost.service.context import Caller, run
from turnpost.service.current import current_site
from turnpost.service.games.sharing import game_shared_by
from turnpost.service.games.transaction import StoredGame, load_game, own_game


class SignInNeeded(Exception):
    """The page is for players, and the visitor is not signed in."""


def visitor() -> Account | None:
    if "visitor" not in g:
        site, key = current_site(), session.get("key")
        g.visitor = site.read(credentials.session_owner, key, site.now()) if key else None
    account: Account | None = g.visitor
    return account


def standing() -> Standing:
    if "standing" not in g:
        account = visitor()
        g.standing = current_site().read(standing_of, account.id) if account else Standing()
    found: Standing = g.standing
    return found


def player() -> Account:
    account = visitor()
    if not account:
        raise SignInNeeded
    return account


def caller() -> Caller:
    """Return the signed-in player, to run use cases as."""
    return Caller(current_site(), "web", player().id)


def begin_session(account_id: str) -> None:
    end_session()
    session["key"] = run(Caller(current_site(), "web", account_id), credentials.open_session)
    session.permanent = True


def end_session(*, everywhere: bool = False) -> None:
    if visitor():
        run(caller(), credentials.close_sessions, None if everywhere else session["key"])
    # The rest may stay: the key to the local mailbox belongs to the browser, not to a player.
    for name in ("key", "csrf_token"):
        session.pop(name, None)
    for name in ("visitor", "standing", "preferences", "language"):
        g.pop(name, None)


def visible_game(game_id: str | None = None, key: str = "") -> tuple[StoredGame, int | None]:
    """Load a game for one of its players, or for anybody who bears a shared link's key.

    Whoever comes by a link has no seat, even if they played.
    """
    if game_id is not None:
        return own_game(caller(), game_id)
    site = current_site()
    return site.read(load_game, site, site.read(game_shared_by, key)), None
