"""Reading a chat channel's URL, and refusing any that the site may not write to.

For the five services, Apprise never sees the URL, only the parts that are read from it here. Its
own reading would let a query name another host, a file to read or an attachment to fetch.
No refusal repeats any part of a URL.
"""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from urllib.parse import SplitResult, parse_qsl, unquote, urlsplit

from turnpost.domain.errors import Invalid
from turnpost.domain.messages import listing, msg
from turnpost.service.settings import Settings

MAX_URL_LENGTH = 500

EXAMPLES = {
    "Discord": "https://discord.com/api/webhooks/ID/TOKEN",
    "Slack": "https://hooks.slack.com/services/T…/B…/TOKEN",
    "Telegram": "tgram://BOT_TOKEN/CHAT_ID",
    "LINE": "line://ACCESS_TOKEN/USER_ID",
    "ntfy": "https://ntfy.sh/TOPIC",
}
"""By the services' names."""


@dataclass(frozen=True)
class Destination:
    service: str
    """One of the five names, or the scheme of another service that the host allows."""
    parts: Mapping[str, Any] = field(repr=False)
    """The arguments of Apprise's class for one of the five; for another, its whole `url`."""


class _Form(NamedTuple):
    service: str
    pattern: str
    """Its groups are named as Apprise's arguments are."""


_DISCORD = r"(?P<webhook_id>\d+)/(?P<webhook_token>[\w-]+)"
_SLACK = r"(?P<token_a>[A-Z0-9]+)/(?P<token_b>[A-Z0-9]+)/(?P<token_c>[A-Za-z0-9]+)"
_SLACK_BOT = r"(?P<access_token>xox[bp]-[A-Za-z0-9-]+)/(?P<targets>[#@+]?[\w-]{1,32})"
_TELEGRAM_BOT = r"(?:bot)?(?P<bot_token>\d+:[\w-]+)"
_TELEGRAM_CHAT = r"(?P<targets>(?:-?\d{1,32}|@?[A-Za-z]\w+)(?::\d{1,12})?)"
_NTFY_TOPIC = r"(?P<targets>[\w-]{1,64})"

_BY_HOST = {
    **{
        f"{prefix}{domain}": _Form("Discord", rf"/api(?:/v\d+)?/webhooks/{_DISCORD}")
        for prefix in ("", "ptb.", "canary.")
        for domain in ("discord.com", "discordapp.com")
    },
    "hooks.slack.com": _Form("Slack", f"/services/{_SLACK}"),
    "api.telegram.org": _Form("Telegram", f"/{_TELEGRAM_BOT}/sendMessage"),
    "ntfy.sh": _Form("ntfy", f"/{_NTFY_TOPIC}"),
}
"""The paths of the web addresses that the services give out."""

_BY_SCHEME = {
    "discord": _Form("Discord", _DISCORD),
    "slack": _Form("Slack", f"{_SLACK}|{_SLACK_BOT}"),
    **dict.fromkeys(("tgram", "telegram"), _Form("Telegram", f"{_TELEGRAM_BOT}/{_TELEGRAM_CHAT}")),
    "line": _Form("LINE", r"(?P<token>[\w+/=-]+)/(?P<targets>[UCR][0-9a-f]{32})"),
    **dict.fromkeys(("ntfy", "ntfys"), _Form("ntfy", _NTFY_TOPIC)),
}
"""Apprise's own forms, which name no host."""

_OPTIONS = {
    "Discord": r"thread(?:_id)?=(?P<thread>\d+)|wait=\w+",
    "Telegram": rf"chat_id={_TELEGRAM_CHAT}|message_thread_id=(?P<topic>\d{{1,12}})|text=.*",
    "ntfy": r"token=(?P<token>tk_\w+)",
}
_NTFY_SCHEMES = {"ntfy": "ntfy", "http": "ntfy", "ntfys": "ntfys", "https": "ntfys"}
_WEB = ("https", "http")

