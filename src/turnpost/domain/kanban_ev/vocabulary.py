"""The words that a move may be typed in, and those for what it gains."""

from turnpost.domain.kanban_ev.components import DEPARTMENTS, MODELS, PARTS, PLAIN


def _spellings(names: tuple[str, ...], **others: str) -> dict[str, str]:
    """Map each name, and each of the other words given for it, to the name."""
    aliases = {word: name for name, words in others.items() for word in words.split()}
    return {name: name for name in names} | aliases


DETAILS = {
    "certify": ("number",),
    "arrange": ("tiles",),
    "go": ("department", "number", "station"),
    "take": ("model", "part"),
    "order": ("card", "placement"),
    "collect": ("part", "number"),
    "voucher": (),
    "provide": ("model", "part", "voucher"),
    "push": ("route",),
    "claim": ("number", "model", "part"),
    "park": ("number", "tiles"),
    "flip": ("number",),
    "upgrade": ("model", "part", "number", "voucher", "double"),
    "manage": ("department",),
    "train": ("department",),
    "book": ("department",),
    "award": ("tiles",),
    "recycle": ("part", "wanted"),
    "end": (),
    "play": ("card",),
    "speak": ("card",),
    "pass": (),
    "propose": ("card",),
}
"""The kinds of word that may follow each verb, in any order."""

VERBS = _spellings(
    tuple(DETAILS),
    certify="space certification",
    go="goto move work",
    take="select design get grab pick",
    order="issue",
    provide="build assemble add put",
    push="via",
    park="garage",
    recycle="swap",
    end="done finish",
    propose="choose",
)

_PARTS = _spellings(
    (*PARTS, PLAIN),
    motor="motors engine",
    autopilot="autopilots",
    battery="batteries",
    drivetrain="drivetrains",
    body="bodies",
)
_NUMBERS = ("one first", "two second twice", "three third", "four fourth", "five fifth", "six")

WORDS = {
    "department": _spellings(DEPARTMENTS, rnd="r&d rd research", admin="administration"),
    "number": {word: str(at) for at, words in enumerate(_NUMBERS, 1) for word in words.split()},
    "model": _spellings(MODELS, city="cities", suv="suvs", truck="trucks", concept="concepts"),
    "part": _PARTS,
    "wanted": _PARTS,
    "station": _spellings(("top", "bottom")),
    "placement": _spellings(("upright", "inverted", "high", "low")),
    "route": _spellings(("top", "middle", "bottom")),
    "tiles": _spellings(
        ("pp", "shift", "book", "voucher", "speech", "blank"),
        pp="points",
        shift="shifts banked",
        book="books",
        voucher="vouchers",
        speech="token",
        blank="nothing",
    ),
    "voucher": _spellings(("voucher",)),
    "double": _spellings(("double",)),
}

FILLERS = frozenset(
    {"a", "an", "and", "at", "by", "for", "from", "in", "my", "on", "the", "to", "using", "with"}
    | {"car", "design", "exit", "garage", "goal", "order", "part", "parts", "position"}
    | {"shift", "shifts", "space", "tile", "turn", "x", "please"}
    | {"again", "card", "day", "of", "department", "line", "warehouse", "workstation"}
)
"""Skipped wherever they are not a detail."""

LEAD_INS = frozenset({"i", "and", "then", "now", "please"})
"""Skipped before the verb. Not "I'll", which may only tell of a plan."""

WITH_A_BOOK = frozenset({"train", "use", "spend", "read", "play"})
"""Each of these means `book` when that word follows it."""

GAINS = {
    "banked_shifts": "banked shift",
    "books": "book",
    "vouchers": "voucher",
    "speech": "speech token",
}
"""All that a reward can hold besides points."""
