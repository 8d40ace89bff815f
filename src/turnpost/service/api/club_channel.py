"""The host's routes for the club's chat channel."""

from marshmallow import fields, validate

from turnpost.domain.canonical import Json
from turnpost.service.api.blueprint import ApiBlueprint, bearer
from turnpost.service.api.chat_channel import ChannelStatusSchema, ChannelUrlSchema, shown
from turnpost.service.api.host import require_host
from turnpost.service.api.shapes import about
from turnpost.service.context import run
from turnpost.service.current import current_site
from turnpost.service.language import ENGLISH, LANGUAGES
from turnpost.service.notifications import chat_channels

routes = ApiBlueprint("club channel", "For the site's host: the club's notices in chat")
routes.before_request(require_host)

_LANGUAGE = about("Of its notices.", "ja")


class NewClubChannelSchema(ChannelUrlSchema):
    language = fields.String(
        load_default=ENGLISH, validate=validate.OneOf(LANGUAGES), metadata=_LANGUAGE
    )


class ClubChannelSchema(ChannelStatusSchema):
    language = fields.String(required=True, metadata=_LANGUAGE)


@routes.get("/host/chat-channel")
@routes.response(200, ClubChannelSchema)
def show_club_channel() -> Json:
    """Show the club's chat channel, and whether it works"""
    return shown(current_site().read(chat_channels.require_channel, None))


@routes.put("/host/chat-channel")
@routes.arguments(NewClubChannelSchema)
@routes.response(200, ClubChannelSchema)
def set_club_channel(body: Json) -> Json:
    """Set the club's channel for open tables and results, and send it a test notice"""
    return shown(run(bearer(), chat_channels.set_channel, None, **body))


@routes.post("/host/chat-channel/test")
@routes.response(202, ClubChannelSchema)
def send_club_test() -> Json:
    """Send the club's channel a test notice"""
    return shown(run(bearer(), chat_channels.send_test, None))


@routes.delete("/host/chat-channel")
@routes.response(204)
def remove_club_channel() -> None:
    """Remove the club's chat channel"""
    run(bearer(), chat_channels.remove_channel, None)
