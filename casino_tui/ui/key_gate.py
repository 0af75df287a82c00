"""The one gate before every key that commits money."""

from collections import deque

from textual.events import Click, Key

from casino_tui.ui.clock import Clock

HELD_SECONDS = 0.06
# Nobody types two keys this close together. They are stray bytes, or an unannounced paste.
BURST_SECONDS = 0.015


class Presses:
    """The latest key presses, and the press or click being acted on."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.recent: deque[tuple[Key, float]] = deque(maxlen=64)
        self.current: Key | Click | None = None

    def add(self, key: Key) -> None:
        self.recent.append((key, self.clock.time_of(key)))

    def deliberate_since(self, opened: float) -> bool:
        press = self.current
        if isinstance(press, Click):
            return self.clock.time_of(press) >= opened
        pressed = next((time for key, time in self.recent if key is press), None)
        if press is None or pressed is None or pressed < opened:
            return False
        return not any(
            abs(time - pressed) < (HELD_SECONDS if other.key == press.key else BURST_SECONDS)
            for other, time in self.recent
            if other is not press
        )


class Gate:
    """Admits a press only if it stands apart from others, and came after its choice was drawn."""

    def __init__(self, presses: Presses) -> None:
        self._presses = presses
        self._opened: float | None = None

    @property
    def is_open(self) -> bool:
        return self._opened is not None

    def open(self) -> None:
        if self._opened is None:
            self._opened = self._presses.clock.now()

    def close(self) -> None:
        self._opened = None

    def admits(self) -> bool:
        return self._opened is not None and self._presses.deliberate_since(self._opened)
