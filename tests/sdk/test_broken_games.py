"""Every check of the contract fails for some variant of High Card with one deliberate fault."""

from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from high_card import GAME
from high_card.board import HighCardBoard
from high_card.rules import HighCard
from tests.support.games import CATALOGUE
from turnpost.sdk import (
    Chance,
    Illegal,
    Label,
    Markup,
    Note,
    Offer,
    OrderMenu,
    Pile,
    Resource,
    ScoreRow,
    Section,
    Unreadable,
)
from turnpost.sdk.contract import Contract, piles

ICON = Markup('<svg viewBox="0 0 1 1"/>')
TICKS = count()
CHANCES = [Chance(digit * 64) for digit in "0123"]


def _spoiled(sound, methods):
    def spoil(name, change):
        return lambda self, *args, **kwargs: change(getattr(sound(), name)(*args, **kwargs), *args)

    return type("Spoiled", (sound,), {name: spoil(name, each) for name, each in methods.items()})()


def rules(**methods):
    """Each keyword changes what that method returns, given the result and the arguments."""
    return replace(GAME, rules=_spoiled(HighCard, methods))


def board(**methods):
    return replace(GAME, board=_spoiled(HighCardBoard, methods))


def adding(**methods):
    """High Card's board with optional methods, which get no `self`."""
    added = {name: staticmethod(each) for name, each in methods.items()}
    return replace(GAME, board=type("Extended", (HighCardBoard,), added)())


class Peeking(HighCard):
    """It imagines a view as whichever real state it last showed so."""

    def __init__(self):
        self.shown = {}

    def view(self, state, seat, **kwargs):
        view = super().view(state, seat, **kwargs)
        self.shown[str(view)] = state
        return view

    def imagine(self, components, view, seat, stream):
        return self.shown[str(view)]


def drawn(old, new):
    def redraw(panels, scene):
        return [each._replace(svg=Markup(str(each.svg).replace(old, new))) for each in panels]

    return board(panels=redraw)


def noting(values):
    return rules(apply=lambda done, *args: (done[0], [*done[1], Note("also", values(*args))]))


def saying(text):
    """The rules with `text` for the move that lays the lowest card."""

    class Reworded(HighCard):
        def legal_moves(self, state, seat):
            moves = super().legal_moves(state, seat)
            return moves and [text, *moves[1:]]

        def apply(self, state, seat, move, chance):
            move = super().legal_moves(state, seat)[0] if move == text else move
            return super().apply(state, seat, move, chance)

    return replace(GAME, rules=Reworded())


def refusing(refusal):
    """The rules with another answer to a text that is no legal move."""

    class Refusing(HighCard):
        def parse(self, state, seat, text):
            try:
                return super().parse(state, seat, text)
            except (Illegal, Unreadable):
                raise refusal(state, text) from None

    return replace(GAME, rules=Refusing())


class CaseSensitive(HighCard):
    def parse(self, state, seat, text):
        return super().parse(state, seat, text if text.islower() else "")


def is_held(state, text):
    return any(f"lay {card}" == text for hand in state.hands for card in hand.cards)


def next_hand(state, seat):
    return state.hands[((seat or 0) + 1) % len(state.hands)].cards


def stamped(done, *_):
    """A state that depends on more than the moves."""
    return done[0]._replace(deck=replace(done[0].deck, shuffles=next(TICKS))), done[1]


def dealt_without_the_seed(done, *_):
    hands = done[0].hands
    turn = next(TICKS) % len(hands)
    return done[0]._replace(hands=hands[turn:] + hands[:turn]), done[1]


