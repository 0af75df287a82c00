"""What a junk hand costs at normal pace: keys, and seconds from the fold to the next decision.

    python -m tests.benchmarks.flow [--code FOLDER] [--hands N] [GAME:TABLE:LEVEL ...]

`--code` is a checkout of another release. The player folds every hand in a real terminal, checks
when that is free, deals when asked to, and never skips an animation.
"""

import argparse
import re
import time
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from tests.terminal.pseudo import CASINO, Terminal

TABLES = (
    "holdem:no-limit:medium",
    "holdem:no-limit:expert",
    "stud:limit:medium",
    "draw:limit:medium",
)
THINKING_SECONDS = 0.75
"""Before each key. It is left out of the times."""


def wanted_key(text):
    if "Your turn" in text and re.search(r"Check|Bring in", text):
        return "c"
    if "Your turn" in text:
        return "\r" if "Stand pat" in text else "f" if "Fold" in text else " "
    return " " if re.search(r"space  Deal(?! now)", text) else None


def junk_hands(terminal, hands):
    """For each fold, the keys and the seconds up to the next decision."""
    keys, since = 0, None
    while hands:
        terminal.wait_until(lambda: wanted_key(terminal.text), timeout=120)
        if since and "Your turn" in terminal.text:
            yield keys, time.perf_counter() - since
            hands, since = hands - 1, None
        terminal.pause(THINKING_SECONDS)
        if not (key := wanted_key(asked := terminal.text)):
            continue
        if key == "f":
            keys, since = 0, time.perf_counter()
        elif since:
            since += THINKING_SECONDS
        keys += 1
        terminal.send(key)
        terminal.wait_until(lambda asked=asked: terminal.text != asked)
        if key == "f":  # A screen that is half repainted still asks for this decision.
            terminal.wait_until(lambda: "Your turn" not in terminal.text)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=TABLES)
    parser.add_argument("--code", default=".")
    parser.add_argument("--hands", type=int, default=30)
    options = parser.parse_args()
    for name in options.tables:
        game, table, level = name.split(":")
        args = game, "Ann", "--table", table, "--level", level, "--bots", 5, "--seed", 1
        with (
            TemporaryDirectory() as home,
            Terminal("-P", *CASINO, *args, home=home, env={"PYTHONPATH": options.code}) as terminal,
        ):
            keys, seconds = zip(*junk_hands(terminal, options.hands), strict=True)
        print(
            f"{name:24} keys {median(keys):.0f}  median {median(seconds):5.2f} s  "
            f"90% {quantiles(seconds, n=10)[-1]:5.2f} s  longest {max(seconds):5.2f} s  "
            f"within 1.5 s: {sum(each <= 1.5 for each in seconds)} of {len(seconds)}",
            flush=True,
        )


if __name__ == "__main__":
    main()
