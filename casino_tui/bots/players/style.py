"""Turns a level's choices into one action, bent by a character's style and a level's slips."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from casino_tui.bots.solver.tree import CALL, FOLD, Bet
from casino_tui.engine.poker.actions import Raise

Mix = dict[Bet, float]
"""The chance of each bet."""

# The most that a style moves a hand, as a share of all the hands that it might have been.
_LOOSEST = 0.18
_WILDEST = 0.18
_MOST_TRAPS = 0.3
_MOST_BLUFFS = 0.12


class Style(NamedTuple):
    looseness: float = 0
    aggression: float = 0
    guile: float = 0
    slips: float = 0
    """The standard deviation with which a hand's strength is misjudged."""

    def choose(self, mix_if_better_by: Callable[[float], Mix], luck: Random, *, last: bool) -> Bet:
        """Raise, or else stay or fold, each as if the hand were a little better or worse."""
        # Always the same draws in the same order, so that duplicate deals stay alike.
        roll, trick, slip = luck.random(), luck.random(), luck.gauss(0, self.slips)
        bold = mix_if_better_by(slip + _WILDEST * self.aggression)
        if CALL not in bold and self.looseness < 0:  # Tightness can show only in the raises.
            bold = mix_if_better_by(slip + _WILDEST * self.aggression + _LOOSEST * self.looseness)
        raises = [bet for bet in bold if isinstance(bet, Raise)]
        for bet in raises:
            if roll < bold[bet]:
                traps = CALL in bold and not last and trick < _MOST_TRAPS * self.guile
                return CALL if traps else bet
            roll -= bold[bet]
        if FOLD not in bold:
            return raises[0] if raises and trick < _MOST_BLUFFS * self.guile else CALL
        loose = mix_if_better_by(slip + _LOOSEST * self.looseness)
        # Where the policy only raises or folds, a loose player calls with the hands in between.
        unraised, stays = bold[FOLD] + bold.get(CALL, 0), loose.get(CALL, 0)
        if CALL not in loose and self.looseness <= max(self.aggression, 0):
            return FOLD
        folding = loose[FOLD] / max(loose[FOLD] + stays, 1e-9)
        return FOLD if unraised - roll <= folding * unraised else CALL


def shifted(standing: float, shift: float) -> float:
    """A place from 0 to 1, moved. Nobody mistakes the very best or worst hands."""
    return float(standing + shift * 2 * max(standing * (1 - standing), 0) ** 0.5)
