"""Solves a round of betting between two ranges, by predictive CFR+.

On the last street the payoffs are exact. Before it, a hand that reaches the next street is
worth its share of the pot, and an estimate of what it will win or lose in later betting.
"""

from typing import NamedTuple

import numpy as np

from casino_tui.bots.ranges import Weights
from casino_tui.bots.sizing import pot_of
from casino_tui.bots.survey import HEIGHTS, RUNGS, Classes
from casino_tui.bots.tree import Tree

ITERATIONS = 40
_TINY = 1e-9

_ROW, _COLUMN = np.meshgrid(HEIGHTS, HEIGHTS, indexing="ij")
_SIGN = np.sign(_ROW - _COLUMN)
_WINS = (1 + _SIGN) / 2
# Later bets go from a hand that is good enough to call to one that is good enough to bet.
_PAYS = _SIGN * np.maximum(_ROW, _COLUMN) ** 2 * np.minimum(_ROW, _COLUMN) ** 1.5
# Acting first costs most when the hands are close.
_ACTING_FIRST = -0.04 * (1 - np.abs(_ROW - _COLUMN))


class Matchup(NamedTuple):
    """For each class of the first seat (row) against each of the second's (column)."""

    wins: Weights
    """The share of the pot."""
    pays: Weights
    """The gain from each chip of later betting."""


def matchup(first: Classes, second: Classes, *, position_counts: bool) -> Matchup:
    def expected(payoffs: Weights) -> Weights:
        ours = first.ends.reshape(-1, RUNGS) @ payoffs.astype(np.float32)
        theirs = second.ends.reshape(len(second.ends), -1)
        result: Weights = (ours.reshape(len(first.ends), -1) @ theirs.T).astype(np.float64) / both
        return result

    both = first.ends.sum(axis=2) @ second.ends.sum(axis=2).T
    return Matchup(expected(_WINS), expected(_PAYS + position_counts * _ACTING_FIRST))


class Side:
    """One player's regrets, with the tree as matrices so that an iteration has no loop."""

    def __init__(self, tree: Tree, player: int, shares: Weights, odds: Matchup) -> None:
        nodes = [node for node in tree.nodes if node.player == player]
        self.branches = [branch for node in nodes for branch in node.branches]
        self.shares = shares
        everything = len(tree.after)
        siblings, leading = np.zeros((2, everything, everything))
        for node in nodes:
            siblings[node.branches.start : node.branches.stop, node.branches] = 1
            leading[node.branches.start : node.branches.stop, node.path] = 1
        to_leaf = np.zeros((len(tree.leaves), everything))
        for row, leaf in enumerate(tree.leaves):
            to_leaf[row, leaf.path] = 1
        own = np.ix_(self.branches, self.branches)
        self.siblings = siblings[own]
        self.under = np.ascontiguousarray(to_leaf[:, self.branches].T)
        self.paths = np.vstack([leading[own] + np.eye(len(self.branches)), self.under.T])

        sign = -1 if player else 1
        self.stakes = sign * np.array([leaf[1:] for leaf in tree.leaves]) / pot_of(tree.root)
        tables = np.stack([np.ones_like(odds.wins), *odds])
        self.payoffs = tables if player else np.ascontiguousarray(tables.transpose(0, 2, 1))
        self.regrets, self.total = np.zeros((2, len(self.branches), len(shares)))
        self.adopt(self.regrets)

    def adopt(self, weights: Weights) -> None:
        """Take each branch in proportion to these weights."""
        weights = np.maximum(weights, _TINY)
        self.strategy = weights / (self.siblings @ weights)
        reach = np.exp(self.paths @ np.log(self.strategy))
        self.reach, self.leaf_reach = reach[: len(self.branches)], reach[len(self.branches) :]

    def leaf_values(self, other: "Side") -> Weights:
        """For each leaf and class, the payoff times the other's chance of going there."""
        parts = (other.leaf_reach * other.shares) @ self.payoffs
        values: Weights = np.einsum("lp,plk->lk", self.stakes, parts)
        return values

    def improve(self, other: "Side", weight: float) -> None:
        values = self.under @ (self.leaf_values(other) * self.leaf_reach) / self.reach
        regrets = values - self.siblings @ (values * self.strategy)
        self.regrets = np.maximum(self.regrets + regrets, 0)
        self.adopt(self.regrets + regrets)  # The latest regret is the guess at the next.
        self.total += weight * self.reach


def solve(
    tree: Tree, shares: tuple[Weights, Weights], odds: Matchup, iterations: int = ITERATIONS
) -> list[Weights]:
    """For each branch, how often each class of its player takes it."""
    first, second = (Side(tree, player, shares[player], odds) for player in (0, 1))
    for turn in range(1, iterations + 1):
        first.improve(second, turn**2)
        second.improve(first, turn**2)
    strategy: dict[int, Weights] = {}
    for side in (first, second):
        strategy.update(zip(side.branches, side.total / (side.siblings @ side.total), strict=True))
    return [strategy[branch] for branch in range(len(tree.after))]
