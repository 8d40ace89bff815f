"""The host's choices, read from `TURNPOST_*` variables. On one machine, none is needed."""

import os
import re
import secrets
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

DEFAULT_MAIL_FROM = "Turnpost <play@turnpost.localhost>"
DEMO_DOMAIN = "demo.turnpost.example"
SERVED_AT = "served-at"
"""The file in the data folder that holds the address of a running `serve`."""

# The part before the @ must leave room for a token, within the 64 characters that SMTP allows.
_ADDRESS = r"[A-Za-z0-9_-][A-Za-z0-9._-]{0,36}@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)*"
_MAIL_FROM = re.compile(rf'{_ADDRESS}|(?:"[^"\r\n]*" *|[^<>@",;:()\r\n]*)<{_ADDRESS}>')
_CHAT_PLACE = re.compile(
    r"(?!https?:)[a-z0-9]+://(?:\*|(?:[a-z0-9.-]+|\[[0-9a-f:]+\])(?::[0-9]+)?)"
)


class BadSetting(Exception):
    """A setting that Turnpost will not start with."""


@dataclass(frozen=True, repr=False)
class Settings:
    data: Path
    database_url: str
    broker_url: str | None
    """Without one, tasks travel through files in the data folder."""
    smtp_url: str | None
    """Without one, mail goes to the local mailbox page."""
    imap_url: str | None
    webhook_secret: str | None
    mail_from: str
    plus_addressing: bool
    base_url: str
    secret_key: str
    secret_key_generated: bool
    rate_limits: bool
    open_sign_up: bool
    remind_after: timedelta
    proxies: int
    """How many proxies stand in front of the web server."""
    metrics_token: str | None
    log_level: str
    log_format: str
    chat_allow: frozenset[str] = frozenset()
    """More places for notices in chat, each as `scheme://host[:port]` or `scheme://*`."""

    @classmethod
    def read(cls, environ: Mapping[str, str] = os.environ) -> "Settings":
        given = _Variables(environ)
        data = _data_folder(Path(given.text("DATA") or "turnpost-data"))
        return cls(
            data=data,
            database_url=given.database_url() or f"sqlite:///{data / 'turnpost.db'}",
            broker_url=given.url("BROKER_URL", "redis", "rediss"),
            smtp_url=given.text("SMTP_URL"),
            imap_url=given.imap_url(),
            webhook_secret=given.text("WEBHOOK_SECRET"),
            mail_from=given.mail_from(),
            plus_addressing=given.choice("PLUS_ADDRESSING", "on", "off") == "on",
            base_url=given.base_url(default=_served_at(data)),
            secret_key=given.text("SECRET_KEY") or _generated_secret(data / "secret-key"),
            secret_key_generated=not given.text("SECRET_KEY"),
            rate_limits=given.choice("RATE_LIMITS", "on", "off") == "on",
            open_sign_up=given.choice("SIGN_UP", "invitation", "open") == "open",
            remind_after=timedelta(seconds=given.number("REMIND_AFTER", 86_400, 1, 2_592_000)),
            proxies=given.number("PROXIES", 0, 0, 4),
            metrics_token=given.text("METRICS_TOKEN"),
            log_level=given.choice("LOG_LEVEL", "info", "warning", "error"),
            log_format=given.choice("LOG_FORMAT", "json", "text"),
            chat_allow=given.chat_allow(),
        )

    def withholds(self, address: str) -> bool:
        """Say whether an address is the demo's, whose mail goes to no server but one for tests."""
        if not self.smtp_url or not address.endswith(f"@{DEMO_DOMAIN}"):
            return False
        server = urlsplit(self.smtp_url)
        return not (is_loopback(server.hostname or "") and (server.port or 0) >= 1024)


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.rpartition(".")[2] == "localhost"


