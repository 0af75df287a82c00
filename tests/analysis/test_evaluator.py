from itertools import combinations as subsets
from itertools import pairwise
from math import comb

import numpy as np
import pytest

from casino_tui.analysis.evaluator import categories, evaluate
from casino_tui.analysis.masks import (
    cards_in,
    combinations,
    deal,
    deal_evenly,
    deck_without,
    lanes,
    mask,
)
from casino_tui.engine.cards import DECK, parse_cards
from casino_tui.engine.ranking import rank


def assert_same_order(hands):
    """Each of our strengths stands for one of the engine's, and they rise together."""
    ours = evaluate(hands)
    ranked = [rank(cards_in(hand)) for hand in hands.tolist()]
    pairs = sorted(set(zip(ours.tolist(), (each.strength for each in ranked), strict=True)))
    assert all(a[0] < b[0] and a[1] < b[1] for a, b in pairwise(pairs))
    assert categories(ours).tolist() == [each.category for each in ranked]


def test_every_five_card_hand_is_ranked_as_the_engine_ranks_it():
    hands = combinations(deck_without(0), 5)
    strengths = evaluate(hands)
    # A hand's rank depends only on how many it holds of each rank, and on being all one suit.
    suits = lanes(hands)
    digits = (np.arange(1 << 13)[:, None] >> np.arange(13) & 1) @ 5 ** np.arange(13)
    flush = np.any([np.bitwise_count(suit) == 5 for suit in suits], axis=0)
    kinds = sum(digits[suit] for suit in suits) * 2 + flush
    _, first, kind = np.unique(kinds, return_index=True, return_inverse=True)

    assert len(first) == 7462
    assert (strengths == strengths[first][kind]).all()
    assert_same_order(hands[first])
    assert np.bincount(categories(strengths)).tolist() == [
        *(1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 40)
    ]


@pytest.mark.parametrize("size", range(1, 8))
@pytest.mark.parametrize("ranks", ["23456789TJQKA", "A2345K", "9TJ"])
def test_seeded_hands_of_any_size_are_ranked_as_the_engine_ranks_them(size, ranks):
    deck = deck_without(mask(card for card in DECK if card[0] not in ranks))
    (hands,) = deal(np.random.default_rng(size), deck, [size], 5000 if size == 7 else 300)
    assert_same_order(hands)


def test_hands_keep_their_shape():
    hands = np.array([[mask(parse_cards("AsAd")), 0], [mask(parse_cards("2c")), 0]])
    assert evaluate(hands.T).tolist() == evaluate(hands).T.tolist()


def test_combinations_are_every_set_once():
    deck = deck_without(0)[:9]
    for size in range(5):
        assert sorted(combinations(deck, size)) == sorted(map(sum, subsets(deck, size)))
    assert len(combinations(deck_without(0), 2)) == comb(52, 2)


def test_a_deal_is_uniform_and_repeats_no_card():
    deck = deck_without(0)[:10]
    packets = deal(np.random.default_rng(1), deck, [3, 3, 4], 20_000)
    assert (packets[0] | packets[1] | packets[2] == deck.sum()).all()
    for packet, size in zip(packets, [3, 3, 4], strict=True):
        shares = (packet[:, None] & deck != 0).mean(axis=0)
        assert shares == pytest.approx([size / 10] * 10, abs=0.015)


def test_an_even_deal_gives_every_card_equally_often():
    deck = deck_without(0)[:48]
    sets = deal_evenly(np.random.default_rng(1), deck, 2, 48)
    assert (sets[:, None] & deck != 0).sum(axis=0).tolist() == [2] * 48
