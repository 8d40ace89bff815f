"""The component files that new games start from. A game keeps its own copy, in its first event."""

import json
from importlib.resources import files

from turnpost.domain.canonical import Json


def shipped_components(ruleset_id: str) -> Json:
    folder = files("turnpost.domain") / ruleset_id.replace("-", "_")
    components: Json = json.loads((folder / "components.json").read_text(encoding="utf-8"))
    return components
