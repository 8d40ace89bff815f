"""What each command of the phrasebook does. A handler refuses before it changes anything."""

from turnpost.service.mail.incoming.handlers import looking, pacing, preferences, table
from turnpost.service.mail.incoming.obeying import Handler

HANDLERS: dict[str, Handler] = (
    looking.HANDLERS | table.HANDLERS | pacing.HANDLERS | preferences.HANDLERS
)
