"""One small round of betting, on the finished hands, that stands in for the streets to come.

It is solved together with the present round, once for each way that round can end and each type
of board to come. So a player who only checks weak hands now is bet out later, and a draw is paid
for what it can win, though everyone can see when it comes in.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from casino_tui.bots.learning.habits import Habits
from casino_tui.bots.ranges.buckets import HEIGHTS, RUNGS, Buckets
from casino_tui.bots.solver.regrets import Layout, Regrets, lay_out
from casino_tui.bots.solver.stakes import Floats
from casino_tui.bots.solver.tree import CALL, FOLD, Bet, Node
from casino_tui.engine.poker.actions import Raise

_STEPS = RUNGS // 2
_ONES = np.ones((_STEPS, _STEPS), np.float32)
_BEATS = np.tril(_ONES) - np.eye(_STEPS, dtype=np.float32) / 2
_BOARD_TYPES = 5
_SORTINGS = 4
# Their sizes are in these columns of the stakes, after the pot.
_BET, _RAISE, _OVERBET = Raise(to=1), Raise(to=2), Raise(to=3)


class _End(NamedTuple):
    path: tuple[int, ...]
    folder: int | None
    matched: int
    """The column of the bet that both players put in, or 0 for none."""


class Lookahead:
    """One player's strategy in that round."""

    def __init__(
        self, player: int, buckets: Buckets, habits: Habits, stakes: Floats, types: Floats
    ) -> None:
        """`player` is 0 or 1, and `stakes` has the pot and the sizes for each way in."""
        ends, layouts = _round(has_overbet=stakes.shape[1] > _OVERBET.to)
        stakes = stakes.repeat(len(types), axis=0)
        self._regrets = Regrets(layouts[player], len(stakes) * _STEPS, habits)
        # By bucket, the chance of each type of board and step, and of each step given the type.
        rungs = types @ buckets.ends
        steps = rungs[:, :, 0::2] + rungs[:, :, 1::2]
        self._steps = steps.reshape(len(steps), -1)
        self._given_type = (steps / types.mean(axis=1)[:, None]).reshape(len(steps), -1)
        self._beats = _BEATS if player else np.ascontiguousarray(_BEATS.T)
        payoffs = np.array([_payoff(end, stakes) for end in ends]) * (-1 if player else 1)
        by_step = payoffs.swapaxes(0, 1).repeat(_STEPS, axis=2).astype(np.float32)
        self._sure, self._if_best = by_step.reshape(2, -1, _STEPS)

    def at_ends(self, coming_in: Floats) -> Floats:
        """From the buckets that come in by each way, the hands that reach each end."""
        hands: Floats = self._leaf_reach() * coming_in.dot(self._given_type).reshape(-1)
        return hands.reshape(-1, _STEPS)

    def improve(self, theirs: Floats) -> Floats:
        """Learn from the other's `at_ends`. Returns the round's worth, by way in and bucket."""
        reach = self._leaf_reach()
        payoffs = self._sure * theirs.dot(_ONES) + self._if_best * theirs.dot(self._beats)
        payoffs = payoffs.reshape(reach.shape)
        self._regrets.learn(payoffs)
        by_step = (payoffs * reach).sum(axis=0).reshape(-1, self._steps.shape[1])
        worth: Floats = by_step.dot(self._steps.T)
        return worth

    def _leaf_reach(self) -> Floats:
        return self._regrets.reach.take(self._regrets.layout.of_leaf, axis=0)


def board_types(buckets: Buckets) -> Floats:
    """Which of the boards to come (column) are of each type, by the buckets that they help."""
    chances = buckets.ends.sum(axis=2)
    heights = (buckets.ends @ HEIGHTS.astype(np.float32)).T
    shifts = heights - chances.T * heights.sum(axis=0)
    # k-means, from the boards that are each least like those picked before.
    centres = shifts[:1]
    for _ in range(min(_BOARD_TYPES, len(shifts)) - 1):
        centres = np.vstack([centres, shifts[_distances(shifts, centres).min(axis=1).argmax()]])
    for _ in range(_SORTINGS):
        nearest = _distances(shifts, centres).argmin(axis=1)
        types: Floats = (np.unique(nearest)[:, None] == nearest).astype(np.float32)
        centres = types @ shifts / types.sum(axis=1, keepdims=True)
    return types


def _distances(points: Floats, centres: Floats) -> Floats:
    squares: Floats = ((points[:, None] - centres) ** 2).sum(axis=2)
    return squares


def _payoff(end: _End, stakes: Floats) -> tuple[Floats, Floats]:
    """What the first player gains over checking down: for sure, and with the better hand."""
    pot = stakes[:, 0]
    put = stakes[:, end.matched] if end.matched else np.zeros_like(pot)
    if end.folder is None:
        return -put, put + put
    return pot + put if end.folder else -put, -pot


@cache
def _round(*, has_overbet: bool) -> tuple[list[_End], list[Layout]]:
    nodes: list[Node] = []
    ends: list[_End] = []
    answers: dict[int, tuple[Bet, ...]] = {
        0: (CALL, _BET, _OVERBET) if has_overbet else (CALL, _BET),
        _BET.to: (FOLD, CALL, _RAISE),
        _RAISE.to: (FOLD, CALL),
        _OVERBET.to: (FOLD, CALL),
    }

    def decide(player: int, path: tuple[int, ...], matched: int, faced: int) -> None:
        options, first = answers[faced], sum(len(node.bets) for node in nodes)
        nodes.append(Node(player, path, options, range(first, first + len(options))))
        for branch, option in enumerate(options, first):
            if isinstance(option, Raise):
                decide(1 - player, (*path, branch), faced, option.to)
            elif option == FOLD:
                ends.append(_End((*path, branch), player, matched))
            elif path:
                ends.append(_End((*path, branch), None, faced))
            else:
                decide(1 - player, (branch,), 0, 0)

    decide(0, (), 0, 0)
    return ends, [lay_out(nodes, [end.path for end in ends], player) for player in (0, 1)]
