"""`casino import` of ever more hands in one file, and opening the history and records on them.

Needs `os.wait4`, so it does not run on Windows.
"""

import asyncio
import os
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

from casino_tui.history.imported import library_path
from tests.benchmarks.replay import measured
from tests.benchmarks.rooms import random_hands, text_of
from tests.ui.driver import playing, until
from tests.ui.history.casinos import at

SIZES = (1_000, 10_000, 100_000)
DISTINCT, TRIES = 500, 5


async def opening(name, is_ready):
    """CPU seconds from asking for a screen until it shows the imported hands."""
    async with playing(start=at("settings")) as pilot:
        began = time.process_time()
        pilot.app.routes.visit(name)
        await until(pilot, lambda: is_ready(pilot.app.screen))
        await pilot.pause(0)
        return time.process_time() - began


def main():
    if not hasattr(os, "wait4"):
        sys.exit("This benchmark needs Linux or macOS.")
    hands = list(random_hands(DISTINCT))
    screens = {
        "history": lambda screen: screen.loaded and screen.loaded.entries,
        "records": lambda screen: screen.found and screen.found.games,
    }
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            home, path = Path(folder, "casino"), Path(folder, "hands.txt")
            os.environ["CASINO_HOME"] = str(home)
            with path.open("w", encoding="utf-8") as file:
                file.writelines(map(text_of, cycle(hands), range(size)))
            seconds, peak = measured("import", path, "--player", "Zed")
            again, _ = measured("import", path, "--player", "Zed")
            indexing, _ = measured("stats", "Zed", "--imported")
            sizes = (each.stat().st_size / 1e6 for each in (path, library_path(home)))
            print(
                "{:,} hands, file {:.0f} MB, library {:.0f} MB:".format(size, *sizes),
                f"{seconds:.1f} s, {peak / 1e6:.0f} MB at the peak, {again:.1f} s again,",
                f"{indexing:.1f} s to work out their figures",
            )
            for name, is_ready in screens.items():
                least = min(asyncio.run(opening(name, is_ready)) for _ in range(TRIES))
                print(f"  the {name} opens in {1000 * least:.0f} ms", flush=True)


if __name__ == "__main__":
    main()
