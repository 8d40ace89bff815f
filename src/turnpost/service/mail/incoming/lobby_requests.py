"""Reading what a member asks of the site itself, outside any game: a new game, a list, or help."""

import re
import unicodedata
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from turnpost.domain.errors import Invalid
from turnpost.domain.levels import BOTS, bot_level
from turnpost.domain.messages import listing, msg
from turnpost.domain.ruleset import AnyRuleset
from turnpost.service.accounts.preferences import checked_language
from turnpost.service.games.seating import BOT, OPEN
from turnpost.service.language import LANGUAGES, speaking, translate
from turnpost.service.language.phrasebook import level_named, matches
from turnpost.service.mail.incoming.answering import quoted
from turnpost.service.mail.incoming.club_requests import (
    ClubRequest,
    asks,
    read_club_request,
    read_settings,
)
from turnpost.service.mail.incoming.commands import bare, recognise
from turnpost.service.mail.incoming.language_requests import language_requested
from turnpost.service.store.game_settings import PLAIN, GameSettings

_LEAD_IN = r"(?:(?:hi|hello|hey|dear|please|turnpost|fwd?|re)\W+)*"
_NEW = re.compile(
    r"\b(?:new\b:? ?|(?:play|start) (?!.*\bnew[ :])(?:a |some )?)"
    r"(?:game\b:? ?(?:of )?)?(?P<game>.{0,40}?)(?: game)?"
    r"(?:,? ?\b(?:with|against)\b:?(?P<guests>.*)|(?:,? please)?(?:[.!?].*)?$)",
    re.IGNORECASE,
)
_OPENS_THE_LINE = re.compile(rf"{_LEAD_IN}new\b", re.IGNORECASE)
_WITH = re.compile(r"\b(?:with|against)\b", re.IGNORECASE)
_GOES_ON = re.compile(r"(?:,|\b(?:with|and):?)$", re.IGNORECASE)
_CARRIES_ON = re.compile(r"(?:with|and)\b", re.IGNORECASE)

# Clients write a link as `kim@example.org<mailto:kim@example.org>`, and a contact as `Kim <kim@…>`.
_LINK_TARGET = re.compile(r"\b([\w.+'-]++@[\w.-]++)\]? ?[<\[(]mailto:\1[>\])]")
_CONTACT = re.compile(
    r"(?:\"[^\"]*\" ?|(?:(?<!bot:)\b(?!(?:and|bots?)\b)[\w.]++ ?){0,4})<([^\s<>]+@[^\s<>]+)>"
)
_LEVEL_AFTER = re.compile(r"\b(bots?)(?: ?: ?| ?\()(\w++)(?![.+'@-]\w)\)?")
_END_OF_SENTENCE = re.compile(r"[.!?](?: |$)|\b(?:thanks|thank you|cheers)(?![\w.+-]*@)")
_SENTENCE = re.compile(r"[^。！]+")
_UNSPACED_WORD = re.compile(r"^[^\W\0-\u024f]+")
_LONGEST_SENTENCE = 1_000
_JOINING = frozenset({"and", "&", "+", "a", "an", "the", "another", "please", "-", "*", "•", ""})
_BOT_WORDS = frozenset({BOT, "bots"})
_GAP = ","
_OPEN_SEATS = re.compile(
    r"(?<![^\s,;])(?:(?:open|free) (?:seat|place)s?|any(?:one|body| member))(?![^\s,;])"
)
_COUNTS = {"1": 1, "one": 1, "2": 2, "two": 2, "3": 3, "three": 3}


class NewGame(NamedTuple):
    rules: AnyRuleset
    guests: Sequence[str]
    """Addresses and names as they were typed, `OPEN`, and bots as a log names them."""
    settings: GameSettings = PLAIN


class ListGames:
    """What waits for the member?"""


class Help:
    """What can the member write?"""


class ListRatings(NamedTuple):
    games: Sequence[AnyRuleset]


class SendGame(NamedTuple):
    name: str
    """The start of the game's id, as the subject of its mail shows it."""


Request = NewGame | ListGames | ListRatings | SendGame | Help | ClubRequest


