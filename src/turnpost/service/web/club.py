"""The club's first page: the tables at which any member may sit down."""

from flask import Blueprint, render_template

from turnpost.service.web.visitor import player

blueprint = Blueprint("club", __name__, url_prefix="/club")


@blueprint.get("")
def tables() -> str:
    player()
    return render_template("club/tables.html")
