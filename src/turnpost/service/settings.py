"""The host's choices, read from `TURNPOST_*` variables. On one machine, none is needed."""

import os
import secrets
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path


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
    rate_limits: bool
    open_sign_up: bool
    remind_after: timedelta
    proxies: int
    """How many proxies stand in front of the web server."""
    metrics_token: str | None

    @classmethod
    def read(cls, environ: Mapping[str, str] = os.environ) -> "Settings":
        def text(name: str) -> str | None:
            return environ.get(f"TURNPOST_{name}", "").strip() or None

        def choice(name: str, default: str, other: str) -> str:
            value = (text(name) or default).lower()
            if value not in (default, other):
                raise BadSetting(f"TURNPOST_{name} is {default} or {other}, not {value!r}.")
            return value

        def number(name: str, default: int, allowed: range) -> int:
            value = text(name) or str(default)
            if not value.isdecimal() or int(value) not in allowed:
                span = f"{allowed[0]} to {allowed[-1]}"
                raise BadSetting(f"TURNPOST_{name} is a whole number from {span}, not {value!r}.")
            return int(value)

        data = _data_folder(Path(text("DATA") or "turnpost-data"))
        return cls(
            data=data,
            database_url=text("DATABASE_URL") or f"sqlite:///{data / 'turnpost.db'}",
            broker_url=text("BROKER_URL"),
            smtp_url=text("SMTP_URL"),
            imap_url=text("IMAP_URL"),
            webhook_secret=text("WEBHOOK_SECRET"),
            mail_from=text("MAIL_FROM") or "Turnpost <play@turnpost.localhost>",
            plus_addressing=choice("PLUS_ADDRESSING", "on", "off") == "on",
            base_url=(text("BASE_URL") or "http://127.0.0.1:8000").rstrip("/"),
            secret_key=text("SECRET_KEY") or _generated_secret(data / "secret-key"),
            rate_limits=choice("RATE_LIMITS", "on", "off") == "on",
            open_sign_up=choice("SIGN_UP", "invitation", "open") == "open",
            remind_after=timedelta(seconds=number("REMIND_AFTER", 86_400, range(1, 2_592_001))),
            proxies=number("PROXIES", 0, range(5)),
            metrics_token=text("METRICS_TOKEN"),
        )


def _data_folder(path: Path) -> Path:
    path = path.expanduser().resolve()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BadSetting(f"TURNPOST_DATA: cannot use {path} ({error.strerror}).") from None
    return path


def _generated_secret(path: Path) -> str:
    if not path.exists():
        # Linked into place whole, so that processes which start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_hex(32))
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()
