from collections import Counter
from itertools import combinations, combinations_with_replacement, cycle
from math import comb, prod
from random import Random

import pytest
from pokerkit import StandardHighHand

from casino_tui.engine.cards import DECK, RANKS, SUITS, parse_cards
from casino_tui.engine.ranking import Category, deciding_kicker, rank


def ranked(text):
    return rank(parse_cards(text))


def five_card_shapes():
    """One hand of each shape, by ranks and by whether it is suited, with how many share it."""
    for ranks in combinations_with_replacement(RANKS, 5):
        ways = prod(comb(4, times) for times in Counter(ranks).values())
        if len(set(ranks)) == 5:
            yield [each + "s" for each in ranks], 4
            ways -= 4
        if ways:
            yield list(map(str.__add__, ranks, cycle(SUITS))), ways


def test_all_five_card_hands_fall_into_the_known_classes():
    counts, classes = Counter(), set()
    for cards, ways in five_card_shapes():
        counts[rank(cards).category] += ways
        classes.add(rank(cards).strength)
    assert len(classes) == 7462
    assert counts.total() == 2_598_960
    assert [counts[category] for category in reversed(Category)] == [
        *(40, 624, 3744, 5108, 10_200, 54_912, 123_552, 1_098_240, 1_302_540)
    ]


def test_the_classes_are_in_pokerkits_order():
    ours = sorted(("".join(cards) for cards, _ in five_card_shapes()), key=StandardHighHand)
    strengths = [ranked(cards).strength for cards in ours]
    assert strengths == sorted(strengths)


@pytest.mark.parametrize("deck", [DECK, DECK[-20:], DECK[:16] + DECK[-4:], DECK[::2]])
def test_seven_cards_rank_as_their_best_five_in_any_order(deck):
    rng = Random(7)
    for _ in range(300):
        cards = rng.sample(deck, 7)
        best = rank(cards)
        assert best.strength == max(rank(five).strength for five in combinations(cards, 5))
        assert set(best.cards) <= set(cards)
        assert rank(best.cards) == best


@pytest.mark.parametrize(
    ("board", "better", "worse"),
    [
        ("3c 4d 5h Ks Qd", "Ah2s", "KhKd"),
        ("3c 4d 5h Ks Qd", "6h2d", "Ah2s"),
        ("Kc Kd 8h 8s 2c", "7c7d", "6h5d"),
        ("9c 9d 9h 5s 2c", "5h5d", "2d2h"),
        ("Ah Jh 9h 6h 2c", "4h3c", "3hKs"),
        ("6h 7h 8h 2h Kc", "Ah3d", "9hTc"),
        ("8c 8d 8h 8s 2c", "Kd3h", "QdQh"),
    ],
)
def test_close_showdowns(board, better, worse):
    assert ranked(board + better).strength > ranked(board + worse).strength


@pytest.mark.parametrize(
    ("one", "other"),
    [("KcKd8h8sQc 4c4d", "KcKd8h8sQc Jh9d"), ("AsKsQsJs9s", "AcKcQcJc9c")],
    ids=["a third pair does not play", "suits never rank hands"],
)
def test_ties(one, other):
    assert ranked(one).strength == ranked(other).strength


@pytest.mark.parametrize(
    ("cards", "name", "playing"),
    [
        ("AsKsQsJsTs9s2c", "Royal flush", "AsKsQsJsTs"),
        ("As2s3s4s5s6dKs", "Straight flush, five high", "5s4s3s2sAs"),
        ("6c6d6h6sKdKh2c", "Four sixes", "6s6h6d6cKh"),
        ("9c9d9h5s5h5dAc", "Full house, nines over fives", "9h9d9c5s5h"),
        ("6h7h8h2hKc9hTc", "Flush, nine high", "9h8h7h6h2h"),
        ("Ac2d3h4s5c", "Straight, five high", "5c4s3h2dAc"),
        ("AcKdQhJsTc", "Straight, ace high", "AcKdQhJsTc"),
        ("QcKdAh2s3c", "Ace high", "AhKdQc3c2s"),
        ("7c7d7hAs2c", "Three sevens", "7h7d7cAs2c"),
        ("KcKd8h8s4c4d2c", "Two pair, kings and eights", "KdKc8s8h4d"),
        ("2c2d", "Pair of twos", "2d2c"),
        ("9s8s7s6s", "Nine high", "9s8s7s6s"),
    ],
)
def test_names_and_the_cards_that_play(cards, name, playing):
    assert (ranked(cards).name, "".join(ranked(cards).cards)) == (name, playing)


@pytest.mark.parametrize(
    ("winner", "loser", "kicker"),
    [
        ("AsAhKd7c2c", "AdAcQd7h2d", "king kicker"),
        ("AsAhKd7c3c", "AdAcKh7h2d", "three kicker"),
        ("AsAhKd7c2c", "AdAcKh7h2d", None),
        ("AsAh4d7c2c", "KdKcQd7h2d", None),
    ],
)
def test_the_deciding_kicker(winner, loser, kicker):
    assert deciding_kicker(ranked(winner), ranked(loser)) == kicker
