"""A game's mail, put together from the game as it stands when its first copy is sent."""

import logging
from dataclasses import replace

from turnpost.domain.messages import msg, pmsg
from turnpost.service.accounts.people import account_by_id
from turnpost.service.accounts.preferences import preferences_of
from turnpost.service.club.leagues.reports import league_news
from turnpost.service.club.rating_lists import rating_news, ratings_url
from turnpost.service.context import Site
from turnpost.service.games import chat
from turnpost.service.games.orders import orders_of
from turnpost.service.games.seating import is_rematch
from turnpost.service.games.settings import titled
from turnpost.service.games.transaction import StoredGame
from turnpost.service.games.typed_addresses import typed_by
from turnpost.service.language import gettext, joined, pgettext, translate
from turnpost.service.mail.outgoing import game_status
from turnpost.service.mail.outgoing.board_in_mail import with_game_status
from turnpost.service.mail.outgoing.game_status import Recipient
from turnpost.service.mail.outgoing.letter import (
    Block,
    Letter,
    Link,
    Opening,
    Receipt,
    as_sentence,
    letter_outside_games,
)
from turnpost.service.mail.outgoing.review_in_mail import PageUrl, with_review
from turnpost.service.mail.outgoing.wording import (
    opening,
    other_languages,
    seat_lost,
    with_invitation,
)
from turnpost.service.store.database import Connection
from turnpost.service.store.outbox_rows import Kind, OutboxRow, Thread
from turnpost.service.workflows.reviews import read_review
from turnpost.service.workflows.sign_in import addressed_url

log = logging.getLogger(__name__)

_NO_BOARD = msg("The board cannot be shown, because of a fault in Turnpost. Please tell the host.")
_MORE_CHAT = msg("Any later messages come with the next mail, and are on the game’s page.")
_NO_TIME = msg("No time just now? Reply “snooze 2d”, or “away 5 days” to tell the others too.")

_QUESTION = pmsg("sort of mail", "Question")
_LABELS: dict[Kind, str] = {
    "turn": pmsg("sort of mail", "Your turn"),
    "reminder": pmsg("sort of mail", "Reminder"),
    "invitation": pmsg("sort of mail", "Invitation"),
    "undo-request": _QUESTION,
    "abandon-request": _QUESTION,
    "overdue": _QUESTION,
    "game-over": pmsg("sort of mail", "Game over"),
    "review": pmsg("sort of mail", "Review"),
}


def heading(
    db: Connection, site: Site, stored: StoredGame, row: OutboxRow
) -> tuple[Recipient, Opening, str]:
    """Return a mail's reader, how it begins, and the words for which game it is about."""
    assert row.seat is not None
    assert row.account_id
    game, chosen = stored.game, preferences_of(db, row.account_id)
    presenter = stored.presenter(row.seat, zone=chosen.tzinfo)
    rematch = row.topic == "invitation" and is_rematch(db, game.id)
    typed = typed_by(db, stored, row.seat)
    reader = Recipient(
        presenter, row.seat, chosen, site.now(), typed, rematch, stored.imported, stored.settings
    )
    seated = stored.seats[row.seat].account_id == row.account_id
    which = translate(titled(reader.title, stored.settings.name))
    if seated and reader.others:
        which = gettext("{game} with {names}", game=which, names=reader.others)
    return reader, (_opening if seated else seat_lost)(reader, row), which


def compose(
    db: Connection, site: Site, stored: StoredGame, row: OutboxRow, thread: Thread
) -> Letter:
    assert row.seat is not None
    assert row.account_id
    game, base = stored.game, site.settings.base_url
    reader, (headline, blocks), which = heading(db, site, stored, row)
    letter = Letter(
        subject=f"{which} ({game.id[:6]})",
        headline=headline,
        context=which,
        blocks=list(blocks),
        receipt=Receipt(row.seat, game.seq, game.head),
        label=_label(reader, row),
    )
    if stored.seats[row.seat].account_id != row.account_id:
        return letter
    page = f"/games/{game.id}"
    letter.link = Link(gettext("Open the game"), addressed_url(site, page, row.account_id))
    if game.ruleset:
        letter.footer = [Link(gettext("Rules"), base + site.catalogue.rules_path(game.ruleset))]
    if game.over and any(event.type == "started" for event, _ in game.entries):
        letter.link = Link(
            gettext("Replay the game"), addressed_url(site, f"{page}/replay", row.account_id)
        )
        letter.footer = [Link(gettext("Audit the game"), f"{base}{page}/audit")]
    if game.holders[row.seat] == "invited":
        if row.details.get("board") and not game.over:
            letter.blocks = with_invitation(reader, letter.blocks)
        letter.blocks[:0] = ways_to_switch(db, row)
        return letter
    letter.blocks[:0] = ways_to_switch(db, row)
    letter.footer.append(Link(gettext("Mail settings"), f"{base}/account/mail"))
    if row.kind == "game-over" and (news := rating_news(db, stored, row.seat)):
        letter.blocks.append(Block(lines=[news]))
        letter.footer.insert(0, Link(gettext("Ratings"), ratings_url(site, game.ruleset_id)))
    is_turn = row.asks_for_a_move
    if is_turn:
        letter.blocks += _failed_orders(db, game.id, row.account_id)
    letter = _with_status(letter, reader, row, thread)
    if (row.kind == "review" and not row.details["failure"]) or "review" in row.details:
        account_id = row.account_id
        letter = _with_review(
            db, letter, reader, lambda path: addressed_url(site, page + path, account_id)
        )
    if is_turn and row.kind == "reminder":
        letter.blocks.append(Block(hint=_NO_TIME))
    if is_turn or row.kind == "game-over" or "chat" in row.details:
        _add_chat(letter, chat.unread(db, game.id, thread.chat_id))
    return letter


