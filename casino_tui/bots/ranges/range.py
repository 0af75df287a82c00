"""A range: the face-down cards that a player may hold, and how likely each holding is."""

from functools import cache
from typing import NamedTuple

import numpy as np

from casino_tui.analysis.draws import drawn_to, kept
from casino_tui.analysis.evaluator import Integers, categories, evaluate
from casino_tui.analysis.masks import EVERY_SUIT, Masks, Weights, combinations, deal, deck_without
from casino_tui.engine.cards import RANKS
from casino_tui.engine.ranking import HAND_SIZE, Category

_LEAST_WEIGHT = 1e-9
"""No run of bets rules a hand out, as the player may be holding it."""
_SAMPLED_HANDS = 100_000
# Of those, the share that is kept: with no pair, a pair, two pair, three of a kind, and better.
_KEPT_BY_CATEGORY = (0.02, 0.05, 0.15, 0.25, 0.5)
_KEPT_DRAWS = 0.15
_SAMPLES_OF_A_DRAW = 24
"""For a hand that always draws that many cards. One that seldom does has fewer."""

KEEPS_A_KICKER = 0.3
"""How often expert hides three of a kind with any kicker, or a pair with an ace."""
# How often a player who should draw (row) cards draws (column) instead: to keep a kicker, to
# chase an inside straight, or to stand pat as a bluff. The last row is for a pair and an ace.
_DRAW_HABITS = np.array(
    [
        [0.996, 0.002, 0.001, 0.001, 0.001, 0.001],
        [0.004, 0.988, 0.002, 0.004, 0.001, 0.001],
        [0.004, KEEPS_A_KICKER, 1 - KEEPS_A_KICKER, 0.002, 0.001, 0.001],
        [0.001, 0.004, 0.010, 0.980, 0.004, 0.001],
        [0.002, 0.015, 0.015, 0.050, 0.870, 0.050],
        [0.001, 0.004, KEEPS_A_KICKER, 1 - KEEPS_A_KICKER, 0.004, 0.001],
    ]
)
_ACES = EVERY_SUIT << RANKS.index("A")


class Range(NamedTuple):
    hands: Masks
    weights: Weights
    """Each hand's chance. They sum to 1."""

    def narrowed(self, likelihood: Weights) -> "Range":
        """After an action that each hand would have taken with this chance."""
        return _normalised(self.hands, self.weights * likelihood)

    def doubted(self, share: float) -> "Range":
        """With this chance that it is any hand at all."""
        return _normalised(self.hands, (1 - share) * self.weights + share / len(self.hands))

    def without(self, seen: int) -> "Range":
        """Less the hands that hold a card seen elsewhere."""
        possible = self.hands & seen == 0
        return _normalised(self.hands[possible], self.weights[possible])

    def with_another_card(self, seen: int) -> "Range":
        """Each hand with each card that it could be dealt."""
        deck = deck_without(seen)
        before, cards = np.nonzero(self.hands[:, None] & deck == 0)
        hands, after = np.unique(self.hands[before] | deck[cards], return_inverse=True)
        return _normalised(hands, np.bincount(after, self.weights[before]).astype(np.float64))

    def after_drawing(self, count: int | None) -> "Range":
        """After drawing so many cards, or with None, whatever each hand should."""
        if count is None:
            return self._replace(hands=_usual_draws())
        dealt, chances, drawn = _draws_of(count)
        return _normalised(drawn, self.weights[dealt] * chances)


def _normalised(hands: Masks, weights: Weights) -> Range:
    weights = weights / weights.sum() + _LEAST_WEIGHT
    return Range(hands, weights / weights.sum())


@cache
def any_hand(size: int) -> Range:
    """The range of a player who has just been dealt so many cards face down."""
    if size <= 2:
        hands = combinations(deck_without(0), size)
        weights = np.ones(len(hands))
    else:
        # Too many to list, so a sample stands for them, with more than its share of rare hands.
        luck = np.random.default_rng(size)
        (hands,) = deal(luck, deck_without(0), [size], _SAMPLED_HANDS)
        keeps = kept(hands)
        made = np.minimum(categories(evaluate(hands)), Category.STRAIGHT)
        chances = np.array(_KEPT_BY_CATEGORY)[made]
        chances[np.bitwise_count(keeps) == HAND_SIZE - 1] = _KEPT_DRAWS
        # Picked at even steps through the hands in order, so that each kind gets its due.
        order = np.lexsort((evaluate(keeps), chances))
        chosen = order[np.diff(chances[order].cumsum().astype(int), prepend=0) > 0]
        hands, weights = hands[chosen], 1 / chances[chosen]
    return Range(hands, weights / weights.sum())


@cache
def _usual_draws() -> Masks:
    """Draw's hands, each after the draw that it should make."""
    dealt = any_hand(HAND_SIZE).hands
    return drawn_to(np.random.default_rng(0), kept(dealt), dealt, dealt)


@cache
def _draws_of(count: int) -> tuple[Integers, Weights, Masks]:
    """Samples of a draw of so many: which hand was dealt, its chance of that, and the result."""
    hands = any_hand(HAND_SIZE).hands
    keeps = kept(hands)
    should = HAND_SIZE - np.bitwise_count(keeps).astype(np.int64)
    has_kicker = (categories(evaluate(hands)) == Category.PAIR) & (hands & ~keeps & _ACES != 0)
    chances = _DRAW_HABITS[np.where(has_kicker, -1, should), count]
    samples = np.ceil(chances * (_SAMPLES_OF_A_DRAW if count else 1)).astype(np.int64)
    dealt = np.arange(len(hands)).repeat(samples)
    best = _best_cards(hands, keeps, HAND_SIZE - count)
    drawn = drawn_to(np.random.default_rng(count), best[dealt], hands[dealt], hands[dealt])
    return dealt, (chances / samples)[dealt], drawn


def _best_cards(hands: Masks, keeps: Masks, count: int) -> Masks:
    """So many cards of each hand: the highest of `keeps` first, and then of the rest."""
    best = np.zeros_like(hands)
    for cards in (keeps, hands):
        for rank in reversed(range(len(RANKS))):
            for card in deck_without(~(EVERY_SUIT << rank)):
                best |= cards & card * (np.bitwise_count(best) < count)
    return best
