"""Stylesheets, scripts and fonts: the site's own, and those that a game's board brings."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from flask import Blueprint, Response, abort, send_file, send_from_directory

from turnpost.domain.rulesets import NEWEST
from turnpost.service.boards.picture import FONT_FILES

blueprint = Blueprint(
    "assets",
    __name__,
    static_folder="static",
    static_url_path="/static",
    template_folder="templates",
)

_YEAR = 365 * 86_400


@blueprint.get("/fonts/Roboto-<weight>.ttf")
def font(weight: str) -> Response:
    return send_file(FONT_FILES.get(weight) or abort(404), "font/ttf", max_age=_YEAR)


@blueprint.get("/boards/<ruleset_id>/<name>")
def board_file(ruleset_id: str, name: str) -> Response:
    if ruleset_id not in NEWEST:
        abort(404)
    return send_from_directory(_board_folder(ruleset_id), name)


@blueprint.app_template_global()
@cache
def board_has(ruleset_id: str, name: str) -> bool:
    return ruleset_id in NEWEST and (_board_folder(ruleset_id) / name).is_file()


def _board_folder(ruleset_id: str) -> Path:
    return Path(str(files("turnpost.service.boards")), ruleset_id.replace("-", "_"), "static")
