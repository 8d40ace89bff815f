"""Replies quote our mail, not always with marks. So nothing that we write may read as a command.

That goes for a whole line, for what follows a semicolon, and for the end of a line that a client
has wrapped. Names and chat can be anything, so the parsers themselves are asked.
"""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache

from turnpost.domain.game import Game
from turnpost.domain.ruleset import AnyRuleset
from turnpost.service.mail.incoming.phrasebook import COMMANDS, bare

MARK = "·"
NO_BREAK = "\N{NO-BREAK SPACE}"

_LONGEST = 400
_SEMICOLONS = ";\u037e\ufe14\ufe54\uff1b"
"""Every character that NFKC turns into one."""
_AFTER_SEMICOLON = re.compile(f"(?<=[{_SEMICOLONS}])")
# One pattern for all the commands: `recognise` tries them in turn, and looks for slips too.
_PATTERNS = [pattern for each in COMMANDS for pattern in (each.pattern, each.attempt) if pattern]
_ANY_COMMAND = re.compile(re.sub(r"\?P<\w+>", "?:", "|".join(f"(?:{each})" for each in _PATTERNS)))
_VERBS = frozenset(command.name.split()[0] for command in COMMANDS)
_BREAK = re.compile(" +")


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
            risky = self._is_command(text[space.end() : space.end() + _LONGEST])
            return NO_BREAK * len(space[0]) if risky else space[0]

        return _BREAK.sub(glue, text)

    def reads_as_command(self, words: str) -> bool:
        is_move = self.rules and self.rules.looks_like_move(self.state, words)
        return bool(is_move or _ANY_COMMAND.fullmatch(words))

    def _clause(self, clause: str) -> str:
        glued = self.unbreakable(clause)
        if not self._is_command(clause[:_LONGEST]):
            return glued
        indent = " " * (len(clause) - len(clause.lstrip()))
        return f"{indent}{MARK}{NO_BREAK}{glued.lstrip()}"

    def _is_command(self, text: str) -> bool:
        """A verb may come second, as in "I resign"."""
        opening = text.split(maxsplit=2)[:2]
        return any(_may_begin(self, word) for word in opening) and self.reads_as_command(
            _bare(text)
        )


@lru_cache(maxsize=4096)
def _may_begin(guard: Guard, word: str) -> bool:
    """Asking the parsers is slow, and few words can begin anything: verbs, and items of a list."""
    word = _bare(word).rstrip(":,")
    if not word or word in _VERBS or word == "please":
        return True
    return guard.reads_as_command(word) or guard.reads_as_command(f"{word} {word}")


def _bare(text: str) -> str:
    return bare(text.rstrip(_SEMICOLONS))


def one_line(text: str) -> str:
    """Without anything that could end a line, or that cannot be encoded."""
    if text.isprintable():
        return text
    breaking = ("Cc", "Cs", "Zl", "Zp", "Zs")
    return "".join(
        " " if char != NO_BREAK and unicodedata.category(char) in breaking else char
        for char in text
    )
