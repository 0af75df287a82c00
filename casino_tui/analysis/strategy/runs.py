"""A batch of runs of one strategy, from the first bet until the last is decided."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from casino_tui.analysis.strategy.summary import Ending
from casino_tui.analysis.strategy.transitions import Numbers, Transitions
from casino_tui.engine.craps.dice import DISTINCT_THROWS, THROWS

Throws = Iterator[Numbers]
"""Without end, an index into THROWS for every run."""

_ROLL_OF_THROW = np.array([[*DISTINCT_THROWS].index((min(each), max(each))) for each in THROWS])
_POSITION, _PROFIT, _PEAK, _DRAWDOWN, _SHOOTERS, _RUN = _ROWS = range(6)


class Limits(NamedTuple):
    wallet: int
    stop_win: int
    stop_loss: int
    shooters: int | None
    rolls: int


class Batch:
    """A column of figures for each run. Those still rolling are kept together at the front."""

    def __init__(self, transitions: Transitions, runs: int) -> None:
        self._transitions, self._runs = transitions, runs
        self._columns = np.zeros((len(_ROWS), runs), np.int64)
        self._columns[_POSITION], self._columns[_RUN] = transitions.first(), np.arange(runs)
        self._rolling = runs
        self.rolls = self.wagered = 0
        """In all. Rolls are counted only while a run is betting."""
        self.endings: Counter[Ending] = Counter()

    def play(self, limits: Limits, throws: Throws, report: Callable[[int], None]) -> None:
        """Bet and roll until every run has stopped. `report` is told the rolls dealt with."""
        for rolled in range(limits.rolls + 1):
            self._transitions.make_room(self._columns[_POSITION])
            position, profit, *_, shooters, _ = self._columns[:, : self._rolling]
            ready, steps = self._transitions.bet(position, profit)
            tests: dict[Ending, NDArray[np.bool_]] = {}
            if profit.max() >= limits.stop_win:
                tests["stop_win"] = profit >= limits.stop_win
            lowest = profit.min()
            if limits.wallet + lowest < self._transitions.most_needed:
                tests["broke"] = self._transitions.needed(steps) - profit > limits.wallet
            if lowest <= -limits.stop_loss:
                tests["stop_loss"] = profit <= -limits.stop_loss
            if limits.shooters:
                tests["shooters"] = shooters >= limits.shooters
            if rolled == limits.rolls:
                tests["rolls"] = np.ones(self._rolling, np.bool_)
            self._bet_or_stop(ready, tests)
            if not self._rolling:
                return
            self.rolls += self._rolling
            steps = self._roll(next(throws))
            if limits.shooters:
                shooters[: self._rolling] += self._transitions.sevens_out(steps)
            report(self._runs * limits.rolls - self._rolling * (limits.rolls - rolled))

    def play_out(self, throws: Throws) -> None:
        """Roll on, with no new bets, until those that were left up are decided."""
        self._rolling = self._runs
        while True:
            self._transitions.make_room(self._columns[_POSITION])
            is_over = ~self._transitions.has_bets(self._columns[_POSITION, : self._rolling])
            self._set_aside(is_over)
            if not self._rolling:
                return
            self._roll(next(throws))

    def results(self) -> tuple[Numbers, Numbers]:
        """Each run's profit and its deepest fall from a high, in the order of the dice."""
        in_order = self._columns[_RUN].argsort()
        return self._columns[_PROFIT].take(in_order), self._columns[_DRAWDOWN].take(in_order)

    def _bet_or_stop(self, ready: Numbers, tests: dict[Ending, NDArray[np.bool_]]) -> None:
        position = self._columns[_POSITION, : self._rolling]
        stops = np.zeros(self._rolling, np.bool_)
        for ending, applies in tests.items():
            if applies.any():
                self.endings[ending] += int(np.count_nonzero(applies & ~stops))
                stops |= applies
        stopping = np.flatnonzero(stops) if tests else ()
        if len(stopping):
            ready[stopping] = self._transitions.stop(position[stopping])
        position[:] = ready
        if len(stopping):
            self._set_aside(stops)

    def _set_aside(self, is_over: NDArray[np.bool_]) -> None:
        """Swaps only the columns that are on the wrong side."""
        self._rolling = left = self._rolling - int(np.count_nonzero(is_over))
        early, late = np.flatnonzero(is_over[:left]), np.flatnonzero(~is_over[left:]) + left
        columns = self._columns
        columns[:, early], columns[:, late] = columns[:, late], columns[:, early]

    def _roll(self, throws: Numbers) -> Numbers:
        position, profit, peak, drawdown, _, run = self._columns[:, : self._rolling]
        if self.endings:  # Until a run has stopped, the columns are in the order of the dice.
            throws = throws.take(run)
        position[:], net, wagered, steps = self._transitions.roll(
            position, _ROLL_OF_THROW.take(throws)
        )
        self.wagered += int(wagered.sum())
        profit += net
        np.maximum(peak, profit, out=peak)
        np.maximum(drawdown, peak - profit, out=drawdown)
        return steps
