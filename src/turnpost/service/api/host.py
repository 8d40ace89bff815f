"""The host's routes for accounts, invitations and bounces. Those for games are in `host_games`."""

from typing import get_args

from flask import request
from marshmallow import Schema, fields, validate

from turnpost.domain.canonical import Json
from turnpost.service.accounts.addresses import clear_bounce
from turnpost.service.accounts.membership import MAX_WORDS_LENGTH, standing_of
from turnpost.service.accounts.people import MAX_ADDRESS_LENGTH, address_spelling
from turnpost.service.api.blueprint import ApiBlueprint, bearer
from turnpost.service.api.shapes import DoneSchema, Flag, Time, Words, about, text
from turnpost.service.club import address_lists, oversight, welcoming
from turnpost.service.context import Caller, run
from turnpost.service.current import current_site
from turnpost.service.language import ENGLISH, LANGUAGES
from turnpost.service.workflows import suspension

routes = ApiBlueprint("host-members", "For the site's host: members, invitations and bounces")


@routes.before_request
def require_host() -> None:
    current_site().read(standing_of, bearer().account_id).require_host()
    if request.endpoint == "host-members.invite":  # JSON may spell one character in six bytes.
        request.max_content_length = 6 * address_lists.MAX_BYTES


def search_words(description: str) -> fields.String:
    limits = validate.Length(max=oversight.MAX_SEARCH_LENGTH)
    return fields.String(load_default="", validate=limits, metadata=about(description, "ann"))


def _host_words(description: str, example: str) -> fields.String:
    limits = validate.Length(max=MAX_WORDS_LENGTH)
    return fields.String(load_default="", validate=limits, metadata=about(description, example))


class HostPagingSchema(Schema):
    after = fields.String(
        load_default="",
        validate=validate.Length(max=300),
        metadata=about("The last page's `next`."),
    )
    limit = fields.Integer(
        load_default=oversight.PAGE, validate=validate.Range(1, oversight.MOST_A_PAGE)
    )


class HostPageSchema(Schema):
    next = fields.String(
        attribute="after", required=True, allow_none=True, metadata=about("Send it as `after`.")
    )


class AccountSearchSchema(HostPagingSchema):
    q = search_words("The beginning of any word of a name or an address.")
    group = fields.String(
        data_key="only", load_default=None, validate=validate.OneOf(get_args(oversight.Group))
    )


class HostedAccountSchema(Schema):
    id = fields.String(required=True, metadata={"example": "k4v7m6x3tak4v7q2"})
    name = fields.String(required=True, metadata={"example": "Ann"})
    address = fields.String(required=True, metadata=about("The main one.", "ann@example.org"))
    joined_at = Time(required=True, allow_none=True, metadata=about("Null if only invited."))
    host = fields.Boolean(required=True, metadata={"example": False})
    suspended = fields.Boolean(required=True, metadata={"example": False})
    bouncing = fields.Boolean(required=True, metadata={"example": False})


class HostedAccountsSchema(HostPageSchema):
    members = fields.List(fields.Nested(HostedAccountSchema), attribute="items", required=True)


class SuspendSchema(Schema):
    reason = _host_words("The member reads it.", "Please write to me.")


class AddressListSchema(Schema):
    addresses = text(
        "As a mail program writes them, or the text of a CSV file.",
        "Ann Lee <ann@example.org>; bob@example.org",
        most=address_lists.MAX_BYTES,
        required=True,
    )
    language = fields.String(load_default=ENGLISH, validate=validate.OneOf(LANGUAGES))
    note = _host_words("Your own words in the mail.", "See you on Friday.")
    dry_run = Flag(load_default=False, metadata=about("Report, and send nothing.", False))


class ListEntrySchema(Schema):
    line = fields.Integer(required=True, metadata=about("Counted from 1.", 1))
    text = fields.String(
        required=True, metadata=about("The address, or what was unreadable.", "ann@example.org")
    )
    name = fields.String(required=True, metadata=about("Empty if it had none.", "Ann Lee"))
    outcome = fields.String(
        required=True,
        validate=validate.OneOf(get_args(welcoming.Outcome)),
        metadata=about("`ready` is a dry run's `invited`.", "invited"),
    )
    detail = Words(required=True, metadata={"example": "Invited."})


class ListReportSchema(Schema):
    entries = fields.List(fields.Nested(ListEntrySchema), required=True)


class BouncedAddressSchema(Schema):
    address = text(
        "An account's address.", "ann@example.org", most=MAX_ADDRESS_LENGTH, required=True
    )


class BounceSchema(BouncedAddressSchema):
    reason = fields.String(required=True, metadata={"example": "550 5.1.1 No such user"})
    at = Time(required=True)


class BouncesSchema(HostPageSchema):
    bounces = fields.List(fields.Nested(BounceSchema), attribute="items", required=True)


@routes.get("/host/members")
@routes.arguments(AccountSearchSchema, location="query")
@routes.response(200, HostedAccountsSchema)
def list_members(query: Json) -> Json:
    """List or search all accounts"""
    search = query["q"], query["group"], query["after"], query["limit"]
    return current_site().read(oversight.find_people, *search)._asdict()


@routes.post("/host/members/<account_id>/suspend")
@routes.arguments(SuspendSchema, required=False)
@routes.response(200, DoneSchema)
def suspend(body: Json, account_id: str) -> Json:
    """Suspend an account

    The bot finishes its running games, and it leaves those that have not begun.
    """
    return {"message": run(_host(), suspension.suspend, account_id, body["reason"])}


@routes.post("/host/members/<account_id>/restore")
@routes.response(200, DoneSchema)
def restore(account_id: str) -> Json:
    """Let a suspended account play again"""
    return {"message": run(_host(), suspension.restore, account_id)}


@routes.post("/host/invitations")
@routes.arguments(AddressListSchema)
@routes.response(200, ListReportSchema)
def invite(body: Json) -> Json:
    """Invite a list of addresses to the site

    Nobody is invited twice, so it is safe to send a list again.
    """
    welcome = welcoming.Welcome(body["language"], body["note"], body["dry_run"])
    return {"entries": welcoming.invite_list(current_site(), body["addresses"], welcome)}


@routes.get("/host/bounces")
@routes.arguments(HostPagingSchema, location="query")
@routes.response(200, BouncesSchema)
def list_bounces(query: Json) -> Json:
    """List the addresses that get no mail"""
    return current_site().read(oversight.find_bounces, query["after"], query["limit"])._asdict()


@routes.post("/host/bounces/retry")
@routes.arguments(BouncedAddressSchema)
@routes.response(204)
def retry_address(body: Json) -> None:
    """Send mail to an address again"""
    run(_host(), clear_bounce, address_spelling(body["address"]))


def _host() -> Caller:
    return Caller(current_site(), "host")
