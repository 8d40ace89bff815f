"""What is hidden (K102), and which moves cannot be taken back alone (K103, K104)."""

import json
import re

import pytest

from tests.kanban_ev.playouts import numbered, steps
from tests.kanban_ev.tables import ANN, BOB, COMPONENTS, Table, adjourned, meeting, midgame
from turnpost.domain.chance import Chance, Reveal
from turnpost.domain.errors import MoveError
from turnpost.domain.kanban_ev import RULESET
from turnpost.domain.kanban_ev.state import Demand

NAMES = re.compile(r"\b(?:[PO]\d+|(?:city|suv|truck|sports|concept)-[a-z]+)\b")
REVEALING_NOTES = {
    *("display_refilled", "order_issued", "demand_replaced", "sandra_retired_designs"),
    *("goals_revealed", "goal_played"),
}


@pytest.fixture(scope="module")
def played():
    return [step for number in (1, 3) for step in steps(*numbered(number))]


def hidden_from(state, seat):
    cards = [*state.goals.deck.cards, *state.orders.cards]
    cards += [design for stack in state.office.stacks for design in stack.cards[1:]]
    for other in state.players:
        if other.seat != seat:
            cards += other.goals.cards + other.orders.cards + other.proposal.cards
    return set(cards)


def named_in(value):
    return set(NAMES.findall(json.dumps(value)))


def test_k102_no_view_names_a_card_that_is_hidden_from_its_seat(played):
    for step in played:
        if step.chance.reveals or step.chance.face_down:
            for seat in (None, *range(len(step.after.players))):
                assert not named_in(RULESET.view(step.after, seat)) & hidden_from(step.after, seat)


def test_k102_no_note_names_a_card_that_was_and_stays_hidden_from_its_reader(played):
    for step in played:
        for seat in range(len(step.after.players)):
            secret = hidden_from(step.before, seat) & hidden_from(step.after, seat)
            if step.move.verb == "order":
                secret -= {step.move.card}  # Shown, and then put under the deck.
            read = [note.values for note in step.notes if note.only_for in (None, seat)]
            assert not named_in(read) & secret


def test_k102_dealing_the_unseen_again_changes_no_view_and_no_legal_move(played):
    for step in played[::25]:
        state = RULESET.redeal(step.before, Chance("ab" * 32))
        assert state != step.before
        assert RULESET.view(state, step.seat) == RULESET.view(step.before, step.seat)
        assert RULESET.legal_moves(state, step.seat) == step.legal


def test_redealing_reaches_every_face_down_pile():
    state = Table(4).state
    before = RULESET.view(state, None, opened=True)["secrets"]
    changed = set()
    for seed in ("01", "02", "03"):
        after = RULESET.view(RULESET.redeal(state, Chance(seed * 32)), None, opened=True)["secrets"]
        changed |= {name for name in before if before[name] != after[name]}
    assert changed == {name for name in before if "of seat" not in name}


def refusal(table, text):
    with pytest.raises(MoveError) as error:
        table.parse(text)
    return str(error.value), error.value.rule, error.value.suggestions


def test_k102_an_error_is_the_same_wherever_a_hidden_card_lies():
    for phase, verb in (("meeting", "play"), ("meeting", "speak"), ("proposing", "propose")):
        table = midgame().resume(phase, ANN, BOB)
        theirs = table[BOB].goals.cards[0]
        swapped = midgame().resume(phase, ANN, BOB).give(BOB, goals="P97 P98 P99")
        assert refusal(table, f"{verb} {theirs}") == refusal(swapped, f"{verb} {theirs}")
    table = midgame().train(ANN, design=3).work("design top")
    buried = table.state.office.stacks[0].cards[1]
    assert named_in(refusal(table, f"take {buried}")) & hidden_from(table.state, ANN) == {buried}


def expert(tiles):
    return midgame().awards("rnd", tiles).train(ANN, rnd=4).work("rnd top")


