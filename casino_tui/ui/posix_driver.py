"""Textual's driver for Linux and macOS, made to outlive bad input and to end with its terminal."""

import asyncio
import os
import select
from codecs import getincrementaldecoder
from contextlib import suppress

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

_TICK_SECONDS = 0.1
_QUIET_SECONDS = 0.05


class PosixDriver(LinuxDriver):
    _started = _has_drawn = False

    def start_application_mode(self) -> None:
        """Textual calls this on every SIGCONT.

        Starting twice would leave an input thread that nothing stops.
        """
        if self.input_tty != os.isatty(self.fileno):  # A closing terminal sends a SIGCONT too.
            return
        if self._started:  # SIGSTOP gave no warning, and a shell has had the terminal since.
            self.suspend_application_mode()
        self._app_loop = asyncio.get_running_loop()
        super().start_application_mode()  # type: ignore[no-untyped-call]
        # It gives up in a background job, before it changes the terminal's modes.
        self._started = self.attrs_before is not None
        if self._started and self._has_drawn:
            self._app_loop.call_soon_threadsafe(self._app.refresh)
        self._has_drawn = self._has_drawn or self._started

    def stop_application_mode(self) -> None:
        super().stop_application_mode()
        self._started, self.attrs_before = False, None

    def run_input_thread(self) -> None:
        """Textual's own ends the app on a byte that is not UTF-8, and on some escape sequences."""
        with suppress(OSError, EOFError):  # The terminal has closed, which the guard sees too.
            while not self.exit_event.is_set():
                try:
                    self._read()
                except (ValueError, ArithmeticError, LookupError):
                    self._drop_the_burst()

    def _read(self) -> None:
        parser, decoder = XTermParser(), getincrementaldecoder("utf-8")()
        while not self.exit_event.is_set():
            text = ""
            if select.select([self.fileno], [], [], _TICK_SECONDS)[0]:
                if not (data := os.read(self.fileno, 4096)):
                    raise EOFError
                text = decoder.decode(data)
            else:
                decoder.reset()  # Or half a character, never finished, would spoil the next key.
            # Sent one by one, the first key of a paste could bet before the gate saw the second.
            if messages := [*(parser.feed(text) if text else ()), *parser.tick()]:
                self._app_loop.call_soon_threadsafe(self._deliver, messages)

    def _deliver(self, messages: list[Message]) -> None:
        for message in messages:
            message.time = messages[0].time
            self.process_message(message)

    def _drop_the_burst(self) -> None:
        # It may be the rest of a paste, which a fresh parser would take for key presses.
        while not self.exit_event.is_set():
            ready, _, _ = select.select([self.fileno], [], [], _QUIET_SECONDS)
            if not ready or not os.read(self.fileno, 4096):
                return
