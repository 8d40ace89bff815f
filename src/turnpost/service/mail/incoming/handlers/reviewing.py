"""Asking for the review of a game that is over."""

from turnpost.domain.messages import msg, nmsg
from turnpost.service.mail.incoming.answering import Handler, Reply
from turnpost.service.workflows.reviews import ask_for_review


def _review(reply: Reply) -> None:
    state = ask_for_review(reply.tx)
    if state.status == "ready":
        reply.tell(msg("Your review is ready"))
        reply.wants_review = True
        return
    lines = [msg("A review takes a few minutes. You will get a mail when yours is ready.")]
    if (ahead := state.place - 1) > 0:
        lines.append(
            nmsg("{n} other is waiting before it.", "{n} others are waiting before it.", ahead)
        )
    reply.tell(msg("You have asked for a review"), *lines)


HANDLERS: dict[str, Handler] = {"review": _review}
