"""Predictive CFR+ for one player, with the tree as matrices so that an iteration has no loop."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from casino_tui.bots.ranges import reckless_chances
from casino_tui.bots.tree import Node

Floats = NDArray[np.float32]

_TINY = 1e-7
_TREMBLE = 1e-5
"""Every branch is taken this often at least, so that no chance is too small to divide by."""


class Layout(NamedTuple):
    """One player's part of a tree."""

    branches: list[int]
    siblings: Floats
    """Which branches leave the same node."""
    paths: Floats
    """Which branches lead to each branch, and then to each leaf."""
    under: Floats
    """Which leaves each branch leads to."""
    reckless: Floats
    """The chance that a reckless player's own bets lead to each leaf."""


def lay_out(nodes: Sequence[Node], leaves: Sequence[tuple[int, ...]], player: int) -> Layout:
    """`leaves` gives the branches that lead to each."""
    size = sum(len(node.bets) for node in nodes)
    siblings, leading = np.zeros((size, size), np.float32), np.eye(size, dtype=np.float32)
    to_leaf, reckless = np.zeros((len(leaves), size), np.float32), np.ones(size, np.float32)
    branches: list[int] = []
    for node in nodes:
        if node.player == player:
            branches += node.branches
            rows = slice(node.branches.start, node.branches.stop)
            siblings[rows, rows] = leading[rows, node.path] = 1
            reckless[rows] = reckless_chances(node.bets)
    for row, path in enumerate(leaves):
        to_leaf[row, path] = 1
    own = np.ix_(branches, branches)
    return Layout(
        branches=branches,
        siblings=siblings[own],
        paths=np.vstack([leading[own], to_leaf[:, branches]]),
        under=np.ascontiguousarray(to_leaf[:, branches].T),
        reckless=np.where(to_leaf, reckless, 1).prod(axis=1)[:, None],
    )


class Regrets:
    """A strategy as it improves, with a column for each hand that is played its own way."""

    def __init__(self, layout: Layout, columns: int) -> None:
        self.layout = layout
        self._regrets: Floats = np.zeros((len(layout.branches), columns), np.float32)
        self._adopt(self._regrets)

    def learn(self, payoffs: Floats) -> None:
        """From each leaf's payoff, times both players' chances of going there."""
        values = self.layout.under.dot(payoffs) / self.reach
        regrets = values - self.layout.siblings.dot(values * self._strategy)
        self._regrets = np.maximum(self._regrets + regrets, 0)
        self._adopt(self._regrets + regrets)  # The latest regret is the guess at the next.

    def _adopt(self, weights: Floats) -> None:
        weights = np.maximum(weights, _TINY)
        self._strategy = weights / self.layout.siblings.dot(weights) + _TREMBLE
        reach = np.exp(self.layout.paths.dot(np.log(self._strategy)))
        self.reach: Floats = reach[: len(weights)]
        self.leaf_reach: Floats = reach[len(weights) :]
