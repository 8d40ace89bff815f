"""Handing one notice to a service, through Apprise. Importing this module loads Apprise."""

import html
import logging
import re
from typing import Any

from apprise import Apprise, AppriseAsset, NotifyBase, NotifyFormat
from apprise.plugins.discord import NotifyDiscord
from apprise.plugins.line import NotifyLine
from apprise.plugins.ntfy import NotifyNtfy
from apprise.plugins.slack import NotifySlack
from apprise.plugins.telegram import NotifyTelegram

from turnpost.service.chat_notices.wording import Notice, as_plain_text
from turnpost.service.notifications.chat_urls import Destination
from turnpost.service.store.chat_channels import Failure

CONNECT_SECONDS, ANSWER_SECONDS = 5, 15
"""Together they are well within the lease on a row."""

# A redirect would lead to a host that nobody has checked.
_ASSET = AppriseAsset(
    app_id="Turnpost",
    http_redirects=False,
    image_url_mask="",
    image_url_logo="",
    allow_templates=False,
)
_NO_LINK_PREVIEWS = 4
_STATUS = re.compile(r"error=(\d{3})")

log = logging.getLogger(__name__)

# Both write URLs, tokens and topics into their logs, at every level.
for _name in ("apprise", "urllib3"):
    logging.getLogger(_name).setLevel(logging.CRITICAL + 1)


class _AskedToWait(Exception):
    """A service's rate limit, which Apprise would sleep out however long it is."""


class _Status(logging.Logger):
    """A service's own log, which is the only place where Apprise gives an answer's status."""

    code: int | None = None

    def handle(self, record: logging.LogRecord) -> None:
        if found := _STATUS.search(record.getMessage()):
            self.code = int(found[1])


def post(destination: Destination, notice: Notice) -> Failure | None:
    """Make one attempt, and return why it failed if it did."""
    status = _Status("status", logging.WARNING)
    try:
        if not (service := _service(destination, notice)):
            return "rejected"
        service.socket_connect_timeout = CONNECT_SECONDS
        service.socket_read_timeout = ANSWER_SECONDS
        vars(service).update(logger=status, throttle=_never_sleep)
        text = f"{as_plain_text(notice.line, destination.service)} {notice.link}"
        written_as = NotifyFormat.TEXT
        if isinstance(service, NotifyTelegram):  # It takes text for HTML, whatever it is told.
            text, written_as = html.escape(text, quote=False), NotifyFormat.HTML
        if service.notify(body=text, body_format=written_as):
            return None
    except _AskedToWait:
        return "busy"
    except Exception as error:  # Its words may quote the URL, so only its kind is logged.
        log.warning("Apprise raised %s for %s", type(error).__name__, destination.service)
    if not status.code:
        return "unreachable"
    return "busy" if status.code in (408, 429) or status.code >= 500 else "rejected"


def _service(destination: Destination, notice: Notice) -> NotifyBase | None:
    """Build one of the five from its class. Looking one up would load all of Apprise's services."""
    parts: dict[str, Any] = {**destination.parts, "asset": _ASSET}
    match destination.service:
        case "Discord":
            return NotifyDiscord(**parts, flags=_NO_LINK_PREVIEWS)
        case "Slack":
            return NotifySlack(**parts, include_footer=False)
        case "Telegram":
            return NotifyTelegram(**parts, detect_owner=False)
        case "LINE":
            return NotifyLine(**parts)
        case "ntfy":
            mode = "private" if "host" in parts else "cloud"
            auth = "token" if "token" in parts else "basic"
            return NotifyNtfy(**parts, mode=mode, auth=auth, click=notice.link)
        case _:
            return Apprise.instantiate(**parts)


def _never_sleep(last_io: object = None, wait: float | None = None) -> None:
    if wait:
        raise _AskedToWait
