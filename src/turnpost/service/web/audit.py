"""An ended game's audit in plain words, and the export with which anybody can repeat it."""

import json
from collections import Counter

from flask import Blueprint, Response, render_template

from turnpost.domain.audit import audit, read_receipt
from turnpost.domain.errors import Invalid
from turnpost.domain.export import export
from turnpost.domain.perspective import Perspective
from turnpost.service.current import limiter
from turnpost.service.web import forms
from turnpost.service.web.log import line_for
from turnpost.service.web.readers import admit

blueprint = Blueprint("audit", __name__)


@blueprint.get("/games/<game_id>/audit")
@blueprint.get("/shared/<key>/audit")
@limiter.limit("30 per minute")
def show(**where: str) -> str:
    table, seat = admit(**where)
    game, receipts, unreadable = table.game, [], None
    if forms.text("receipt"):
        try:
            receipts.append(read_receipt(forms.text("receipt")))
        except Invalid as refusal:
            unreadable = str(refusal)
    report = audit(export(game, table.names), receipts)
    viewer = Perspective(game, seat)
    events = [(entry.event, line_for(viewer, table.names, entry)) for entry in game.entries]
    return render_template(
        "audit.html",
        game=game,
        names=table.names,
        where=where,
        seat=seat,
        checks=[check for check in report.checks if check.name != "receipt"],
        receipt=next((check for check in report.checks if check.name == "receipt"), None),
        unreadable=unreadable,
        events=events,
        moves=Counter((event.seat, event.channel) for event, _ in events if event.type == "moved"),
        undos=[line for event, line in events if event.type.startswith("undo")],
    )


@blueprint.get("/games/<game_id>/export")
@blueprint.get("/shared/<key>/export")
def download(**where: str) -> Response:
    table = admit(**where).table
    document = json.dumps(export(table.game, table.names).document(), ensure_ascii=False)
    headers = {"Content-Disposition": f"attachment; filename=turnpost-{table.game.id}.json"}
    return Response(document, 200, headers, "application/json")
