"""The one gate before every key that commits money."""

from collections import deque

from textual.events import Click, Key
from textual.message import Message

HELD_SECONDS = 0.06
# Nobody types two keys this close together. They are stray bytes, or an unannounced paste.
BURST_SECONDS = 0.015


class Presses:
    """The latest key presses, and the press or click being acted on."""

    def __init__(self) -> None:
        self.recent: deque[Key] = deque(maxlen=64)
        self.current: Key | Click | None = None

    def deliberate_since(self, time: float) -> bool:
        press = self.current
        if press is None or press.time < time:
            return False
        if isinstance(press, Click):
            return True
        return press in self.recent and not any(
            abs(other.time - press.time)
            < (HELD_SECONDS if other.key == press.key else BURST_SECONDS)
            for other in self.recent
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
            self._opened = Message().time  # The same clock that stamps the keys.

    def close(self) -> None:
        self._opened = None

    def admits(self) -> bool:
        return self._opened is not None and self._presses.deliberate_since(self._opened)
