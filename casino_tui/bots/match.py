"""Plays many duplicate deals on every core, and scores them."""

import os
import signal
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from math import sqrt
from multiprocessing import get_context, parent_process
from random import Random
from threading import Thread
from typing import NamedTuple

from casino_tui.analysis.equity import Z95
from casino_tui.bots.chance import Chance
from casino_tui.bots.duplicate import play_deal, winnings
from casino_tui.bots.interface import Bot
from casino_tui.bots.roster import find_bot
from casino_tui.engine.model import Refusal
from casino_tui.engine.poker.actions import Action, Betting, Call, Discard, Fold, Raise
from casino_tui.engine.poker.table import Table
from casino_tui.engine.poker.view import View
from casino_tui.engine.words import quoted
from casino_tui.formats.phh.writer import phh_text

_HANDS_A_BATCH = 40
_BATCHES_WORTH_A_PROCESS = 4
_STUDENTS_T = (12.71, 4.30, 3.18, 2.78, 2.57)


class Match(NamedTuple):
    table: Table
    specs: tuple[str, ...]
    deals: int
    seed: int
    export: bool = False


class Played(NamedTuple):
    """One deal."""

    won: list[int]
    hands: list[str]
    """As PHH, if the match exports them."""


class Score:
    """A bot's result so far, in thousandths of a big blind (or ante) a hand."""

    def __init__(self, table: Table, seats: int) -> None:
        unit = max(table.blinds) or table.ante or table.rules.bring_in
        self._scale = 1000 / (unit * seats)
        self._deals = self._total = self._squares = 0

    def add(self, chips: int) -> None:
        self._deals += 1
        self._total += chips
        self._squares += chips * chips

    @property
    def mbb(self) -> float:
        return self._scale * self._total / self._deals

    @property
    def margin(self) -> float:
        """Half the 95% interval, taken over deals, as a deal's hands are not independent."""
        deals, freedom = self._deals, self._deals - 1
        variance = (deals * self._squares - self._total**2) / (deals * freedom)
        few = freedom <= len(_STUDENTS_T)
        t = _STUDENTS_T[freedom - 1] if few else Z95 + 2.37 / freedom + 3.3 / freedom**2
        return self._scale * t * sqrt(variance / deals)


def play(match: Match, cores: int | None = None) -> Iterator[Played]:
    """Each deal in order. The results are the same on any number of cores."""
    size = _HANDS_A_BATCH // len(match.specs)
    starts = range(0, match.deals, size)
    batches = (range(start, min(start + size, match.deals)) for start in starts)
    workers = min(cores or _cores(), len(starts) // _BATCHES_WORTH_A_PROCESS, 32)
    if workers < 2:
        for batch in batches:
            yield from _play_batch(match, batch)
        return
    pool = ProcessPoolExecutor(workers, get_context("spawn"), _follow_parent)
    pending: deque[Future[list[Played]]] = deque()
    try:
        for batch in batches:
            pending.append(pool.submit(_play_batch, match, batch))
            if len(pending) > 2 * workers:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    except BrokenExecutor:
        raise Refusal("A process that was playing the match stopped without a word.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _follow_parent() -> None:
    """Leave Ctrl+C to the parent, and stop if it is killed."""

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=wait, daemon=True).start()


def _play_batch(match: Match, deals: Sequence[int]) -> list[Played]:
    bots = [_Checked(spec, find_bot(spec)) for spec in match.specs]
    played = []
    for deal in deals:
        hands = play_deal(match.table, match.specs, bots, Chance(match.seed, deal))
        texts = [phh_text(hand.setup, hand.log) for hand in hands if match.export]
        played.append(Played(winnings(hands), texts))
    return played


class _Checked(NamedTuple):
    """Names the bot that goes wrong, as it may be anybody's code."""

    spec: str
    bot: Bot

    def decide(self, view: View, luck: Random) -> Action:
        try:
            action = self.bot.decide(view, luck)
        except (Exception, SystemExit) as error:
            raise Refusal(
                f"{quoted(self.spec)} failed ({type(error).__name__}: {error})."
            ) from None
        if not _is_legal(action, view):
            raise Refusal(f"{quoted(self.spec)} chose {action!r}, given {view.legal!r}.")
        return action


def _is_legal(action: object, view: View) -> bool:
    can = view.legal
    if getattr(action, "seat", None) not in (None, view.seat):
        return False
    if not isinstance(can, Betting):
        return isinstance(action, Discard) and len(action.cards) == len(
            set(action.cards) & set(view.cards)
        )
    if isinstance(action, Raise):
        return can.allows(action.to)
    return isinstance(action, Call) or (isinstance(action, Fold) and can.may_fold)
