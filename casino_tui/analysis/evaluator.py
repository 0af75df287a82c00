"""Ranks arrays of hands of up to seven cards, in the order of `engine.ranking`.

One lookup a suit gives that suit's flush, if any, and its part of a count of the ranks held.
The parts add up to a key, and the key finds the best hand that ignores suits.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from casino_tui.analysis.masks import ALL_RANKS, Masks
from casino_tui.engine.cards import RANKS, SUITS
from casino_tui.engine.ranking import HAND_SIZE, Category

Strengths = NDArray[np.int16]
Integers = NDArray[np.int64]

MOST_CARDS = 7
_RANKS = len(RANKS)
# Counts are digits in base five. Thirteen would need too large a table, so they go in two halves.
_BASE = len(SUITS) + 1
_LOW_RANKS = 7
_HIGH_SHIFT = 17
_FLUSH_SHIFT = 32
_CATEGORY_SHIFT = 2 * _RANKS


class _Tables(NamedTuple):
    suit: Integers
    low: Integers
    high: Integers
    plain: Strengths
    categories: NDArray[np.int8]


def evaluate(hands: Masks) -> Strengths:
    """Each hand's strength: greater for the better hand, and equal for a tie."""
    tables = _tables()
    parts = tables.suit.take(np.ascontiguousarray(hands).reshape(-1).view(np.uint16))
    key = parts[0::4] + parts[1::4]
    key += parts[2::4]
    key += parts[3::4]
    place = tables.low.take(key & (1 << _HIGH_SHIFT) - 1)
    place += tables.high.take((key & (1 << _FLUSH_SHIFT) - 1) >> _HIGH_SHIFT)
    flush = (key >> _FLUSH_SHIFT).astype(np.int16)
    return np.maximum(tables.plain.take(place), flush).reshape(hands.shape)


def categories(strengths: Strengths) -> NDArray[np.int8]:
    """The `Category` of each strength."""
    return _tables().categories.take(strengths)


def strength_count() -> int:
    """Every strength is less than this."""
    return len(_tables().categories)


def highest(ranks: Integers, count: int) -> Integers:
    """Masks of ranks, each cut down to its `count` highest."""
    for _ in range(MOST_CARDS - count):
        ranks = np.where(np.bitwise_count(ranks) > count, ranks & ranks - 1, ranks)
    return ranks


@cache
def _tables() -> _Tables:
    low_keys, low_counts = _multisets(_LOW_RANKS)
    high_keys, high_counts = _multisets(_RANKS - _LOW_RANKS)
    # Halves are sorted by size, so each high half goes with a leading run of the low ones.
    runs = np.searchsorted(low_counts.sum(1), MOST_CARDS - high_counts.sum(1), side="right")
    starts = np.cumsum(runs) - runs
    highs = np.repeat(np.arange(len(runs)), runs)
    lows = np.arange(runs.sum()) - starts[highs]
    bit = 1 << np.arange(_RANKS)
    held = [
        (low_counts >= times).dot(bit[:_LOW_RANKS])[lows]
        | (high_counts >= times).dot(bit[_LOW_RANKS:])[highs]
        for times in (1, 2, 3, 4)
    ]
    plain, flush = _plain_scores(*held), _flush_scores()
    scores, strengths = np.unique(np.concatenate([plain, flush]), return_inverse=True)

    digits = _BASE ** np.arange(_LOW_RANKS)
    weights = np.concatenate([digits, digits[: _RANKS - _LOW_RANKS] << _HIGH_SHIFT])
    suit = (np.arange(ALL_RANKS + 1)[:, None] & bit != 0) @ weights
    low, high = np.zeros(low_keys.max() + 1, np.int64), np.zeros(high_keys.max() + 1, np.int64)
    low[low_keys], high[high_keys] = np.arange(len(low_keys)), starts
    return _Tables(
        suit | strengths[len(plain) :].astype(np.int64) << _FLUSH_SHIFT,
        low,
        high,
        strengths[: len(plain)].astype(np.int16),
        (scores >> _CATEGORY_SHIFT).astype(np.int8),
    )


def _multisets(ranks: int) -> tuple[Integers, NDArray[np.int8]]:
    """Each way to hold up to seven cards of so many ranks, smallest first: its key and counts."""
    counts = np.indices((_BASE,) * ranks, np.int8).reshape(ranks, -1)[::-1].T
    sizes = counts.sum(1)
    keys = np.argsort(sizes, kind="stable")[: np.count_nonzero(sizes <= MOST_CARDS)]
    return keys, counts[keys]


def _score(category: Category, made: Integers, kickers: Integers | int = 0) -> Integers:
    return int(category) << _CATEGORY_SHIFT | made << _RANKS | kickers


@cache
def _straights() -> Integers:
    """For each mask of ranks, how high its best straight is, or 0."""
    ranks = np.arange(ALL_RANKS + 1)
    with_low_ace = ranks << 1 | ranks >> _RANKS - 1
    run = (1 << HAND_SIZE) - 1
    tops = np.zeros_like(ranks)
    for low in range(_RANKS + 2 - HAND_SIZE):
        tops[with_low_ace >> low & run == run] = low + 1
    return tops


def _flush_scores() -> Integers:
    ranks = np.arange(ALL_RANKS + 1)
    tops = _straights()
    flush = _score(Category.FLUSH, highest(ranks, HAND_SIZE))
    best = np.where(tops, _score(Category.STRAIGHT_FLUSH, tops), flush)
    size = np.bitwise_count(ranks)
    return np.where((size >= HAND_SIZE) & (size <= MOST_CARDS), best, 0)


def _plain_scores(once: Integers, twice: Integers, thrice: Integers, quads: Integers) -> Integers:
    """From the ranks held at least once, twice, three and four times."""
    top = [highest(np.arange(ALL_RANKS + 1), count) for count in range(HAND_SIZE + 1)]
    trips, pairs, straight = top[1][thrice], top[2][twice], _straights()[once]
    full = top[1][twice ^ trips]
    ladder = [
        (quads > 0, _score(Category.FOUR_OF_A_KIND, quads, top[1][once ^ quads])),
        ((trips > 0) & (full > 0), _score(Category.FULL_HOUSE, trips, full)),
        (straight > 0, _score(Category.STRAIGHT, straight)),
        (trips > 0, _score(Category.THREE_OF_A_KIND, trips, top[2][once ^ trips])),
        (pairs & pairs - 1 > 0, _score(Category.TWO_PAIR, pairs, top[1][once ^ pairs])),
        (pairs > 0, _score(Category.PAIR, pairs, top[3][once ^ pairs])),
    ]
    high_card = _score(Category.HIGH_CARD, top[HAND_SIZE][once])
    return np.select([holds for holds, _ in ladder], [score for _, score in ladder], high_card)