def read_request(
    lines: Sequence[str], offered: Sequence[AnyRuleset], sender: str
) -> Request | None:
    """Find the request among greetings and a signature. One with a mistake in it is refused."""
    mistake, doubtful = None, None
    settings, lines = read_settings(lines)
    lines = [_in_english(lines[number:], offered, sender) for number in range(len(lines))]
    lines = [f"new {line}" if _is_game_and_guests(line, offered) else line for line in lines]
    for number, line in enumerate(lines):
        try:
            if request := _new_game(_sentence(lines[number:], sender), offered, early=number < 3):
                if all(_are_guests([guest]) for guest in request.guests):
                    return request._replace(settings=settings)
                # What is taken for a name may be "my sister", whose address follows.
                doubtful = request._replace(settings=settings)
        except Invalid as refusal:
            # A subject such as "New game" only announces what the body says in full.
            mistake = refusal if not mistake or "@" in line else mistake
    for line in lines:
        if asks("games", line):
            return ListGames()
        if games := _ratings_asked(line, offered):
            return ListRatings(games)
        if found := asks("game", line):
            return SendGame(found["id"])
        if about_the_club := read_club_request(line):
            return about_the_club
    if doubtful:
        return doubtful
    if mistake:
        raise mistake
    return Help() if any(asks("help", line) for line in lines) else None


def language_asked(lines: Sequence[str]) -> str | None:
    """Find a `language` command, or words to that effect, beside any request."""
    given = (call.arguments for call in map(recognise, lines) if call and call.arguments)
    code = next((arguments["language"] for arguments in given if "language" in arguments), None)
    in_words = (asked.code for asked in map(language_requested, lines) if asked)
    return checked_language(code) if code else next(in_words, None)


def _ratings_asked(line: str, offered: Sequence[AnyRuleset]) -> list[AnyRuleset]:
    """Return the game that is named, or else all. "Credit ratings" is about something else."""
    if asks("ratings", line):
        return list(offered)
    found = asks("ratings_of", line)
    return [each for each in offered if found and _folded(found["game"]) in _names_of(each)]


def _in_english(lines: Sequence[str], offered: Sequence[AnyRuleset], sender: str) -> str:
    """Put the first line as `new GAME with GUESTS`, if it asks for that in another language."""
    for sentence in (lines[0], *_SENTENCE.findall(lines[0])):
        words = bare(sentence)
        asked = list(matches("site.new", words))
        for book, found in asked or matches("site.named", words):
            game, guests = found["game"], [found.groupdict().get("guests") or ""]
            # "田中 tanaka@example.org" is a signature, and "我想玩別的" a remark.
            known = any(_folded(game) in _names_of(each) for each in offered)
            if not (known or (asked and guests[0])):
                continue
            for line in lines[1:]:
                if not (more := book.match("site.guests", bare(line))) or more[0] == sender:
                    break
                guests.append(more["guests"])
            company = " ".join(guests)
            for wording, english in book.rewordings("company"):
                company = wording.sub(english, company)
            return f"new {game} with {company}." if company.strip() else f"new {game}."
    return lines[0]


def _is_game_and_guests(line: str, offered: Sequence[AnyRuleset]) -> bool:
    """Under the subject "New game", people write just "Bärenpark with kim@example.org"."""
    named = _folded(_WITH.split(line)[0])
    return "@" in line and any(named in _names_of(each) for each in offered)


def _sentence(lines: Sequence[str], sender: str) -> str:
    """Join the first line to those that only continue its list of guests."""
    text = lines[0]
    if _NEW.search(text):
        for line in lines[1:]:
            words = _words(line)
            only_guests = _are_guests(words) and [w for w in words if w != _GAP] != [sender]
            continues = only_guests or _CARRIES_ON.match(line) or _GOES_ON.search(text)
            if not continues or len(text) > _LONGEST_SENTENCE:
                break
            text += f" {line}"
    return text


