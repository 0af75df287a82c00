"""The time as screens see it. Tests give the app a clock of their own, and never sleep."""

import asyncio
from contextlib import suppress

from textual.message import Message


class Clock:
    def now(self) -> float:
        return Message().time  # The same clock that stamps the keys.

    def time_of(self, event: Message) -> float:
        """When a key or a click arrived, which may be well before it is handled."""
        return event.time

    async def sleep(self, seconds: float, unless: asyncio.Event | None = None) -> None:
        """Wait that long, or only until `unless` is set."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await (unless or asyncio.Event()).wait()
