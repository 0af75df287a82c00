"""Ctrl+C stops every long command, with one word, and leaves no process or draft behind."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from casino_tui.analysis.parallel import core_count

PATIENCE = 60
ENDLESS_HANDS = """
game = "holdem"
like = "no-limit"
chip = 0.01
blinds = [0.01, 0.01]
buy_in = [1, 10000000]
"""
MATCH = "match holdem raise raise --hands 100000 --table deep.toml --export out.phhs"
# It interrupts itself at the first import of a module, as Ctrl+C does just after launch.
AT_AN_IMPORT = """
import runpy, signal, sys, weakref
module, how = sys.argv.pop(1), sys.argv.pop(1)
def interrupt(event, args):
    if event == "import" and args[0] == module and how == "plainly":
        signal.raise_signal(2)
    elif event == "import" and args[0] == module:
        weakref.finalize(set(), signal.raise_signal, 2)  # Python ignores what this raises.
sys.addaudithook(interrupt)
signal.signal(signal.SIGINT, signal.default_int_handler)
runpy.run_module("casino_tui", run_name="__main__")
"""

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")


def cpu_seconds_in(group):
    """Of each live process in the group, by its id."""
    found = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, its_group, *rest = path.read_text("utf-8").rpartition(")")[2].split()
            if int(its_group) == group and state != "Z":
                found[path.parent.name] = sum(map(int, rest[8:10])) / os.sysconf("SC_CLK_TCK")
    return found


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def interrupted(folder, command, is_under_way):
    """Its status as a shell gives it, its stderr, and the most CPU that a process took to stop."""
    latest = {}

    def are_all_gone():
        latest.update(alive := cpu_seconds_in(process.pid))
        return not alive

    with subprocess.Popen(
        [sys.executable, "-m", "casino_tui", *command.split()],
        cwd=folder,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            wait_until(lambda: is_under_way(cpu_seconds_in(process.pid).values()) or process.poll())
            before = cpu_seconds_in(process.pid)
            os.killpg(process.pid, signal.SIGINT)
            wait_until(are_all_gone)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
        status = 130 if process.wait() == -signal.SIGINT else process.wait()
        spent = max((latest[pid] - before.get(pid, 0) for pid in latest), default=0)
        return status, process.stderr.read().strip(), spent


@pytest.mark.parametrize(
    "is_under_way",
    [lambda each: len(each) > 2, lambda each: sum(each) > 1.5],
    ids=["early", "late"],
)
@pytest.mark.skipif(core_count() < 2, reason="with one core there are no workers")
def test_a_match_of_hands_that_never_end(tmp_path, is_under_way):
    (tmp_path / "deep.toml").write_text(ENDLESS_HANDS, encoding="utf-8")
    assert interrupted(tmp_path, MATCH, is_under_way)[:2] == (130, "Stopped.")
    assert [path.name for path in tmp_path.iterdir()] == ["deep.toml"]


@pytest.mark.parametrize(
    ("module", "how"),
    [("click", "plainly"), ("pydantic_core", "plainly"), ("numpy", "plainly"), ("click", "lost")],
)
def test_just_after_launch(module, how):
    odds = ["odds", "holdem", "AsKs", "--opponents", "8", "--trials", "5000000"]
    command = [sys.executable, "-c", AT_AN_IMPORT, module, how, *odds]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr.strip()) == (130, "Stopped.")
