"""The draw in Five Card Draw: which cards a sound player keeps, and what they may become."""

from functools import cache

import numpy as np

from casino_tui.analysis.evaluator import Integers, categories, evaluate, highest
from casino_tui.analysis.masks import ALL_RANKS, EVERY_SUIT, LANE, Masks, lanes, one_more
from casino_tui.engine.cards import DECK, RANKS
from casino_tui.engine.ranking import HAND_SIZE, Category

_QUEEN_OR_BETTER = ALL_RANKS >> RANKS.index("Q") << RANKS.index("Q")


def kept(hands: Masks) -> Masks:
    """What to keep of five cards.

    In order: a straight or better, cards of a rank, four to a flush, four in a row, high cards.
    """
    clubs, diamonds, hearts, spades = suits = lanes(hands)
    black, red = clubs | spades, diamonds | hearts
    paired = clubs & spades | diamonds & hearts | black & red
    keep = hands & _unpaired_keeps()[black | red] * EVERY_SUIT
    for suit, ranks in enumerate(suits):
        keep = np.where(np.bitwise_count(ranks) == HAND_SIZE - 1, ranks << LANE * suit, keep)
    keep = np.where(paired, hands & paired * EVERY_SUIT, keep)
    return np.where(categories(evaluate(hands)) >= Category.STRAIGHT, hands, keep)


def drawn_to(luck: np.random.Generator, keeps: Masks, gone: Masks, held: Masks) -> Masks:
    """Fill each hand to five from the cards that are not `gone`.

    When those run out, the discards come back, which is everything that is not `held`.
    """
    hands = keeps.copy()
    while len(short := np.flatnonzero(np.bitwise_count(hands) < HAND_SIZE)):
        taken = gone[short] | hands[short]
        taken = np.where(np.bitwise_count(taken) < len(DECK), taken, held[short] | hands[short])
        hands[short] |= one_more(luck, taken)
    return hands


@cache
def _unpaired_keeps() -> Integers:
    """For each mask of ranks, the ranks to keep."""
    ranks = np.arange(ALL_RANKS + 1)
    best_two = highest(ranks, 2)
    keep = np.where(best_two & _QUEEN_OR_BETTER == best_two, best_two, highest(ranks, 1))
    for low in range(len(RANKS) - 4):
        run = 0b1111 << low
        keep[ranks & run == run] = run
    return keep