def test_k102_only_the_new_expert_sees_the_awards_and_only_while_choosing():
    table, other = expert("pp book"), expert("pp voucher")
    assert table.view(ANN) == other.view(ANN)
    assert refusal(table, "award book") == refusal(other, "award book")
    assert table.play("train").view(ANN)["hand"]["awards"] == ["book", "pp"]
    assert (table.view(BOB), table.notes) == (other.play("train").view(BOB), other.notes)
    assert table.play("award pp").view(ANN) == other.play("award pp").view(ANN)


def test_an_award_is_forced_only_when_one_tile_is_left():
    assert expert("pp pp").play("train").forced() is None
    assert expert("pp").play("train").forced() == "award pp"


def test_k102_others_learn_that_a_goal_lies_face_down_but_not_which():
    table, other = (adjourned(meeting()).play(f"propose {card}") for card in ("P3", "P4"))
    assert table.view(BOB) == other.view(BOB)
    assert (table.chance.face_down, table.reveals) == (True, [])
    assert table.view(ANN)["hand"].items() >= {"goals": ["P4"], "proposed": "P3"}.items()


def test_an_opened_view_has_every_hand_and_pile():
    state = Table().state
    assert named_in(RULESET.view(state, None, opened=True)) >= {
        *COMPONENTS["goals"],
        *COMPONENTS["orders"],
    }


def test_k103_k104_a_move_records_a_reveal_exactly_when_the_rules_say_so(played):
    for step in played:
        keys = {note.key for note in step.notes}
        from_stack = any(note.values.get("source", "display") != "display" for note in step.notes)
        expected = bool(keys & REVEALING_NOTES) or from_stack or step.after.decision == "award"
        assert bool(step.chance.reveals) == expected, step.move


def test_k103_taking_a_stacks_top_shows_the_next_tile_if_there_is_one():
    table = midgame().office("", "city-body city-motor", "", "suv-body suv-motor")
    table.train(ANN, design=3).work("design bottom")
    assert table.play("take city-body").reveals == [Reveal("draw", "top stack", "everyone")]
    assert table.play("take city-motor").reveals == [Reveal("draw", "central stack", "everyone")]
    assert table.play("take suv-motor").reveals == []


def test_k103_ending_a_turn_reveals_only_for_a_gap_or_an_emptied_demand_tile():
    assert midgame().work("design top").play("end").reveals == []
    table = midgame().work("design top")
    assert table.play(table.moves("take")[0]).reveals == []
    assert table.play("end").reveals == [Reveal("draw", "top stack", "everyone")]
    assert midgame().set("line", demand=(Demand("suv", 0),)).work("rnd top").play(
        "end"
    ).reveals == [
        Reveal("draw", "demand pile", "everyone"),
        Reveal("shuffle", "demand pile", "nobody"),
    ]


def test_k103_an_order_is_drawn_by_its_player_alone():
    table = midgame().work("logistics top")
    assert Reveal("draw", "order deck", ANN) in table.play(table.moves("order")[0]).reveals


def test_k103_an_expert_looks_at_awards_if_any_are_left():
    assert expert("pp book").play("train; award pp").reveals == [Reveal("look", "rnd awards", ANN)]
    assert expert("").play("train").reveals == []


def test_k103_sandra_shuffles_in_design():
    assert Reveal("shuffle", "retired designs", "nobody") in midgame().sandra("design top").reveals


def test_k103_k104_goals_are_shown_when_played_and_when_the_last_is_proposed():
    assert meeting().play("play P2").reveals == [Reveal("show", "goals of seat 0", "everyone")]
    assert set(adjourned(meeting()).play("propose P3; propose P6").reveals) == {
        *(Reveal("show", f"proposal of seat {seat}", "everyone") for seat in (ANN, BOB)),
        *(Reveal("draw", "goal deck", witness) for witness in ("everyone", ANN, BOB)),
    }
