"""Each kind of file at its worst, under a cap on memory and time. For Linux. Takes names to try.

It fails if any ends in something other than a result or a sentence.
"""

import os
import subprocess
import sys
import tempfile
import zipfile
from io import BytesIO
from pathlib import Path

from casino_tui.formats.text import KB, MB
from tests.formats.rooms.histories import BLINDS, DEAL, PLAIN, history

MOST_MEMORY, MOST_SECONDS = 1024 * MB, 60
# A child's peak memory counts its parent's at the fork, so a bare Python stands between them.
CAPPED = f"""
import os, resource, subprocess, sys
resource.setrlimit(resource.RLIMIT_AS, ({MOST_MEMORY}, {MOST_MEMORY}))
resource.setrlimit(resource.RLIMIT_CPU, ({MOST_SECONDS}, {MOST_SECONDS}))
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, used = os.wait4(child.pid, 0)
print(os.waitstatus_to_exitcode(status), used.ru_utime + used.ru_stime, used.ru_maxrss)
"""
PHH = """variant = 'NT'
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [1000000, 1000000]
"""


def filled(size, unit, before="", after=""):
    return before + unit * ((size - len(before) - len(after)) // len(unit)) + after


def raises(count):
    moves = "".join(f"'p{2 - n % 2} cbr {4 + 2 * n}'," for n in range(count))
    return f"{PHH}actions = ['d dh p1 AsAh', 'd dh p2 KsKh', {moves}]\n"


def room_raises(count):
    moves = (f"{['Ann', 'Bob'][n % 2]}: raises $2 to ${4 + 2 * n}" for n in range(count))
    return history("; ".join([BLINDS, DEAL, *moves]), "$1", stacks="99999 99999", button=1)


def archive(files):
    with zipfile.ZipFile(data := BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        for name, text in files:
            packed.writestr(name, text)
    return data.getvalue()


TABLE, STRATEGY = "match holdem call call --hands 4 --table {}", "simulate {} --runs 10"
CHECK, REVIEW, STATS = "replay --check {}", "review {} --player p1", "stats"
IMPORT, SAVE = "import {} --player Ann", '{"format": 2, "players": ['
CASES = {
    "one-deep-key.toml": (TABLE, lambda: filled(64 * KB, ".a", "a", " = 1")),
    "brackets.toml": (TABLE, lambda: filled(64 * KB, "[", "a = ")),
    "long-number.toml": (TABLE, lambda: filled(64 * KB, "9", "seats = ")),
    "exponent.toml": (TABLE, lambda: "chip = 1e999999999"),
    "many-bets.toml": (STRATEGY, lambda: filled(64 * KB, '[[bet]]\nmake = "pass 10"\n')),
    "long-bet.toml": (STRATEGY, lambda: filled(64 * KB, "1 ", '[[bet]]\nmake = "pass ', '"')),
    "brackets.phh": (CHECK, lambda: filled(256 * KB, "[", PHH + "actions = ")),
    "wrong-actions.phh": (CHECK, lambda: filled(256 * KB, "0,", PHH + "actions = [", "]")),
    "many-seats.phh": (CHECK, lambda: filled(256 * KB, "1,", PHH + "actions=[]\nseats=[", "]")),
    "long-hand.phh": (CHECK, lambda: raises(16_000)),
    "long-hand-to-review.phh": (REVIEW, lambda: raises(16_000)),
    "one-line.phhs": (CHECK, lambda: filled(256 * MB, "a", "[1]\n" + PHH)),
    "blank-lines.phhs": (CHECK, lambda: filled(256 * MB, "\n", "[1]\n" + PHH)),
    "long-hand.txt": (IMPORT, lambda: room_raises(9_000)),
    "long-name.txt": (IMPORT, lambda: PLAIN.replace("Cy", "C (y: " * 8_000)),
    "long-number.txt": (IMPORT, lambda: PLAIN.replace("$100 ", f"${'9' * 60_000} ")),
    "one-line.txt": (IMPORT, lambda: filled(256 * MB, "a", PLAIN)),
    "blank-lines.txt": (IMPORT, lambda: filled(256 * MB, "\n", PLAIN)),
    "bomb.zip": (IMPORT, lambda: archive([("a.txt", filled(257 * MB, " ", PLAIN))])),
    "many-files.zip": (IMPORT, lambda: archive((f"{n}.txt", "") for n in range(100_000))),
    "one-line.craps": (CHECK, lambda: filled(64 * MB, " 10", "pass")),
    "comments.craps": (CHECK, lambda: filled(64 * MB, "##\n")),
    "long-number.craps": (CHECK, lambda: filled(64 * MB, "9", "pass ")),
    "brackets.craps": (CHECK, lambda: filled(64 * MB, "[", "resume ")),
    "wrong-seats.craps": (CHECK, lambda: filled(64 * MB, "{},", 'resume {"seats": [', "{}]}")),
    "brackets/save.json": (STATS, lambda: filled(16 * MB, "[", SAVE)),
    "long-number/save.json": (STATS, lambda: filled(16 * MB, "9", SAVE, "]}")),
    "wrong-players/save.json": (STATS, lambda: SAVE + "{}," * 59_000 + "{}]}"),
    "wrong-values/save.json": (STATS, lambda: SAVE + '], "party": [' + "0," * 399_000 + "0]}"),
    "one-line/history.jsonl": (STATS, lambda: filled(256 * MB, "[")),
    "wrong-values/history.jsonl": (STATS, lambda: '{"seats": [' + "0," * 399_000 + "0]}\n"),
    "noise/index.sqlite": (STATS, lambda: os.urandom(16 * MB)),
    "noise/library.sqlite": ("imports", lambda: os.urandom(16 * MB)),
}


def capped(command, home):
    """Its exit status, CPU seconds, peak MB and what it said on stderr."""
    casino = [sys.executable, "-m", "casino_tui", *command.split()]
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, *casino],
        capture_output=True,
        text=True,
        check=True,
        env=os.environ | {"CASINO_HOME": str(home)},
    )
    status, seconds, peak = done.stdout.split()
    return int(status), float(seconds), int(peak) / KB, done.stderr


def main(*names):
    failures = 0
    for name in names or CASES:
        command, content = CASES[name]
        with tempfile.TemporaryDirectory() as scratch:
            path, data = Path(scratch, Path(name).name), content()
            path.write_bytes(data if isinstance(data, bytes) else data.encode())
            status, seconds, peak, said = capped(command.format(path), scratch)
        is_sound = status in (0, 1) and "Traceback" not in said and len(said) < KB
        failures += not is_sound
        said = said.replace(f"{scratch}/", "").strip().partition("\n")[0][:110]
        print(f"{name:27}{seconds:5.1f} s{peak:5.0f} MB {'' if is_sound else 'FAILED '}{said}")
    return failures


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
