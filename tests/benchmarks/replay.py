"""`casino replay --json` on ever larger files: CPU time and peak memory for each hand added.

Needs `os.wait4`, so it does not run on Windows.
"""

import os
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from casino_tui.formats.phh.writer import phh_text, phhs_entry
from tests.engine.poker.random_play import TABLES, random_hand

SIZES = (1, 2_000, 8_000, 32_000)
# A child's peak memory counts its parent's at the fork, so a bare Python stands between them.
MEASURE = """
import os, subprocess, sys
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, used = os.wait4(child.pid, 0)
print(status, used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


def measured(*arguments):
    """The CPU seconds and peak bytes of a `casino` command."""
    command = [sys.executable, "-m", "casino_tui", *map(str, arguments)]
    report = subprocess.check_output([sys.executable, "-c", MEASURE, *command], text=True)
    status, seconds, peak = map(float, report.split())
    assert status == 0
    return seconds, peak * (1 if sys.platform == "darwin" else 1024)


def main():
    if not hasattr(os, "wait4"):
        sys.exit("This benchmark needs Linux or macOS.")
    hands = [random_hand(table, seed)[-1] for seed in range(20) for table in TABLES.values()]
    texts = [phh_text(hand.setup, hand.log) for hand in hands]
    with tempfile.TemporaryDirectory() as folder:
        path, base = Path(folder) / "hands.phhs", None
        for size in SIZES:
            entries = map(phhs_entry, range(1, size + 1), islice(cycle(texts), size))
            path.write_text("".join(entries), encoding="utf-8")
            seconds, peak = measured("replay", "--json", path)
            base = base or (seconds, peak)
            print(
                f"{size:>6,} hands, {path.stat().st_size / 1e6:4.1f} MB: {seconds:5.1f} s, "
                f"{peak / 1e6:3.0f} MB; a hand adds {(seconds - base[0]) / size * 1e3:.2f} ms "
                f"and {(peak - base[1]) / size / 1e3:.1f} KB"
            )


if __name__ == "__main__":
    main()
