"""Another process for long work. In a thread, busy Python would hold up the key presses."""

import asyncio
import multiprocessing
import signal
import sys
from collections.abc import Callable
from contextlib import redirect_stderr, suppress
from multiprocessing.process import BaseProcess
from threading import Lock
from typing import Any, TypeVar

from casino_tui.engine.model import Refusal

Answer = TypeVar("Answer")
Report = Callable[[int, int], None]
"""Hears how much of a job is done, and out of how much."""


class Backroom:
    """Does one job at a time. Its process starts with the first, and ends when ours does."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._door = Lock()
        self._closed = False
        self._process: BaseProcess | None = None
        self._pipe: Any = None

    async def run(self, job: Callable[[Report], Answer], report: Report | None = None) -> Answer:
        """`job` must pickle. Cancelled while it waits its turn, it is never started."""
        loop, wanted = asyncio.get_running_loop(), True

        def relay(done: int, total: int) -> None:
            if report and wanted:
                loop.call_soon_threadsafe(lambda: wanted and report(done, total))

        def finished(future: "asyncio.Future[Answer]") -> None:
            self._turn.release()
            if not future.cancelled():
                future.exception()  # Nobody may be left to hear of it.

        await self._turn.acquire()
        future = loop.run_in_executor(None, self._exchange, job, relay)
        future.add_done_callback(finished)
        try:
            return await asyncio.shield(future)
        finally:
            wanted = False

    def close(self) -> None:
        with self._door:
            self._closed = True
            self._end()

    def _exchange(self, job: Callable[[Report], Answer], report: Report) -> Answer:
        try:
            pipe = self._open()
            pipe.send(job)
            while (message := pipe.recv())[0] == "progress":
                report(*message[1])
        except (EOFError, OSError):
            with self._door:
                self._end()
            raise Refusal("The work in the background was stopped before it finished.") from None
        if message[0] == "error":
            raise message[1]
        answer: Answer = message[1]
        return answer

    def _open(self) -> Any:
        with self._door:
            if self._closed:
                raise EOFError
            if self._process is None:
                context = multiprocessing.get_context("spawn")
                self._pipe, theirs = context.Pipe()
                process = context.Process(target=_serve, args=(theirs,), daemon=True)
                # Spawning passes on stderr's descriptor, and Textual's stand-in for it has none.
                with theirs, redirect_stderr(sys.__stderr__):
                    process.start()
                self._process = process
            return self._pipe

    def _end(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()
            self._process = None


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):  # The casino has gone.
        while True:
            job = pipe.recv()
            try:
                message = "answer", job(lambda *progress: pipe.send(("progress", progress)))
            except Exception as error:
                message = "error", error
            pipe.send(message)
