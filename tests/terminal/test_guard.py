import inspect
import os
import re
import signal

import pytest
from textual._xterm_parser import XTermParser
from textual.driver import Driver
from textual.drivers.linux_driver import LinuxDriver

from tests.terminal.fragile_app import HIDDEN
from tests.terminal.pseudo import Terminal


@pytest.fixture
def fragile(home, request):
    options = getattr(request, "param", {})
    with Terminal("-m", "tests.terminal.fragile_app", home=home, **options) as terminal:
        terminal.wait_for("ready")
        assert not terminal.restored
        yield terminal


@pytest.mark.parametrize("key", ["h", "w", "t"], ids=["handler", "worker", "timer"])
def test_a_crash_says_one_sentence_and_logs_no_card(fragile, home, key):
    fragile.send(key)
    assert fragile.wait_for_exit() == 1
    assert fragile.restored
    log = home / "crash.log"
    assert fragile.parting_words == (
        f"Casino TUI crashed, but your game is saved, and the details are in {log}."
    )
    text = log.read_text(encoding="utf-8")
    assert "in spill" in text
    assert text.index("\nKeyError") < text.index("\nValueError")
    assert HIDDEN not in text
    assert HIDDEN.encode() not in fragile.output
    assert log.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_a_signal_restores_the_terminal(fragile, number):
    fragile.process.send_signal(number)
    assert fragile.wait_for_exit() == 128 + number
    assert fragile.restored
    assert fragile.parting_words == ""


def test_a_signal_ends_even_an_app_that_is_stuck(fragile):
    fragile.send("s")
    fragile.wait_for("stuck")
    fragile.process.terminate()
    assert fragile.wait_for_exit(timeout=20) == 128 + signal.SIGTERM
    assert fragile.restored


@pytest.mark.parametrize(
    "fragile", [{}, {"controlling": False}], indirect=True, ids=["with SIGHUP", "without"]
)
def test_closing_the_terminal_in_mid_drawing_ends_the_process(fragile, home):
    fragile.send("d")
    fragile.wait_for("...")
    fragile.hang_up()
    assert fragile.process.wait(timeout=20) == 128 + signal.SIGHUP
    assert not (home / "crash.log").exists()


def test_being_told_to_continue_does_not_start_it_twice(fragile):
    """A closing terminal sends SIGCONT as well as SIGHUP."""
    fragile.process.send_signal(signal.SIGCONT)
    fragile.settle()
    fragile.send("q")
    assert fragile.wait_for_exit() == 0
    assert fragile.restored


def test_it_can_be_suspended_and_resumed(fragile):
    fragile.process.send_signal(signal.SIGTSTP)
    os.waitpid(fragile.process.pid, os.WUNTRACED)
    fragile.wait_until(lambda: fragile.restored)
    fragile.process.send_signal(signal.SIGCONT)
    fragile.wait_until(lambda: not fragile.restored)
    fragile.settle()
    fragile.send("z")
    fragile.wait_for("heard [z]")


def test_half_a_character_does_not_spoil_a_later_key(fragile):
    fragile.send(b"\xe9")
    fragile.pause(0.3)
    fragile.send("z")
    fragile.wait_for("heard [z]")


def test_the_driver_has_the_undocumented_parts_that_ours_leans_on():
    methods = {"run_input_thread", "process_message", "suspend_application_mode"}
    assert methods <= set(dir(LinuxDriver))
    made = inspect.getsource(LinuxDriver.__init__) + inspect.getsource(Driver.__init__)
    for attribute in ("fileno", "input_tty", "attrs_before", "exit_event", "_app"):
        assert re.search(rf"self\.{attribute}\b.* = ", made), attribute
    parser = XTermParser()
    assert [event.key for event in (*parser.feed("z"), *parser.tick())] == ["z"]


def test_stray_bytes_are_dropped_with_the_burst_that_they_came_in(fragile):
    broken_paste = b"\x1b[200~\xe9" + b"h" * 6000 + b"\x1b[201~"
    for stray in (b"\xff\xfeh", broken_paste, b"\x1b[99999999999u", b"\xc3("):
        fragile.send(stray)
        fragile.pause(0.3)
    fragile.send("z")
    fragile.wait_for("heard [z]")
    fragile.send("q")
    assert fragile.wait_for_exit() == 0
    assert fragile.restored
