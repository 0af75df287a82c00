"""A program running in a real pseudo-terminal, whose screen pyte keeps. POSIX only."""

import contextlib
import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from contextlib import suppress
from pathlib import Path

import pyte

CASINO = ("-m", "casino_tui")
_PROJECT = Path(__file__).parents[2]
# pyte does not know the kitty keyboard protocol or mode queries, and would print their tails.
_UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[[<>]\d*u|\x1b\[\?\d+\$p")
_UNSET = ("NO_COLOR", "COLUMNS", "LINES", "TEXTUAL_THEME", "TEXTUAL_ANIMATIONS")


class Terminal:
    def __init__(self, *args, home, size=(80, 24), controlling=True, drawn=True, env=None):
        """Run Python with `args`. Without `drawn`, output is kept but no screen is made of it."""
        self.output = bytearray()
        self.screen = pyte.Screen(*size)
        self._text = ""
        self._stream = pyte.ByteStream(self.screen) if drawn else None
        self._ours, self._theirs = os.openpty()
        os.set_blocking(self._ours, False)
        self._set_size(*size)
        self._modes = termios.tcgetattr(self._theirs)
        inherited = {name: value for name, value in os.environ.items() if name not in _UNSET}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            [sys.executable, *map(str, args)],
            stdin=self._theirs,
            stdout=self._theirs,
            stderr=self._theirs,
            cwd=_PROJECT,
            env=inherited | {"CASINO_HOME": str(home), "TERM": "xterm-256color"} | (env or {}),
            start_new_session=True,
            preexec_fn=(lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)) if controlling else None,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.kill()
        self.hang_up()

    def fileno(self):
        return self._ours

    @property
    def text(self):
        if self.screen.dirty:  # pyte takes milliseconds to spell it out, and waits ask often.
            self._text = "\n".join(line.rstrip() for line in self.screen.display)
            self.screen.dirty.clear()
        return self._text

    @property
    def parting_words(self):
        """What was printed after the app left the screen."""
        last = self.output.rpartition(b"\x1b[?1049l")[2]
        return re.sub(r"\x1b\[[?<>\d;]*[a-zA-Z]", "", last.decode("utf-8", "replace")).strip()

    @property
    def restored(self):
        """Its modes are as they were, with the main screen and the cursor back and no mouse."""
        last = self.output.rfind
        return (
            termios.tcgetattr(self._ours) == self._modes
            and last(b"\x1b[?1049l") > last(b"\x1b[?1049h")
            and last(b"\x1b[?25h") > last(b"\x1b[?25l")
            and last(b"\x1b[?1003l") > last(b"\x1b[?1003h")
        )

    @property
    def working(self):
        """It is running or waiting to, however busy the machine. Only Linux will say."""
        with contextlib.suppress(OSError):
            for status in Path(f"/proc/{self.process.pid}/task").glob("*/stat"):
                if status.read_bytes().rpartition(b") ")[2].startswith((b"R", b"D")):
                    return True
        return False

    def read(self, timeout):
        """Take in what is waiting or comes within `timeout` seconds, and return it."""
        if not select.select([self._ours], [], [], timeout)[0]:
            return b""
        try:
            data = os.read(self._ours, 1 << 16)
        except OSError:  # On macOS, once the program has ended.
            return b""
        self.output += data
        if self._stream:
            # A killed program can cut a sequence short, and pyte chokes on what then ends it.
            with suppress(TypeError):
                self._stream.feed(_UNKNOWN_TO_PYTE.sub(b"", data))
        return data

    def send(self, keys):
        data = keys.encode("utf-8") if isinstance(keys, str) else keys
        while data and self.process.poll() is None:
            try:
                data = data[os.write(self._ours, data) :]
            except BlockingIOError:
                self.read(0.01)

    def pause(self, seconds):
        end = time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            self.read(left)

    def settle(self, quiet=0.3, timeout=30):
        """Wait until it is at rest, and has drawn nothing for `quiet` seconds."""
        end = time.monotonic() + timeout
        while self.read(quiet) or self.working:
            assert time.monotonic() < end, f"It never stopped drawing:\n{self.text}"

    def wait_until(self, condition, timeout=30):
        end = time.monotonic() + timeout
        while not condition():
            alive = self.process.poll() is None
            assert self.read(0.02) or alive, f"It ended:\n{self.text}"
            assert time.monotonic() < end, f"It never got there:\n{self.text}"

    def wait_for(self, words, timeout=30):
        self.wait_until(lambda: words in self.text, timeout)

    def wait_for_exit(self, timeout=30):
        end = time.monotonic() + timeout
        while self.process.poll() is None:
            assert time.monotonic() < end, f"It never ended:\n{self.text}"
            self.read(0.02)
        while self.read(0):
            pass
        return self.process.returncode

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self._set_size(columns, rows)

    def kill(self):
        """kill -9, for the program and any process that it started."""
        if self.process.poll() is None:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def hang_up(self):
        """Close the window."""
        if self._ours is not None:
            os.close(self._theirs)
            os.close(self._ours)
            self._ours = None

    def _set_size(self, columns, rows):
        fcntl.ioctl(self._ours, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
