"""Reviews of games that are over."""

from typing import get_args

from marshmallow import Schema, fields, validate

from turnpost.domain.canonical import Json
from turnpost.domain.errors import Conflict
from turnpost.domain.messages import msg
from turnpost.domain.notation import MAX_MOVE_LENGTH
from turnpost.service.api.blueprint import ApiBlueprint, bearer
from turnpost.service.api.shapes import Words, about, text, whole
from turnpost.service.boards.review_document import review_document
from turnpost.service.current import current_site
from turnpost.service.games.second_tries import Verdict, moment_at, try_again
from turnpost.service.games.transaction import StoredGame, act, own_game
from turnpost.service.workflows.reviews import (
    ReviewState,
    Status,
    ask_for_review,
    read_review,
    require_reviewable,
    review_state,
)

routes = ApiBlueprint("reviews", "Reviews of games that are over")


class ChancesSchema(Schema):
    seq = fields.Integer(required=True, metadata=about("The event that made the position.", 12))
    per_mille = fields.List(
        fields.Integer(), required=True, metadata=about("Each seat's chance to win.", [620, 380])
    )


class LineSchema(Schema):
    moves = fields.List(
        fields.String(),
        required=True,
        metadata=about("The decision, and the player's next moves in that turn.", ["take river"]),
    )
    words = fields.String(required=True, metadata={"example": "Take a river"})


class MomentSchema(Schema):
    seq = fields.Integer(required=True, metadata=about("The event of the move.", 12))
    seat = fields.Integer(required=True, metadata={"example": 1})
    name = fields.String(required=True, metadata=about("Who had the seat then.", "Bob"))
    stage = fields.String(required=True, metadata={"example": "Round 3"})
    played = fields.Nested(LineSchema, required=True)
    better = fields.Nested(LineSchema, required=True)
    also_good = fields.List(
        fields.String(), required=True, metadata=about("Other first moves that are as good.")
    )
    cost = fields.Float(required=True, metadata=about("In points of lead over the rivals.", 6.4))
    error = fields.Float(required=True, metadata=about("The cost's standard error.", 1.1))
    cost_in_words = fields.String(required=True, metadata={"example": "about 6 points"})
    why = fields.List(fields.String(), required=True, metadata=about("Whole sentences."))


class ReviewSchema(Schema):
    status = fields.String(
        required=True,
        validate=validate.OneOf(get_args(Status)),
        metadata=about("`none` until somebody asks.", "ready"),
    )
    place = fields.Integer(
        required=True, metadata=about("While it is `queued`, 1 for the next; otherwise 0.", 0)
    )
    percent = fields.Integer(required=True, metadata=about("How much of it is made.", 100))
    failure = Words(metadata=about("Why it has `failed`."))
    chances = fields.List(
        fields.Nested(ChancesSchema), metadata=about("Once it is `ready`: for each position.")
    )
    moments = fields.List(
        fields.Nested(MomentSchema),
        metadata=about("Once it is `ready`: up to three for each seat, its costliest first."),
    )


class TryAgainSchema(Schema):
    seq = whole("The `seq` of one of the review's moments.", 12, required=True)
    move = text(
        "One move, in the game's notation.", "take river", most=MAX_MOVE_LENGTH, required=True
    )


class SecondTrySchema(Schema):
    move = fields.String(required=True, metadata=about("Its canonical text.", "take river"))
    verdict = fields.String(
        required=True, validate=validate.OneOf(get_args(Verdict)), metadata={"example": "best"}
    )
    found = fields.Boolean(required=True, metadata=about("Whether it is `best` or `good`.", True))
    message = Words(required=True, metadata=about("The verdict in words."))


@routes.post("/games/<game_id>/review")
@routes.response(200, ReviewSchema, description="The review is ready")
@routes.alt_response(202, schema=ReviewSchema, description="It is being made", success=True)
def ask(game_id: str) -> tuple[Json, int]:
    """Ask for the review of a game that is over

    It takes some minutes, and you are mailed when it is ready. Asking twice is harmless, and a
    review that has failed is tried again. 429 means that your queue or the site's is full.
    """
    state, stored = act(bearer(), game_id, ask_for_review)
    return _answer(stored, state), 200 if state.status == "ready" else 202


@routes.get("/games/<game_id>/review")
@routes.response(200, ReviewSchema)
def get_review(game_id: str) -> Json:
    """Read a game's review, or see how far it has come

    409 means that this game can have none, or not yet.
    """
    site, (stored, _) = current_site(), own_game(bearer(), game_id)
    require_reviewable(stored.game)
    return _answer(stored, site.read(review_state, site, stored.game))


@routes.post("/games/<game_id>/review/try")
@routes.arguments(TryAgainSchema)
@routes.response(200, SecondTrySchema)
def try_a_move(body: Json, game_id: str) -> Json:
    """Try again at one of a review's moments

    The move is compared with those that the review found, and nothing is played or stored.
    A move that is `other` is not among them, and may still be better than the one `played`.
    """
    game = own_game(bearer(), game_id)[0].game
    require_reviewable(game)
    if not (review := current_site().read(read_review, game)):
        raise Conflict(msg("This game has no review yet."))
    tried = try_again(game, moment_at(review, body["seq"]), body["move"])
    return tried._asdict() | {"found": tried.found, "message": tried.words}


def _answer(stored: StoredGame, state: ReviewState) -> Json:
    answer = {name: value for name, value in state._asdict().items() if value is not None}
    if state.status == "ready" and (review := current_site().read(read_review, stored.game)):
        return answer | review_document(stored.presenter(None), review)
    return answer
