"""Reading a list of addresses as people paste it from a mail program or save it from a spreadsheet.

A list with a heading over its addresses is read by its columns. Any other is read line by line.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from turnpost.domain.errors import Invalid
from turnpost.domain.messages import msg

MAX_BYTES = 256 * 2**10
MAX_ENTRIES = 1_000
TOO_LONG = msg("A list has at most {most} KB. Send it in parts.", most=MAX_BYTES // 2**10)

# What Excel, Numbers and Notepad write, in the site's three languages.
_ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be cp932 big5hkscs cp1252"
_DELIMITERS = "\t;,|"
_MOST_REPEATS = 3
"""How often a mail program may write one address: as a name, in brackets and as a link."""
_REACH = 200
"""How far from its address a name is looked for."""

_ADDRESS_HEADING = re.compile("mail(?!ing)|メール|メアド|郵件|電郵|信箱|郵箱", re.IGNORECASE)
_PLAIN_HEADING = re.compile(
    r"(your|member'?s?|player'?s?)?e?mail(address(es)?)?\d*(value)?"
    r"|(e|電子)?(メール(アドレス)?|メアド|(郵件|電郵)(地址)?|信箱|郵箱)\d*"
)
"""It says of no other person, as “Parent’s email” does, that the address is theirs."""
_NAME_HEADINGS = {
    "whole": (
        "(full|display|member'?s?|player'?s?|(whatis)?your)?name|member|player"
        "|お?名前|氏名|姓名|名稱"
    ),
    "given": "(first|given|fore)name|名|名字",
    "family": "(last|family|sur)name|姓|苗字|姓氏",
    "nickname": "nickname|ニックネーム|暱稱",
}

_WORD = re.compile(r'[^\s<>()\[\],;:"“”「」|、。]+')
_HANDLE = re.compile(r"@\w+")
_CELL = re.compile(r'(?:"[^"]*"|[^\t;,|、])+')
_RECIPIENT = re.compile(r'(?:"[^"]*"|[^\t;])+')
_LABEL = re.compile(r"^\s*(to|cc|bcc|from|宛先|收件者|副本)\s*:|mailto:", re.IGNORECASE)
_AROUND = " \t;,|、。<>[]()\"'“”‘’「」"
_LIST_MARK = re.compile(r"^([•・]|[-*] |\d+[.)])\s*")


class Entry(NamedTuple):
    line: int
    text: str
    """What stands there for an address, which it may not be."""
    name: str = ""
    aside: bool = False
    """Whether it is in another column than its row's own address, as a parent's would be."""


def decoded(data: bytes) -> str:
    """Return the text of a file."""
    from chardet import detect  # Megabytes that only this needs.

    encoding = detect(data, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS.split())["encoding"]
    if not encoding:
        raise Invalid(msg("That file is not text. Save the list as CSV in UTF-8, or paste it."))
    _require_short(len(data))
    return data.decode(encoding, "replace")


def read_list(text: str) -> list[Entry]:
    """Return an entry for each address, and for each line below any heading that has none."""
    _require_short(len(text))
    # Japanese and Chinese keyboards type wide signs, and copying brings invisible marks along.
    text = "".join(
        c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf"
    )
    if "@" not in text:
        raise Invalid(msg("The list has no email address in it."))
    _require_few(text.count("@") // _MOST_REPEATS)
    entries = _by_columns(text) or _by_lines(text)
    _require_few(len(entries))
    return entries


def _require_few(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise Invalid(msg("A list has at most {most} entries. Send it in parts.", most=MAX_ENTRIES))


def _require_short(size: int) -> None:
    if size > MAX_BYTES:
        raise Invalid(TOO_LONG)


def _by_columns(text: str) -> list[Entry]:
    """Read the rows below the line that heads a column of addresses, if one does."""
    lines = list(io.StringIO(text, newline=None))
    if (first := _heading_among(lines)) is None:
        return []
    above, lines = lines[:first], lines[first:]
    in_title = [each for n, line in enumerate(above, 1) for each in _addresses_in(n, line)]
    delimiter = max(_DELIMITERS, key=lines[0].count)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    entries: list[Entry] = []
    is_a_table = False
    try:
        titles = next(reader)
        columns, names = _address_columns(titles), _name_columns(titles)
        begins = reader.line_num
        for cells in reader:
            line, spanned = first + begins + 1, lines[begins : reader.line_num]
            begins = reader.line_num
            own = next((n for n, cell in enumerate(cells) if n in columns and "@" in cell), None)
            if len(spanned) > 1 and "".join(spanned).count('"') % 2:
                return []  # A quotation mark that is never closed has swallowed other rows.
            is_a_table |= own is not None and len(titles) > 1
            if cells != titles:
                entries += _row(line, cells, own, _name_in(cells, names))
    except csv.Error:
        return []
    if is_a_table:
        return [Entry(each.line, each.text, aside=True) for each in in_title] + entries
    return [] if in_title else [each for each in _by_lines(text) if each.line > first + 1]


def _heading_among(lines: Sequence[str]) -> int | None:
    """Tell it from a title, which may give one address, and from a row that says “no email”."""
    marked = [n for n, line in enumerate(lines) if "@" in line]
    likeness = {}
    for n, line in enumerate(lines[: marked[:2][-1]]):
        if "@" not in line and _ADDRESS_HEADING.search(line):
            cells = [cell for cell in map(_bare, _CELL.findall(line)) if cell]
            is_plain = any(map(_PLAIN_HEADING.fullmatch, cells))
            if is_plain or n < marked[0]:
                likeness[n] = is_plain, len(cells)
    return max(likeness, key=likeness.__getitem__, default=None)


def _address_columns(titles: Sequence[str]) -> set[int]:
    plain = {n for n, title in enumerate(titles) if _PLAIN_HEADING.fullmatch(_bare(title))}
    return plain or {n for n, title in enumerate(titles) if _ADDRESS_HEADING.search(title)}


def _bare(title: str) -> str:
    return re.sub(r'[\s_:*?"-]', "", title[:_REACH]).casefold()


def _row(line: int, cells: Sequence[str], own: int | None, name: str) -> Iterator[Entry]:
    found = [(n, each) for n, cell in enumerate(cells) for each in _addresses_in(line, cell)]
    if not found and (filled := [cell.strip() for cell in cells if cell.strip()]):
        yield Entry(line, ", ".join(filled))
    named = False
    for column, entry in found:
        if column != own:
            yield entry._replace(aside=True)
        elif entry.name and not re.search(r"[<(\[]", cells[column]):
            yield Entry(line, cells[column].strip())  # A space has slipped into the address.
        else:
            yield entry._replace(name=entry.name if named else name or entry.name)
            named = True


def _name_columns(titles: Sequence[str]) -> dict[str, int]:
    bare = [re.sub(r"\(.*\)", "", _bare(title)) for title in titles]
    return {
        part: column
        for part, pattern in _NAME_HEADINGS.items()
        for column, title in reversed(list(enumerate(bare)))
        if re.fullmatch(pattern, title)
    }


def _name_in(cells: Sequence[str], columns: dict[str, int]) -> str:
    parts = {part: _tidy(cells[column]) for part, column in columns.items() if column < len(cells)}
    given, family = parts.get("given") or parts.get("whole", ""), parts.get("family", "")
    if parts.get("whole") and family in parts["whole"]:
        return parts["whole"]
    family_first = family and unicodedata.east_asian_width(family[0]) == "W"
    name = f"{family}{given}" if family_first else f"{given} {family}"
    return name.strip() or parts.get("nickname", "")


def _by_lines(text: str) -> list[Entry]:
    entries: list[Entry] = []
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        for part in _recipients(_LABEL.sub("", line)):
            if part.strip(_AROUND + "\n"):
                entries += list(_addresses_in(number, part)) or [Entry(number, _tidy(part))]
    return entries


def _recipients(line: str) -> list[str]:
    """Split a mail program's line, where a name may have no address, but not a spreadsheet's."""
    return _RECIPIENT.findall(line) if line.count(">") > 1 else [line]


def _addresses_in(line: int, text: str) -> Iterator[Entry]:
    """Find the words with an @ in them, each with the name that is plainly its own, if any is."""
    marked = (word for word in _WORD.finditer(text) if "@" in word[0])
    words = [word for word in marked if not _HANDLE.fullmatch(word[0])]
    start, earlier = 0, Entry(line, "")
    for word in words:
        before, start = text[start : word.start()][-_REACH:], word.end()
        address = word[0].strip("'‘’.")
        if address.casefold() == earlier.text.casefold() and re.search(r"[<(\[]", before):
            continue  # Mail programs repeat an address in brackets.
        if before.rstrip().endswith(("<", "(", "[")):
            name = _tidy(before)
        elif slip := re.search(r"(?:^|[\t;,|])\s*([a-z0-9._+-]+ )$", before):
            name, address = "", slip[1] + address  # "ann lee@…" must not go to lee@….
        else:
            after = text[start : start + _REACH] if len(words) == 1 else ""
            cells = [c for c in _CELL.findall(before) + _CELL.findall(after) if "@" not in c]
            names = [name for name in map(_tidy, cells) if re.fullmatch(r"\D*[^\W\d]\D*", name)]
            name = names[0] if len(names) == 1 else ""
        yield (earlier := Entry(line, address, name))


def _tidy(text: str) -> str:
    text = " ".join(text.replace('\\"', "").replace('"', "").split()).lstrip(_AROUND)
    text = _LIST_MARK.sub("", text).rstrip(_AROUND.replace(")", "") + ":-–")
    return text if "(" in text else text.rstrip(")")
