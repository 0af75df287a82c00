"""Solves a round of betting between two ranges, by predictive CFR+.

On the last street the payoffs are exact. Before it, a hand that reaches the next street is
worth its share of the pot, and an estimate of what it will win or lose in later betting.
Each side also allows that the other may be reckless, and bet or call with any cards.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from casino_tui.bots.ranges import Range, Weights, reckless_chances
from casino_tui.bots.sizing import pot_of
from casino_tui.bots.survey import HEIGHTS, RUNGS, Classes
from casino_tui.bots.tree import Tree

Floats = NDArray[np.float32]

ITERATIONS = 40
SLACK = 0.15
_TINY = 1e-7

_ROW, _COLUMN = np.meshgrid(HEIGHTS, HEIGHTS, indexing="ij")
_SIGN = np.sign(_ROW - _COLUMN)
_WINS = (1 + _SIGN) / 2
# Later bets go from a hand that is good enough to call to one that is good enough to bet.
_PAYS = _SIGN * np.maximum(_ROW, _COLUMN) ** 2 * np.minimum(_ROW, _COLUMN) ** 1.5
# Acting first costs most when the hands are close.
_ACTING_FIRST = -0.04 * (1 - np.abs(_ROW - _COLUMN))


class Player(NamedTuple):
    classes: Classes
    held: Range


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
        classes, held = player
        self.layout = layout = _layout(tree, seat)
        self.payoffs = payoffs
        self.sound = classes.shares(
            (held.sound * (1 - SLACK) + held.blind * SLACK) * (1 - held.doubt)
        ).astype(np.float32)
        blind = classes.shares(held.blind * held.doubt).astype(np.float32)
        self.reckless = layout.reckless[:, None] * blind
        self.regrets, self.total = np.zeros((2, len(layout.branches), len(blind)), np.float32)
        self.adopt(self.regrets)

    def adopt(self, weights: Floats) -> None:
        """Take each branch in proportion to these weights."""
        weights = np.maximum(weights, _TINY)
        self.strategy = weights / self.layout.siblings.dot(weights)
        reach = np.exp(self.layout.paths.dot(np.log(self.strategy)))
        self.reach, self.leaf_reach = reach[: len(weights)], reach[len(weights) :]

    def leaf_values(self, other: "Side") -> Floats:
        """For each leaf and class, the payoff times the other's chance of going there."""
        theirs = other.leaf_reach * other.sound + other.reckless
        staked = (self.layout.stakes * theirs[:, None]).reshape(len(theirs), -1)
        values: Floats = staked.dot(self.payoffs)
        return values

    def improve(self, other: "Side", weight: float) -> None:
        values = self.layout.under.dot(self.leaf_values(other) * self.leaf_reach) / self.reach
        regrets = values - self.layout.siblings.dot(values * self.strategy)
        self.regrets = np.maximum(self.regrets + regrets, 0)
        self.adopt(self.regrets + regrets)  # The latest regret is the guess at the next.
        self.total += weight * self.reach


def solve(tree: Tree, first: Player, second: Player, iterations: int = ITERATIONS) -> list[Weights]:
    """For each branch, how often each class of its player takes it."""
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
    return [chances[branch] for branch in range(len(tree.after))]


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