def league_letter(db: Connection, row: OutboxRow) -> Letter:
    """Write a league's news. Its row names nobody, so there is nothing in it to erase."""
    passages = league_news(db, row.details["league"], row.account_id or "")
    return letter_outside_games(row.details | {"passages": passages})


def ways_to_switch(db: Connection, row: OutboxRow) -> list[Block]:
    """Somebody who has neither joined a game nor signed in may not be able to read our mail."""
    if not (row.account_id and (row.topic == "invitation" or row.is_answer)):
        return []
    account = account_by_id(db, row.account_id)
    return other_languages() if account and not account.confirmed else []


def _opening(reader: Recipient, row: OutboxRow) -> Opening:
    """A turn that the player's own reply has led to opens with the answer to that reply."""
    if row.kind == "turn" and row.is_answer:
        answer = opening(reader, row._replace(kind="answer"))
        both = [as_sentence(answer.headline), opening(reader, row).headline]
        return Opening(joined(both, "sentences"), answer.blocks)
    return opening(reader, row)


def _label(reader: Recipient, row: OutboxRow) -> str:
    if "review" in row.details:
        return _LABELS["review"]
    if row.kind != "answer":
        return _LABELS.get(row.kind, pgettext("sort of mail", "News"))
    moved = reader.game.last_move_in_person(reader.seat)
    played = moved and moved.channel == "mail" and moved.seq > row.details.get("after", moved.seq)
    if any(passage.get("warning") for passage in row.details.get("passages", ())):
        return (
            pgettext("sort of mail", "Partly done")
            if played
            else pgettext("sort of mail", "Not done")
        )
    if "asks" in row.details:
        return _QUESTION
    if played and reader.seat in reader.game.turns:
        return pgettext("sort of mail", "Still your turn")
    return pgettext("sort of mail", "Played") if played else pgettext("sort of mail", "Answer")


def _with_status(letter: Letter, reader: Recipient, row: OutboxRow, thread: Thread) -> Letter:
    try:
        return with_game_status(letter, reader, row, thread)
    except Exception:  # Rules and boards can fail in any way. The player must still be told.
        log.exception("The board of game %s could not be shown", reader.game.id)
        blocks = [*letter.blocks, Block(lines=[_NO_BOARD], style="warning")]
        return replace(letter, blocks=blocks, scores=game_status.scores(reader))


def _with_review(db: Connection, letter: Letter, reader: Recipient, url: PageUrl) -> Letter:
    if not (review := read_review(db, reader.game)):
        return letter
    try:
        return with_review(letter, reader, review, url)
    except Exception:  # A board can fail in any way. The player must still be told.
        log.exception("The review of game %s could not be shown", reader.game.id)
        return replace(letter, blocks=[*letter.blocks, Block(lines=[_NO_BOARD], style="warning")])


def _failed_orders(db: Connection, game_id: str, account_id: str) -> list[Block]:
    reports = [order.report for order in orders_of(db, game_id, account_id) if order.failure]
    return [Block(lines=reports, style="warning")] if reports else []


def _add_chat(letter: Letter, messages: list[chat.Message]) -> None:
    if messages:
        lines = [
            pgettext("chat", "{name}: {text}", name=each.name, text=line)
            for each in messages
            for line in each.text.splitlines()
        ]
        hint = _MORE_CHAT if len(messages) == chat.PAGE else ""
        letter.blocks.append(Block(gettext("Table talk"), lines, hint=hint, style="chat"))
        letter.chat_id = messages[-1].id
