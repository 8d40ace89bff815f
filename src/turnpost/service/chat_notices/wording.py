"""What a notice says: its mail's headline on one line, and a link that holds no secret."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from turnpost.service.club.announcements import announcement
from turnpost.service.context import Site
from turnpost.service.games.transaction import StoredGame
from turnpost.service.language import gettext, translate
from turnpost.service.mail.outgoing.composing import heading
from turnpost.service.store.database import Connection
from turnpost.service.store.outbox_rows import OutboxRow

# Inside a domain, after a scheme, and in what Telegram would take for a /command.
_MAKES_A_LINK = re.compile(r"(?<=[\w-]\.)(?=[^\W\d]{2})|(?<=:)(?=/)|(?<=\B/)(?=\w)")
_DISCORD_MARKUP = re.compile(r"[\\*_~|`<>\[\]#]|:(?=\w+:)|^-|(?<=^\d)\.")


class Notice(NamedTuple):
    line: str
    link: str


def game_notice(db: Connection, site: Site, stored: StoredGame, row: OutboxRow) -> Notice:
    reader, (headline, _), which = heading(db, site, stored, row)
    seated = stored.seats[reader.seat].account_id == row.account_id
    link = site.settings.base_url + (f"/games/{stored.game.id}" if seated else "/")
    return Notice(gettext("{headline} · {game}", headline=headline, game=which), link)


def club_notice(site: Site, stored: StoredGame, row: OutboxRow) -> Notice:
    line = announcement(stored, opened=row.details["opened"])
    return Notice(translate(line), f"{site.settings.base_url}/games/{stored.game.id}")


def notice_outside_games(site: Site, row: OutboxRow) -> Notice:
    """A mail's link may say in its query whose mail it is, so only the path is kept."""
    path = urlsplit(row.details.get("link", {}).get("url", "/")).path
    headline = row.details.get("headline") or row.details["subject"]
    return Notice(translate(headline), site.settings.base_url + path)


def as_plain_text(line: str, service: str) -> str:
    """Keep the names in a line from mentioning anybody, or becoming links, commands or markup.

    The HTML of Slack and Telegram is escaped in posting. LINE and ntfy have no markup.
    """
    line = " ".join(line.split()).replace("@", "＠")
    if service == "Discord":
        line = _DISCORD_MARKUP.sub(r"\\\g<0>", line)
    return _MAKES_A_LINK.sub("\N{ZERO WIDTH SPACE}", line)
