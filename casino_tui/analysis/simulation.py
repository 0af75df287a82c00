"""Runs a craps strategy many times over.

The engine works out each (table, dice) step once, when a run first reaches that table. All the
runs then advance together, as look-ups in NumPy arrays.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from casino_tui.analysis.system import Streaks, System
from casino_tui.catalog.strategies import Strategy
from casino_tui.engine.craps.bet import Puck
from casino_tui.engine.craps.casino import step
from casino_tui.engine.craps.dice import DISTINCT_THROWS, THROWS, Roll
from casino_tui.engine.craps.rules import Rules
from casino_tui.engine.craps.table import Seat, State, Wager
from casino_tui.engine.model import Refusal
from casino_tui.engine.money import MOST_CENTS
from casino_tui.engine.wallet import FULL_WALLET

MOST_RUNS = 10_000_000
MOST_ROLLS = 1_000_000
MOST_TABLES = 50_000
PERCENTILES = (5, 25, 50, 75, 95)

_RUNS_AT_ONCE = 1 << 14  # Keeps the working arrays in the processor's cache.
_DICE_AT_ONCE = 1 << 20
_DEEP_RACK = MOST_CENTS // 100
_ENDED, _FIRST = 0, 1
_ROLLS = [Roll(dice=dice) for dice in DISTINCT_THROWS]
_ROLL_OF_THROW = [list(DISTINCT_THROWS).index((min(dice), max(dice))) for dice in THROWS]

Cents = NDArray[np.int64]
Report = Callable[[int, int], None]
"""Told the work done and the work in all. It may raise, to cancel."""


class RunSettings(NamedTuple):
    runs: int = 10_000
    rolls: int = 100
    wallet: int = FULL_WALLET
    stop_win: int | None = None
    stop_loss: int | None = None
    seed: int | None = None


class Summary(NamedTuple):
    """What became of a strategy's runs. Money is in cents."""

    name: str
    runs: int
    rolls: int
    mean: float
    margin: float
    """The 95% half-width of the mean."""
    busted: float
    ahead: float
    percentiles: dict[int, int]
    quantiles: list[int]
    """The results at 1,000 evenly spaced ranks, to draw."""


class Runs(NamedTuple):
    results: Cents
    rolls: int
    busted: int


class Chart:
    """Every table that a strategy has met, and where each throw leads from it."""

    def __init__(self, strategy: Strategy, rules: Rules) -> None:
        self._name = strategy.name
        self._table = State(rules=rules, seats=(Seat(name="Player", rack=_DEEP_RACK),))
        self._system = System(strategy, self._table)
        self._numbers: dict[tuple[Puck, tuple[Wager, ...], Streaks], int] = {}
        self._unexplored: dict[int, tuple[State, Streaks]] = {}
        self._next = np.zeros((64, len(THROWS)), np.intp)
        self._net = np.zeros((64, len(THROWS)), np.int64)
        self._needs = np.zeros(64, np.int64)
        """The wallet that a table's bets call for."""
        self._explored = np.arange(64) == _ENDED
        self._number(self._table, self._system.no_streaks)

    def run(
        self,
        throws: Iterable[NDArray[np.uint8]],
        runs: int,
        plan: RunSettings,
        tick: Callable[[], None],
    ) -> Runs:
        """Play the runs. Each array of `throws` holds an index into THROWS for every run."""
        tables = np.full(runs, _FIRST, np.intp)
        wallets = np.full(runs, plan.wallet, np.int64)
        rolls = 0
        busted = self._end_some(tables, wallets, plan)
        for throw in throws:
            if not (playing := int(np.count_nonzero(tables))):
                break
            rolls += playing
            self._explore(tables, tick)
            cells = tables * len(THROWS) + throw
            wallets += self._net.take(cells)
            tables = self._next.take(cells)
            busted += self._end_some(tables, wallets, plan)
        return Runs(wallets - plan.wallet, rolls, busted)

    def _end_some(self, tables: NDArray[np.intp], wallets: Cents, plan: RunSettings) -> int:
        """End the runs that are over, and count those that cannot afford their next bets."""
        if plan.stop_win:
            tables[wallets >= plan.wallet + plan.stop_win] = _ENDED
        broke = wallets < self._needs.take(tables)
        tables[broke] = _ENDED
        if plan.stop_loss:
            tables[wallets <= plan.wallet - plan.stop_loss] = _ENDED
        return int(np.count_nonzero(broke))

    def _explore(self, tables: NDArray[np.intp], tick: Callable[[], None]) -> None:
        if not self._unexplored:
            return
        for number in np.unique(tables[~self._explored.take(tables)]).tolist():
            tick()
            state, streaks = self._unexplored.pop(number)
            nets, onward = [], []
            for roll in _ROLLS:
                after, events = step(state, roll)
                nets.append(after.seats[0].wallet - state.seats[0].wallet)
                onward.append(self._number(after, self._system.after_roll(state, streaks, events)))
            self._net[number] = np.take(nets, _ROLL_OF_THROW)
            self._next[number] = np.take(onward, _ROLL_OF_THROW)
            self._explored[number] = True

    def _number(self, state: State, streaks: Streaks) -> int:
        wagers = state.seats[0].wagers
        key = state.puck, wagers, streaks
        if number := self._numbers.get(key):
            return number
        number = self._numbers[key] = len(self._numbers) + _FIRST
        if number > MOST_TABLES:
            raise Refusal(
                f"{self._name} leads to more than {MOST_TABLES:,} different tables, the limit. "
                "Give it fewer bets or shorter progressions."
            )
        if number == len(self._needs):
            self._next, self._net, self._needs, self._explored = (
                np.concatenate([array, np.zeros_like(array)])
                for array in (self._next, self._net, self._needs, self._explored)
            )
        start = self._table.but(puck=state.puck).with_seat(0, wagers=wagers)
        stages = [start, *(after for _, after in self._system.bets(start, streaks))]
        self._needs[number] = max(stage.seats[0].felt for stage in stages)
        self._unexplored[number] = stages[-1], streaks
        return number


