"""The CPU time that each long command takes to stop after Ctrl+C, at several points. For Linux."""

import os
import tempfile
from pathlib import Path

from tests.terminal.test_interrupt import COMMANDS, interrupted, write_inputs

CPU_SECONDS = (0.1, 0.25, 0.5, 1, 3)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["CASINO_HOME"] = str(folder / "casino")
        write_inputs(folder)
        for name, command in COMMANDS.items():
            runs = [
                interrupted(folder, command, lambda each, after=after: sum(each) >= after)
                for after in CPU_SECONDS
            ]
            unclean = [run[:2] for run in runs if run[:2] != (130, "Stopped.")]
            print(f"{name}: at most {max(run[2] for run in runs):.2f} s", *unclean, flush=True)
        print("drafts left:", len(list(folder.glob(".casino-*"))))


if __name__ == "__main__":
    main()
