"""Answering mail about leagues. `From` can be forged, so only a reply to us changes anything."""

from collections.abc import Sequence

from turnpost.domain.canonical import Json
from turnpost.domain.messages import listing, msg, pmsg
from turnpost.domain.notation import tidy
from turnpost.service.club.leagues import letters, records, reports, rules, signing_up
from turnpost.service.club.leagues.overview import overview_of
from turnpost.service.club.leagues.records import OPEN, League
from turnpost.service.club.leagues.signing_up import own_entry
from turnpost.service.context import Transaction
from turnpost.service.errors import NotFound
from turnpost.service.mail.incoming.answering import quoted
from turnpost.service.mail.incoming.league_requests import LeagueRequest, Verb
from turnpost.service.mail.incoming.lobby_mail import LobbyMail
from turnpost.service.store.outbox_rows import Passage

LEAGUES = pmsg("command", "leagues"), msg("list the club’s leagues")
MOST_LISTED = 20

_MOST_NAMES_TRIED = 100
_NOT_DONE = msg("Nothing was changed")


def serve_league(tx: Transaction, mail: LobbyMail, request: LeagueRequest, asked: Json) -> None:
    """`asked` has the details of the mail that is replied to, if any."""
    about = asked.get("league", {}).get("id")
    meant = [] if request.verb == "list" else _meant(tx, request, about)
    if len(meant) != 1:
        _list_leagues(tx, mail, request.verb)
    elif request.verb == "standings":
        _send_standings(tx, mail, meant[0])
    elif request.verb == "leave" and mail.has_token:
        _act(tx, mail, meant[0], "leave")
    elif (asked.get("league_verb"), about) == (request.verb, meant[0].id):
        _act(tx, mail, meant[0], request.verb)  # Asking again is as good as a yes.
    else:
        _ask(tx, mail, meant[0], request.verb)


def decide_on_league(tx: Transaction, mail: LobbyMail, asked: Json, agrees: bool | None) -> None:
    """Take the reply to a question whether to join or leave."""
    if not mail.take(tx):
        return
    league, verb = records.require(tx.db, asked["league"]["id"]), asked["league_verb"]
    if agrees is None:
        unclear = msg("Your reply was neither a plain yes nor a no, so nothing was done.")
        _ask(tx, mail, league, verb, {"lines": [unclear], "warning": True})
    elif agrees:
        _act(tx, mail, league, verb)
    else:
        _answer(tx, mail, league, _NOT_DONE, [_offers(tx, league)])


def _meant(tx: Transaction, request: LeagueRequest, replied_about: str | None) -> list[League]:
    """List the leagues that a request could mean."""
    db, named = tx.db, request.league or replied_about
    if league := named and records.find(db, named):
        return [league]
    own = records.leagues_of(db, tx.account_id, OPEN)
    signing_up, running = (records.with_status(db, each, _MOST_NAMES_TRIED) for each in OPEN)
    if not named:
        if request.verb == "standings":
            return own or records.leagues_of(db, tx.account_id, limit=1) or running
        return signing_up if request.verb == "join" else own
    for leagues in (
        [*own, *signing_up, *running],
        records.with_status(db, "finished", MOST_LISTED),
    ):
        spellings = {each.id: (each, tidy(each.name)) for each in leagues}.values()
        # "Join the Spring League" and "春リーグに参加" leave out a word that is part of the name.
        found = [each for each, name in spellings if named == name]
        if found := found or [each for each, name in spellings if named in name]:
            return found
    raise NotFound(msg("There is no league called {text}.", text=quoted(named)))