def simulate(
    strategies: list[Strategy],
    rules: Rules,
    plan: RunSettings,
    report: Report = lambda done, total: None,
) -> list[Summary]:
    """Every strategy gets the same dice, which sharpens the comparison."""
    charts = [Chart(strategy, rules) for strategy in strategies]
    # A negative seed is as good as any, but NumPy takes none.
    seed = np.random.SeedSequence(None if plan.seed is None else [abs(plan.seed), plan.seed < 0])
    progress = _Progress(len(strategies) * plan.runs * plan.rolls, report)
    return [
        _summary(strategy.name, _all_runs(charts.pop(0), plan, seed, progress))
        for strategy in strategies
    ]


class _Progress:
    def __init__(self, total: int, report: Report) -> None:
        self.done, self._total, self._report = 0, total, report

    def tick(self) -> None:
        self._report(self.done, self._total)


def _all_runs(
    chart: Chart, plan: RunSettings, seed: np.random.SeedSequence, progress: _Progress
) -> Runs:
    results, rolls, busted = np.empty(plan.runs, np.int64), 0, 0
    for first in range(0, plan.runs, _RUNS_AT_ONCE):
        runs, before = min(_RUNS_AT_ONCE, plan.runs - first), progress.done
        source = np.random.default_rng(np.random.SeedSequence(seed.entropy, spawn_key=(first,)))
        some = chart.run(_throws(source, runs, plan.rolls, progress), runs, plan, progress.tick)
        results[first : first + runs] = some.results
        rolls, busted = rolls + some.rolls, busted + some.busted
        progress.done = before + runs * plan.rolls
        progress.tick()
    return Runs(results, rolls, busted)


def _throws(
    source: np.random.Generator, runs: int, rolls: int, progress: _Progress
) -> Iterator[NDArray[np.uint8]]:
    batch = min(_DICE_AT_ONCE // runs, 4096)
    for done in range(0, rolls, batch):
        count = min(batch, rolls - done)
        yield from source.integers(len(THROWS), size=(count, runs), dtype=np.uint8)
        progress.done += count * runs
        progress.tick()


def _summary(name: str, runs: Runs) -> Summary:
    results, count = runs.results, len(runs.results)
    results.sort()
    spread = float(results.std(ddof=1)) if count > 1 else 0.0
    ranks = (np.arange(1000) * 2 + 1) * count // 2000
    return Summary(
        name=name,
        runs=count,
        rolls=runs.rolls,
        mean=float(results.mean()),
        margin=1.96 * spread / count**0.5,
        busted=runs.busted / count,
        ahead=int(np.count_nonzero(results > 0)) / count,
        percentiles={each: int(results[count * each // 100]) for each in PERCENTILES},
        quantiles=results[ranks].tolist(),
    )
