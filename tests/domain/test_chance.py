from collections import Counter

import pytest

from turnpost.domain.canonical import canonical_json
from turnpost.domain.chance import Chance, Reveal, Stream
from turnpost.domain.pile import Pile, redeal_unseen

SEED = "00" * 32


def test_canonical_json_sorts_by_utf16_and_escapes_as_rfc_8785_does():
    value = {"\ufb33": 1, "😀": [True, None], "a": 'é\n\x0f"/\x7f', "1": -3}
    assert canonical_json(value) == '{"1":-3,"a":"é\\n\\u000f\\"/\x7f","😀":[true,null],"\ufb33":1}'


@pytest.mark.parametrize("value", [1.5, 2**53, {"a": b"bytes"}])
def test_what_other_languages_would_write_differently_is_refused(value):
    with pytest.raises(ValueError, match="cannot be written"):
        canonical_json(value)


def test_every_order_is_about_equally_likely():
    stream = Stream(b"key")
    counts = Counter(stream.shuffled("abc") for _ in range(6000))
    assert len(counts) == 6
    assert all(900 < count < 1100 for count in counts.values())


def test_a_shuffle_depends_on_the_pile_and_its_count_of_shuffles():
    pile = Pile.face_down("deck", range(20))
    once = pile.shuffled(Chance(SEED))
    assert once == pile.shuffled(Chance(SEED))
    assert once.cards != Pile.face_down("other", range(20)).shuffled(Chance(SEED)).cards
    assert once.cards != Pile("deck", pile.cards, shuffles=1).shuffled(Chance(SEED)).cards


@pytest.mark.parametrize(
    ("touch", "reveal"),
    [
        (lambda pile, chance: pile.draw(chance, to=1), Reveal("draw", "deck", 1)),
        (lambda pile, chance: pile.looked_at(chance, 0), Reveal("look", "deck", 0)),
        (lambda pile, chance: pile.show("b", chance), Reveal("show", "deck", "everyone")),
        (lambda pile, chance: pile.shuffled(chance), Reveal("shuffle", "deck", "nobody")),
    ],
)
def test_touching_what_is_hidden_is_recorded(touch, reveal):
    chance = Chance(SEED)
    touch(Pile.face_down("deck", "abc"), chance)
    assert chance.reveals == (reveal,)


def test_taking_the_last_face_up_card_reveals_nothing():
    pile, _ = Pile.face_down("deck", "ab").deal("stack", 1, Chance(SEED), open_top=True)
    chance = Chance(SEED)
    assert (pile.top, pile.draw(chance)[0], chance.reveals) == ("a", "a", ())


def test_a_redeal_leaves_every_card_that_was_seen_where_it_is():
    stack, rest = Pile.face_down("deck", range(20)).deal("stack", 8, Chance(SEED), open_top=True)
    new_stack, new_rest = redeal_unseen([stack, rest.under(99)], Chance(SEED))
    assert (new_stack.top, new_rest.cards[-1], len(new_stack)) == (0, 99, 8)
    assert set(new_stack.cards) != set(stack.cards)
    assert sorted(new_stack.cards + new_rest.cards) == [*range(20), 99]