def _new_game(text: str, offered: Sequence[AnyRuleset], *, early: bool) -> NewGame | None:
    if not (found := _NEW.search(text)):
        return None
    named = _folded(found["game"])
    rules = [each for each in offered if named in _names_of(each)]
    if len(rules) != 1:
        # "A new house" is prose, and "New York" further down is a signature.
        if "@" in (found["guests"] or "") or (early and _OPENS_THE_LINE.match(text)):
            titles = listing(each.title for each in offered)
            if not named:
                raise Invalid(msg("You named no game. This site has {games}.", games=titles))
            raise Invalid(
                msg(
                    "There is no game called {text} here. This site has {games}.",
                    text=quoted(found["game"]),
                    games=titles,
                )
            )
        return None
    guests = list(_guests(_words(found["guests"] or ""), by_name=True))
    if not guests:
        raise Invalid(
            msg("You named nobody to play with. Add “with”, and an email address or “bot”.")
        )
    return NewGame(rules[0], guests)


def _names_of(rules: AnyRuleset) -> set[str]:
    spelt_out = rules.title.lower().translate({ord("ä"): "ae", ord("ö"): "oe", ord("ü"): "ue"})
    names = {rules.id, spelt_out, rules.title.split()[0]}
    for language in LANGUAGES:
        with speaking(language):
            title = translate(rules.title)
        names |= {title, *_UNSPACED_WORD.findall(title)[:1]}
    return set(map(_folded, names))


def _folded(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


def _are_guests(words: Sequence[str]) -> bool:
    try:
        list(_guests(words))
    except Invalid:
        return False
    return True


def no_guest(text: str) -> Invalid:
    return Invalid(
        msg(
            "{text} is neither an email address nor “bot”, “open” or a listed member. "
            "For a clock or variants, open the game on the site.",
            text=quoted(text),
        )
    )


def _guests(words: Sequence[str], *, by_name: bool = False) -> Iterator[str]:
    left = deque(words)
    while left:
        if left[0] == _GAP:
            left.popleft()
        elif "@" in left[0] or left[0] == OPEN or left[0].startswith("#"):
            yield left.popleft()
        elif left[0] in _COUNTS and OPEN in islice(left, 1, 2):
            yield from [OPEN] * (_COUNTS[left.popleft()] - 1)
        elif by_name and not _begins_with_bots(left):
            yield _take_name(left)
        else:
            yield from _take_bots(left)


def _begins_with_bots(words: deque[str]) -> bool:
    noun = next((word for word in words if word not in _COUNTS and not level_named(word)), "")
    return noun.partition(":")[0] in _BOT_WORDS


def _take_name(words: deque[str]) -> str:
    """Take the words up to a tag, or to whatever begins the next guest."""
    name = [words.popleft()]
    while words and "#" not in name[-1] and words[0] not in (_GAP, OPEN):
        if "@" in words[0] or _begins_with_bots(words):
            break
        name.append(words.popleft())
    return " ".join(name)


def _take_bots(words: deque[str]) -> list[str]:
    """Read such as "bot", "two easy bots", "bot:strong" or "bot strong" from the words' start."""
    first = words[0]
    count = _COUNTS[words.popleft()] if first in _COUNTS else 1
    level = words.popleft() if words and level_named(words[0]) else ""
    noun, _, level_after = (words.popleft() if words else "").partition(":")
    if noun not in _BOT_WORDS:
        raise no_guest(first)
    level = level or level_after
    if not level and words and level_named(words[0]) and not _BOT_WORDS & {*islice(words, 1, 2)}:
        level = words.popleft()
    named = bot_level(f"{BOT}:{level_named(level) or level}" if level else BOT)
    return [BOTS[named or "standard"]] * count


def _words(text: str) -> list[str]:
    """List the words of a sentence that name guests, with `_GAP` for what parts them."""
    text = _LINK_TARGET.sub(r"\1", text.lower()).replace("mailto:", "")
    text = _CONTACT.sub(r" \1 ", _LEVEL_AFTER.sub(r"\1:\2", text))
    sentence = _END_OF_SENTENCE.split(text, maxsplit=1)[0]
    parted = _OPEN_SEATS.sub(OPEN, sentence).replace(";", _GAP).replace(_GAP, f" {_GAP} ")
    words = (word.strip('<>[]()"“”') for word in parted.split())
    return [_GAP if word in _JOINING else word for word in words]
