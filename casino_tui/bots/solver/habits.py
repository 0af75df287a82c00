"""Turns what a player means to do into what their habits make them do."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from casino_tui.bots.learning.habits import Habits
from casino_tui.bots.solver.tree import CALL, FOLD, Bet
from casino_tui.engine.poker.actions import Raise

_SOUND_FOLDS = 0.3
"""About the least of a range that a sound player folds to a bet."""


def slips(bets: Sequence[Bet], habits: Habits) -> NDArray[np.float64]:
    """The chance of making each bet (row) for each bet that was meant (column)."""
    table = np.eye(len(bets))
    raises = [row for row, bet in enumerate(bets) if isinstance(bet, Raise)]
    if CALL in bets:
        for meant, bet in enumerate(bets):
            chance = habits.sticky if bet == FOLD else habits.passive
            table[meant, meant] -= chance
            table[bets.index(CALL), meant] += chance
    if raises:
        table *= 1 - habits.wild
        table[raises] += habits.wild / len(raises)
    return table


def always_folds(standings: NDArray[np.float64], habits: Habits) -> NDArray[np.bool_]:
    """Which hands fold to any bet, given the share of the range that is below each."""
    cutoff = _SOUND_FOLDS + (1 - _SOUND_FOLDS) * habits.timid if habits.timid else 0
    return standings < cutoff
