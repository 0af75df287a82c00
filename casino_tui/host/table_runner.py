"""One table's task: it takes commands in turn, and between them moves for the computer."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from casino_tui.engine.model import Refusal
from casino_tui.host.bookkeeping import booked
from casino_tui.host.dealer import Dealers
from casino_tui.host.opening import context_for, with_party_at
from casino_tui.host.players import actor_for
from casino_tui.host.worker import Worker
from casino_tui.host.writer import SaveWriter
from casino_tui.protocol.table import Command, Join, Stand
from casino_tui.store.save import Save
from casino_tui.tables.logic import HOUSE, Change, apply, logic_of
from casino_tui.tables.state import TableState

if TYPE_CHECKING:
    from casino_tui.tables.poker.state import PokerTable

_LONGEST_RUN_SECONDS = 0.25
"""Computer moves are saved together, but never held back for longer than a screen would pause."""

_Work = Callable[[], Awaitable[None]]
Queued = tuple[_Work, asyncio.Future[None]]


class TableRunner:
    def __init__(self, table_id: str, writer: SaveWriter, worker: Worker, dealers: Dealers) -> None:
        self.watchers = 0
        self.fast_forward = False
        self.is_idle = False
        """It is waiting for a command."""
        self._id, self._writer, self._worker, self._dealers = table_id, writer, worker, dealers
        self._queue: asyncio.Queue[Queued | None] = asyncio.Queue()

    async def run(self, on_refusal: Callable[[Refusal], None]) -> None:
        """Until the table has closed. `on_refusal` hears why a computer move was not saved."""
        while self._id in self._writer.save.tables or not self._queue.empty():
            try:
                if self._queue.empty() and await self._act_unasked():
                    continue
            except Refusal as refusal:
                on_refusal(refusal)
            self.is_idle = self._queue.empty()
            if queued := await self._next_queued():
                await _answer(*queued)

    def wake(self) -> None:
        """Look at the table again, as it or its watchers have changed."""
        self.is_idle = False
        self._queue.put_nowait(None)

    async def send(self, guest: str | None, command: Command) -> None:
        def step(save: Save) -> Save:
            table, actor = save.table(self._id), actor_for(save, guest)
            change = apply(table, actor, command, context_for(save, table, self._dealers))
            if change == Change(table):
                return save
            save = booked(save, self._id, change)
            changes_seats = isinstance(command, Join | Stand)
            return with_party_at(save, actor, self._id) if changes_seats else save

        await self._in_turn(partial(self._writer.change, step))

    async def arrive(self, guest: str | None) -> None:
        await self._in_turn(partial(self._writer.change, partial(self._arrived, guest)))

    async def settle(self) -> None:
        """Finish the round now, with no person risking anything more."""

        async def work() -> None:
            await self._writer.change(partial(self._arrived, None, house=True))
            while self._writer.save.table(self._id).mid_round:
                await self._play_computer_moves(settling=True)

        await self._in_turn(work)

    async def _act_unasked(self) -> bool:
        """Returns whether anything was done."""
        return bool(self.watchers) and await self._play_computer_moves()

    async def _next_queued(self) -> Queued | None:
        return await self._queue.get()

    def _arrived(self, guest: str | None, save: Save, *, house: bool = False) -> Save:
        table = save.table(self._id)
        actor = HOUSE if house else actor_for(save, guest)
        if house and not table.mid_round:
            return save
        context = context_for(save, table, self._dealers)
        change = logic_of(table.kind).on_arrival(table, actor, context)
        return booked(save, self._id, change) if change else save

    async def _in_turn(self, work: _Work) -> None:
        done = asyncio.get_running_loop().create_future()
        self.is_idle = False
        self._queue.put_nowait((work, done))
        await done

    async def _play_computer_moves(
        self, *, settling: bool = False, one_at_a_time: bool = False
    ) -> bool:
        """Save a run of the house's moves as one step. Returns whether there were any."""
        table = start = self._writer.save.tables.get(self._id)
        changes: list[Change[Any]] = []
        deadline = time.monotonic() + _LONGEST_RUN_SECONDS
        while table and (command := await self._house_command(table, settling=settling)):
            context = context_for(self._writer.save, table, self._dealers)
            changes.append(apply(table, HOUSE, command, context))
            table = changes[-1].table
            is_late = one_at_a_time or time.monotonic() > deadline
            if changes[-1].round or not table.mid_round or is_late:
                break

        def step(save: Save) -> Save:
            if save.tables.get(self._id) is start:  # Or else, as after a rename, think again.
                for change in changes:
                    save = booked(save, self._id, change)
            return save

        if changes:
            await self._writer.change(step)
        return bool(changes)

    async def _house_command(self, table: TableState, *, settling: bool) -> Command | None:
        if table.paused:
            return None
        if table.seated > len(table.people):
            from casino_tui.host.computer_players import computer_command  # Poker's alone.

            fast_forward = self.fast_forward and not settling
            poker, memory = cast("PokerTable", table), self._writer.save.bot_memory
            if command := await computer_command(
                self._worker, poker, memory, fast_forward=fast_forward
            ):
                return command
        return logic_of(table.kind).passive_command(table) if settling else None


async def _answer(work: _Work, done: asyncio.Future[None]) -> None:
    """Work is done even if whoever asked for it has stopped waiting."""
    try:
        await work()
    except Refusal as refusal:
        if not done.done():
            done.set_exception(refusal)
    else:
        if not done.done():
            done.set_result(None)
