"""A clock that moves only when a test moves it."""

import asyncio

from casino_tui.ui.clock import Clock

_TICK = 1e-6


class ManualClock(Clock):
    def __init__(self):
        self._now = 0.0
        self._sleepers = {}

    def now(self):
        self._now += _TICK  # So that what happens later has a later time.
        return self._now

    def time_of(self, event):
        return self.now()

    async def sleep(self, seconds, unless=None):
        woken = unless or asyncio.Event()
        alarm = asyncio.get_running_loop().create_future()
        interruption = asyncio.ensure_future(woken.wait())
        self._sleepers[alarm] = self._now + seconds, woken
        try:
            await asyncio.wait([alarm, interruption], return_when=asyncio.FIRST_COMPLETED)
        finally:
            interruption.cancel()
            del self._sleepers[alarm]

    @property
    def next_alarm(self):
        """How long until the next sleeper is due, or None if nothing is asleep."""
        waiting = [
            due
            for alarm, (due, woken) in self._sleepers.items()
            if not alarm.done() and not woken.is_set()
        ]
        return min(waiting) - self._now if waiting else None

    def advance(self, seconds):
        self._now += seconds
        for alarm, (due, _) in self._sleepers.items():
            if due <= self._now and not alarm.done():
                alarm.set_result(None)
