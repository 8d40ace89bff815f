"""Making moves, trying them out and taking them back."""

from flask import Response, jsonify, request
from marshmallow import Schema, fields, validate

from turnpost.domain import commands
from turnpost.domain.canonical import Json
from turnpost.domain.events import sha256
from turnpost.domain.perspective import Perspective
from turnpost.domain.playing import Played, play, preview
from turnpost.service.api import shapes
from turnpost.service.api.blueprint import ApiBlueprint, caller, command, my_table
from turnpost.service.api.game_schema import GameSchema, game_json
from turnpost.service.api.problems import problem_response, refusal_problem
from turnpost.service.api.shapes import Flag, about, whole
from turnpost.service.boards.story import narrate
from turnpost.service.current import current_site
from turnpost.service.games.acting import act
from turnpost.service.games.idempotency import Answer, once
from turnpost.service.games.sitting import Sitting
from turnpost.service.games.table import Table
from turnpost.service.pace.orders import play_standing_orders

routes = ApiBlueprint("moves", "Making moves, trying them out and taking them back")

_SEEN = "The `seq` of the game as you last saw it."


class LegalMovesSchema(Schema):
    seq = fields.Integer(required=True, metadata={"example": 4})
    moves = fields.List(
        fields.String(), required=True, metadata={"example": ["place A1", "place A3"]}
    )


class MovesSchema(Schema):
    seq = whole(_SEEN, 4, required=True)
    moves = shapes.moves()


class IdempotencySchema(Schema):
    key = fields.String(
        data_key="Idempotency-Key",
        load_default=None,
        validate=validate.Regexp(r"^[ -~]{1,200}$", error="Not 1 to 200 ASCII characters."),
        metadata=about("For a day, the same request with the same key gets the same answer."),
    )


class TryMovesSchema(Schema):
    moves = shapes.moves()


class PreviewSchema(Schema):
    seq = fields.Integer(required=True, metadata={"example": 4})
    moves = fields.List(fields.String(), required=True, metadata={"example": ["place A3"]})
    stopped_at = fields.String(
        required=True,
        allow_none=True,
        metadata=about("The move that was not tried, because it would show something hidden."),
    )
    narration = fields.List(fields.String(), required=True)
    scores = fields.List(fields.Integer(), required=True, metadata={"example": [0, 0]})
    legal_moves = fields.List(fields.String(), required=True, metadata={"example": ["take river"]})
    view = fields.Dict(required=True)


class UndoSchema(Schema):
    seq = whole(_SEEN, 6, required=True)
    to = whole("The event to go back to; by default, before your last move.", 4, load_default=None)


class UndoAnswerSchema(Schema):
    request = whole("The `undo_request.id` that you answer.", 31, required=True)
    accept = Flag(required=True, metadata={"example": True})


@routes.get("/games/<game_id>/legal-moves")
@routes.response(200, LegalMovesSchema)
def legal_moves(game_id: str) -> Json:
    """List your legal moves

    The list is empty when it is not your turn.
    """
    table, seat = my_table(game_id)
    game = table.game
    return {"seq": game.seq, "moves": Perspective(game, seat).legal_moves(game.position)}


@routes.post("/games/<game_id>/moves")
@routes.arguments(MovesSchema)
@routes.arguments(IdempotencySchema, location="headers")
@routes.response(200, GameSchema)
def make_moves(body: Json, headers: Json, game_id: str) -> Response:
    """Play one or more moves

    They stand or fall together, except that those up to the last one that revealed something
    always stand. 409 means that `seq` is stale or that it is not your turn. A 422 for a move has
    `failed_index`, the number of moves `played`, and the game's `seq` after them.
    """

    def decide(sitting: Sitting) -> tuple[Table, Played]:
        by = sitting.actor(caller(), "api")
        return sitting.table, play(sitting.game, by, body["seq"], body["moves"])

    def decide_and_answer(sitting: Sitting) -> Answer:
        outcome = decide(sitting)
        if sitting.new_entries:
            # Sooner than usual, since the answer that is stored has to show them.
            play_standing_orders(sitting)
        return _answer(*outcome)

    if key := headers["key"]:
        digest = sha256(ascii((request.path, body["seq"], body["moves"])))
        status, answer = act(
            current_site(), game_id, once(caller(), key, digest, decide_and_answer)
        )
    else:
        status, answer = _answer(*act(current_site(), game_id, decide))
    return jsonify(answer) if status == 200 else problem_response(answer)


@routes.post("/games/<game_id>/preview")
@routes.arguments(TryMovesSchema)
@routes.response(200, PreviewSchema)
def preview_moves(body: Json, game_id: str) -> Json | Response:
    """See what moves would do, without playing them"""
    table, seat = my_table(game_id)
    game = table.game
    tried, viewer = preview(game, seat, body["moves"]), Perspective(game, seat)
    if tried.error:
        failure = {"played": 0, "failed_index": len(tried.moves), "seq": game.seq}
        return problem_response(refusal_problem(tried.error, **failure))
    return {
        "seq": game.seq,
        "moves": tried.moves,
        "stopped_at": tried.stopped_at,
        "narration": [line for step in tried.steps for line in narrate(viewer, table.names, step)],
        "scores": game.scores(tried.position),
        "legal_moves": viewer.legal_moves(tried.position),
        "view": viewer.view(tried.position),
    }


@routes.post("/games/<game_id>/undo")
@routes.arguments(UndoSchema)
@routes.response(200, GameSchema, description="The moves are undone")
@routes.alt_response(202, schema=GameSchema, description="The others are asked", success=True)
def undo(body: Json, game_id: str) -> tuple[Json, int]:
    """Take moves back

    Your own moves are undone at once, until another player moves or something hidden is seen.
    Further back needs everybody's consent, and the answer has the `undo_request`.
    """
    table, seat = command(game_id, lambda s, by: commands.undo(s.game, by, **body))
    return game_json(table, seat), 202 if table.game.undo_request else 200


@routes.post("/games/<game_id>/undo/answer")
@routes.arguments(UndoAnswerSchema)
@routes.response(200, GameSchema)
def answer_undo(body: Json, game_id: str) -> Json:
    """Agree to an undo, refuse it, or withdraw your own request"""
    return game_json(*command(game_id, lambda s, by: commands.answer_undo(s.game, by, **body)))


def _answer(table: Table, played: Played) -> Answer:
    if not played.error:
        return Answer(200, game_json(table, table.seat_of(caller())))
    failure = {"played": len(played.moves), "failed_index": played.failed_index}
    return Answer(422, refusal_problem(played.error, seq=table.game.seq, **failure))
