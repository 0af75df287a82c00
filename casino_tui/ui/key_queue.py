"""Keys are taken one at a time.

Textual sends a key to the focused widget as it arrives, but runs its binding only once it has
bubbled back up. So of several keys in one read, the later ones would miss a field or a dialog
that the first one opens.
"""

import asyncio
from collections import deque
from contextlib import suppress
from typing import Any

from textual.app import App
from textual.events import Key
from textual.message_pump import MessagePump

_PATIENCE_SECONDS = 0.5
"""A widget that closes with its queue unread never answers."""


class KeyQueue:
    def __init__(self, app: App[Any]) -> None:
        self.waiting: deque[Key] = deque()
        self._app = app
        self._released: Key | None = None
        self._task: asyncio.Task[None] | None = None
        self._work: asyncio.Event | None = None

    def is_released(self, key: Key) -> bool:
        """It has waited here, and its turn has come."""
        return key is self._released

    def holds_back(self, key: Key) -> bool:
        """If so, it is posted to the app again once the keys before it have been acted on."""
        if self._task and not self._task.done():
            self.waiting.append(key)
            return True
        self._task = asyncio.create_task(self._release_in_turn())
        return False

    def hold(self) -> asyncio.Event:
        """For a key whose work goes on in a worker: later keys wait until this event is set."""
        self._work = asyncio.Event()
        return self._work

    async def _release_in_turn(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    await self._acted_on()
                    if self._work:
                        await self._work.wait()
            self._work = None
            if not self.waiting:
                return
            self._released = self.waiting.popleft()
            self._app.post_message(self._released)

    async def _acted_on(self) -> None:
        """Follow the key down to the focus and up again, and on to any new screen or focus."""
        app = self._app
        await _drained(app)
        followed = None
        while app.screen_stack and (target := app.focused or app.screen) is not followed:
            followed = target
            for node in target.ancestors_with_self:
                await _drained(node)
            if not self.waiting:
                return
            await _drained(app)  # A worker that the binding started may have opened a dialog.


async def _drained(node: MessagePump) -> None:
    done = asyncio.Event()
    if node.call_later(done.set):
        await done.wait()