# With no backslash, and at most one @ before the path, every parser finds the same host.
_PLAIN = re.compile(r"[A-Za-z0-9]+://(?:[\w.~%+=:-]*@)?[\w.~%+=:\[\]-]*(?:[/?][!-\[\]-~]*)?", re.A)
_WRAPPING = " <>\"'`“”「」"


def tidied(typed: str) -> str:
    """Take off what comes with a pasted URL: brackets, wide letters and invisible characters."""
    if len(typed) > MAX_URL_LENGTH:
        raise Invalid(msg("A channel’s URL has at most {most} characters.", most=MAX_URL_LENGTH))
    seen = (char for char in typed if unicodedata.category(char) != "Cf")
    url = unicodedata.normalize("NFKC", "".join(seen)).strip().strip(_WRAPPING)
    return url if "://" in url else f"https://{url}"


def destination_of(url: str, settings: Settings) -> Destination:
    """Read a tidied URL. Nothing is looked up, and nothing is sent."""
    try:
        if not _PLAIN.fullmatch(url) or url.endswith("://"):
            raise ValueError
        return _read(urlsplit(url, allow_fragments=False), settings.chat_allow)
    except ValueError:
        raise Invalid(msg("That cannot be read as a URL. Paste one URL, and all of it.")) from None


def _read(url: SplitResult, allowed: frozenset[str]) -> Destination:
    if url.scheme in _NTFY_SCHEMES and url.path.strip("/"):
        scheme = _NTFY_SCHEMES[url.scheme]
        if url.hostname == "ntfy.sh" and url.port in (None, 443):
            return _matched(_BY_HOST["ntfy.sh"], url.path, url.query, _login(url))
        if _is_allowed(url._replace(scheme=scheme), allowed):
            server = {"host": url.hostname, "port": url.port, "secure": scheme == "ntfys"}
            return _matched(_BY_HOST["ntfy.sh"], url.path, url.query, _login(url) | server)
    elif url.scheme in _BY_SCHEME:
        return _matched(_BY_SCHEME[url.scheme], url.netloc + url.path, url.query, {})
    if url.scheme in _WEB:
        if url.hostname in _BY_HOST and url.port in (None, 443) and url.username is None:
            return _matched(_BY_HOST[url.hostname], url.path, url.query, {})
    elif _is_allowed(url, allowed):
        if url.query:
            raise _options_refused()
        return Destination(url.scheme, {"url": url.geturl()})
    raise Invalid(
        msg(
            "This site sends notices only to {services}, at their own addresses. "
            "The host can allow others with the setting {setting}.",
            setting="TURNPOST_CHAT_ALLOW",
            services=listing(EXAMPLES),
        )
    )


def _is_allowed(url: SplitResult, allowed: frozenset[str]) -> bool:
    server = url.netloc.rpartition("@")[2].lower()
    return not allowed.isdisjoint((f"{url.scheme}://{server}", f"{url.scheme}://*"))


def _login(url: SplitResult) -> dict[str, Any]:
    if url.username and not url.password:
        return {"token": unquote(url.username)}
    return {"user": url.username, "password": url.password} if url.username else {}


def _matched(form: _Form, text: str, query: str, more: Mapping[str, Any]) -> Destination:
    found = re.fullmatch(form.pattern, unquote(text).rstrip("/"), re.ASCII)
    parts = _groups(found) if found else {}
    for name, value in parse_qsl(query, keep_blank_values=True):
        if not (option := re.fullmatch(_OPTIONS.get(form.service, ""), f"{name}={value}", re.A)):
            raise _options_refused()
        parts |= _groups(option)
    if not found or (form.service == "Telegram" and "targets" not in parts):
        like = msg("A URL for {service} looks like this: {example}")
        raise Invalid(like.filled(service=form.service, example=EXAMPLES[form.service]))
    return Destination(form.service, {**more, **parts})


def _groups(found: re.Match[str]) -> dict[str, str]:
    return {name: value for name, value in found.groupdict().items() if value}


def _options_refused() -> Invalid:
    return Invalid(msg("That URL has an option that is not allowed. Leave out all from the “?”."))
