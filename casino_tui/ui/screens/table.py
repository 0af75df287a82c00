"""What every live table's screen has: its feed, animation that can be skipped, and leaving."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from typing import Any, ClassVar, Generic

from textual.binding import Binding, BindingType

from casino_tui.engine.model import Refusal
from casino_tui.protocol.connection import TableFeed, Update
from casino_tui.protocol.opening import LeaveTable
from casino_tui.protocol.table import Command, ListSeats
from casino_tui.ui.key_gate import Press
from casino_tui.ui.screens.base import CasinoScreen

FRAME_SECONDS = 1 / 30
_PLAY = "play"


class TableScreen(CasinoScreen[None], Generic[Update]):
    """It does one thing at a time, in a worker: send a command, then show what came of it.

    The table itself runs in the host, whether or not this screen keeps up. Subclasses write
    `redraw` and `catch_up`, and call `perform` or `wager` from their actions.
    """

    BLANK = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "go", "Go on, or skip an animation", id="go"),
        Binding("o", "coach", "Turn the coach on or off", id="coach"),
        Binding("v", "last_round", "Replay and review the round just played", id="last-round"),
        Binding("q", "leave", "Leave the table; a round in play is kept for later", id="leave"),
        Binding("escape", "back", "Go back, or leave the table", id="back"),
    ]

    def __init__(self, feed: TableFeed[Update]) -> None:
        super().__init__()
        self.feed = feed
        self.busy = False
        self.refusal = ""
        """Why the last key did nothing. The next thing done clears it."""
        self._skipped, self._leaving = asyncio.Event(), False

    @property
    def shown(self) -> Update:
        """The update that is on screen, or is being animated. Later ones wait in the feed."""
        return self.feed.current

    def redraw(self) -> None:
        """Show the table, with its choices unless it is `busy`."""
        raise NotImplementedError

    def go(self) -> None:
        """What Space does when nothing is moving."""
        raise NotImplementedError

    async def catch_up(self) -> None:
        """Take the updates that are waiting, and animate them."""
        raise NotImplementedError

    def send(self, command: Command) -> None:
        self.wager(self.feed.send, command)

    def wager(self, task: Callable[..., Awaitable[None]], *args: Any) -> None:
        """`perform` something that commits money, if the gate admits the key that asked for it."""
        if self.gate.admits():
            self.commit(task, *args)

    def commit(self, task: Callable[..., Awaitable[None]], *args: Any) -> None:
        """`perform` for a key that has been admitted, unless it turns out to be held."""
        presses = self.casino.presses
        press, checked = presses.current, self.casino.key_queue.hold()

        async def unless_held() -> None:
            try:
                await presses.check_released(press)
            finally:
                checked.set()
            await task(*args)

        self.perform(unless_held)

    def wager_at_once(self, task: Callable[[], Awaitable[None]]) -> None:
        """For a bet that leaves the same choices: the next key waits for it, and then counts."""

        async def run(press: Press, placed: asyncio.Event) -> None:
            self.refusal = ""
            try:
                await self.casino.presses.check_released(press)
                await task()
            except Refusal as refusal:
                self.refusal = str(refusal)
            finally:
                placed.set()
            self._redraw_if_open()

        if self.gate.admits():
            press, placed = self.casino.presses.current, self.casino.key_queue.hold()
            self.run_worker(run(press, placed), group=_PLAY)

    def perform(self, task: Callable[..., Awaitable[None]] | None = None, *args: Any) -> None:
        """Run `task(*args)` and catch up, unless busy. A `Refusal` is shown to the player."""

        async def run() -> None:
            try:
                if task:
                    await task(*args)
            except Refusal as refusal:
                self.refusal = str(refusal)
            await self.catch_up()
            self.busy = False
            self.present()

        if self.is_open and not self.busy:
            self.busy, self.refusal = True, ""
            self._skipped.clear()
            self.gate.close()
            self.run_worker(run(), group=_PLAY)

    async def change_seats(self) -> None:
        from casino_tui.ui.screens.seats import SeatsDialog

        seats = await self.connection.ask(ListSeats(self.feed.table.id))
        await self.app.push_screen_wait(SeatsDialog(self.feed, seats))

    def refuse(self, sentence: str) -> None:
        self.refusal = sentence
        self.redraw()

    def present(self) -> None:
        """Redraw, and open the gate once the new choices are on screen."""
        if self.is_open:
            self.gate.close()
            self.redraw()
            self.call_after_refresh(self._open_gate)

    def skip(self, *, on: bool = True) -> None:
        """Pass over the rest of this task's animation, or go back to showing it."""
        if on:
            self._skipped.set()
        else:
            self._skipped.clear()

    @property
    def interrupted(self) -> bool:
        """The player has pressed Space since this task began."""
        return self._skipped.is_set()

    @property
    def skipping(self) -> bool:
        """Nothing more of this task need be shown but its end."""
        return self.interrupted or not self.casino.tempo

    async def pause(self, seconds: float) -> None:
        """Let the player take something in. The animation waits while it is out of sight."""
        if seconds > 0 and not self.skipping:
            await self.casino.clock.sleep(seconds * self.casino.tempo, self._skipped)
        await self.in_sight()

    def frames(self, count: int) -> Iterator[float]:
        """Progress from 0 toward 1, for a movement. `pause(FRAME_SECONDS)` after drawing each."""
        for frame in range(count):
            if self.skipping or not self.casino.motion:
                return
            yield frame / count

    def ring_bell(self) -> None:
        if self.settings.bell:
            self.app.bell()

    def came_to_front(self) -> None:
        if self.feed.on_update is None:
            self.feed.on_update = self.perform
            self.perform()
        else:
            self.present()

    async def on_unmount(self) -> None:
        self.feed.on_update = None
        await self.connection.unwatch(self.feed)

    def on_resize(self) -> None:
        self.call_after_refresh(self._redraw_if_open)

    def _redraw_if_open(self) -> None:
        if self.is_open:
            self.redraw()

    def action_go(self) -> None:
        if self.busy:
            self.skip()
        else:
            self.go()

    def action_coach(self) -> None:
        self.casino.change_settings(self.redraw, coach=not self.settings.coach)

    def action_last_round(self) -> None:
        self.casino.routes.last_round()

    def action_back(self) -> None:
        self.action_leave()

    def action_leave(self) -> None:
        if not self._leaving:
            self.workers.cancel_group(self, _PLAY)  # What was being shown is saved already.
            self.busy = self._leaving = True
            self.run_worker(self._leave())

    async def _leave(self) -> None:
        """Go to the lobby. Between rounds that closes the table; in mid-round it stays open."""
        report = None
        try:
            report = await self.connection.ask(LeaveTable(self.feed.table.id))
        except Refusal as refusal:
            self.casino.warn(refusal)
        self.casino.routes.lobby(report)

    def _open_gate(self) -> None:
        if not self.busy and self.is_active:
            self.gate.open()
