"""A league in words, for the mail that it sends and for answers to members' mail."""

from collections.abc import Iterator

from sqlalchemy import Connection

from turnpost.domain.canonical import Json
from turnpost.domain.messages import listing, msg, nmsg, pmsg
from turnpost.service.boards.terms import clock_in_words, options_in_words
from turnpost.service.club.leagues import rules
from turnpost.service.club.leagues.overview import Overview, Seated, figure, overview_of
from turnpost.service.club.leagues.records import OPEN, League, Player, Table
from turnpost.service.club.leagues.signing_up import ON_LEAVING, own_entry, why_not_join
from turnpost.service.club.leagues.standings import Standing
from turnpost.service.context import Site
from turnpost.service.store.outbox_rows import Passage

STANDINGS = pmsg("command", "standings {id}")
JOIN = pmsg("command", "join league {id}")
LEAVE = pmsg("command", "leave league {id}")
RANKING: Passage = {"title": msg("Points and tie-breaks"), "lines": rules.POINTS}


def league_news(db: Connection, about: Json, account_id: str) -> list[Passage]:
    """Write the mail that `letters.post` has queued."""
    seen = overview_of(db, about["id"])
    league, number, own = seen.league, about["round"], own_entry(seen.players, account_id)
    match about["topic"]:
        case "round" if number == 1:
            begun: Passage = {"lines": [*_own_table(seen, 1, own), rules.PATIENCE]}
            return [begun, _round(seen, 1), RANKING, offers(league, own)]
        case "round":
            lines = [*_own_rank(seen, number - 1, own), *_own_table(seen, number, own)]
            ranked = standings(seen, number - 1)
            return [
                {"lines": lines},
                _round(seen, number - 1),
                ranked,
                RANKING,
                offers(league, own),
            ]
        case "finished":
            lines = [*_ending(seen), *_own_rank(seen, number, own)]
            return [{"lines": lines}, standings(seen, number), _round(seen, number), RANKING]
        case "cancelled":
            lines = [msg("The league has been cancelled, and no further round will open.")]
            games_go_on = msg("Games that have begun go on like any others.")
            return [{"lines": [*lines, games_go_on] if number else lines}]
        case "expired":
            days = rules.SIGN_UP_LIFE.days
            return [{"lines": [msg("Nobody started the league within {days} days.", days=days)]}]
        case "removed":
            lines = [msg("You have been removed from this league.")]
            return [{"lines": [*lines, ON_LEAVING] if number else lines}]
    silent = msg(
        "The league could not wait any longer for your move, so the bot has your seat. "
        "You will not be seated in later rounds unless you join again."
    )
    return [{"lines": [silent]}, offers(league, own)]


def standings(seen: Overview, after_round: int | None = None) -> Passage:
    lines = [_standing(*each) for each in seen.standings(after_round)]
    return {"title": msg("Standings"), "lines": lines, "names_anybody": True}


def offers(league: League, own: Player | None) -> Passage:
    """List what the reader could write about this league."""
    found = [(STANDINGS.filled(id=league.id), msg("see how the league stands"))]
    if not why_not_join(league, own):
        found.append((JOIN.filled(id=league.id), msg("play in it")))
    elif own and own.state == "playing" and league.status in OPEN:
        found.append((LEAVE.filled(id=league.id), msg("play no further round")))
    return {"title": msg("You can write"), "offers": found}


def terms(site: Site, league: League) -> Passage:
    """Describe a league for the present reader, who may sign up."""
    offered = site.catalogue.offered.get(league.ruleset)
    options = options_in_words(offered.rules.options if offered else (), league.options)
    lines = [format_of(site, league), clock_in_words(league.clock), *options, rules.PATIENCE]
    return {"title": msg("How it is played"), "lines": lines}


def progress(league: League) -> str:
    match league.status:
        case "signing-up":
            return nmsg("{n} player has signed up", "{n} players have signed up", league.playing)
        case "running":
            return msg("Round {number} of {rounds}", number=league.round, rounds=league.rounds)
        case "finished":
            return pmsg("league's status", "Finished")
        case "cancelled":
            return pmsg("league's status", "Cancelled")


def format_of(site: Site, league: League) -> str:
    offered = site.catalogue.offered.get(league.ruleset)
    return nmsg(
        "{game}, {n} round at tables of {size}",
        "{game}, {n} rounds at tables of {size}",
        league.rounds,
        game=offered.rules.title if offered else league.ruleset,
        size=league.table_size,
    )


def _ending(seen: Overview) -> Iterator[str]:
    if seen.league.round < seen.league.rounds:
        yield msg("The league has ended early, because no further round could be seated.")
    first = [player.name for player, standing in seen.standings() if standing.rank == 1]
    if len(first) == 1:
        yield msg("{name} has won the league.", name=first[0])
    else:
        yield msg("{names} share first place.", names=listing(first))


def _own_rank(seen: Overview, number: int, own: Player | None) -> Iterator[str]:
    ranked = seen.standings(number)
    for player, standing in ranked:
        if player == own:
            said = msg("You are in place {rank} of {count}. Your points: {points}.")
            yield said.filled(rank=standing.rank, count=len(ranked), points=figure(standing.points))


def _own_table(seen: Overview, number: int, own: Player | None) -> Iterator[str]:
    rounds = seen.league.rounds
    yield msg("Round {number} of {rounds} has begun.", number=number, rounds=rounds)
    for table in seen.round(number):
        if own and own.number in table.players:
            others = [seen.players[each].name for each in table.players if each != own.number]
            playing = msg("You play against {names}, and get a mail when it is your turn.")
            yield playing.filled(names=listing(others)) if others else msg("You have a bye.")


def _round(seen: Overview, number: int) -> Passage:
    lines = [_table(table, seen.seated(table)) for table in seen.round(number)]
    return {"title": msg("Round {number}", number=number), "lines": lines}


def _table(table: Table, seated: list[Seated]) -> str:
    best_first = sorted(seated, key=lambda each: -(each.points or 0))
    players = listing(map(_earned, best_first), "commas")
    if not table.game_id:
        return msg("Bye: {players}", players=players)
    if table.abandoned:
        return msg("Table {number}, abandoned: {players}", number=table.number, players=players)
    return msg("Table {number}: {players}", number=table.number, players=players)


def _earned(seated: Seated) -> str:
    if seated.points is None:
        return seated.player.name
    return msg("{name} +{points}", name=seated.player.name, points=figure(seated.points))


def _standing(player: Player, standing: Standing) -> str:
    return msg(
        "{rank}. {name}: {points} (wins {wins}, opponents {opposition})",
        rank=standing.rank,
        name=player.name,
        points=figure(standing.points),
        wins=standing.wins,
        opposition=figure(standing.opposition),
    )
