"""The lobby's list of players, where they are made, picked, renamed and deleted."""

from typing import TYPE_CHECKING, ClassVar, cast

from textual import work
from textual.binding import Binding, BindingType
from textual.message import Message

from casino_tui.engine.model import Refusal
from casino_tui.engine.names import WIDEST_NAME
from casino_tui.play import players, tables
from casino_tui.store.player import Player
from casino_tui.store.save import Save
from casino_tui.ui import seating
from casino_tui.ui.lobby.listings import player_listing
from casino_tui.ui.screens.dialogs import Choice, Question
from casino_tui.ui.widgets.rows import Rows

if TYPE_CHECKING:
    from casino_tui.ui.app import CasinoApp


class Roster(Rows, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("space", "pick_player", "In the players: pick who plays", id="lobby.pick"),
    ]

    class Changed(Message):
        pass

    def __init__(self) -> None:
        super().__init__(id="players", classes="panel")
        self._cursor: int | None = None

    @property
    def casino(self) -> "CasinoApp":
        return cast("CasinoApp", self.app)

    @property
    def player(self) -> Player | None:
        everyone = self.casino.store.save.players
        return everyone[self.cursor] if everyone else None

    @property
    def cursor(self) -> int:
        save = self.casino.store.save
        if self._cursor is None:
            return next((at for at, each in enumerate(save.players) if each.id in save.party), 0)
        return max(0, min(self._cursor, len(save.players) - 1))

    def redraw(self) -> None:
        self.show(
            player_listing(self.casino.store.save, self.cursor)._replace(idle=not self.has_focus)
        )

    def action_move(self, by: int) -> None:
        self._cursor = self.cursor + by
        self.redraw()

    @work
    async def action_pick_player(self, index: int | None = None) -> None:
        self._cursor = self.cursor if index is None else index
        if self.player:
            await self.casino.change(players.toggle, self.player.id)
            self.post_message(self.Changed())

    async def create(self) -> bool:
        first = not self.casino.store.save.players
        title = "Welcome to the casino" if first else "New player"
        text = f"What shall we call you? Any name up to {WIDEST_NAME} letters will do."
        made = await seating.ask_name(self.casino, title, text, players.create)
        if made:
            self._cursor = len(self.casino.store.save.players)
        return made

    async def rename(self) -> None:
        if player := self.player:
            text = f"A new name for {player.name}. Their money and record stay."

            def step(save: Save, typed: str) -> Save:
                return players.rename(save, player.id, typed)

            await seating.ask_name(self.casino, "Rename", text, step, player.name)

    async def delete(self) -> None:
        if not (player := self.player):
            return
        sitting = self.casino.store.save.table
        seated = sitting is not None and player.id in sitting.people
        text = f"Delete {player.name}, with their money and record? This cannot be undone."
        if seated:
            text += " The open table will be settled and closed."
        if await self.app.push_screen_wait(
            Question("Delete", text, [Choice("y", "Delete", "yes")])
        ):
            try:
                if seated:
                    await seating.settle(self.casino)
                    await self.casino.change(tables.close)
                await self.casino.change(players.delete, player.id)
            except Refusal as refusal:
                self.notify(str(refusal), severity="warning", markup=False)
