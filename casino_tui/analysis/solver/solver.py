"""Drives the kernel over one tree, two ranges and their run-outs, and reads what it finds."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from threading import Lock
from typing import NamedTuple

import numba
import numpy as np
from filelock import FileLock
from numpy.typing import ArrayLike

from casino_tui.analysis.evaluator import Integers
from casino_tui.analysis.masks import Weights
from casino_tui.analysis.solver import arrays, kernel
from casino_tui.analysis.solver.kernel import AVERAGE, BEST, LEARN, Floats, Scratch, Side
from casino_tui.analysis.solver.kernel_cache import kernel_folder
from casino_tui.analysis.solver.layout import Payoffs, Slips, TreeLayout
from casino_tui.analysis.solver.runouts import Runouts
from casino_tui.analysis.solver.tree import TreeNode
from casino_tui.analysis.starting_hands import every_hole, hole_cards
from casino_tui.engine.cards import DECK

_LOST_IN_ROUNDING = 1e-4
"""A hand that meets less than this share of the other's range has no value worth reading."""
_TOWARDS_OWN_PLAY = 0.7

# A turn's pass takes a millisecond, and Numba's own pool can take as long to wake its threads.
numba.config.THREADING_LAYER_PRIORITY = ["omp", "tbb", "workqueue"]
_numba_threads = Lock()
"""Numba's own pool ends the process if two callers enter it at once."""


class NodeValues(NamedTuple):
    """One player's prospects at a node, with a column for every hole."""

    values: Weights
    """By the tree's payoffs. It is NaN for a hole that cannot be here, or meets nothing."""
    bet_values: Weights
    """The same after each bet (row), if it is this player's turn."""
    meets: Weights
    """How much of the other's range is here and holds neither of its cards."""


