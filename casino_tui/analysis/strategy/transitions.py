"""Moves many runs of a strategy at once, as look-ups in NumPy arrays.

Each position gets a number when a run first reaches it, and each step from it is worked out when a
run first takes it. Most strategies soon have nothing left to work out.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from casino_tui.analysis.strategy.player import StrategyPlayer
from casino_tui.analysis.strategy.stacks import ROLLS, Position, StackPlayer, sevens_out

Numbers = NDArray[np.int64]

RUNS_AT_ONCE = 1 << 14  # Keeps the working arrays in the processor's cache.
MOST_POSITIONS = 50_000  # About 60 MB. Past it, all are forgotten but those that runs are at.
_UNKNOWN = 0
_STEPS_BETWEEN_TICKS = 200


class Transitions:
    """`tick` is called often during slow work, so that it can raise to cancel."""

    def __init__(self, player: StrategyPlayer, tick: Callable[[], None]) -> None:
        self._stacks, self._tick = StackPlayer(player), tick
        self._levels = np.array(player.profit_levels, np.int64)
        # One profit from each band between the levels: all in a band lead to the same bets.
        self._profits = [min(player.profit_levels, default=0) - 1, *player.profit_levels]
        self.most_needed = 0
        """The largest wallet that any bets so far have called for."""
        self._forget()

    def _forget(self) -> None:
        # Between two calls of `make_room`, a run bets, rolls and may stop: three new positions.
        size = MOST_POSITIONS + 4 * RUNS_AT_ONCE
        self._positions = [self._stacks.first]  # Number 0 is not used, as it means unknown.
        self._numbers: dict[Position, int] = {}
        self._after_bets, self._needed = np.zeros((2, size * len(self._profits)), np.int64)
        self._after_roll, self._net, self._wagered = np.zeros((3, size * len(ROLLS)), np.int64)
        self._sevens_out = np.zeros(size * len(ROLLS), np.bool_)
        self._after_stop = np.zeros(size, np.int64)
        self._has_bets = np.zeros(size, np.bool_)

    def first(self) -> int:
        return self._number(self._stacks.first)

    def make_room(self, numbers: Numbers) -> None:
        """Call before each roll. `numbers` are the positions in use, and may be changed."""
        if len(self._positions) > MOST_POSITIONS:
            in_use = [self._positions[number] for number in numbers.tolist()]
            self._forget()
            numbers[:] = [self._number(position) for position in in_use]

    def bet(self, numbers: Numbers, profits: Numbers) -> tuple[Numbers, Numbers]:
        """The positions with their bets made, and the steps taken."""
        cells, bands = numbers, len(self._profits)
        if bands > 1:
            cells = numbers * bands + self._levels.searchsorted(profits, "right")

        def work_out(cell: int) -> None:
            number, band = divmod(cell, bands)
            after, self._needed[cell] = self._stacks.bet(
                self._positions[number], self._profits[band]
            )
            self._after_bets[cell] = self._number(after)
            self.most_needed = max(self.most_needed, int(self._needed[cell]))

        return self._look_up(self._after_bets, cells, work_out), cells

    def needed(self, steps: Numbers) -> Numbers:
        """The wallet that each step of betting calls for."""
        return self._needed.take(steps)

    def roll(self, numbers: Numbers, rolls: Numbers) -> tuple[Numbers, Numbers, Numbers, Numbers]:
        """The positions after the rolls, the gains, the stakes decided, and the steps taken."""
        cells = numbers * len(ROLLS)
        cells += rolls

        def work_out(cell: int) -> None:
            number, roll = divmod(cell, len(ROLLS))
            position = self._positions[number]
            after, self._net[cell], self._wagered[cell] = self._stacks.roll(position, roll)
            self._sevens_out[cell] = sevens_out(position, roll)
            self._after_roll[cell] = self._number(after)

        after = self._look_up(self._after_roll, cells, work_out)
        return after, self._net.take(cells), self._wagered.take(cells), cells

    def sevens_out(self, steps: Numbers) -> NDArray[np.bool_]:
        return self._sevens_out.take(steps)

    def stop(self, numbers: Numbers) -> Numbers:
        """The positions with only those bets left that are to be played out."""

        def work_out(number: int) -> None:
            self._after_stop[number] = self._number(self._stacks.stop(self._positions[number]))

        return self._look_up(self._after_stop, numbers, work_out)

    def has_bets(self, stopped: Numbers) -> NDArray[np.bool_]:
        return self._has_bets.take(stopped)

    def _look_up(self, table: Numbers, cells: Numbers, work_out: Callable[[int], None]) -> Numbers:
        found = table.take(cells)
        if found.min() != _UNKNOWN:
            return found
        for count, cell in enumerate(set(cells[found == _UNKNOWN].tolist())):
            work_out(cell)
            if count % _STEPS_BETWEEN_TICKS == 0:
                self._tick()
        return table.take(cells)

    def _number(self, position: Position) -> int:
        number = self._numbers.setdefault(position, len(self._positions))
        if number == len(self._positions):
            self._positions.append(position)
            if position.memory is None:
                self._has_bets[number] = position.felt > 0
        return number
