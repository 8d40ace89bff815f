"""An ended game's audit in plain words, and the export with which anybody can repeat it."""

import json
from collections import Counter

from flask import Blueprint, Response, render_template

from turnpost.domain.audit import MISTYPED, audit_export
from turnpost.domain.errors import Invalid
from turnpost.domain.receipts import MAX_PASTED, read_receipt
from turnpost.service.boards.lapses import lapses
from turnpost.service.boards.story import Presenter
from turnpost.service.boards.tenures import Tenure
from turnpost.service.current import current_site, limiter
from turnpost.service.language import translate
from turnpost.service.web import forms
from turnpost.service.web.game_view import GameView
from turnpost.service.web.log import log_line
from turnpost.service.web.visitor import visible_game
from turnpost.service.web.wording import preferences

blueprint = Blueprint("audit", __name__)

_OF_RECEIPTS = ("receipt", MISTYPED)


@blueprint.route("/games/<game_id>/audit", methods=["GET", "POST"])
@blueprint.route("/shared/<key>/audit", methods=["GET", "POST"])
@limiter.limit("30 per minute")
def show(**where: str) -> str:
    """A link may carry a receipt. The form posts its own, since no address holds a whole mail."""
    stored, seat = visible_game(**where)
    game, receipts, unreadable = stored.game, [], None
    if forms.text("receipt"):
        try:
            receipts.append(read_receipt(forms.text("receipt")))
        except Invalid as refusal:
            unreadable = translate(refusal)
    report = audit_export(stored.export(), stored.catalogue.rulesets(), receipts)
    of_receipt = {check.name: check for check in report.checks if check.name in _OF_RECEIPTS}
    shown = stored.presenter(seat, zone=preferences().tzinfo)
    overtaking = {seq for seq, lapse in lapses(game).items() if lapse.undo_request}
    events = [(entry.event, log_line(shown, entry)) for entry in game.entries]
    return render_template(
        "audit.html",
        game=GameView.of(stored, current_site().now()),
        where=where,
        seat=seat,
        checks=[check for check in report.checks if check.name not in of_receipt],
        receipt=of_receipt.get("receipt"),
        unreadable=of_receipt[MISTYPED].detail if MISTYPED in of_receipt else unreadable,
        max_pasted=f"{MAX_PASTED:,}",
        events=events,
        moves=_moves_by_holder(shown),
        undos=[
            line
            for event, line in events
            if event.type.startswith("undo") or event.seq in overtaking
        ],
    )


@blueprint.get("/games/<game_id>/export")
@blueprint.get("/shared/<key>/export")
def download(**where: str) -> Response:
    stored, _ = visible_game(**where)
    document = json.dumps(stored.export().document(), ensure_ascii=False)
    headers = {"Content-Disposition": f"attachment; filename=turnpost-{stored.game.id}.json"}
    return Response(document, 200, headers, "application/json")


def _moves_by_holder(shown: Presenter) -> dict[Tenure, Counter[str]]:
    """Count moves by channel, for each present holder and each earlier one who has any."""
    tenures = shown.tenures
    moves: dict[Tenure, Counter[str]] = {held[-1]: Counter() for held in tenures.by_seat}
    for event, _ in shown.viewer.game.entries:
        if event.type == "moved" and event.seat is not None:
            moves.setdefault(tenures.at(event.seat, event.seq), Counter())[event.channel] += 1
    return dict(sorted(moves.items()))
