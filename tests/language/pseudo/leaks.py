"""Finding the Latin words that a reader of the pseudo-language would meet."""

import json
import re

from lxml import html

from tests.language.pseudo.greek import PSEUDO
from turnpost.service.times import zones

_SPOKEN_ATTRIBUTES = ("title", "alt", "placeholder", "label", "aria-label", "aria-description")
_SPOKEN_ATTRIBUTES += ("aria-valuetext", "aria-roledescription")
_DATA_FOR_SCRIPTS = re.compile(
    "data-(address|change|copy|css-inline|go|icon|move|panel|piece|pulse|source|target|zone)"
)
"""Any other `data-` attribute is taken to hold words."""

_ALLOWED = re.compile(
    r"""
      [a-z]+://\S+ | \S+@example\.org                   # Links and addresses.
    | \{\w+\}                                           # What a script fills in.
    | \b(?:Turnpost|API|UTC|barenpark|kanban-ev)\b      # Names and ids.
    | \bTURNPOST_[A-Z_]+                                # The host's settings.
    | \b(?:Discord|Slack|Telegram|LINE|ntfy)\b
    | \#[0-9a-z]{4}\b                                   # A member's tag.
    | ^Re:
    | turnpost\ (?:serve|audit\ FILE\ --receipt\ HASH)  # The host's commands.
    """,
    re.VERBOSE,
)
# One letter names a cell, an area or a key, and letters among digits are an id or a hash.
_WORD = re.compile(r"(?<![A-Za-z0-9])[A-Za-z]{2,}(?![A-Za-z0-9])")
_LATIN_RUN = re.compile(r"[A-Za-z0-9]+(?:[ /-][A-Za-z0-9]+)*")


def texts_of_markup(source):
    """Yield whatever HTML or SVG shows, speaks, or gives to a script to show."""
    root = html.fromstring(source)
    # These say that they are in another language: a rules page, or how to switch to one.
    for other in root.xpath("//*[@lang != $ours][parent::*]", ours=PSEUDO.code):
        other.drop_tree()
    yield from root.xpath("//text()[not(parent::script or parent::style)]", smart_strings=False)
    yield from root.xpath("//input[@type='submit']/@value")
    for element in root.iter("*"):
        for name, value in element.items():
            if name == "data-words":
                yield from json.loads(value).values()
            elif name in _SPOKEN_ATTRIBUTES or (
                name.startswith("data-") and not _DATA_FOR_SCRIPTS.fullmatch(name)
            ):
                yield value


def texts_of_mail(mail):
    message, text = mail.message, mail.text
    yield str(message["Subject"])
    for header in filter(None, (message["From"], message["To"], message["Reply-To"])):
        yield header.addresses[0].display_name
    if message.get_body(("html",)):
        for aside in html.fromstring(mail.html).xpath(
            "//body//*[@lang != $ours]", ours=PSEUDO.code
        ):
            text = text.replace(aside.text_content().strip(), "")
        yield from texts_of_markup(mail.html)
    yield from re.sub(r"(?m)^[|!]", "", text).split("\n\n")


def english_in(texts, *, typed=(), notation=()):
    """Return each stretch of Latin words that is not allowed, with a text that has it.

    What was `typed` may be quoted. A stretch that is all of one of `notation` is no English.
    """
    found = {}
    quotations = re.compile("|".join(f"“{re.escape(line)}”" for line in typed) or "“”", re.I)
    for text in texts:
        line = " ".join(text.split())
        if _WORD.search(line) and line.replace(" ", "_") not in zones():
            for run in _LATIN_RUN.findall(_ALLOWED.sub("·", quotations.sub("·", line))):
                if _WORD.search(run) and run not in notation:
                    found.setdefault(run, text)
    return found
