"""What every game must do. To test a new game, add it to `GAMES`."""

import json
import random
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.domain.games import by, cold, cold_until, finish, legal, move, passes_audit, started
from turnpost.domain import commands
from turnpost.domain.canonical import canonical_json
from turnpost.domain.chance import Chance
from turnpost.domain.creation import continuation, create
from turnpost.domain.errors import MoveError, Refusal
from turnpost.domain.events import sha256
from turnpost.domain.game import Game
from turnpost.domain.history import catch_up
from turnpost.domain.notation import tidy
from turnpost.domain.perspective import Perspective
from turnpost.domain.pile import Pile
from turnpost.domain.playing import preview


def swap_hand(hand, deck):
    """Exchange a whole hand for cards from the middle of its deck."""
    size = len(hand)
    cards = (deck.cards[0], *hand.cards, *deck.cards[1 + size :])
    new_hand = Pile(hand.name, deck.cards[1 : 1 + size], hand.seen)
    return new_hand, Pile(deck.name, cards, deck.seen, shuffles=deck.shuffles)


def other_kanban_hands(state, seat):
    player, deck = state.players[seat], state.goals.deck
    orders, order_deck = swap_hand(player.orders, state.orders)
    goals, deck = swap_hand(player.goals, deck) if len(deck) > 3 else (player.goals, deck)
    state = state.with_player(player._replace(orders=orders, goals=goals))
    return state._replace(orders=order_deck, goals=state.goals._replace(deck=deck))


def other_high_cards(state, seat):
    hand, deck = swap_hand(state.hands[seat], state.deck)
    return state._replace(hands=(*state.hands[:seat], hand, *state.hands[seat + 1 :]), deck=deck)


# For each game: sets of options, and how to give one seat another hand.
GAMES = {
    "barenpark": ([{}, {"achievements": True, "pit_variant": True}], lambda state, seat: state),
    "kanban-ev": (
        [{}, {"planner": True, "reading": "community"}, {"delayed_tuning": True}],
        other_kanban_hands,
    ),
    "high-card": ([{}], other_high_cards),
}


@pytest.fixture(scope="module", params=GAMES)
def ruleset(request):
    return request.param


def seeded(ruleset, seed):
    options = GAMES[ruleset][0]
    return started(ruleset, 2 + seed % 3, seed=seed, options=options[seed % len(options)])


@pytest.fixture(scope="module")
def played(ruleset):
    """Finished games for two, three and four, with a random move among every few of the bot's."""
    games = []
    for seed in range(3):
        game, chooser = seeded(ruleset, seed), random.Random(seed)
        while not game.over:
            move(game, chooser.choice(legal(game)) if chooser.random() < 0.2 else None)
        games.append(game)
    return games


def positions(games, every=1):
    return [(game, step) for game in games for step in game.position.line()[:-1][::every]]


def test_a_finished_game_has_winners_and_passes_the_audit(played):
    for game in played:
        scores = game.scores(game.position)
        assert game.winners
        assert all(scores[winner] == max(scores) for winner in game.winners)
        assert passes_audit(game)


def test_canonical_text_parses_back_to_the_same_move_however_it_is_typed(played):
    for game, position in positions(played, every=3):
        for seat in position.to_move:
            moves = game.rules.legal_moves(position.state, seat)
            assert len({str(each) for each in moves}) == len(moves) > 0
            for each in moves[:40]:
                for text in (str(each), f"  {str(each).upper()}. "):
                    assert game.rules.parse(position.state, seat, text) == each
                assert game.rules.looks_like_move(position.state, tidy(str(each)))
                game.rules.proofread(position.line()[0].state, tidy(str(each)))


def test_only_seats_that_may_move_have_legal_moves(played):
    for game, position in positions(played, every=3):
        rules = game.rules
        able = {s for s in range(len(game.holders)) if rules.legal_moves(position.state, s)}
        assert set(position.to_move) <= able == set(rules.may_move(position.state))


