"""Replies quote our mail, not always with marks. So nothing that we write may read as a command.

That goes for a whole line, for what follows a semicolon, and for the end of a line that a client
has wrapped. Names and chat can be anything, so the parsers themselves are asked.
"""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache

from turnpost.domain.game import Game
from turnpost.domain.notation import tidy
from turnpost.domain.ruleset import AnyRuleset
from turnpost.service.mail.incoming.phrasebook import COMMANDS, bare

MARK = "·"
NO_BREAK = "\N{NO-BREAK SPACE}"

# Every character that NFKC turns into a semicolon.
_AFTER_SEMICOLON = re.compile("(?<=[;\u037e\ufe14\ufe54\uff1b])")
# One pattern for all the commands, since it is tried on the tail of every word.
_PATTERNS = [pattern for each in COMMANDS for pattern in (each.pattern, each.attempt) if pattern]
_ANY_COMMAND = re.compile(re.sub(r"\?P<\w+>", "?:", "|".join(f"(?:{each})" for each in _PATTERNS)))
_BREAK = re.compile(r"( +)(?=([^ ]+))")


@dataclass(frozen=True)
class Guard:
    rules: AnyRuleset | None = None
    state: object = field(default=None, compare=False)

    @classmethod
    def of(cls, game: Game) -> "Guard":
        return cls(game.ruleset, game.position.state) if game.position and not game.over else cls()

    def __call__(self, line: str) -> str:
        """The line with a mark wherever it would begin a command, and no break before one."""
        return "".join(map(self._clause, _AFTER_SEMICOLON.split(one_line(line))))

    def unbreakable(self, text: str) -> str:
        """The text with a no-break space wherever a break would leave a command."""

        def glue(space: re.Match[str]) -> str:
            risky = self._is_command(text[space.end() :], space[2])
            return NO_BREAK * len(space[1]) if risky else space[1]

        return _BREAK.sub(glue, text)

    def _clause(self, clause: str) -> str:
        glued, words = self.unbreakable(clause), clause.split()
        if not words or not self._is_command(clause, words[0]):
            return glued
        indent = " " * (len(clause) - len(clause.lstrip()))
        return f"{indent}{MARK}{NO_BREAK}{glued.lstrip()}"

    def _is_command(self, text: str, first_word: str) -> bool:
        words = _words(text)
        if _ANY_COMMAND.fullmatch(words):
            return True
        return _may_begin_move(self, first_word) and self.looks_like_move(words)

    def looks_like_move(self, text: str) -> bool:
        return self.rules is not None and self.rules.looks_like_move(self.state, text)


@lru_cache(maxsize=4096)
def _may_begin_move(guard: Guard, word: str) -> bool:
    """Asking the rules is slow, and few words can begin a move: verbs, and items of a bare list."""
    word = _words(word).rstrip(",")
    if word in ("", "please"):
        return True
    return guard.looks_like_move(word) or guard.looks_like_move(f"{word} {word}")


def _words(text: str) -> str:
    return bare(tidy(text[:400]).removesuffix(";"))


def one_line(text: str) -> str:
    """Without anything that could end a line, or that cannot be encoded."""
    if text.isprintable():
        return text
    breaking = ("Cc", "Cs", "Zl", "Zp", "Zs")
    return "".join(
        " " if char != NO_BREAK and unicodedata.category(char) in breaking else char
        for char in text
    )
