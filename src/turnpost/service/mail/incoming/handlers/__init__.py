"""What each command does. A handler refuses before it changes anything."""

from turnpost.service.mail.incoming.answering import Handler
from turnpost.service.mail.incoming.handlers import looking, pacing, preferences, reviewing, table

HANDLERS: dict[str, Handler] = (
    looking.HANDLERS | table.HANDLERS | pacing.HANDLERS | preferences.HANDLERS | reviewing.HANDLERS
)