class Solver:
    """Player 0 is out of position. A node is its number in `layout`, a board its in `runouts`."""

    def __init__(
        self,
        root: TreeNode,
        payoffs: Payoffs,
        runouts: Runouts,
        ranges: Sequence[Weights],
        slips: Sequence[Slips | None] = (None, None),
        threads: int = 1,
    ) -> None:
        """`ranges` have a weight for every hole. Refuses a tree that memory cannot hold."""
        self.runouts, self.iterations = runouts, 0
        self.ranges = [np.where(every_hole() & runouts.boards[0], 0, each) for each in ranges]
        self.holes = [np.flatnonzero(each) for each in self.ranges]
        self._boards = arrays.new_boards(runouts)
        self._following = arrays.steps_after(self._boards)
        threads = min(threads, numba.config.NUMBA_NUM_THREADS, len(runouts.boards))
        arrays.check_memory(root, self._boards, self.holes, threads)
        self.size = arrays.stored_size(root, self._boards, self.holes)
        """An iteration takes time in proportion to this."""
        self.layout = TreeLayout(root, payoffs, slips)
        self.sides = [self._side(each, self.holes[each], self.ranges[each]) for each in (0, 1)]
        self._scratch = arrays.new_scratch(self.layout, self.sides, threads)
        if not kernel.walk.signatures:
            self._load_kernel()

    def iterate(self, count: int) -> None:
        turns = np.arange(self.iterations + 1, self.iterations + count + 1).repeat(2)
        self._run(self.sides[0], self.sides[1], 0, self._scratch, LEARN, turns)
        self.iterations += count

    def value(self, player: int, mode: int = AVERAGE) -> float:
        """What a player's range gets on average, with their own play or with their best reply."""
        holes = self.holes[player]
        self._run(self.sides[player], self.sides[1 - player], 0, self._scratch, mode)
        weights, meets = self.ranges[player][holes], meeting(self.ranges[1 - player])[holes]
        return float(weights @ self._scratch.values[0, 0, : len(holes)] / (weights @ meets))

    def exploitability(self) -> float:
        """The mean gain of the two best replies, where the payoffs sum to nothing."""
        return max((self.value(0, BEST) + self.value(1, BEST)) / 2, 0)

    def strategy(self, board: int, node: int) -> Weights:
        """At a decision on this board's street, each hole's (column) chance of each bet."""
        player = self.layout.nodes[node].player or 0
        side, holes = self.sides[player], self.holes[player]
        decision = int(np.flatnonzero(side.decisions[:, 1] == self.layout.first_row[node])[0])
        mix = self._scratch.mix[0]
        kernel.average_strategy(side, decision, int(board), mix)
        chances = mix[: len(self.layout.nodes[node].bets), : len(holes)] * mix[-1, : len(holes)]
        strategy = np.zeros((len(chances), len(every_hole())))
        strategy[:, holes] = chances
        return strategy

    def reach(self, player: int, board: int, node: int) -> Weights:
        """For every hole of the range, the chance that the player's own bets lead to this node."""
        reach, boards = np.sign(self.ranges[player]), self._boards_to(board)
        for number, bet in self.layout.line_to(node, player):
            reach *= self.strategy(boards[self.layout.nodes[number].street], number)[bet]
        return reach

    def values(self, player: int, board: int, node: int, *, is_equity: bool = False) -> NodeValues:
        """For the hands of the player's range, as both play on or, for equities, check down."""
        me, other = (
            self.sides[each]._replace(**self.layout.tables(each, node, is_equity)._asdict())
            for each in (player, 1 - player)
        )
        counted = self._evaluate(me, other, board, self._scratch, AVERAGE)
        return self._read(player, self.holes[player], self._scratch, counted, board, node)

    def bet_values(self, player: int, nodes: Sequence[int]) -> list[Weights]:
        """At some of a player's first-street decisions, each bet's (row) worth to every hole.

        Until it is solved, a hand's own later play gets too little, and its best reply too much.
        This is between them. A hole outside the range has only a best reply, less the usual gap.
        """
        holes, other = np.flatnonzero(every_hole() & self.runouts.boards[0] == 0), 1 - player
        anything = self._side(player, holes, None)
        scratch = arrays.new_scratch(self.layout, [anything, self.sides[other]], 1)
        for_best = self._evaluate(anything, self.sides[other], 0, scratch, BEST)
        for_own = self._evaluate(self.sides[player], self.sides[other], 0, self._scratch, AVERAGE)
        values = []
        for node in nodes:
            best = self._read(player, holes, scratch, for_best, 0, node).bet_values
            own = self._read(player, self.holes[player], self._scratch, for_own, 0, node).bet_values
            gaps = self.by_kind(player, best - own)
            is_known = ~np.isnan(gaps[0])
            usual = gaps[:, is_known].sum(axis=1, keepdims=True) / max(is_known.sum(), 1)
            values.append(best - _TOWARDS_OWN_PLAY * np.where(is_known, gaps, usual.clip(0)))
        return values

    def by_kind(self, player: int, table: Weights) -> Weights:
        """In a sample, gives every hole (column) the figures of one of its kind in the range."""
        if (kinds := self.runouts.kinds) is None:
            return table
        of_kind = np.full(kinds.max() + 1, -1)
        of_kind[kinds[self.holes[player]]] = self.holes[player]
        return np.where(of_kind[kinds] >= 0, table[:, of_kind[kinds]], np.nan)

    def lock(self, board: int, node: int, chances: Weights) -> None:
        """Fixes each hole's (column) chance of each bet there. What is short of 1 stays free."""
        player = self.layout.nodes[node].player or 0
        side, holes = self.sides[player], self.holes[player]
        locks = np.zeros((len(chances) + 1, side.weights.size), np.float32)
        locks[:-1, : len(holes)] = chances[:, holes]
        locks[-1] = np.clip(1 - locks.sum(axis=0), 0, 1)
        side.lock_rows[side.stored[board] + self.layout.first_row[node]] = len(side.locks)
        self.sides[player] = side._replace(locks=np.vstack([side.locks, locks]))

    def restart(self) -> None:
        """Forgets what was learnt, and every lock."""
        self.iterations = 0
        for player, side in enumerate(self.sides):
            side.regrets[:], side.average[:], side.lock_rows[:] = 0, 0, -1
            self.sides[player] = side._replace(locks=side.locks[:0])

    def _load_kernel(self) -> None:
        """If another process is compiling it, this waits for that, and does not start again."""
        with ExitStack() as held:
            with suppress(OSError):  # With no cache folder, each process compiles its own.
                held.enter_context(FileLock(kernel_folder() / "lock"))
            self.strategy(0, 0)
            one_thread = Scratch(*(each[:1] for each in self._scratch))
            self._run(self.sides[0], self.sides[1], 0, one_thread, LEARN, turns=())

    def _side(self, player: int, holes: Integers, weights: Weights | None) -> Side:
        tables, theirs = self.layout.tables(player), self.holes[1 - player]
        return arrays.new_side(self.runouts, self._boards, tables, holes, weights, theirs)

    def _run(
        self, me: Side, other: Side, board: int, work: Scratch, mode: int, turns: ArrayLike = (1,)
    ) -> None:
        path, threads, numbers = self._boards_to(board), len(work.reach), np.array(turns, np.int32)
        following = self._following[board]
        if threads == 1 or len(following) < threads:
            steps = np.concatenate([path, *following, [~board]], dtype=np.int32)
            kernel.walk(me, other, self._boards, steps, work, int(board), 0, mode, numbers)
            return
        parts = [np.concatenate([path, *following[first::threads]]) for first in range(threads)]
        steps = np.concatenate([*parts, [~board]], dtype=np.int32)
        starts = np.cumsum([0, *map(len, parts)], dtype=np.int32)
        with _numba_threads:
            kernel.walk_on_threads(me, other, self._boards, steps, starts, work, mode, numbers)

    def _boards_to(self, board: int) -> list[int]:
        return [*self._boards_to(self.runouts.parents[board]), board] if board else [0]

    def _evaluate(
        self, me: Side, other: Side, board: int, work: Scratch, mode: int
    ) -> Floats | None:
        """Leaves the values in `work`. For a sample, returns the weight that each was summed over.

        A sample weights its boards for each hand, and two hands' weights do not quite sum to 1.
        """
        counted = None
        if self.runouts.kinds is not None:
            paying_one = np.zeros_like(me.payoffs)
            paying_one[:, 0] = me.payoffs.any(axis=1)
            self._run(me._replace(payoffs=paying_one), other, board, work, mode)
            counted = work.values[0].copy()
        self._run(me, other, board, work, mode)
        return counted

    def _read(
        self,
        player: int,
        holes: Integers,
        work: Scratch,
        counted: Floats | None,
        board: int,
        node: int,
    ) -> NodeValues:
        layout, theirs, here = self.layout, self.holes[1 - player], self.layout.nodes[node]
        possible = every_hole() & self.runouts.boards[board] == 0
        mass = self.ranges[1 - player] * possible
        mass[theirs] *= work.reach[0, layout.rows_before[node, 1 - player], : len(theirs)]
        meets = meeting(mass) * possible
        rows = [layout.rows_before[node, player]]
        if here.player == player and here.street == self._boards.street[board]:
            rows += range(layout.first_row[node], layout.first_row[node] + len(here.bets))
        values = np.full((len(rows), len(meets)), np.nan)
        over = meets[holes] * self._boards.chance[board]
        over = over if counted is None else counted[rows, : len(holes)]
        is_met = (meets[holes] > _LOST_IN_ROUNDING * mass.sum()) & (over > 0)
        values[:, holes] = work.values[0, rows, : len(holes)] / np.where(is_met, over, np.nan)
        return NodeValues(values[0], values[1:], meets)


def meeting(mass: Weights) -> Weights:
    """For every hole, how much of a range holds neither of its cards."""
    cards = hole_cards()
    by_card = np.bincount(cards.reshape(-1), mass.repeat(2), len(DECK))
    meets: Weights = np.maximum(mass.sum() - by_card[cards].sum(axis=1) + mass, 0)
    return meets
