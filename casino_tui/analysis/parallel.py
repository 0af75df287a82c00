"""Spreads a long job over processes."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import TypeVar

from casino_tui.engine.model import Refusal

_Batch = TypeVar("_Batch")
_Result = TypeVar("_Result")

_MOST_PROCESSES = 32


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return min(len(os.sched_getaffinity(0)), _MOST_PROCESSES)
    return min(os.cpu_count() or 1, _MOST_PROCESSES)


def in_order(
    work: Callable[[_Batch], _Result], batches: Iterable[_Batch], workers: int, doing: str
) -> Iterator[_Result]:
    """Each batch's result. Only a few are read ahead. `doing` names the job in a refusal."""
    pool = ProcessPoolExecutor(workers, get_context("spawn"), _follow_parent)
    pending: deque[Future[_Result]] = deque()
    try:
        for batch in batches:
            pending.append(pool.submit(work, batch))
            if len(pending) > 2 * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor:
        raise Refusal(f"A process that was {doing} stopped without a word.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leave Ctrl+C to the parent, and stop if it is killed."""

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=wait, daemon=True).start()
