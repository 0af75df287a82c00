"""One small round of betting, on the finished hands, that stands in for the streets to come.

It is solved together with the present round, once for each way that round can end. So a player
who only checks weak hands now is bet out later, and a draw is paid for what it can win.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from casino_tui.bots.regrets import Floats, Layout, Regrets, lay_out
from casino_tui.bots.survey import RUNGS, Classes
from casino_tui.bots.tree import CALL, FOLD, Bet, Node
from casino_tui.engine.poker.actions import Raise

_STEPS = RUNGS // 2
_ONES = np.ones((_STEPS, _STEPS), np.float32)
_BEATS = np.tril(_ONES) - np.eye(_STEPS, dtype=np.float32) / 2


class _End(NamedTuple):
    path: tuple[int, ...]
    folder: int | None
    matched: int
    """How many bets both players put in: 0, 1 or 2."""


class Later:
    """One player's strategy in that round."""

    def __init__(self, player: int, classes: Classes, stakes: Floats) -> None:
        """`stakes` has the pot, the bet and the raise, for each way into the round."""
        ends, layouts = _round()
        self.regrets = Regrets(layouts[player], len(stakes) * _STEPS)
        self.steps = classes.ends.sum(axis=1).reshape(-1, _STEPS, 2).sum(axis=2)
        self._beats = _BEATS if player else np.ascontiguousarray(_BEATS.T)
        payoffs = np.array([_payoff(end, stakes) for end in ends]) * (-1 if player else 1)
        by_step = payoffs.swapaxes(0, 1).repeat(_STEPS, axis=2).astype(np.float32)
        self._sure, self._if_best = by_step.reshape(2, -1, _STEPS)

    def at_ends(self, thinking: Floats, reckless: Floats) -> Floats:
        """From the classes that come in by each way, the hands that reach each end."""
        hands: Floats = self.regrets.leaf_reach * thinking.dot(self.steps).reshape(-1)
        hands += self.regrets.layout.reckless * reckless.dot(self.steps).reshape(-1)
        return hands.reshape(-1, _STEPS)

    def improve(self, theirs: Floats) -> Floats:
        """Learn from the other's `at_ends`. Returns the round's worth, by way in and class."""
        payoffs = self._sure * theirs.dot(_ONES) + self._if_best * theirs.dot(self._beats)
        payoffs = payoffs.reshape(self.regrets.leaf_reach.shape) * self.regrets.leaf_reach
        self.regrets.learn(payoffs)
        worth: Floats = payoffs.sum(axis=0).reshape(-1, _STEPS).dot(self.steps.T)
        return worth


def _payoff(end: _End, stakes: Floats) -> tuple[Floats, Floats]:
    """What the first player gains over checking down: for sure, and with the better hand."""
    pot = stakes[:, 0]
    put = stakes[:, end.matched] if end.matched else np.zeros_like(pot)
    if end.folder is None:
        return -put, put + put
    return pot + put if end.folder else -put, -pot


@cache
def _round() -> tuple[list[_End], list[Layout]]:
    nodes: list[Node] = []
    ends: list[_End] = []

    def decide(player: int, path: tuple[int, ...], bets: int) -> None:
        options: tuple[Bet, ...] = (FOLD,) * (bets > 0) + (CALL,) + (Raise(to=0),) * (bets < 2)
        first = sum(len(node.bets) for node in nodes)
        nodes.append(Node(player, path, options, range(first, first + len(options)), cut=False))
        for branch, option in enumerate(options, first):
            if option == FOLD:
                ends.append(_End((*path, branch), player, bets - 1))
            elif option == CALL and path:
                ends.append(_End((*path, branch), None, bets))
            else:
                decide(1 - player, (*path, branch), bets + (option != CALL))

    decide(0, (), 0)
    return ends, [lay_out(nodes, [end.path for end in ends], player) for player in (0, 1)]
