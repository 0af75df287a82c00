"""Spreads a long job over processes."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import get_context, parent_process
from threading import Lock, Thread
from typing import Any, TypeVar

from casino_tui.engine.model import Refusal

_Batch = TypeVar("_Batch")
_Result = TypeVar("_Result")

_MOST_PROCESSES = 32

_between_batches = Lock()
"""A worker that stopped halfway through sending a result would leave the pool waiting for it."""


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return min(len(os.sched_getaffinity(0)), _MOST_PROCESSES)
    return min(os.cpu_count() or 1, _MOST_PROCESSES)


def parallel_map(
    work: Callable[[_Batch], _Result], batches: Iterable[_Batch], workers: int, doing: str
) -> Iterator[_Result]:
    """Each batch's result. Only a few are read ahead. `doing` names the job in a refusal."""
    context = get_context("spawn")
    abandoned, abandon = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, context, _follow_parent, (abandoned,))
    pending: deque[Future[_Result]] = deque()
    try:
        for batch in batches:
            with _holding_interrupts():  # This may start a process.
                pending.append(pool.submit(_worked, work, batch))
            if len(pending) > 2 * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor:
        raise Refusal(f"A process that was {doing} stopped without a word.") from None
    finally:
        abandon.close()  # Shutting down would otherwise wait for the batches under way.
        pool.shutdown(cancel_futures=True)
        abandoned.close()


@contextmanager
def _holding_interrupts() -> Iterator[None]:
    """A process started meanwhile is deaf to Ctrl+C from its first instant, so prints no trace."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _worked(work: Callable[[_Batch], _Result], batch: _Batch) -> _Result:
    _between_batches.release()
    try:
        return work(batch)
    finally:
        _between_batches.acquire()


def _follow_parent(abandoned: Any) -> None:
    """Leave Ctrl+C to the parent, and stop if it is killed or closes its end of the pipe."""

    def stop_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    def stop_when_abandoned() -> None:
        with suppress(EOFError, OSError):
            abandoned.recv_bytes()
        with _between_batches:
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _between_batches.acquire()
    for wait in (stop_with_parent, stop_when_abandoned):
        Thread(target=wait, daemon=True).start()
