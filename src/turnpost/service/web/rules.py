"""Each game's rules, from the same Markdown as the manual."""

from functools import cache
from importlib.resources import files
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from flask import Blueprint, abort, render_template
from markdown_it import MarkdownIt
from markupsafe import Markup

from turnpost.domain.rulesets import NEWEST

blueprint = Blueprint("rules", __name__)


class Rulebook(NamedTuple):
    html: Markup
    chapters: list[tuple[str, str]]
    """Each one's anchor and title."""


@blueprint.get("/rules/<ruleset_id>")
def show(ruleset_id: str) -> str:
    rules = NEWEST.get(ruleset_id) or abort(404)
    return render_template("rules.html", rules=rules, book=_rulebook(ruleset_id))


@cache
def _rulebook(ruleset_id: str) -> Rulebook:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    tokens = markdown.parse(_source(ruleset_id))
    chapters = []
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            title = "".join(part.content for part in following.children or ())
            kept = (char for char in title.lower() if char.isalnum() or char in " -")
            token.attrs["id"] = anchor = "".join(kept).replace(" ", "-")
            if token.tag == "h2":
                chapters.append((anchor, title))
        # Columns are aligned by a style attribute, which the site's policy forbids.
        token.attrs.pop("style", None)
        if token.type in ("table_open", "fence"):
            token.attrs["tabindex"] = "0"
        for part in token.children or ():
            # The manual's other pages are not served here.
            if part.type == "link_open" and not str(part.attrs["href"]).startswith(("#", "http")):
                del part.attrs["href"]
    return Rulebook(Markup(markdown.renderer.render(tokens, markdown.options, {})), chapters)


def _source(ruleset_id: str) -> str:
    """An installed package holds the pages; in a checkout they are beside the source."""
    package = Path(str(files("turnpost")))
    folder = package / "docs" if (package / "docs").is_dir() else package.parents[1] / "docs"
    return (folder / f"{ruleset_id}.md").read_text(encoding="utf-8")
