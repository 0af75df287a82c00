"""Solves a round of betting between two ranges, over their classes of hands.

On the last street the payoffs are exact. Before it, a hand that reaches the next street is
worth its share of the pot, and what the lookahead says it will win or lose in later betting.
Part of a range may be reckless: it bets and calls with any cards, and never folds.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from casino_tui.analysis.evaluator import Integers
from casino_tui.bots.judgement import Strategy
from casino_tui.bots.lookahead import Later
from casino_tui.bots.ranges import Weights
from casino_tui.bots.regrets import Floats, Layout, Regrets, lay_out
from casino_tui.bots.sizing import later_bets, next_round, pot_of
from casino_tui.bots.survey import HEIGHTS, RUNGS, Classes
from casino_tui.bots.tree import Bet, Tree

_RARE = 0.04
"""A bet that the solver makes less often than this is left over from its early iterations."""
_BEYOND = 0.3
"""The weight of a fixed estimate for each street past the next, as the lookahead has one round."""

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


class _Side:
    def __init__(self, tree: Tree, seat: int, player: Player, payoffs: Floats) -> None:
        layout, (stakes, self._ways_on, next_stakes) = _layout(tree, seat), _stakes(tree)
        self._stakes = -stakes if seat else stakes
        self._payoffs = payoffs
        self._thinking = player.thinking.astype(np.float32)
        self._reckless = layout.reckless * player.reckless.astype(np.float32)
        self._regrets = Regrets(layout, len(player.thinking))
        self._total = np.zeros_like(self._regrets.reach)
        self._later = Later(seat, player.classes, next_stakes) if len(next_stakes) else None

    def improve(self, other: "_Side", weight: float) -> None:
        thinking = other._regrets.leaf_reach * other._thinking
        staked = self._stakes * (thinking + other._reckless)[:, None]
        values = staked.reshape(len(staked), -1).dot(self._payoffs)
        if self._later and other._later:
            theirs = other._later.at_ends(thinking[self._ways_on], other._reckless[self._ways_on])
            values[self._ways_on] += self._later.improve(theirs)
        self._regrets.learn(values * self._regrets.leaf_reach)
        self._total += weight * self._regrets.reach

    def average(self) -> dict[int, Weights]:
        """It is the average of the strategies that nears equilibrium, and not the last."""
        layout = self._regrets.layout
        average = self._total / layout.siblings.dot(self._total)
        return dict(zip(layout.branches, average.astype(np.float64), strict=True))


def solve(tree: Tree, first: Player, second: Player, iterations: int) -> Plan:
    payoffs = _payoffs(first.classes, second.classes, not tree.root.setup.rules.bring_in)
    one = _Side(tree, 0, first, payoffs.transpose(0, 2, 1).reshape(-1, payoffs.shape[1]))
    two = _Side(tree, 1, second, payoffs.reshape(-1, payoffs.shape[2]))
    for turn in range(1, iterations + 1):
        one.improve(two, turn**2)
        two.improve(one, turn**2)
    chances = one.average() | two.average()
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
def _layout(tree: Tree, seat: int) -> Layout:
    return lay_out(tree.nodes, [leaf.path for leaf in tree.leaves], seat)


@lru_cache(maxsize=64)
def _stakes(tree: Tree) -> tuple[Floats, Integers, Floats]:
    """In pots: each leaf's stakes, the leaves with more betting to come, and its stakes."""
    rules, street, unit = tree.root.setup.rules, tree.root.street, np.float32(pot_of(tree.root))
    further = min(_BEYOND * (len(rules.streets) - street - 2), 2 * _BEYOND)
    stakes, ways_on, next_stakes = [], [], []
    for index, (_, sure, pot, stack) in enumerate(tree.leaves):
        stakes.append([sure, pot, further * later_bets(rules, street + 1, pot, stack)])
        bet, raised = next_round(rules, street, pot, stack)
        if bet:
            ways_on.append(index)
            next_stakes.append([pot, bet, raised])
    return (
        np.array(stakes, np.float32)[:, :, None] / unit,
        np.array(ways_on, np.int64),
        np.array(next_stakes, np.float32) / unit,
    )
