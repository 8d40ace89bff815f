"""Your notices in Discord, Slack, Telegram, LINE or ntfy."""

from typing import get_args

from marshmallow import Schema, fields, validate

from turnpost.domain.canonical import Json
from turnpost.service.api.blueprint import ApiBlueprint, bearer
from turnpost.service.api.shapes import WHEN, Flag, Words, about, text
from turnpost.service.context import run
from turnpost.service.current import current_site
from turnpost.service.notifications import chat_channels
from turnpost.service.notifications.chat_urls import EXAMPLES, MAX_URL_LENGTH
from turnpost.service.store.chat_channels import ChatChannel, Failure, Status

routes = ApiBlueprint("chat channel", "Your notices in Discord, Slack, Telegram, LINE or ntfy")

_INSTEAD = about("Get notices only there. Sign-in links and answers to mail stay mail.", False)


class ChannelUrlSchema(Schema):
    url = text(
        f"Like one of {', '.join(f'`{each}`' for each in EXAMPLES.values())}. It is never shown.",
        EXAMPLES["ntfy"],
        most=MAX_URL_LENGTH,
        required=True,
    )


class NewChannelSchema(ChannelUrlSchema):
    instead_of_mail = Flag(load_default=False, metadata=_INSTEAD)


class ChangeChannelSchema(Schema):
    instead_of_mail = Flag(required=True, metadata=_INSTEAD)


class ChannelStatusSchema(Schema):
    service = fields.String(required=True, metadata={"example": "Discord"})
    status = fields.String(required=True, validate=validate.OneOf(get_args(Status)))
    failure = fields.String(allow_none=True, validate=validate.OneOf([*get_args(Failure), None]))
    detail = Words(metadata=about("The failure in words.", "The service could not be reached."))
    delivered_at = fields.String(allow_none=True, metadata=about("Of the last notice.", WHEN))


class ChannelSchema(ChannelStatusSchema, ChangeChannelSchema):
    pass


@routes.get("/me/chat-channel")
@routes.response(200, ChannelSchema)
def show_channel() -> Json:
    """Show your chat channel, and whether it works"""
    return shown(current_site().read(chat_channels.require_channel, bearer().account_id))


@routes.put("/me/chat-channel")
@routes.arguments(NewChannelSchema)
@routes.response(200, ChannelSchema)
def set_channel(body: Json) -> Json:
    """Add a chat channel, in place of any other, and send it a test notice"""
    return shown(run(bearer(), chat_channels.set_channel, bearer().account_id, **body))


@routes.patch("/me/chat-channel")
@routes.arguments(ChangeChannelSchema)
@routes.response(200, ChannelSchema)
def change_channel(body: Json) -> Json:
    """Choose whether notices also come by mail"""
    return shown(run(bearer(), chat_channels.choose_instead_of_mail, **body))


@routes.post("/me/chat-channel/test")
@routes.response(202, ChannelSchema)
def send_test() -> Json:
    """Send a test notice

    The channel's `status` is `testing` until a worker has tried it, and then tells how it fared.
    """
    return shown(run(bearer(), chat_channels.send_test, bearer().account_id))


@routes.delete("/me/chat-channel")
@routes.response(204)
def remove_channel() -> None:
    """Remove your chat channel, and get all notices by mail"""
    run(bearer(), chat_channels.remove_channel, bearer().account_id)


def shown(channel: ChatChannel) -> Json:
    why = {"detail": chat_channels.FAILURES[channel.failure]} if channel.failure else {}
    return chat_channels.without_url(channel) | why | {"language": channel.language}
