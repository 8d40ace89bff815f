"""The words that a move may be typed in."""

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
    go="goto",
    take="select design",
    order="issue",
    provide="build",
    push="via",
    park="garage",
    recycle="swap",
    end="done",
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

WORDS = {
    "department": _spellings(DEPARTMENTS, rnd="r&d rd research", admin="administration"),
    "model": _spellings(MODELS),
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
)
"""Skipped wherever they are not a detail."""
