"""The webhook by which a mail provider hands over players' replies."""

import hmac

from flask import request
from marshmallow import EXCLUDE, Schema, fields
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import BadRequest, NotFound, Unauthorized, UnsupportedMediaType

from turnpost.domain.canonical import Json
from turnpost.service.api.blueprint import ApiBlueprint
from turnpost.service.api.shapes import about
from turnpost.service.current import current_site
from turnpost.service.mail.incoming.limits import MAX_BYTES
from turnpost.service.mail.incoming.receiving import receive

routes = ApiBlueprint("inbound", "Incoming mail, for a mail provider's webhook.", tokens=False)

_EXAMPLE = "From: ann@example.org\r\nTo: play+TOKEN@example.net\r\n\r\nplace A1\r\n"
_BODY = {"schema": {"type": "string", "format": "binary"}, "example": _EXAMPLE}


class EnvelopeSchema(Schema):
    class Meta:
        unknown = EXCLUDE

    sender = fields.String(metadata=about("The envelope's; empty for a bounce.", "ann@example.org"))
    recipient = fields.String(metadata=about("The envelope's.", "play+TOKEN@example.net"))


@routes.before_request
def _authenticate() -> None:
    """Many providers can send a secret only as the password in the webhook's URL."""
    secret, given = current_site().settings.webhook_secret, request.authorization
    if not secret:
        raise NotFound("This site takes no mail by webhook: TURNPOST_WEBHOOK_SECRET is not set.")
    offered = (given.token or given.password or "") if given else ""
    if not hmac.compare_digest(offered.encode(), secret.encode()):
        raise Unauthorized(
            "Send the webhook's secret as `Authorization: Bearer SECRET`, or as a Basic password.",
            www_authenticate=WWWAuthenticate("basic", {"realm": "Turnpost"}),
        )


@routes.post("/mail/inbound")
@routes.doc(requestBody={"required": True, "content": {"message/rfc822": _BODY}})
@routes.arguments(EnvelopeSchema, location="query")
@routes.response(202)
def take_mail(envelope: Json) -> None:
    """Hand over one raw message

    The bearer token is the host's `TURNPOST_WEBHOOK_SECRET`. 202 means that the message is stored.
    """
    if request.mimetype in ("application/json", "multipart/form-data"):
        raise UnsupportedMediaType("Send the raw message itself as the body, as message/rfc822.")
    request.max_content_length = MAX_BYTES
    raw = request.get_data()
    if not raw.strip():
        raise BadRequest("The body is empty. Send the raw message.")
    receive(current_site(), raw, envelope.get("sender"), envelope.get("recipient"))
