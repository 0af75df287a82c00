"""A range: the face-down cards that a player may hold, and how likely each holding is."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from casino_tui.analysis.draws import drawn_to, kept
from casino_tui.analysis.evaluator import categories, evaluate
from casino_tui.analysis.masks import Masks, combinations, deal, deck_without, one_more
from casino_tui.engine.poker.actions import Action, Call, Raise
from casino_tui.engine.ranking import HAND_SIZE, Category

Weights = NDArray[np.float64]

# However a player bets, some chance remains that it means nothing. Without it, someone who
# always raises would be given the best hand and every pot.
LEAST_DOUBT = 0.02

# How often a player who should draw (row) cards draws (column) instead: to keep a kicker, to
# hide three of a kind, to chase an inside straight, or to stand pat as a bluff.
_DRAW_HABITS = np.array(
    [
        [1.000, 0.005, 0.001, 0.001, 0.001, 0.001],
        [0.015, 0.950, 0.010, 0.020, 0.005, 0.002],
        [0.020, 0.300, 0.700, 0.002, 0.001, 0.001],
        [0.003, 0.025, 0.090, 0.880, 0.005, 0.002],
        [0.008, 0.100, 0.100, 0.200, 0.450, 0.150],
    ]
)


class Range(NamedTuple):
    hands: Masks
    sound: Weights
    """Each hand's chance if the player's bets mean what they should."""
    blind: Weights
    """Each hand's chance if they mean nothing."""
    doubt: float = LEAST_DOUBT
    """The chance that they mean nothing."""

    @property
    def weights(self) -> Weights:
        return self.sound * (1 - self.doubt) + self.blind * self.doubt

    def narrowed(self, likelihood: Weights, if_reckless: float, most_doubt: float) -> "Range":
        """After an action with this chance for each hand, and `if_reckless` for any cards."""
        sound = self.sound * likelihood
        chance, reckless = float(sound.sum()), self.doubt * if_reckless
        doubt = reckless / (reckless + (1 - self.doubt) * chance)
        return Range(
            self.hands, sound / chance, self.blind, min(max(doubt, LEAST_DOUBT), most_doubt)
        )

    def without(self, seen: int) -> "Range":
        """Less the hands that hold a card seen elsewhere."""
        possible = self.hands & seen == 0
        return self._of(self.hands[possible], self.sound[possible], self.blind[possible])

    def with_another_card(self, luck: np.random.Generator, seen: int) -> "Range":
        """Each hand with a random card more, three times over."""
        hands = self.hands.repeat(3)
        hands |= one_more(luck, hands | seen)
        return self._of(hands, self.sound.repeat(3), self.blind.repeat(3))

    def after_drawing(self, count: int | None) -> "Range":
        """After drawing so many cards, or with None, whatever each hand should."""
        dealt, should, drawn = _draws()
        if count is None:
            return self._replace(hands=drawn)
        likelihood = _DRAW_HABITS[should, count]
        blind = self.blind * (likelihood + 0.05)
        return self._of(drawn if count else dealt, self.sound * likelihood, blind)

    def _of(self, hands: Masks, sound: Weights, blind: Weights) -> "Range":
        return Range(hands, sound / sound.sum(), blind / blind.sum(), self.doubt)


def reckless_chances(bets: Sequence[Action]) -> list[float]:
    """How often a player whose bets mean nothing makes each of these."""
    raises = sum(isinstance(bet, Raise) for bet in bets)
    call = 0.4 if raises else 1.0
    return [
        call if isinstance(bet, Call) else isinstance(bet, Raise) * 0.6 / max(raises, 1)
        for bet in bets
    ]


@cache
def any_hand(size: int) -> Range:
    """The range of a player who has just been dealt so many cards face down."""
    if size <= 2:
        hands = combinations(deck_without(0), size)
        weights = np.ones(len(hands))
    else:
        # Too many to list, so a sample stands for them, with more than its share of rare hands.
        luck = np.random.default_rng(size)
        (hands,) = deal(luck, deck_without(0), [size], 50_000)
        made = np.minimum(categories(evaluate(hands)), Category.STRAIGHT)
        chances = np.array([0.04, 0.1, 0.3, 0.5, 1])[made]
        chances[np.bitwise_count(kept(hands)) == HAND_SIZE - 1] = 0.3
        chosen = luck.random(len(hands)) < chances
        hands, weights = hands[chosen], 1 / chances[chosen]
    return Range(hands, weights / weights.sum(), weights / weights.sum())


@cache
def _draws() -> tuple[Masks, NDArray[np.uint8], Masks]:
    """Draw's hands as dealt, how many cards each should draw, and each after that draw."""
    dealt = any_hand(HAND_SIZE).hands
    keeps = kept(dealt)
    drawn = drawn_to(np.random.default_rng(0), keeps, dealt, dealt)
    return dealt, HAND_SIZE - np.bitwise_count(keeps), drawn
