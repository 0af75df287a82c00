"""What every live table has: save-then-show, animation that can be skipped, and leaving."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from typing import Any, ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from casino_tui.engine.model import Refusal
from casino_tui.play import tables
from casino_tui.ui import places
from casino_tui.ui.screens.base import CasinoScreen

FRAME_SECONDS = 1 / 30
_PLAY = "play"


class TableScreen(CasinoScreen[None]):
    """A table does one thing at a time, in a worker: change the save, then show what happened.

    Subclasses write `redraw`, and call `perform` or `wager` from their actions.
    """

    BLANK = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "go", "Go on, or skip an animation", id="go"),
        Binding("o", "coach", "Turn the coach on or off", id="coach"),
        Binding("v", "last_round", "Replay and review the round just played", id="last-round"),
        Binding("q", "leave", "Leave the table; a round in play is kept for later", id="leave"),
        Binding("escape", "back", "Go back, or leave the table", id="back"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.busy = False
        self.refusal = ""
        """Why the last key did nothing. The next thing done clears it."""
        self._skipped = asyncio.Event()
        self._arrived = False

    def redraw(self) -> None:
        """Show the table as it now stands, with its choices unless it is `busy`."""
        raise NotImplementedError

    def go(self) -> None:
        """What Space does when nothing is moving."""
        raise NotImplementedError

    async def arrive(self) -> None:
        """Whatever the table does by itself once it is first on screen."""

    def farewell(self) -> Content | None:
        """A report to show on leaving between rounds."""
        return None

    def wager(self, task: Callable[..., Awaitable[None]], *args: Any) -> None:
        """`perform` something that commits money, if the gate admits the key that asked for it."""
        if self.gate.admits():
            self.perform(task, *args)

    def perform(self, task: Callable[..., Awaitable[None]], *args: Any) -> None:
        """Run `task(*args)` unless one is running. A `Refusal` from it is shown to the player."""

        async def run() -> None:
            try:
                await task(*args)
            except Refusal as refusal:
                self.refusal = str(refusal)
            self.busy = False
            self.present()

        if self.is_open and not self.busy:
            self.busy, self.refusal = True, ""
            self._skipped.clear()
            self.gate.close()
            self.run_worker(run(), group=_PLAY)

    def refuse(self, sentence: str) -> None:
        self.refusal = sentence
        self.redraw()

    def present(self) -> None:
        """Redraw, and open the gate once the new choices are on screen."""
        if self.is_open and self.save.table:
            self.gate.close()
            self.redraw()
            self.call_after_refresh(self._open_gate)

    @property
    def interrupted(self) -> bool:
        """The player has pressed Space since this task began."""
        return self._skipped.is_set()

    @property
    def skipping(self) -> bool:
        """Nothing more of this task need be shown but its end."""
        return self.interrupted or not self.casino.tempo

    async def beat(self, seconds: float) -> None:
        """Let the player take something in. The game waits here while it is out of sight."""
        if not self.skipping:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._skipped.wait(), seconds * self.casino.tempo)
        await self.casino.in_sight(self)

    def frames(self, count: int) -> Iterator[float]:
        """Progress from 0 toward 1, for a movement. `beat(FRAME_SECONDS)` after drawing each."""
        for frame in range(count):
            if self.skipping or not self.casino.motion:
                return
            yield frame / count

    def ring_bell(self) -> None:
        if self.save.settings.bell:
            self.app.bell()

    def attend(self) -> None:
        if self._arrived:
            self.present()
        else:
            self._arrived = True
            self.perform(self.arrive)

    def on_resize(self) -> None:
        self.call_after_refresh(self._refit)

    def _refit(self) -> None:
        if self.is_open and self.save.table:
            self.redraw()

    def action_go(self) -> None:
        if self.busy:
            self._skipped.set()
        else:
            self.go()

    def action_coach(self) -> None:
        self.casino.adjust(self.redraw, coach=not self.save.settings.coach)

    def action_last_round(self) -> None:
        places.last_round(self.casino)

    def action_back(self) -> None:
        self.action_leave()

    def action_leave(self) -> None:
        self.stop()
        self.busy = True
        self.run_worker(self.leave(), group=_PLAY)

    async def leave(self) -> None:
        """Go to the lobby. Between rounds that closes the table; in mid-round it stays open."""
        sitting = self.save.table
        report = None
        if sitting and not sitting.mid_round:
            try:
                words = self.farewell()
                await self.casino.change(tables.close)
                report = (words, sitting) if words else None
            except Refusal as refusal:
                self.notify(str(refusal), severity="warning", markup=False)
        places.lobby(self.casino, farewell=report)

    def stop(self) -> None:
        """Stop whatever is being shown. It was saved before it began."""
        self.workers.cancel_group(self, _PLAY)

    def _open_gate(self) -> None:
        if not self.busy and self.is_active:
            self.gate.open()
