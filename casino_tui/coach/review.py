"""Goes back over a player's decisions in a hand, knowing only what they knew at the time."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from casino_tui.analysis.equity import Z95
from casino_tui.analysis.masks import mask
from casino_tui.bots.drawing import CLEARLY_BETTER, winning_chances
from casino_tui.bots.ranges import Weights
from casino_tui.bots.reader import mix
from casino_tui.bots.reading import read
from casino_tui.bots.tree import CALL, FOLD, Bet
from casino_tui.coach.advice import Advice, advice_and_prospects
from casino_tui.coach.prospects import Prospects, has_cards
from casino_tui.coach.reasons import bet_words, draw_words
from casino_tui.coach.values import gains
from casino_tui.engine.poker.actions import Betting, Call, Discard, Fold, Raise
from casino_tui.engine.poker.events import Event
from casino_tui.engine.poker.replay import action_behind, states
from casino_tui.engine.poker.rules import Setup
from casino_tui.engine.poker.view import View, view

_PART_OF_THE_PLAN = 0.1
"""A bet that expert makes this often is as good as its favourite: that is why it mixes them."""
_MISREADING = 0.12
"""The allowance for misjudged ranges, in standard deviations of the outcome. On an even chance
it comes to six points of equity."""
_MISJUDGED_ANSWER = 0.08
"""The allowance, in pots, for people folding to a bet more or less often than expert does."""


@dataclass(frozen=True)
class Verdict:
    index: int
    """Of the decision's event."""
    played: str
    """What the player did, in words."""
    advice: Advice
    """What the coach would have said."""
    cost: float
    """The chips that the difference is estimated to have cost. Never below 0."""
    error: float

    @property
    def mistake(self) -> bool:
        return self.cost > self.error


def review(setup: Setup, events: Sequence[Event], seat: int) -> tuple[Verdict, ...]:
    """A verdict on each of a seat's bets and draws. There are none if its cards are not known."""
    verdicts = []
    for hand in states(setup, events):
        index = len(hand.log)
        action = action_behind(events[index]) if index < len(events) else None
        if isinstance(action, Fold | Call | Raise | Discard) and action.seat == seat:
            seen = view(hand, seat)
            if has_cards(seen):
                verdicts.append(_verdict(index, seen, action.but(seat=None)))
    return tuple(verdicts)


def _verdict(index: int, seen: View, played: Bet | Discard) -> Verdict:
    advice, prospects = advice_and_prospects(seen)
    if isinstance(played, Discard):
        chances = winning_chances(seen, read(seen))
        lost = chances[mask(advice.keep or ())] - chances[mask(seen.cards) ^ mask(played.cards)]
        cost, error = max(lost, 0) * seen.pot, 2 * CLEARLY_BETTER * seen.pot
        return Verdict(index, draw_words(seen.cards, played), advice, cost, error)
    assert isinstance(seen.legal, Betting)
    assert isinstance(advice.action, Fold | Call | Raise)
    cost, error = _cost(seen, prospects, advice.action, played)
    return Verdict(index, bet_words(seen.rules, seen.legal, played), advice, cost, error)


def _cost(seen: View, prospects: Prospects, advised: Bet, played: Bet) -> tuple[float, float]:
    reading = read(seen)
    if played == FOLD and (calling := gains(reading, prospects, CALL)).min() > 0:
        return _estimate(calling)  # The hand could not lose, whatever else is uncertain.
    if played == advised or mix(seen, reading).get(played, 0) >= _PART_OF_THE_PLAN:
        return 0, 0
    cost, error = _estimate(gains(reading, prospects, advised) - gains(reading, prospects, played))
    # Against a fold, a raise need only be worth something, however it is answered.
    answered = isinstance(played, Raise) or (isinstance(advised, Raise) and played != FOLD)
    return cost, error + answered * _MISJUDGED_ANSWER * seen.pot


def _estimate(differences: Weights) -> tuple[float, float]:
    mean, runouts = float(differences.mean()), differences.mean(axis=1)
    error = Z95 * runouts.std() / np.sqrt(len(runouts)) + _MISREADING * differences.std()
    # No misreading can make the cost less than it is in the kindest ending.
    return max(mean, 0), float(min(error, mean - differences.min()))
