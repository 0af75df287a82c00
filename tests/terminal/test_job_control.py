"""The casino as a job of a real shell."""

import os
import shlex
import signal
import sys
from contextlib import suppress

from tests.terminal.pseudo import Terminal

SHELL = "import os; os.execvp('sh', ['sh', '-i'])"


def test_it_suspends_and_comes_back_whole(home, tmp_path):
    pid = tmp_path / "pid"
    casino = f"echo $$ > {shlex.quote(str(pid))}; exec {shlex.quote(sys.executable)} -m casino_tui"
    with Terminal("-c", SHELL, home=home, env={"PS1": "ready> ", "ENV": ""}) as terminal:
        terminal.wait_for("ready>")
        terminal.send(f"sh -c {shlex.quote(casino + ' craps Ann')}\n")
        terminal.wait_for("Bet $5 for")
        job = int(pid.read_text())
        try:
            stops = {"a": lambda: terminal.send("\x1a"), "f": lambda: os.kill(job, signal.SIGSTOP)}
            for key, stop in stops.items():
                terminal.settle(0.1)
                stop()
                terminal.wait_for("ready>")
                terminal.screen.reset()
                terminal.send("stty sane; fg\n")
                terminal.wait_for("Bankroll")
                terminal.send(key)
                terminal.wait_for("Bet $5 against" if key == "a" else "Bet $5 for")
            terminal.send("\x03")
            terminal.wait_for("ready>")
        finally:
            with suppress(ProcessLookupError):
                os.kill(job, signal.SIGKILL)
