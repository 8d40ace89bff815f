"""Ratings, and a member's record."""

from marshmallow import Schema, fields

from turnpost.domain.canonical import Json
from turnpost.domain.events import timestamp
from turnpost.service.accounts.preferences import preferences_of
from turnpost.service.api.blueprint import ApiBlueprint, bearer
from turnpost.service.api.shapes import WHEN, Words, about, text, whole
from turnpost.service.club.rating_lists import leaderboard, rated_rules
from turnpost.service.club.records import HISTORY, Course, Result, record_of
from turnpost.service.club.skill import FIRST_RATING, PROVISIONAL_GAMES, Skill
from turnpost.service.current import current_site

routes = ApiBlueprint("rated", "Ratings, and a member's record")

PAGE = 100

_MEMBER_ID = "k4v7pq2mx9ab3cde"


class SkillSchema(Schema):
    rating = fields.Integer(required=True, metadata=about(f"It starts at {FIRST_RATING}.", 1069))
    provisional = fields.Boolean(
        required=True, metadata=about(f"It is from fewer than {PROVISIONAL_GAMES} games.")
    )
    games = fields.Integer(required=True, metadata=about("The rated games that count.", 1))
    mu = fields.Float(required=True, metadata=about("OpenSkill's estimate.", 27.635))
    sigma = fields.Float(required=True, metadata=about("Its uncertainty.", 8.066))


class RankedSchema(SkillSchema):
    rank = fields.Integer(required=True, metadata=about("Equal ratings share one.", 1))
    id = fields.String(required=True, metadata=about("The member's.", _MEMBER_ID))
    name = fields.String(required=True, metadata={"example": "Ann"})


class RatingsQuerySchema(Schema):
    start = whole("How many to leave out at the top.", 0, strict=False, load_default=0)


class RatingsSchema(Schema):
    ruleset = fields.String(required=True, metadata={"example": "barenpark"})
    ratings = fields.List(fields.Nested(RankedSchema), required=True)
    next = fields.Integer(
        required=True, allow_none=True, metadata=about("The next page's `start`, if there is one.")
    )


class RatingOnADaySchema(Schema):
    day = fields.Date(required=True, metadata=about("In your time zone.", "2027-01-10"))
    rating = fields.Integer(required=True, metadata=about("At the end of that day.", 1069))


class CourseSchema(SkillSchema):
    ruleset = fields.String(required=True, metadata={"example": "barenpark"})
    history = fields.List(
        fields.Nested(RatingOnADaySchema),
        required=True,
        metadata=about(f"Over the last {HISTORY} games, earliest first."),
    )


class MemberResultSchema(Schema):
    game = fields.String(required=True, metadata={"example": "4kq2abx7m9pd"})
    name = fields.String(required=True, allow_none=True, metadata=about("The game's."))
    ruleset = fields.String(required=True, metadata={"example": "barenpark"})
    ended_at = fields.String(required=True, metadata={"example": WHEN})
    place = fields.Integer(required=True, metadata={"example": 1})
    score = fields.Integer(
        required=True, allow_none=True, metadata=about("None after leaving the game.", 87)
    )
    rating = fields.Integer(
        required=True,
        allow_none=True,
        metadata=about("After this game; null if it was not rated.", 1069),
    )
    change = fields.Integer(required=True, allow_none=True, metadata={"example": 69})
    opponents = fields.List(Words(), required=True, metadata=about("Best first.", ["Bob"]))


class HeadToHeadSchema(Schema):
    ahead = fields.Integer(required=True, metadata=about("Games in which you did better.", 2))
    level = fields.Integer(required=True, metadata={"example": 0})
    behind = fields.Integer(required=True, metadata={"example": 1})


class RecordQuerySchema(Schema):
    after = text("Only the results that follow this game.", "4kq2abx7m9pd", most=32)


class RecordSchema(Schema):
    id = fields.String(required=True, metadata={"example": _MEMBER_ID})
    name = fields.String(required=True, metadata={"example": "Ann"})
    ratings = fields.List(fields.Nested(CourseSchema), required=True)
    head_to_head = fields.Nested(HeadToHeadSchema, required=True, allow_none=True)
    results = fields.List(fields.Nested(MemberResultSchema), required=True)
    next = fields.String(
        required=True, allow_none=True, metadata=about("The next page's `after`, if there is one.")
    )


@routes.get("/ratings/<ruleset_id>")
@routes.arguments(RatingsQuerySchema, location="query")
@routes.response(200, RatingsSchema)
def list_ratings(query: Json, ruleset_id: str) -> Json:
    """List a game's ratings, best first and 100 at a time"""
    site, start = current_site(), query["start"]
    rules = rated_rules(site.catalogue, ruleset_id)
    rows, more = site.read(leaderboard, rules.id, start, PAGE)
    return {
        "ruleset": rules.id,
        "ratings": [
            {"rank": row.rank, "id": row.account_id, "name": row.name} | _skill(row.skill)
            for row in rows
        ],
        "next": start + PAGE if more else None,
    }


@routes.get("/members/<account_id>")
@routes.arguments(RecordQuerySchema, location="query")
@routes.response(200, RecordSchema)
def read_member(query: Json, account_id: str) -> Json:
    """Read a member's ratings over time, their results and the head-to-head with you

    The id `me` stands for your own. Results are those of finished games, the latest first, and
    leave out private games that you were not in.
    """
    site, reader_id = current_site(), bearer().account_id
    zone = site.read(preferences_of, reader_id).tzinfo
    account_id = reader_id if account_id == "me" else account_id
    record = site.read(record_of, account_id, reader_id, zone, query.get("after"))
    return record.member._asdict() | {
        "ratings": list(map(_course, record.courses)),
        "head_to_head": record.head_to_head and record.head_to_head._asdict(),
        "results": list(map(_result, record.results)),
        "next": record.results[-1].game_id if record.more else None,
    }


def _skill(skill: Skill) -> Json:
    return skill._asdict() | {"provisional": skill.provisional}


def _course(course: Course) -> Json:
    history = [{"day": day, "rating": rating} for day, rating in course.days.items()]
    return _skill(course.skill) | {"ruleset": course.ruleset, "history": history}


def _result(result: Result) -> Json:
    return result._asdict() | {"game": result.game_id, "ended_at": timestamp(result.ended_at)}
