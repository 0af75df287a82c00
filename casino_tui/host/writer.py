"""Makes each change to the save in turn: work it out, commit it, and only then tell of it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from casino_tui.store.save import Save
from casino_tui.store.store import SaveFailed, Store


class SaveWriter:
    def __init__(self, store: Store) -> None:
        self.save = store.save
        """As it was last committed."""
        self.problem: str | None = None
        """Why the disk refuses, while everything waits for `retry`."""
        self.listeners: list[Callable[[], None]] = []
        """Called after each commit, and when a problem arises."""
        self._store, self._turn, self._retry = store, asyncio.Lock(), asyncio.Event()
        # A thread of its own, so that a commit never waits behind other work.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="save")
        self._changes: set[asyncio.Task[None]] = set()
        self._closing = False

    @property
    def is_idle(self) -> bool:
        return not self._changes

    async def change(self, step: Callable[[Save], Save]) -> None:
        """Commit `step(save)`, even if the caller is cancelled meanwhile.

        The step runs once, so a retry keeps the same cards and dice.
        """
        task = asyncio.create_task(self._change(step))
        self._changes.add(task)
        task.add_done_callback(self._forget)
        await asyncio.shield(task)

    def retry(self) -> None:
        self._retry.set()

    async def close(self) -> None:
        """Finish the changes that were asked for, unless the disk refuses them."""
        self._closing = True
        self._retry.set()
        await asyncio.gather(*self._changes, return_exceptions=True)
        self._thread.shutdown()
        self._store.close()

    async def _change(self, step: Callable[[Save], Save]) -> None:
        async with self._turn:
            if self.problem:  # The change before this one was given up, as the casino is closing.
                raise asyncio.CancelledError
            save = step(self.save)
            if save is self.save:
                return
            while not await self._committed(save):
                self._tell()
                if not self._closing:
                    self._retry.clear()
                    await self._retry.wait()
                if self._closing:
                    raise asyncio.CancelledError  # Nobody may go on to show the step.
            self.save = self._store.save
            self._tell()

    async def _committed(self, save: Save) -> bool:
        self.problem = None
        try:
            await asyncio.get_running_loop().run_in_executor(self._thread, self._store.commit, save)
        except SaveFailed as failure:
            self.problem = str(failure)
        return self.problem is None

    def _tell(self) -> None:
        for listener in list(self.listeners):
            listener()

    def _forget(self, task: asyncio.Task[None]) -> None:
        self._changes.discard(task)
        if not task.cancelled():
            task.exception()  # Its caller may have gone, and then nobody else would ask.
