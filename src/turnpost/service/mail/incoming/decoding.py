"""The text of a message: its own parts, whatever their character set, and nothing attached."""

import codecs
import re
from collections.abc import Iterator
from email.message import Message

from turnpost.service.mail.incoming.limits import MAX_TAGS, MAX_TEXT

# Labels that Python lacks, or under which mail clients send a larger set than the label names.
_CHARSETS = {
    "us-ascii": "utf-8",
    "iso-8859-1": "cp1252",
    "iso-8859-8-i": "iso-8859-8",
    "windows-874": "cp874",
    "gb2312": "gb18030",
    "ks_c_5601-1987": "cp949",
}
_NOT_FOR_MAIL = ("idna", "punycode", "unicode-escape", "raw-unicode-escape")
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


def texts(message: Message) -> Iterator[str]:
    """The plain text, and then, for whoever found nothing in that, the text of the HTML."""
    yield "\n".join(_unflowed(part) for part in _parts(message, "text/plain"))[:MAX_TEXT]
    if markup := "".join(map(decoded, _parts(message, "text/html"))):
        from turnpost.service.mail.incoming.html_text import text_of  # Most mail never needs lxml.

        yield text_of("<".join(markup[:MAX_TEXT].split("<")[:MAX_TAGS]))


def children(part: Message) -> list[Message]:
    payload = part.get_payload() if part.is_multipart() else []
    return [child for child in payload if isinstance(child, Message)]


def _parts(part: Message, wanted: str) -> list[Message]:
    if part.get_content_disposition() == "attachment":
        return []
    if part.get_content_maintype() != "multipart":
        return [part] if part.get_content_type() == wanted and not part.get_filename() else []
    found = [parts for child in children(part) if (parts := _parts(child, wanted))]
    if part.get_content_subtype() == "alternative":
        del found[1:]
    return [each for parts in found for each in parts]


def decoded(part: Message) -> str:
    data = part.get_payload(decode=True)
    assert isinstance(data, bytes)
    data, label = data[:MAX_TEXT], part.get_content_charset("utf-8")
    try:
        codec = codecs.lookup(_CHARSETS.get(label, label)).name
        text = data.decode("utf-8" if codec in _NOT_FOR_MAIL else codec, "replace")
    except (LookupError, ValueError):
        text = data.decode("utf-8", "replace")
    return _UNPRINTABLE.sub("", text)


def _unflowed(part: Message) -> str:
    """Join the lines that `format=flowed` broke (RFC 3676)."""
    text = decoded(part)
    if str(part.get_param("format")).lower() != "flowed":
        return text
    delete_space = str(part.get_param("delsp")).lower() == "yes"
    pieces, open_at = [], None
    for line in text.splitlines():
        content = line.lstrip(">")
        depth, content = len(line) - len(content), content.removeprefix(" ")
        if depth != open_at or content == "-- ":
            pieces.append("\n" + ">" * depth)
        open_at = depth if content.endswith(" ") and content != "-- " else None
        pieces.append(content[:-1] if delete_space and open_at is not None else content)
    return "".join(pieces)
