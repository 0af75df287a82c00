"""Solves a round of betting between two ranges, by predictive CFR+.

On the last street the payoffs are exact. Before it, a hand that reaches the next street is
worth its share of the pot, and an estimate of what it will win or lose in later betting.
Part of a range may be reckless: it bets and calls with any cards, and never folds.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from casino_tui.bots.judgement import Strategy
from casino_tui.bots.ranges import Weights, reckless_chances
from casino_tui.bots.sizing import pot_of
from casino_tui.bots.survey import HEIGHTS, RUNGS, Classes
from casino_tui.bots.tree import Bet, Tree

Floats = NDArray[np.float32]

_RARE = 0.04
"""A bet that the solver makes less often than this is left over from its early iterations."""
_TINY = 1e-7

_ROW, _COLUMN = np.meshgrid(HEIGHTS, HEIGHTS, indexing="ij")
_SIGN = np.sign(_ROW - _COLUMN)
_WINS = (1 + _SIGN) / 2
# Later bets go from a hand that is good enough to call to one that is good enough to bet.
_PAYS = _SIGN * np.maximum(_ROW, _COLUMN) ** 2 * np.minimum(_ROW, _COLUMN) ** 1.5
# Acting first costs most when the hands are close.
_ACTING_FIRST = -0.055 * (1 - np.abs(_ROW - _COLUMN))


class Player(NamedTuple):
    classes: Classes
    thinking: Weights
    """How much of their range is in each class and is played as well as it can be."""
    reckless: Weights


class Plan(NamedTuple):
    """A solved tree, and how far along it the betting is."""

    tree: Tree
    chances: list[Weights]
    """For each branch, how often each class of its player takes it."""
    node: int = 0

    @property
    def strategy(self) -> Strategy:
        node = self.tree.nodes[self.node]
        chances = np.array([self.chances[branch] for branch in node.branches])
        chances[chances < _RARE] = 0
        return Strategy(node.bets, chances / chances.sum(axis=0))

    def after(self, bet: Bet) -> "Plan | None":
        node = self.tree.nodes[self.node]
        following = self.tree.after[node.branches[node.bets.index(bet)]]
        if following is None or self.tree.nodes[following].cut:
            return None
        return self._replace(node=following)


class _Layout(NamedTuple):
    """One player's part of a tree as matrices, so that an iteration has no loop."""

    branches: list[int]
    siblings: Floats
    """Which branches leave the same node."""
    paths: Floats
    """Which branches lead to each branch, and then to each leaf."""
    under: Floats
    """Which leaves each branch leads to."""
    reckless: Floats
    """The chance that a reckless player's own bets lead to each leaf."""
    stakes: Floats
    """Each leaf's sure gain, pot and later betting, in pots."""


class Side:
    """One player's strategy as it improves."""

    def __init__(self, tree: Tree, seat: int, player: Player, payoffs: Floats) -> None:
        self.layout = layout = _layout(tree, seat)
        self.payoffs = payoffs
        self.thinking = player.thinking.astype(np.float32)
        self.reckless = np.outer(layout.reckless, player.reckless).astype(np.float32)
        shape = (2, len(layout.branches), len(self.thinking))
        self.regrets, self.total = np.zeros(shape, np.float32)
        self.adopt(self.regrets)

    def adopt(self, weights: Floats) -> None:
        """Take each branch in proportion to these weights."""
        weights = np.maximum(weights, _TINY)
        self.strategy = weights / self.layout.siblings.dot(weights)
        reach = np.exp(self.layout.paths.dot(np.log(self.strategy)))
        self.reach, self.leaf_reach = reach[: len(weights)], reach[len(weights) :]

    def leaf_values(self, other: "Side") -> Floats:
        """For each leaf and class, the payoff times the other's chance of going there."""
        theirs = other.leaf_reach * other.thinking + other.reckless
        staked = (self.layout.stakes * theirs[:, None]).reshape(len(theirs), -1)
        values: Floats = staked.dot(self.payoffs)
        return values

    def improve(self, other: "Side", weight: float) -> None:
        values = self.layout.under.dot(self.leaf_values(other) * self.leaf_reach) / self.reach
        regrets = values - self.layout.siblings.dot(values * self.strategy)
        self.regrets = np.maximum(self.regrets + regrets, 0)
        self.adopt(self.regrets + regrets)  # The latest regret is the guess at the next.
        self.total += weight * self.reach


def solve(tree: Tree, first: Player, second: Player, iterations: int) -> Plan:
    payoffs = _payoffs(first.classes, second.classes, not tree.root.setup.rules.bring_in)
    sides = (
        Side(tree, 0, first, payoffs.transpose(0, 2, 1).reshape(-1, payoffs.shape[1])),
        Side(tree, 1, second, payoffs.reshape(-1, payoffs.shape[2])),
    )
    for turn in range(1, iterations + 1):
        sides[0].improve(sides[1], turn**2)
        sides[1].improve(sides[0], turn**2)
    chances: dict[int, Weights] = {}
    for side in sides:
        average = side.total / side.layout.siblings.dot(side.total)
        chances.update(zip(side.layout.branches, average.astype(np.float64), strict=True))
    return Plan(tree, [chances[branch] for branch in range(len(tree.after))])


def _payoffs(first: Classes, second: Classes, in_seat_order: bool) -> Floats:
    """What the first seat's class (row) gets from the second's (column), for each kind of stake."""
    theirs = second.ends.reshape(len(second.ends), -1).T
    tables = np.array([np.ones_like(_WINS), _WINS, _PAYS + in_seat_order * _ACTING_FIRST])
    ours = first.ends.reshape(-1, RUNGS) @ tables.astype(np.float32)
    sums: Floats = ours.reshape(len(tables), len(first.ends), -1) @ theirs
    sums /= sums[0].copy()
    return sums


@lru_cache(maxsize=128)
def _layout(tree: Tree, seat: int) -> _Layout:
    size = len(tree.after)
    siblings, leading = np.zeros((size, size), np.float32), np.eye(size, dtype=np.float32)
    to_leaf, reckless = np.zeros((len(tree.leaves), size), np.float32), np.ones(size, np.float32)
    branches: list[int] = []
    for node in tree.nodes:
        if node.player == seat:
            branches += node.branches
            rows = slice(node.branches.start, node.branches.stop)
            siblings[rows, rows] = leading[rows, node.path] = 1
            reckless[rows] = reckless_chances(node.bets)
    for row, leaf in enumerate(tree.leaves):
        to_leaf[row, leaf.path] = 1
    own = np.ix_(branches, branches)
    stakes = np.array([leaf[1:] for leaf in tree.leaves], np.float32)
    stakes /= pot_of(tree.root)
    return _Layout(
        branches=branches,
        siblings=siblings[own],
        paths=np.vstack([leading[own], to_leaf[:, branches]]),
        under=np.ascontiguousarray(to_leaf[:, branches].T),
        reckless=np.where(to_leaf, reckless, 1).prod(axis=1),
        stakes=(-stakes if seat else stakes)[:, :, None],
    )
