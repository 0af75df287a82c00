"""The simulator's rolls a second beside crapssim's, and its memory at a million runs."""

import sys
import time

import crapssim
from crapssim.strategy import BetPassLine, BetPlace, PassLineOddsMultiplier
from crapssim.strategy.tools import AddIfPointOn

from casino_tui.analysis.simulation import RunSettings, simulate
from casino_tui.catalog.craps import casino_rules
from casino_tui.catalog.strategies import load_strategy

PEER_RUNS = 300
PEERS = {
    "pass-odds": lambda: BetPassLine(10) + PassLineOddsMultiplier(),
    "iron-cross": lambda: (
        BetPlace({5: 10, 6: 12, 8: 12}, skip_point=False) + AddIfPointOn(crapssim.bet.Field(5))
    ),
}


def our_rate(name, runs):
    """Loading the files and charting the tables are inside the clock."""
    start = time.process_time()
    (summary,) = simulate(
        [load_strategy(name)], casino_rules("casino"), RunSettings(runs=runs, seed=1)
    )
    return summary.rolls / (time.process_time() - start)


def peer_rate(name):
    start, rolls = time.process_time(), 0
    for seed in range(PEER_RUNS):
        table = crapssim.Table(seed=seed)
        table.add_player(1000, PEERS[name]())
        table.run(max_rolls=100, verbose=False)
        rolls += table.dice.n_rolls
    return rolls / (time.process_time() - start)


def main():
    for name in PEERS:
        peer = peer_rate(name)
        print(f"{name}: crapssim {peer:,.0f} rolls/s")
        for runs in (10_000, 1_000_000):
            ours = our_rate(name, runs)
            print(f"  {runs:>9,} runs: {ours:>11,.0f} rolls/s, {ours / peer:,.0f} times")
    if sys.platform != "win32":
        import resource

        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        print(f"Peak memory: {peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB")


if __name__ == "__main__":
    main()
