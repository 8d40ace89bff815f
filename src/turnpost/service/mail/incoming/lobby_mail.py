"""A member's mail that is about no game: taking it once, and answering it."""

from collections.abc import Sequence
from dataclasses import dataclass

from turnpost.domain.messages import msg
from turnpost.service.accounts.people import Account
from turnpost.service.accounts.preferences import change_preferences
from turnpost.service.context import Transaction
from turnpost.service.language import LANGUAGES, gettext, speaking
from turnpost.service.mail.incoming.message import IncomingMessage
from turnpost.service.mail.incoming.reply_limits import LAST_ANSWER, spend_answer
from turnpost.service.store import inbox, outbox
from turnpost.service.store.inbox import InboxRow, Outcome, digest
from turnpost.service.store.outbox_rows import Passage


@dataclass(frozen=True)
class LobbyMail:
    row: InboxRow
    message: IncomingMessage
    author: Account
    former_language: str
    has_token: bool
    language: str | None = None
    """The one that it asks for, beside whatever else it asks."""

    def take(self, tx: Transaction) -> bool:
        """Close the message, and say whether this is its first copy, which may set the language."""
        fingerprint = digest(self.author.id, self.message.identity)
        first = inbox.close_first_copy(tx, self.row, self.author.id, fingerprint)
        if first and self.language and self.has_token:
            change_preferences(tx, language=self.language)
        return first

    def answer(
        self,
        tx: Transaction,
        outcome: Outcome,
        subject: str,
        passages: Sequence[Passage],
        **details: object,
    ) -> None:
        """Write to the member's main address, unless they have had enough answers."""
        if outcome == "played":
            inbox.amend(tx, self.row, outcome=outcome)
        else:
            gist = digest(subject, passages[0].get("lines", ())[:1])
            if not (left := spend_answer(tx, self.row, self.author.id, outcome, gist)):
                return
            passages = [*passages, {"lines": [LAST_ANSWER]}] if left == 1 else passages
        if self.language and self.language != self.former_language:
            with speaking(self.former_language):
                way_back = gettext("To read this in English, reply “English”.")
            keep = msg("To have all your mail and pages in {name}, reply “{name}”.")
            name = LANGUAGES[self.language].name
            ways: list[str] = [] if self.has_token else [keep.filled(name=name)]
            if self.author.confirmed:  # A newcomer is shown every language in any case.
                ways.append(way_back)
            passages = [*passages, {"lines": ways}] if ways else passages
            details["language"] = self.language
        details |= {
            "subject": subject,
            "passages": passages,
            "in_reply_to": self.message.message_id,
        }
        outbox.add_letter(tx, "answer", self.author.address, self.author.id, details)