def _list_leagues(tx: Transaction, mail: LobbyMail, verb: Verb) -> None:
    own = records.leagues_of(tx.db, tx.account_id, OPEN)
    signing_up, running = (
        [each for each in records.with_status(tx.db, status, MOST_LISTED) if each not in own]
        for status in OPEN
    )
    parts = (
        (msg("Your leagues"), own, reports.LEAVE if verb == "leave" else reports.STANDINGS),
        (msg("Open for sign-up"), signing_up, reports.JOIN),
        (pmsg("leagues", "Under way"), running, reports.STANDINGS),
    )
    passages: list[Passage] = [
        {"title": title, "offers": [(how.filled(id=each.id), _line(tx, each)) for each in leagues]}
        for title, leagues, how in parts
        if leagues
    ]
    lead = (
        msg("Reply with a league’s line. The site lists all leagues.")
        if passages
        else msg("No league is open. Any member can organise one on the site.")
    )
    unsure = passages and verb != "list"
    subject = msg("Which league do you mean?") if unsure else msg("What the club is playing")
    link = {"label": msg("See all leagues"), "url": f"{tx.site.settings.base_url}/club/leagues"}
    mail.answer(tx, "answered", subject, [{"lines": [lead]}, *passages], link=link)


def _line(tx: Transaction, league: League) -> str:
    about = league.name, reports.format_of(tx.site, league), reports.progress(league)
    return listing(about, "semicolons")


def _send_standings(tx: Transaction, mail: LobbyMail, league: League) -> None:
    seen = overview_of(tx.db, league.id)
    names = listing(player.name for player, _ in seen.standings())
    begun = [reports.standings(seen), reports.RANKING]
    waiting: list[Passage] = [{"title": msg("Players"), "lines": [names]}] if names else []
    passages: list[Passage] = [
        {"lines": [_line(tx, league)]},
        *(begun if league.round else waiting),
    ]
    subject = msg("How {league} stands", league=league.name)
    _answer(tx, mail, league, subject, [*passages, _offers(tx, league)])


def _ask(tx: Transaction, mail: LobbyMail, league: League, verb: Verb, *preamble: Passage) -> None:
    own = own_entry(records.players_of(tx.db, league.id), tx.account_id)
    why_not = signing_up.why_not_join if verb == "join" else signing_up.why_not_leave
    if refusal := why_not(league, own):
        _answer(tx, mail, league, _NOT_DONE, [{"lines": [refusal.words]}, _offers(tx, league)])
        return
    if verb == "join":
        subject, yes = msg("Do you want to play in {league}?"), msg("play in it")
        lines = rules.what_is_shown(rated=league.rated)
        terms = [reports.terms(tx.site, league), reports.RANKING]
    else:
        subject, yes = msg("Do you want to leave {league}?"), msg("play no further round")
        lines, terms = [signing_up.ON_LEAVING] if league.round else [], []
    question: Passage = {
        "lines": [*lines, msg("If it was not you who asked, ignore this mail.")],
        "offers": [(pmsg("command", "yes"), yes), (pmsg("command", "no"), msg("change nothing"))],
    }
    passages = [*preamble, question, *terms]
    _answer(tx, mail, league, subject.filled(league=league.name), passages, league_verb=verb)


def _act(tx: Transaction, mail: LobbyMail, league: League, verb: Verb) -> None:
    done = (signing_up.join_league if verb == "join" else signing_up.leave_league)(tx, league.id)
    league = records.require(tx.db, league.id)
    subject = (
        msg("You are playing in {league}", league=league.name)
        if verb == "join"
        else msg("{league}: you are no longer playing", league=league.name)
    )
    _answer(tx, mail, league, subject, [{"lines": [done]}, _offers(tx, league)])


def _offers(tx: Transaction, league: League) -> Passage:
    return reports.offers(league, own_entry(records.players_of(tx.db, league.id), tx.account_id))


def _answer(
    tx: Transaction,
    mail: LobbyMail,
    league: League,
    subject: str,
    passages: Sequence[Passage],
    **details: object,
) -> None:
    details |= {"league": {"id": league.id}, "link": letters.link(tx.site, league)}
    mail.answer(tx, "answered", subject, passages, **details)