FAULTS = {
    "a_finished_game_passes_the_audit": [rules(set_up=dealt_without_the_seed)],
    "the_winners_have_the_highest_score": [rules(standings=lambda s, _: [(-p,) for (p,) in s])],
    "only_seats_that_may_move_have_legal_moves": [rules(legal_moves=lambda m, *_: m or ["lay 1"])],
    "a_move_is_forced_only_if_there_is_no_other": [
        rules(forced_move=lambda _, state, seat: HighCard().legal_moves(state, seat)[0])
    ],
    "views_and_notes_are_plain_json": [
        rules(view=lambda view, *_: view | {"seats": {0, 1}}),
        noting(lambda *_: {"pile": Pile("x")}),
    ],
    "a_stage_never_comes_back": [rules(stage=lambda _, state: f"Round {len(state.shown) % 2}")],
    "moves_and_undos_give_the_state_of_the_surviving_moves": [rules(apply=stamped)],
    "a_game_that_catches_up_agrees_with_one_loaded_afresh": [rules(apply=stamped)],
    "playing_on_keeps_every_view_and_passes_the_audit": [
        rules(redeal=lambda state, *_: state._replace(hands=state.hands[::-1]))
    ],
    "canonical_text_parses_back_to_the_same_move_however_it_is_typed": [
        replace(GAME, rules=CaseSensitive()),
        rules(legal_moves=lambda moves, *_: moves * 2),
    ],
    "every_move_is_known_for_one_before_its_time_has_come": [
        rules(looks_like_move=lambda _, state, text: text in HighCard().legal_moves(state, 0))
    ],
    "no_move_can_be_taken_for_a_mail_command": [
        saying("resign"),
        saying("hand in the lowest"),
        saying("board"),
        saying("lay low; wait"),
    ],
    "any_text_is_a_legal_move_or_a_clear_refusal": [
        refusing(lambda *_: Illegal("")),
        refusing(lambda *_: Illegal("No.", suggestions=["lay 99"])),
    ],
    "each_pile_has_a_name_of_its_own": [
        rules(set_up=lambda done, *_: (done[0]._replace(deck=Pile("hand 0")), done[1]))
    ],
    "a_redeal_shuffles_every_pile_with_unseen_cards": [rules(redeal=lambda _, state, __: state)],
    "games_that_differ_only_in_secrets_look_alike": [
        rules(view=lambda view, state, _: view | {"top": state.deck.cards[0]}),
        rules(view=lambda view, state, seat: view | {"next": next_hand(state, seat)}),
        refusing(lambda state, text: Illegal("Theirs." if is_held(state, text) else "Not dealt.")),
    ],
    "a_watcher_learns_no_secret_of_any_seat": [
        rules(view=lambda view, state, seat: view | {"first": seat or state.hands[0].cards}),
    ],
    "a_move_that_records_no_reveal_shows_no_secret": [
        noting(lambda state, *_: {"top": state.deck.cards[0]})
    ],
    "a_face_down_choice_looks_the_same_to_others_whatever_it_is": [
        noting(lambda state, seat, move, _: {"move": move}),
        rules(view=lambda view, state, _: view | {"laid": [pile.cards for pile in state.laid]}),
    ],
    "an_imagined_world_agrees_with_the_view": [
        rules(imagine=lambda world, *_: world._replace(hands=world.hands[::-1]))
    ],
    "imagined_worlds_differ_in_what_is_hidden": [replace(GAME, rules=Peeking())],
    "the_strong_bot_moves_alike_in_games_that_differ_only_in_secrets": [
        replace(GAME, rules=Peeking())
    ],
    "the_rules_page_and_the_static_folder_exist": [
        replace(GAME, rules_page=Path("missing.md")),
        replace(GAME, static=Path("missing")),
    ],
    "any_translated_rules_page_follows_the_english": [
        replace(GAME, rules_page=Path(__file__).parent / "mistranslated" / "rules.md")
    ],
    "every_move_is_narrated_from_its_notes_alone": [
        rules(apply=lambda done, *_: (done[0], [])),
        board(narrate=lambda *_: ""),
    ],
    "the_offers_are_the_legal_moves": [board(offers=lambda offers, _: offers[1:])],
    "a_decision_has_a_prompt_and_legal_examples": [
        board(decision=lambda asked, _: asked._replace(examples=[Offer("lay 99", "")])),
        board(decision=lambda asked, _: asked._replace(prompt="")),
    ],
    "what_an_offer_names_can_be_clicked": [drawn("card-", "tile-"), drawn('class="hit"', "")],
    "the_score_sheet_adds_up_to_the_scores": [
        board(score_sheet=lambda rows, scene: [*rows, ScoreRow("Luck", [1] * len(scene.names))])
    ],
    "the_text_fits_a_phone": [board(sections=lambda *_: [Section("Wide", ["#" * 41], True)])],
    "panels_are_svg_that_a_page_accepts": [
        drawn("<circle", '<circle style="opacity: 0.5"'),
        drawn("0 0 360", "0 0 800"),
        drawn("</svg>", "<text>Zofia</text></svg>"),
        board(panels=lambda panels, _: [each._replace(svg=str(each.svg)) for each in panels]),
    ],
    "panels_can_be_drawn_for_mail": [drawn("</svg>", "")],
    "any_resources_are_the_same_kinds_for_every_seat": [
        adding(resources=lambda scene: [[Resource(name, 1, ICON)] for name in scene.names]),
        adding(resources=lambda scene: [[Resource("Cards", 1, str(ICON))] for _ in scene.names]),
    ],
    "any_labels_are_of_the_legal_moves": [
        adding(labels=lambda scene: [Label(move, "Lay it") for move in scene.moves[1:]]),
        adding(labels=lambda scene: [Label(m, f"Lay 1 of {scene.moves}") for m in scene.moves]),
    ],
    "any_foreseen_view_can_be_drawn": [
        adding(foresee=lambda scene, _: scene.view.clear() or {}),
        adding(foresee=lambda *_: None, moves_after=lambda *_: ["lay 99"]),
    ],
    "any_orders_on_a_menu_can_be_left": [
        adding(order_menus=lambda _: [OrderMenu("Next", [Label("juggle", "Juggle")])])
    ],
}


def test_every_check_has_a_fault_to_find():
    assert {f"test_{name}" for name in FAULTS} == {n for n in dir(Contract) if n[:5] == "test_"}


@pytest.mark.parametrize(
    ("check", "game"), [(check, game) for check, games in FAULTS.items() for game in games]
)
def test_a_check_finds_its_fault(check, game):
    suite = type("Broken", (Contract,), {"game": game})()
    assert suite.played()  # The fault is one that only the check finds.
    with pytest.raises(AssertionError):
        getattr(suite, f"test_{check}")()


def test_other_hands_are_found_in_a_game_that_the_suite_knows_nothing_of():
    game = type("Suite", (Contract,), {"game": CATALOGUE.newest("kanban-ev")}).new_game(1)
    start = game.position.line()[0]
    reshuffled = [game.rules.set_up(game.components, game.options, 2, c)[0] for c in CHANCES]
    homes = piles.homes_in(reshuffled)
    (witnesses,) = piles.witnesses_along(game, homes)

    own, *others = piles.exchanged(start.state, piles.unknown_to(0, witnesses), homes).players

    assert own == start.state.players[0]
    for new, old in zip(others, start.state.players[1:], strict=True):
        assert set(new.orders.cards).isdisjoint(old.orders.cards)
        assert set(new.goals.cards).isdisjoint(old.goals.cards)
