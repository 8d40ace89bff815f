"""Mail from a member that is about no game yet: opening one, and asking what is waiting.

Anybody can forge `From`, so a first mail only ever brings an answer to the member's own address.
A game is opened, or the language changed, by the reply to that answer, whose token a forger has not
seen. The answer itself is already in the language asked for, or the member might not understand it.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import islice

from turnpost.domain.canonical import Json
from turnpost.domain.errors import Conflict, Invalid, Refusal
from turnpost.domain.events import timestamp
from turnpost.domain.messages import listing, msg, nmsg, pmsg
from turnpost.domain.search.worlds import can_search
from turnpost.service.accounts.addresses import clear_bounce
from turnpost.service.accounts.people import Account
from turnpost.service.accounts.preferences import preferences_of
from turnpost.service.club.rating_lists import ratings_url
from turnpost.service.context import Caller, Site, Transaction, run
from turnpost.service.errors import NotFound
from turnpost.service.games.idempotency import KEPT_FOR, Submission, do_once
from turnpost.service.games.listing import agenda_of
from turnpost.service.games.seating import OPEN, Plan, open_game
from turnpost.service.games.settings import AT_AN_OPEN_TABLE, checked_settings, titled
from turnpost.service.games.transaction import begin
from turnpost.service.keys import random_key
from turnpost.service.language import current_language, speaking
from turnpost.service.mail.incoming.answering import (
    Question,
    Reply,
    ask_again,
    queue_answer,
    quoted,
)
from turnpost.service.mail.incoming.club_answers import CLUB_OFFERS, answer_about_the_club
from turnpost.service.mail.incoming.club_requests import (
    BeListed,
    FindMembers,
    JoinTable,
    ListTables,
)
from turnpost.service.mail.incoming.commands import COMMANDS
from turnpost.service.mail.incoming.company import checked_guests, company, people_among
from turnpost.service.mail.incoming.decoding import texts
from turnpost.service.mail.incoming.game_lines import MOST_GAMES_LISTED, game_offers
from turnpost.service.mail.incoming.league_answers import LEAGUES, decide_on_league, serve_league
from turnpost.service.mail.incoming.league_requests import LeagueRequest, read_league_request
from turnpost.service.mail.incoming.limits import Excessive
from turnpost.service.mail.incoming.lobby_mail import LobbyMail
from turnpost.service.mail.incoming.lobby_requests import (
    Help,
    ListGames,
    ListRatings,
    NewGame,
    Request,
    SendGame,
    language_asked,
    read_request,
)
from turnpost.service.mail.incoming.message import IncomingMessage
from turnpost.service.mail.incoming.newcomers import has_yet_to_join, say_how_to_join
from turnpost.service.mail.incoming.quoting import own_lines
from turnpost.service.mail.incoming.rating_answers import RATINGS, ratings_passage
from turnpost.service.mail.terms import what_members_see
from turnpost.service.notifications.questions import open_questions
from turnpost.service.reading.answers import answer_in
from turnpost.service.reading.grammar import OUR_MARK, Grammar
from turnpost.service.store.game_settings import GameSettings
from turnpost.service.store.inbox import InboxRow, Outcome, digest
from turnpost.service.store.outbox_rows import Kind, Passage, SentMail
from turnpost.service.workflows.sign_in import addressed_url

YES_WITHIN = KEPT_FOR
"""No longer than the first answer is remembered, or a second `yes` could open a second game."""
MOST_LINES_READ = 30
LONGEST_LINE_READ = 500

_NO_GAME = (
    msg("Your mail did not say which game it is for, so nothing was done."),
    msg(
        "Use your mail program’s Reply button on a recent mail from that game, and leave its "
        "address as it is."
    ),
)
_HOW_TO_PLAY = msg(
    "To play in a game, use your mail program’s Reply button on a recent mail from it. "
    "A reply of “help” there lists its moves and commands."
)
_ANYWHERE = ("ratings", "language")
_NOT_OPENED = msg("No game was opened")
_HEADLINES = {"turn": msg("It is your turn"), "invitation": msg("You are invited")}


def respond(
    site: Site, row: InboxRow, message: IncomingMessage, author: Account, answered: SentMail | None
) -> None:
    """Answer a mail to the plain address, or a reply to a mail of ours that is about no game."""
    asked = answered if answered and answered.account_id == author.id else None
    mail = LobbyMail(row, message, author, current_language().code, has_token=bool(asked))
    caller = Caller(site, "mail", author.id)
    offered = [each.rules for each in site.catalogue.offered.values()]
    try:
        body = _own_lines(message)
        # A reply's subject is our own.
        subject = [] if answered else [" ".join(message.subject.split())[:LONGEST_LINE_READ]]
        lines = [*filter(None, subject), *body]
        mail = replace(mail, language=language_asked(lines))
        request = read_league_request(lines) or read_request(lines, offered, message.sender or "")
        if request in (None, JoinTable(None)):
            request = _yes_to_a_table(asked, agrees=bool(request or _agrees(body)))
        if isinstance(request, SendGame) and not asked:  # A game's mail is in the account's.
            mail = replace(mail, language=None)
        with speaking(mail.language or current_language().code):
            if (request or not mail.language) and site.read(has_yet_to_join, author):
                run(caller, say_how_to_join, mail)
            elif not request and asked and "new_game" in asked.details:
                run(caller, _decide, mail, asked, _agrees(body))
            elif not request and asked and "league_verb" in asked.details:
                run(caller, decide_on_league, mail, asked.details, _agrees(body))
            else:
                run(caller, _serve, mail, request, asked)
    except Refusal as refusal:
        # The refused transaction has left nothing behind: no guest's account, no spent invitation.
        run(caller, _refuse, mail, refusal.words)
    except Excessive as excess:
        run(caller, _refuse, mail, msg("Your mail was not read. {reason}", reason=excess))


def _own_lines(message: IncomingMessage) -> list[str]:
    for text in texts(message.mime()):
        own = (line for line in own_lines(text) if line and not OUR_MARK.match(line))
        if lines := list(islice(own, MOST_LINES_READ)):
            return [" ".join(line[:LONGEST_LINE_READ].split()) for line in lines]
    return []


def _yes_to_a_table(asked: SentMail | None, *, agrees: bool) -> JoinTable | None:
    """A bare “join” or “yes” is about a table only in reply to a mail that shows some."""
    return JoinTable(None) if agrees and asked and asked.details.get("tables") else None


def _agrees(body: Sequence[str]) -> bool | None:
    return answer_in(Grammar().clauses("\n".join(body)))


def _serve(
    tx: Transaction,
    mail: LobbyMail,
    request: Request | LeagueRequest | None,
    asked: SentMail | None,
) -> None:
    # Somebody who has only been invited to a game has not agreed to hear from us any further.
    if not (mail.author.confirmed or isinstance(request, Help | None)):
        replace(mail, language=None).take(tx)
        return
    if not mail.take(tx):
        return
    hints = [_what_to_write(tx)] if mail.author.confirmed else []
    match request:
        case NewGame():
            _propose(tx, mail, request)
        case ListGames():
            _list_games(tx, mail)
        case ListRatings(games):
            link = {"label": msg("See the ratings"), "url": ratings_url(tx.site, games[0].id)}
            lists = [ratings_passage(tx, rules) for rules in games]
            mail.answer(tx, "answered", RATINGS, lists, link=link)
        case ListTables() | JoinTable() | FindMembers() | BeListed():
            answer_about_the_club(tx, mail, request, asked)
        case SendGame(name):
            _send_game(tx, mail, name)
        case LeagueRequest():
            serve_league(tx, mail, request, asked.details if asked else {})
        case Help():
            mail.answer(
                tx, "answered", msg("How to play by mail"), [*hints, {"lines": [_HOW_TO_PLAY]}]
            )
        case None:
            _answer_without_request(tx, mail, hints)


def _answer_without_request(tx: Transaction, mail: LobbyMail, hints: Sequence[Passage]) -> None:
    if mail.language not in (None, mail.former_language) and not mail.has_token:
        line = msg("Anybody can forge a sender, so nothing has been changed yet.")
        mail.answer(tx, "answered", msg("Change your language?"), [{"lines": [line]}])
    elif mail.language:
        line = msg("Your mail and pages are now in {name}.", name=current_language().name)
        mail.answer(tx, "answered", msg("Your language is changed"), [{"lines": [line]}, *hints])
    else:
        subject = msg("Which game is your mail for?")
        mail.answer(tx, "corrected", subject, [{"lines": _NO_GAME}, *hints])


def _refuse(tx: Transaction, mail: LobbyMail, reason: str) -> None:
    if has_yet_to_join(tx.db, mail.author):
        say_how_to_join(tx, mail)
    elif not mail.author.confirmed:
        replace(mail, language=None).take(tx)
    elif mail.take(tx):
        problem: Passage = {"lines": [reason], "warning": True}
        mail.answer(
            tx, "corrected", msg("Nothing in your mail was done"), [problem, _what_to_write(tx)]
        )


def _what_to_write(tx: Transaction) -> Passage:
    offers: list[tuple[str, str]] = [
        (
            pmsg("command", "new {game} with bot", game=name),
            msg("play {game}; for people, write their addresses", game=game.rules.title),
        )
        for name, game in tx.site.catalogue.offered.items()
    ]
    offers += [
        (
            pmsg("command", "new {game} with a strong bot", game=name),
            msg("face a harder opponent; there is an easy bot too"),
        )
        for name, game in tx.site.catalogue.offered.items()
        if can_search(game.rules)
    ][:1]
    offers.append((pmsg("command", "games"), msg("list what waits for you")))
    offers += CLUB_OFFERS
    offers.append(LEAGUES)
    offers += [(each.usage, each.meaning) for each in COMMANDS if each.name in _ANYWHERE]
    return {"title": msg("You can write"), "offers": offers}


def _propose(tx: Transaction, mail: LobbyMail, request: NewGame) -> None:
    rules, guests = request.rules, checked_guests(tx, request.guests)
    if len(guests) + 1 not in rules.players:
        raise Invalid(
            msg(
                "{game} is for {fewest} to {most} players, and with you these are {count}.",
                game=rules.title,
                fewest=rules.players[0],
                most=rules.players[-1],
                count=len(guests) + 1,
            )
        )
    settings = checked_settings(
        request.settings, tx.site.catalogue.newest(rules.id).edition({}), guests
    )
    until = timestamp(tx.now + YES_WITHIN)
    wanted = {"ruleset": rules.id, "guests": guests, "settings": settings._asdict()}
    _ask(tx, mail, wanted | {"until": until, "key": random_key(16)})


def _ask(tx: Transaction, mail: LobbyMail, wanted: Json, *preamble: Passage) -> None:
    """Ask whether to open a game. However often that is asked, its key lets one `yes` count."""
    settings = GameSettings(**wanted.get("settings", {}))
    title = titled(tx.site.catalogue.newest(wanted["ruleset"]).rules.title, settings.name)
    until = datetime.fromisoformat(wanted["until"])
    lines = [
        msg(
            "You asked for a game of {game} with {names}, without a clock or variants.",
            game=title,
            names=company(tx, wanted["guests"]),
        ),
        *what_members_see(settings),
        *([AT_AN_OPEN_TABLE] if OPEN in wanted["guests"] else []),
        msg(
            "Answer this mail by {time} to open it. "
            "If it was not you who asked, ignore it: nobody has been invited.",
            time=preferences_of(tx.db, tx.account_id).local(until),
        ),
    ]
    passage: Passage = {
        "lines": lines,
        "offers": [
            (pmsg("command", "yes"), msg("open the game")),
            (pmsg("command", "no"), msg("drop it")),
        ],
    }
    outcome: Outcome = "corrected" if preamble else "answered"
    mail.answer(
        tx,
        outcome,
        msg("Open a game of {game}?", game=title),
        [*preamble, passage],
        new_game=wanted,
    )


def _decide(tx: Transaction, mail: LobbyMail, asked: SentMail, agrees: bool | None) -> None:
    if not mail.take(tx):
        return
    wanted = asked.details["new_game"]
    if not wanted or tx.now > datetime.fromisoformat(wanted["until"]):
        raise Conflict(msg("That question has lapsed, so no game was opened. Please ask again."))
    if agrees is None:
        unclear = msg("Your reply was neither a plain yes nor a no, so nothing was done.")
        warning: Passage = {"lines": [unclear], "warning": True}
        _ask(tx, mail, wanted, *([] if mail.language else [warning]))
        return
    clear_bounce(tx, mail.author.address)
    definition, guests = tx.site.catalogue.newest(wanted["ruleset"]), wanted["guests"]
    plan = Plan(definition.edition({}), guests, typed=guests, **wanted.get("settings", {}))
    game_id, repeated = do_once(
        tx, Submission(f"·{wanted['key']}", ""), lambda tx: agrees and open_game(tx, plan).game.id
    )
    link = {
        "label": msg("Open the game"),
        "url": addressed_url(tx.site, f"/games/{game_id}", mail.author.id),
    }
    if not game_id:
        line = (
            msg("You had already said no to that game.") if repeated else msg("Nobody was invited.")
        )
        mail.answer(tx, "answered", _NOT_OPENED, [{"lines": [line]}, _what_to_write(tx)])
    elif repeated:
        line = msg("You had already said yes, so this reply changed nothing.")
        mail.answer(
            tx, "answered", msg("That game has been opened"), [{"lines": [line]}], link=link
        )
    else:
        line = msg("It has begun, and you get a mail whenever it is your turn.")
        if OPEN in guests:
            line = msg(
                "It begins when its seats are full, and you get a mail when it is your turn."
            )
        elif invited := people_among(tx, guests):
            line = msg(
                "The game begins once your invitation is accepted by {names}.",
                names=listing(invited),
            )
        subject = msg("Your game of {game} is open", game=titled(definition.rules.title, plan.name))
        mail.answer(tx, "played", subject, [{"lines": [line]}], link=link)


def _list_games(tx: Transaction, mail: LobbyMail) -> None:
    invitations, yours, theirs = agenda_of(tx.db, tx.account_id)
    waiting, passages = [*yours, *invitations], list[Passage]()
    if waiting:
        line = msg("Reply with a game’s line, and you get a mail from which to play it.")
        passages.append({"lines": [line], "offers": game_offers(tx, waiting)})
    if theirs:
        passages.append({"title": msg("Waiting for others"), "offers": game_offers(tx, theirs)})
    if max(len(waiting), len(theirs)) > MOST_GAMES_LISTED:
        passages.append({"lines": [msg("There are more. The site lists them all.")]})
    subject = (
        nmsg("{n} game waits for you", "{n} games wait for you", len(waiting))
        if waiting
        else msg("No game waits for you")
    )
    link = {"label": msg("See your games"), "url": f"{tx.site.settings.base_url}/"}
    mail.answer(tx, "answered", subject, passages or [_what_to_write(tx)], link=link)


def _send_game(tx: Transaction, mail: LobbyMail, name: str) -> None:
    """Send a game's board with its open question, in a mail that can be answered like any other."""
    agenda = agenda_of(tx.db, tx.account_id)
    named = [game for games in agenda for game in games if game.id.startswith(name)]
    if len(named) != 1:
        raise NotFound(msg("{text} does not name one of your open games.", text=quoted(name)))
    at_table = begin(tx, named[0].id)
    asked = open_questions(at_table.game, at_table.seat)
    topic: Kind = next((kind for kind in asked if kind != "turn"), "turn")
    reply = Reply(at_table, at_table.seat, 0, Question(topic, asked.get(topic)), None)
    reply.wants_board = True
    reply.tell(
        _HEADLINES.get(topic, msg("Your answer is wanted")) if asked else msg("Here is your game")
    )
    ask_again(reply)
    queue_answer(reply, mail.row, mail.message.message_id, digest("game", named[0].id))
