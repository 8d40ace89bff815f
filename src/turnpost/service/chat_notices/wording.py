"""What a notice says: its mail's headline on one line, and a link that holds no secret."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from turnpost.service.accounts.preferences import Preferences
from turnpost.service.context import Site
from turnpost.service.games.transaction import StoredGame
from turnpost.service.language import gettext, translate
from turnpost.service.mail.outgoing.game_status import Recipient
from turnpost.service.mail.outgoing.wording import opening, seat_lost
from turnpost.service.store.outbox import OutboxRow

_BEGINS_A_LINK = re.compile(r"(?<=[\w-]\.)(?=[^\W\d]{2})|(?<=:)(?=/)|(?<=/)(?=\w)")
_DISCORD_MARKUP = re.compile(r"[\\*_~|`<>\[\]#]|:(?=\w+:)|^-|(?<=^\d)\.")


class Notice(NamedTuple):
    line: str
    link: str


def game_notice(site: Site, stored: StoredGame, row: OutboxRow, chosen: Preferences) -> Notice:
    assert row.seat is not None
    base = site.settings.base_url
    reader = Recipient(stored.presenter(row.seat, zone=chosen.tzinfo), row.seat, chosen, site.now())
    if stored.seats[row.seat].account_id == row.account_id:
        which = gettext("{game} with {names}", game=reader.title, names=reader.others)
        headline, link = opening(reader, row).headline, f"{base}/games/{stored.game.id}"
    else:
        which, headline, link = reader.title, seat_lost(reader, row).headline, f"{base}/"
    return Notice(gettext("{headline} · {game}", headline=headline, game=which), link)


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
    return _BEGINS_A_LINK.sub("\N{ZERO WIDTH SPACE}", line)
