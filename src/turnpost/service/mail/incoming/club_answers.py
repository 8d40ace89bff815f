"""Answering a member about open tables and the directory.

Only a reply to a mail of ours changes anything, and a table is joined only from one that showed it.
"""

from turnpost.domain.messages import listing, msg, pmsg
from turnpost.service.club.lists import club_games, open_table
from turnpost.service.club.members import find_members, set_listed
from turnpost.service.context import Transaction
from turnpost.service.games.open_seats import take_seat
from turnpost.service.games.settings import AT_AN_OPEN_TABLE, titled
from turnpost.service.mail.incoming.club_requests import (
    BeListed,
    ClubRequest,
    FindMembers,
    JoinTable,
    ListTables,
)
from turnpost.service.mail.incoming.game_lines import SHORT_ID, open_in_words
from turnpost.service.mail.incoming.lobby_mail import LobbyMail
from turnpost.service.mail.terms import terms_in_words
from turnpost.service.store.directory import Member, is_listed
from turnpost.service.store.outbox_rows import Passage, SentMail
from turnpost.service.store.summaries import NO_SEAT, GameSummary
from turnpost.service.workflows.sign_in import addressed_url

CLUB_OFFERS = (
    (pmsg("command", "open tables"), msg("list the tables that you can join")),
    (pmsg("command", "members"), msg("list the members whom you can invite by name")),
)

_MORE = msg("There are more. The site lists them all.")
_LIST_ME = pmsg("command", "list me"), msg("let members find you and invite you by name")
_UNLIST_ME = pmsg("command", "unlist me"), msg("take your name out of the directory")


def answer_about_the_club(
    tx: Transaction, mail: LobbyMail, request: ClubRequest, answered: SentMail | None
) -> None:
    match request:
        case JoinTable(name):
            _join(tx, mail, name, answered.details.get("tables", []) if answered else [])
        case ListTables():
            _list_tables(tx, mail)
        case FindMembers(words):
            _list_members(tx, mail, words)
        case BeListed(listed):
            _be_listed(tx, mail, listed)


def _list_tables(tx: Transaction, mail: LobbyMail) -> None:
    games, following = club_games(tx.db, "open", tx.account_id)
    passages = [_table(tx, game) for game in games]
    if games:
        passages.append({"lines": [AT_AN_OPEN_TABLE, *([_MORE] if following else [])]})
    own = [
        (
            pmsg("command", "new {game} with open", game=name),
            msg("open a table of {game} for any member", game=game.rules.title),
        )
        for name, game in tx.site.catalogue.offered.items()
    ]
    passages.append({"title": msg("A table of your own"), "offers": own})
    subject = msg("Open tables") if games else msg("No table has an open seat")
    link, shown = _link(tx, msg("See the open tables"), "/club"), [game.id for game in games]
    mail.answer(tx, "answered", subject, passages, link=link, tables=shown)


def _table(tx: Transaction, game: GameSummary) -> Passage:
    assert game.terms
    found = tx.site.catalogue.versions.get((game.ruleset, game.terms.rules_version))
    names = listing(name for seat, name in enumerate(game.names) if seat not in game.open_seats)
    lines = [
        msg("With {names}; {seats}.", names=names, seats=open_in_words(game)),
        *terms_in_words(found.rules if found else None, game.terms, game.settings),
    ]
    short = game.id[:SHORT_ID]
    if game.seat == NO_SEAT or game.holders[game.seat] == "invited":
        offer = pmsg("command", "join {id}", id=short), msg("take a seat")
    else:
        offer = pmsg("command", "game {id}", id=short), msg("you are at this table")
    title = titled(found.rules.title if found else game.ruleset, game.settings.name)
    return {"title": title, "lines": lines, "offers": [offer]}


def _join(tx: Transaction, mail: LobbyMail, name: str | None, shown: list[str]) -> None:
    meant = [game_id for game_id in shown if game_id.startswith(name or "")]
    if len(meant) == 1:
        _take_seat(tx, mail, meant[0])
    elif name:
        game = open_table(tx.db, name, tx.account_id)
        note = msg("You have not joined yet. If it was not you who asked, ignore this mail.")
        passages: list[Passage] = [_table(tx, game), {"lines": [AT_AN_OPEN_TABLE, note]}]
        mail.answer(
            tx, "answered", msg("Do you want to join this table?"), passages, tables=[game.id]
        )
    else:
        _list_tables(tx, mail)


def _take_seat(tx: Transaction, mail: LobbyMail, game_id: str) -> None:
    stored = take_seat(tx, game_id)
    game, offers = stored.game, []
    line = msg("It has begun, and you get a mail whenever it is your turn.")
    if game.status == "waiting":
        line = msg("It begins when its seats are full, and you get a mail when it is your turn.")
        look = pmsg("command", "game {id}", id=game.id[:SHORT_ID])
        offers.append((look, msg("get the game’s own mail, from which you can also leave it")))
    subject = msg("You have joined {game}", game=titled(game.rules.title, stored.settings.name))
    link = _link(tx, msg("Open the game"), f"/games/{game.id}")
    mail.answer(tx, "played", subject, [{"lines": [line], "offers": offers}], link=link)


def _list_members(tx: Transaction, mail: LobbyMail, words: str) -> None:
    members, following = find_members(tx.db, words)
    if members:
        game, tag = next(iter(tx.site.catalogue.offered)), f"#{members[0].tag}"
        example = pmsg("command", "new {game} with {tag}", game=game, tag=tag)
        lines = [msg("To invite one, write their name or their tag, as in “{text}”.", text=example)]
        found: Passage = {"lines": [each.handle for each in members]}
        passages: list[Passage] = [found, {"lines": [*lines, *([_MORE] if following else [])]}]
    else:
        nobody = msg("No listed member has such a name.") if words else msg("Nobody is listed yet.")
        passages = [{"lines": [nobody]}]
    search = pmsg("command", "members NAME"), msg("find a member")
    passages.append(
        {"offers": [search, _UNLIST_ME if is_listed(tx.db, tx.account_id) else _LIST_ME]}
    )
    link = _link(tx, msg("See the members"), "/club/members")
    mail.answer(tx, "answered", msg("Members"), passages, link=link)


def _be_listed(tx: Transaction, mail: LobbyMail, listed: bool) -> None:
    asked, opposite = (_LIST_ME, _UNLIST_ME) if listed else (_UNLIST_ME, _LIST_ME)
    if not mail.has_token:
        line = msg("Anybody can forge a sender, so nothing has been changed yet.")
        mail.answer(tx, "answered", msg("Please confirm"), [{"lines": [line], "offers": [asked]}])
        return
    set_listed(tx, listed)
    handle = Member(mail.author.id, mail.author.name).handle
    line = msg("You are listed as {handle}.", handle=handle)
    said: Passage = {"lines": [line if listed else msg("You are no longer listed.")]}
    mail.answer(tx, "answered", msg("Members"), [said, {"offers": [opposite]}])


def _link(tx: Transaction, label: str, path: str) -> dict[str, str]:
    return {"label": label, "url": addressed_url(tx.site, path, tx.account_id)}