def test_views_and_notes_are_plain_json(played):
    for game, position in positions(played, every=7):
        for seat in (0, None):
            shown = [game.rules.view(position.state, seat), [n.values for n in position.notes]]
            assert json.loads(canonical_json(shown)) == json.loads(json.dumps(shown))


def test_every_move_is_narrated(played):
    assert all(step.notes for game in played for step in game.position.line()[1:])


def test_a_stage_never_comes_back(played):
    for game in played:
        stages = [game.rules.stage(position.state) for position in game.position.line()]
        changes = [new for old, new in pairwise([None, *stages]) if new != old]
        assert len(changes) == len(set(changes))


def sight(game, state, seat):
    """All that a seat can learn of a position, errors included."""
    rules = game.rules
    moves = [str(each) for each in rules.legal_moves(state, seat)]
    errors = []
    for text in [*(f"{each.split()[0]} 7" for each in moves[:3]), "play P7", "order O7"]:
        try:
            errors.append(str(rules.parse(state, seat, text)) if moves else None)
        except MoveError as error:
            errors.append((str(error), error.suggestions))
    return rules.view(state, seat), moves, errors, rules.scores(state), rules.to_move(state)


def test_games_that_differ_only_in_secrets_look_alike_until_a_reveal(ruleset, played):
    differed = compared = 0
    for game in played:
        rules, line = game.rules, game.position.line()
        for start in range(0, len(line) - 1, 5):
            viewer, other = start % 2, 1 - start % 2
            twin = rules.redeal(line[start].state, Chance(sha256(str(start))))
            twin = GAMES[ruleset][1](twin, other)
            differed += twin != line[start].state
            assert sight(game, twin, viewer) == sight(game, line[start].state, viewer)
            for step in line[start + 1 : start + 6]:
                if step.reveals or step.face_down:
                    break
                chance = game.chance()
                same_move = rules.parse(twin, step.seat, step.move)
                twin, notes = rules.apply(twin, step.seat, same_move, chance)
                assert not chance.reveals
                assert sight(game, twin, viewer) == sight(game, step.state, viewer)
                assert list(notes) == list(step.notes)
                compared += 1
    assert differed
    assert compared or ruleset == "high-card"


def test_a_face_down_choice_looks_the_same_to_others_whatever_it_is(ruleset, played):
    choices = [
        (game, step)
        for game, step in positions(played)
        if step.face_down and not step.reveals and step.channel != "auto"
    ]
    assert choices or ruleset == "barenpark"
    for game, step in choices:
        other = Perspective(game, int(step.seat == 0), as_it_was=True)
        for each in game.rules.legal_moves(step.parent.state, step.seat):
            instead = step.parent.after(game.rules, step.seat, each, game.chance(), "api", step.seq)
            for shown in (other.view, other.notes, other.move):
                assert shown(instead) == shown(step)


ACTIONS = st.lists(
    st.tuples(st.sampled_from(["moves", "moves", "undo", "far back"]), st.integers(0, 10**6)),
    min_size=8,
    max_size=25,
)


def act_out(game, actions):
    """Yield after each action. An undo is always agreed to."""
    for action, number in actions:
        chooser = random.Random(number)
        if action == "moves":
            for _ in range(chooser.randint(1, 12)):
                if not game.over:
                    seat = chooser.choice(game.to_move)
                    move(game, chooser.choice(legal(game, seat)), seat)
        elif not game.over:
            to = chooser.choice(game.position.line()).seq if action == "far back" else None
            try:
                commands.undo(game, by(chooser.choice(sorted(game.humans))), game.seq, to)
            except Refusal:
                continue
            while request := game.undo_request:
                commands.answer_undo(game, by(min(request.waiting_for)), request.id, accept=True)
        yield