@dataclass(frozen=True)
class _Variables:
    environ: Mapping[str, str]

    def text(self, name: str) -> str | None:
        return self.environ.get(f"TURNPOST_{name}", "").strip() or None

    def choice(self, name: str, default: str, *others: str) -> str:
        value = (self.text(name) or default).lower()
        if value not in (default, *others):
            choices = " or ".join((default, *others))
            raise BadSetting(f"TURNPOST_{name} is {choices}, not {value!r:.40}.")
        return value

    def number(self, name: str, default: int, least: int, most: int) -> int:
        value = self.text(name) or str(default)
        if not re.fullmatch("[0-9]{1,12}", value) or not least <= int(value) <= most:
            span = f"{least} to {most}"
            raise BadSetting(f"TURNPOST_{name} is a whole number from {span}, not {value!r:.40}.")
        return int(value)

    def url(self, name: str, *schemes: str) -> str | None:
        """Read a URL. An error does not repeat it, since it may hold a password."""
        if not (url := self.text(name)):
            return None
        if not url.replace("+psycopg:", ":", 1).startswith(tuple(f"{s}://" for s in schemes)):
            beginnings = " or ".join(f"{scheme}://" for scheme in schemes)
            raise BadSetting(f"TURNPOST_{name} must begin with {beginnings}.")
        try:
            urlsplit(url).port  # noqa: B018 (reading it is what checks it)
        except ValueError:
            raise BadSetting(
                f"TURNPOST_{name} has a host or port that cannot be read. "
                "In a password, write / as %2F, # as %23 and ? as %3F."
            ) from None
        return url

    def database_url(self) -> str | None:
        url = self.url("DATABASE_URL", "postgresql", "postgres", "sqlite")
        if url and url.startswith("sqlite"):
            parts = urlsplit(url)
            if parts.netloc or parts.path in ("", "/", "/:memory:"):
                raise BadSetting("TURNPOST_DATABASE_URL must name a file: sqlite:////srv/site.db.")
        return url

    def imap_url(self) -> str | None:
        url = self.url("IMAP_URL", "imaps", "imap+starttls", "imap")
        if not url:
            return None
        parts = urlsplit(url)
        if not (parts.username and parts.password and parts.hostname):
            raise BadSetting("TURNPOST_IMAP_URL is like imaps://USER:PASSWORD@imap.example.org.")
        if parts.scheme == "imap" and not is_loopback(parts.hostname):
            raise BadSetting(
                "TURNPOST_IMAP_URL would send its password in the clear. "
                "Use imaps:// or imap+starttls://."
            )
        return url

    def base_url(self, default: str) -> str:
        url = (self.url("BASE_URL", "https", "http") or default).rstrip("/")
        if not re.fullmatch(r"https?://[A-Za-z0-9.:\[\]_-]+", url) or not urlsplit(url).hostname:
            raise BadSetting(
                "TURNPOST_BASE_URL is a host's address with no path, in ASCII, "
                "such as https://games.example.org."
            )
        return url

    def chat_allow(self) -> frozenset[str]:
        listed = (self.text("CHAT_ALLOW") or "").lower().replace(",", " ").split()
        places = frozenset(place.rstrip("/") for place in listed)
        if not all(map(_CHAT_PLACE.fullmatch, places)):
            raise BadSetting(
                "TURNPOST_CHAT_ALLOW lists Apprise's schemes, each with a host or *, and no path: "
                "ntfys://ntfy.example.org, pover://*."
            )
        return places

    def mail_from(self) -> str:
        sender = self.text("MAIL_FROM") or DEFAULT_MAIL_FROM
        if not _MAIL_FROM.fullmatch(sender):
            raise BadSetting(
                f"TURNPOST_MAIL_FROM is like 'Turnpost <play@example.org>', not {sender!r:.80}. "
                "Before the @ go at most 37 letters, digits, dots and dashes."
            )
        return sender


def _data_folder(path: Path) -> Path:
    path = path.expanduser().resolve()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BadSetting(f"TURNPOST_DATA: cannot use {path} ({error.strerror}).") from None
    return path


def _served_at(data: Path) -> str:
    with suppress(OSError):
        if address := (data / SERVED_AT).read_text(errors="replace").strip():
            return address
    return "http://127.0.0.1:8000"


def _generated_secret(path: Path) -> str:
    try:
        if not path.exists():
            # Linked into place whole, so that processes which start together agree on one key.
            with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
                draft.write(secrets.token_hex(32))
                draft.flush()
                os.fsync(draft.fileno())
                with suppress(FileExistsError):
                    os.link(draft.name, path)
        secret = path.read_text().strip()
    except OSError as error:
        raise BadSetting(f"TURNPOST_DATA: cannot use {path} ({error.strerror}).") from None
    if not secret:
        raise BadSetting(f"{path} is empty. Delete it, and Turnpost will make a new key.")
    return secret
