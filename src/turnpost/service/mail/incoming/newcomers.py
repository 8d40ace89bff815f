"""Mail from somebody whom the host has invited to the club, and who has not joined yet."""

from turnpost.domain.messages import msg
from turnpost.service.accounts.people import Account
from turnpost.service.context import Transaction
from turnpost.service.mail.incoming.lobby_mail import LobbyMail
from turnpost.service.store import outbox
from turnpost.service.store.database import Connection


def has_yet_to_join(db: Connection, author: Account) -> bool:
    if author.confirmed:
        return False
    return any(kind == "welcome" for kind, *_ in outbox.history_of(db, author.id))


def say_how_to_join(tx: Transaction, mail: LobbyMail) -> None:
    if not mail.take(tx):
        return
    lines = [
        msg(
            "You have not joined the club yet, so nothing was done. Follow the link in your "
            "invitation, or sign in on the site with this address. Then write again."
        ),
        msg("If you have been invited to a game, reply to that game’s mail instead."),
    ]
    link = {"label": msg("Open the site"), "url": f"{tx.site.settings.base_url}/"}
    mail.answer(tx, "answered", msg("Join the club first"), [{"lines": lines}], link=link)