@settings(max_examples=15)
@given(seed=st.integers(0, 99), actions=ACTIONS)
def test_any_mix_of_moves_and_undos_gives_the_state_of_the_surviving_moves(ruleset, seed, actions):
    game = seeded(ruleset, seed)
    list(act_out(game, actions))
    # The survivors are found from the events alone, without the tree of positions.
    survivors = []
    for event, _ in game.entries:
        if event.type == "undone":
            survivors = [moved for moved in survivors if moved.seq <= event.data["to"]]
        elif event.type == "moved":
            survivors.append(event)
    rules = game.rules
    state, _ = rules.set_up(game.components, game.options, len(game.holders), game.chance())
    for event in survivors:
        parsed = rules.parse(state, event.seat, event.data["move"])
        state, _ = rules.apply(state, event.seat, parsed, game.chance())
    assert state == game.position.state
    assert passes_audit(game)


def essentials(game: Game):
    states = [entry.position and entry.position.state for entry in game.entries]
    return states, game.head, game.status, game.turns, game.holders, game.winners, game.fault


@settings(max_examples=8)
@given(seed=st.integers(0, 99), actions=ACTIONS)
def test_cached_and_cold_games_agree(ruleset, seed, actions):
    game = seeded(ruleset, seed)
    cached = cold(game)
    for _ in act_out(game, actions):
        before, shared = essentials(cached.copy()), cached
        cached = cached.copy()
        catch_up(cached, [entry.event.text for entry in game.entries[cached.seq :]])
        assert essentials(shared) == before
    assert essentials(cached) == essentials(cold(game)) == essentials(game)


def test_every_reveal_stops_a_free_undo_and_a_preview(played):
    for game in played:
        revealing = [s for s in game.position.line()[1:-1] if s.reveals and s.channel != "auto"]
        for step in revealing[:: 1 + len(revealing) // 6]:
            then = cold_until(game, step.seq - 1)
            tried = preview(then, step.seat, [step.move, "nonsense"])
            assert (tried.stopped_at, tried.error, tried.moves) == (step.move, None, ())
            move(then, step.move, step.seat)
            assert then.over or not commands.undo(then, by(step.seat))


def test_playing_on_keeps_every_view_and_can_be_audited_alone(played):
    origin = played[1]
    seq = [step for step in origin.position.line() if step.channel != "auto"][1].seq
    game = create("next", sha256("new"), by(0), continuation(origin, seq), ["invited"] * 3)
    for seat in range(3):
        commands.join(game, by(seat))
    old, new = origin.entry(seq).position.state, game.position.line()[0].state
    assert old != new
    assert all(game.rules.view(old, seat) == game.rules.view(new, seat) for seat in range(3))
    assert passes_audit(finish(game))


@settings(max_examples=150)
@given(data=st.data())
def test_any_text_is_a_legal_move_or_a_clear_refusal(played, data):
    game = data.draw(st.sampled_from(played))
    position = data.draw(st.sampled_from(game.position.line()[:-1]))
    seat, rules = position.to_move[0], game.rules
    words = sorted({word for step in game.position.line() for word in step.move.split()})
    odd = st.sampled_from(["0", "-1", "99", "²", "٣", "9" * 30, ",", "-", "\0", "\ud800", "ß"])
    verb = str(rules.legal_moves(position.state, seat)[0]).split()[0]
    rest = data.draw(st.lists(st.sampled_from(words) | odd | st.text(max_size=5), max_size=5))
    text = " ".join([data.draw(st.sampled_from([verb, ""])), *rest])
    rules.looks_like_move(position.state, tidy(text))
    try:
        parsed = rules.parse(position.state, seat, text)
    except MoveError as error:
        assert str(error)  # noqa: PT017
        for suggestion in error.suggestions:
            rules.parse(position.state, seat, suggestion)
    else:
        assert rules.parse(position.state, seat, str(parsed)) == parsed
        rules.proofread(position.state, tidy(text))
        rules.apply(position.state, seat, parsed, game.chance())
