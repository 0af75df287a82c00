"""Textual's driver for Linux and macOS, made to outlive bad input and to end with its terminal."""

import os
import select

from textual.drivers.linux_driver import LinuxDriver

_QUIET_SECONDS = 0.05


class PosixDriver(LinuxDriver):
    _started = False

    def start_application_mode(self) -> None:
        """Textual calls this on every SIGCONT, and a closing terminal sends one.

        Starting twice would leave an input thread that nothing stops, spinning on a dead terminal.
        """
        if not self._started and self.input_tty == os.isatty(self.fileno):
            super().start_application_mode()  # type: ignore[no-untyped-call]
            # It gives up in a background job, before it changes the terminal's modes.
            self._started = self.attrs_before is not None

    def stop_application_mode(self) -> None:
        super().stop_application_mode()
        self._started, self.attrs_before = False, None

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
