"""The CPU time that each long command takes to stop after Ctrl+C, at several points. For Linux."""

import os
import tempfile
from contextlib import closing
from pathlib import Path

from casino_tui.store.history import history_path, read_records
from casino_tui.store.store import FolderStore
from tests.formats.rooms.histories import numbered
from tests.store.steps import played
from tests.terminal.test_interrupt import ENDLESS_HANDS, MATCH, interrupted

ROUNDS = 20_000
WORKING, IDLE = (0.1, 0.3, 0.7, 2), (0.1, 0.3, 0.5)
"""After how many CPU seconds to interrupt."""
COMMANDS = {
    MATCH: WORKING,
    "review long.txt": WORKING,
    "import long.txt --player Ann": WORKING,
    "replay --check long.txt": WORKING,
    "export --to out.phhs": WORKING,
    "stats": WORKING,
    "simulate molly --runs 10000000 --rolls 1000": WORKING,
    "odds holdem AsKs --opponents 8 --trials 100000000": WORKING,
    "host holdem --headless --listen 127.0.0.1 --port 0": IDLE,
}


def write_inputs(folder, home):
    (folder / "deep.toml").write_text(ENDLESS_HANDS, encoding="utf-8")
    (folder / "long.txt").write_text("".join(map(numbered, range(ROUNDS))), encoding="utf-8")
    played(home, 1, then_steps=0)
    [(_, record)] = read_records(home)
    with closing(FolderStore(home)) as store:
        copies = (record.but(id=f"{at:032x}", number=at + 1) for at in range(ROUNDS))
        lines = "".join(each.model_dump_json() + "\n" for each in copies)
        history_path(home).write_text(lines, encoding="utf-8")
        store.commit(store.save.but(rounds=ROUNDS))


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["CASINO_HOME"] = str(folder / "casino")
        write_inputs(folder, folder / "casino")
        for command, points in COMMANDS.items():
            runs = [
                interrupted(folder, command, lambda each, after=after: sum(each) >= after)
                for after in points
            ]
            other = [run[:2] for run in runs if run[:2] != (130, "Stopped.")]
            slowest = max(run[2] for run in runs)
            print(f"{command.split()[0]}: at most {slowest:.2f} s", *other, flush=True)
        print("drafts left:", len(list(folder.glob(".casino-*"))))


if __name__ == "__main__":
    main()
