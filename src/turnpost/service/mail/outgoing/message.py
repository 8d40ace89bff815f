"""A letter as the bytes of a message: headers, text, HTML and pictures.

Headers are encoded here and written as they stand. Python's `email` would turn a long link or
Message-ID into encoded words, would decode a name that looks like one, and writes line by line.
"""

import base64
import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from email.charset import Charset
from email.header import Header
from email.utils import format_datetime, formataddr
from itertools import repeat
from typing import NamedTuple
from urllib.parse import quote

from turnpost.service.language import current_language
from turnpost.service.mail import addressing
from turnpost.service.mail.outgoing.encoding import encoded
from turnpost.service.mail.outgoing.guard import Guard
from turnpost.service.mail.outgoing.letter import Letter
from turnpost.service.mail.outgoing.markup import Picture, as_html, draw
from turnpost.service.mail.outgoing.plain import as_text
from turnpost.service.settings import Settings

_LONGEST_ENCODED_WORD = 75
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{3,250}>")


class Envelope(NamedTuple):
    kind: str
    token: str
    name: str
    address: str
    date: datetime
    game_id: str | None = None
    thread: tuple[str, ...] = ()
    """The tokens of earlier mails."""
    in_reply_to: str | None = None
    text_only: bool = False


class _Part(NamedTuple):
    """A MIME part, encoded and ready to be written."""

    headers: Mapping[str, str | None]
    body: bytes

    def as_bytes(self) -> bytes:
        head = "".join(f"{name}: {value}\n" for name, value in self.headers.items() if value)
        return head.encode("ascii") + b"\n" + self.body


def build(settings: Settings, envelope: Envelope, letter: Letter, guard: Guard) -> bytes:
    headers = _headers(settings, envelope, letter)
    part = _text_part("plain", as_text(letter, guard))
    if not envelope.text_only:
        # A mail that a link starts is no reply, so only the address could carry the token.
        reply_to = headers["Reply-To"] and addressing.reply_address(settings, envelope.token)
        html = _html_part(letter, guard, addressing.our_address(settings).domain, reply_to)
        part = _multipart("alternative", "=_letter", [part, html])
    return _Part({**headers, **part.headers}, part.body).as_bytes().replace(b"\n", b"\r\n")


def _html_part(letter: Letter, guard: Guard, domain: str, reply_to: str | None) -> _Part:
    in_figures = (panel for figure in letter.figures for panel in figure.panels)
    pictures = draw([*letter.panels, *in_figures], domain)
    html = _text_part("html", as_html(letter, guard, pictures, reply_to))
    if not pictures:
        return html
    parts = [html, *map(_picture_part, pictures)]
    return _multipart('related; type="text/html"', "=_pictures", parts)


def _text_part(subtype: str, text: str) -> _Part:
    encoding, body = encoded(text)
    headers = {
        "Content-Type": f'text/{subtype}; charset="utf-8"',
        "Content-Transfer-Encoding": encoding,
    }
    return _Part(headers, body)


def _picture_part(picture: Picture) -> _Part:
    headers = {
        "Content-Type": "image/png",
        "Content-Transfer-Encoding": "base64",
        "Content-Disposition": f'inline; filename="{quote(picture.panel.id)}.png"',
        "Content-ID": f"<{picture.cid}>",
    }
    return _Part(headers, base64.encodebytes(picture.png))


def _multipart(subtype: str, boundary: str, parts: Sequence[_Part]) -> _Part:
    """Put parts together. The boundary holds "=_", as no encoded text can."""
    line = f"--{boundary}".encode()
    body = b"".join(b"%s\n%s\n" % (line, part.as_bytes()) for part in parts) + line + b"--\n"
    return _Part({"Content-Type": f'multipart/{subtype}; boundary="{boundary}"'}, body)


def _headers(settings: Settings, envelope: Envelope, letter: Letter) -> dict[str, str | None]:
    ours = addressing.our_address(settings)
    references = [addressing.message_id(settings, token) for token in envelope.thread]
    if envelope.in_reply_to and _MESSAGE_ID.fullmatch(envelope.in_reply_to):
        references.append(envelope.in_reply_to)
    reply_to = _mailbox(ours.display_name, addressing.reply_address(settings, envelope.token))
    own_id = addressing.message_id(settings, envelope.token)
    invites_a_reply = envelope.game_id or any(block.offers for block in letter.blocks)
    answering = envelope.kind == "answer" or envelope.in_reply_to
    # A thread is held together by its subject, so only the name is free to tell mails apart.
    sender = f"{letter.label} ({ours.display_name or 'Turnpost'})" if letter.label else None
    return {
        "From": _mailbox(sender or ours.display_name, ours.addr_spec),
        "To": _mailbox(envelope.name, envelope.address),
        "Reply-To": reply_to if invites_a_reply and settings.plus_addressing else None,
        "Subject": _subject(f"Re: {letter.subject}" if envelope.thread else letter.subject),
        "Date": format_datetime(envelope.date),
        "Message-ID": own_id,
        "In-Reply-To": references[-1] if references else None,
        # Some relays replace the Message-ID, and then only this brings the token back.
        "References": "\n ".join([*references, own_id]),
        "Auto-Submitted": "auto-replied" if answering else "auto-generated",
        "X-Auto-Response-Suppress": "All",
        "x-ms-reactions": "disallow",
        "X-Turnpost-Kind": envelope.kind,
        "X-Turnpost-Game": envelope.game_id,
        "List-Unsubscribe": letter.unsubscribe and f"<{letter.unsubscribe}>",
        "List-Unsubscribe-Post": letter.unsubscribe and "List-Unsubscribe=One-Click",
        "Content-Language": current_language().code,
        "MIME-Version": "1.0",
    }


def _stands_as_it_is(text: str) -> bool:
    return text.isascii() and text.isprintable() and "=?" not in text


def _mailbox(name: str, address: str) -> str:
    if _stands_as_it_is(name):
        return formataddr((name, address))
    # An encoded word has at most 75 characters, which is only 15 Japanese ones.
    words = Charset("utf-8").header_encode_lines(name, repeat(_LONGEST_ENCODED_WORD))
    return "\n ".join(filter(None, words)) + f" <{address}>"


def _subject(text: str) -> str:
    text = " ".join(text.split())[:300]
    return text if _stands_as_it_is(text) else Header(text, "utf-8", 76, "Subject").encode()
