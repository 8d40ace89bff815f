"""People and games for tests, made through the same use cases as real ones."""

from tests.support.games import definition
from turnpost.domain import recording
from turnpost.domain.events import Actor
from turnpost.domain.playing import play
from turnpost.service.accounts.people import confirm, ensure_account, rename
from turnpost.service.context import Caller, run
from turnpost.service.games import seating
from turnpost.service.games.transaction import act, apply, load_game


def bot_choice(game, seat):
    """The text of the move that the bot would make for `seat`."""
    return str(recording.bot_choice(game, seat))


def as_player(site, person, channel="api"):
    return Caller(site, channel, person.id)


class Club:
    def __init__(self, site):
        self.site = site

    def person(self, name, address=None):
        with self.site.engine.begin() as db:
            account = ensure_account(db, address or f"{name.lower()}@example.org", self.site.now())
            rename(db, account.id, name)
            confirm(db, account.id, self.site.now())
        return account._replace(name=name, confirmed=True)

    def invite(self, host, *guests, ruleset="barenpark", options=None, version=None, **plan):
        """Return the id of a new game. A guest is an account, an address or a bot."""
        invite = [getattr(guest, "address", guest) for guest in guests]
        edition = definition(ruleset, version).edition(options or {})
        table = run(
            as_player(self.site, host), seating.open_game, seating.Plan(edition, invite, **plan)
        )
        return table.game.id

    def start(self, host, *guests, **plan):
        """Return the id of a game that everyone has joined."""
        game_id = self.invite(host, *guests, **plan)
        for guest in guests:
            if not isinstance(guest, str):
                act(as_player(self.site, guest), game_id, seating.join)
        return game_id

    def table(self, game_id):
        with self.site.engine.connect() as db:
            return load_game(db, self.site, game_id)

    def game(self, game_id):
        return self.table(game_id).game

    def command(self, game_id, person, command, *args, channel="api", **kwargs):
        """Run one of the domain's commands as `person`."""
        caller = as_player(self.site, person, channel)
        return act(caller, game_id, apply, command, *args, **kwargs).result

    def play_until(self, game_id, done):
        """Make the bot's choices for the players, in one transaction, until `done(game)`."""

        def moves(tx):
            game = tx.game
            while not game.over and not done(game):
                seat = game.to_move[0]
                by = Actor(seat, "api", tx.now)
                assert not play(game, by, game.seq, [bot_choice(game, seat)]).error
            return game

        return act(Caller(self.site), game_id, moves).result

    def play_move(self, game_id):
        seq = self.game(game_id).seq
        return self.play_until(game_id, lambda game: game.seq > seq)

    def play_turn(self, game_id):
        """Play until the first seat that is waited for has ended its turn."""
        game = self.game(game_id)
        seat = game.to_move[0]
        since = game.turns[seat].since
        return self.play_until(
            game_id, lambda g: seat not in g.turns or g.turns[seat].since > since
        )

    def finish(self, game_id):
        return self.play_until(game_id, lambda game: False)
