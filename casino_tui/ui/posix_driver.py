"""Textual's driver for Linux and macOS, made to outlive input that it cannot parse."""

import os
import select

from textual.drivers.linux_driver import LinuxDriver

_QUIET_SECONDS = 0.05


class PosixDriver(LinuxDriver):
    def run_input_thread(self) -> None:
        """Textual ends the app on a byte that is not UTF-8, and on some escape sequences."""
        while not self.exit_event.is_set():
            try:
                try:
                    super().run_input_thread()
                except (ValueError, ArithmeticError, LookupError):
                    self._drop_the_burst()
            except OSError:
                return  # The terminal has closed, which the guard sees too.

    def _drop_the_burst(self) -> None:
        # It may be the rest of a paste, which a fresh parser would take for key presses.
        while not self.exit_event.is_set():
            ready, _, _ = select.select([self.fileno], [], [], _QUIET_SECONDS)
            if not ready or not os.read(self.fileno, 4096):
                return
