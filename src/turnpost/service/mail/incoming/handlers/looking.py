"""Commands that only show something."""

from turnpost.domain.errors import Conflict
from turnpost.domain.messages import msg, pmsg
from turnpost.domain.playing import preview, split_moves
from turnpost.service.boards.foresight import why_untried
from turnpost.service.club.leagues import records, reports
from turnpost.service.club.leagues.overview import overview_of
from turnpost.service.mail.incoming.answering import Handler, Reply, quoted
from turnpost.service.mail.incoming.commands import SECTIONS
from turnpost.service.mail.incoming.rating_answers import RATINGS, ratings_passage
from turnpost.service.reading.reader import read
from turnpost.service.store.outbox_rows import Passage

# Past these, the HTML would grow beyond what mail clients show.
MOST_MOVES_EXPLAINED = 60
MOST_MOVES_LISTED = 400


def _legal_moves(reply: Reply) -> Passage:
    game = reply.game
    moves = reply.presenter.viewer.legal_moves(game.position)
    if not moves:
        return {"lines": [msg("You have no move to make just now.")]}
    title = msg("Your legal moves ({count})", count=len(moves))
    if len(moves) <= MOST_MOVES_EXPLAINED:
        scene = reply.presenter.scene(game.current())
        offers = reply.presenter.board.offers(scene)
        return {"title": title, "offers": [(offer.move, offer.effect) for offer in offers]}
    lines = moves[:MOST_MOVES_LISTED]
    if more := len(moves) - len(lines):
        lines.append(msg("… and {count} more, which the game’s page shows.", count=more))
    return {"title": title, "lines": lines}


def _moves(reply: Reply) -> None:
    reply.show(msg("Your legal moves"), _legal_moves)


def _standings(reply: Reply) -> None:
    if not (found := records.table_of(reply.tx.db, reply.game.id)):
        raise Conflict(msg("This game is not part of a league."))
    seen = overview_of(reply.tx.db, found[0].id)
    reply.tell(msg("How {league} stands", league=seen.league.name))
    if reports.RANKING not in reply.passages:
        reply.passages += [reports.standings(seen), reports.RANKING]


def _status(reply: Reply) -> None:
    reply.headline = reply.headline or msg("The game as it stands")
    reply.wants_board = True


def _ratings(reply: Reply) -> None:
    reply.show(RATINGS, _ratings_of_the_game)


def _ratings_of_the_game(reply: Reply) -> Passage:
    return ratings_passage(reply.tx, reply.game.rules)


def _help(reply: Reply) -> None:
    reply.tell(
        msg("How to play by mail"),
        msg(
            "Write your turn in your own words, or as below. If the meaning is not sure, "
            "you are asked first. Put each command on a line of its own."
        ),
    )
    reply.passages.append(
        {"title": pmsg("how to write them", "Moves"), "offers": reply.presenter.board.notation}
    )
    for title, commands in SECTIONS.items():
        offers = [(command.usage, command.meaning) for command in commands]
        reply.passages.append({"title": title, "offers": offers})


def _preview(reply: Reply, text: str) -> None:
    reading = read(reply.writer, text, past_reveals=False)
    moves = reading.draft or split_moves(text)
    tried = preview(reply.game, reply.seat, moves)
    lines = [line for step in tried.steps for line in reply.presenter.narrate(step)]
    scene = reply.presenter.scene(tried.position)
    if tried.stopped_at:
        lines += why_untried(reply.presenter.board, scene, tried.stopped_at)
    elif not tried.error and scene.moves:
        prompt = reply.presenter.board.decision(scene).prompt
        lines.append(msg("Next you would be asked: {prompt}", prompt=prompt))
    reply.headline = reply.headline or msg("A preview: nothing was played")
    if lines:
        reply.passages.append(
            {"title": msg("If you played {moves}", moves=quoted(*moves)), "lines": lines}
        )
    if tried.error:
        error = reading.failure.error if reading.failure else tried.error
        failed = quoted(moves[len(tried.moves)])
        problem = msg("{move} would not work. {reason}", move=failed, reason=error)
        reply.warn(
            msg("A preview: nothing was played"),
            problem,
            offers=[(move, "") for move in error.suggestions],
        )


HANDLERS: dict[str, Handler] = {
    "moves": _moves,
    "standings": _standings,
    "status": _status,
    "ratings": _ratings,
    "help": _help,
    "preview": _preview,
}
