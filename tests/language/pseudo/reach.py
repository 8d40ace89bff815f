"""What there is to reach, by the source itself, and what a run has reached."""

import ast
import re
import sys
from pathlib import Path

from jinja2 import Environment

from tests.support.games import NEWEST
from turnpost import service
from turnpost.service.boards.barenpark import art
from turnpost.service.mail.incoming.answering import Reply
from turnpost.service.mail.incoming.handlers import HANDLERS
from turnpost.service.mail.outgoing import composing, endings, wording
from turnpost.service.store import outbox

SOURCE = Path(service.__file__).parent

_WRITING_CALLS = {
    *("outbox.add_letter", "post", "_tell", "_write", "mail.answer"),  # These queue a mail.
    *("reply.tell", "reply.show", "Opening", "_said"),  # These give one its headline.
}
_ANY_WRITING_CALL = re.compile("|".join(rf"\b{name}\(" for name in _WRITING_CALLS))


def routes(app):
    """All but those of the API, of files and of the host's probes."""
    return {
        (method, rule.rule)
        for rule in app.url_map.iter_rules()
        if app.view_functions[rule.endpoint].__module__.startswith(f"{service.__name__}.web.")
        and not rule.endpoint.startswith("assets.")
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }


def templates():
    """All but the API's manual, which stays in English."""
    found = SOURCE.glob("**/templates/**/*.*")
    return {path for path in found if not path.is_relative_to(SOURCE / "api")}


def places_that_write_mail():
    folders = ("accounts", "games", "mail", "notifications", "workflows")
    return {
        (path, node.lineno)
        for folder in folders
        for path in (SOURCE / folder).rglob("*.py")
        if _ANY_WRITING_CALL.search(source := path.read_text())
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and ast.unparse(node.func) in _WRITING_CALLS
    }


class Reached:
    """It watches the real code at work, and changes nothing that it does."""

    def __init__(self, monkeypatch):
        self.commands, self.reminders, self.moves = set(), set(), set()
        self._templates, self._lines = set(), set()
        self._monkeypatch = monkeypatch
        for icons in (art.icon, art._tile_icon):  # An earlier test may have drawn them all.
            icons.cache_clear()
        self._after(Environment, "get_template", lambda found: self._templates.add(found.filename))
        for owner, name in [
            (outbox, "add"),
            (outbox, "add_letter"),
            (Reply, "tell"),
            (Reply, "show"),
            (wording, "Opening"),
            (composing, "Opening"),
            (endings, "Opening"),
        ]:
            self._after(owner, name, self._note_callers)
        for rules in NEWEST.values():
            self._after(type(rules), "legal_moves", self.moves.update)
        self._after(outbox, "claim", self._note_reminder)
        for name, handler in HANDLERS.items():
            noting = _followed(handler, lambda _, name=name: self.commands.add(name))
            monkeypatch.setitem(HANDLERS, name, noting)

    @property
    def lines(self):
        return {(Path(name), number) for name, number in self._lines}

    @property
    def templates(self):
        return set(map(Path, self._templates))

    def _after(self, owner, name, note):
        self._monkeypatch.setattr(owner, name, _followed(getattr(owner, name), note))

    def _note_reminder(self, row):
        if row and row.kind == "reminder":
            self.reminders.add(row.topic)

    def _note_callers(self, _):
        frame = sys._getframe()
        while frame := frame.f_back:
            self._lines.add((frame.f_code.co_filename, frame.f_lineno))


def _followed(function, note):
    def call(*args, **kwargs):
        result = function(*args, **kwargs)
        note(result)
        return result

    return call
