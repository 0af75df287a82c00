"""What the screens that look back share: the index, a backroom, and a choice of player."""

import asyncio
import sqlite3
from collections.abc import Callable, Coroutine
from functools import partial, wraps
from typing import ClassVar, Concatenate, ParamSpec, TypeVar

from textual.binding import Binding, BindingType
from textual.css.query import NoMatches

from casino_tui.coach.backroom import Backroom
from casino_tui.store.books.index import consult, consult_if_near
from casino_tui.store.player import Player
from casino_tui.ui.keys import BACK
from casino_tui.ui.lookback.notice import Notice, Placard
from casino_tui.ui.lookback.picker import Picker
from casino_tui.ui.screens.base import CasinoScreen
from casino_tui.ui.widgets.keybar import Offer

Answer = TypeVar("Answer")
Screen = TypeVar("Screen", bound="LookbackScreen")
Arguments = ParamSpec("Arguments")

_NEAR_BYTES = 1_000_000
"""A few hundred rounds, which a thread reads sooner than another process would start."""


class LookbackScreen(CasinoScreen[None]):
    """Subclasses compose a `Placard`, which stands in for their `#body` while it has a notice."""

    CSS_PATH = "lookback.tcss"
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        BACK,
        Binding("q", "back", "Close this screen", id="lookback.close"),
    ]

    def __init__(self, backroom: Backroom | None = None) -> None:
        """A screen opened from another borrows its `backroom`, which may be running already."""
        super().__init__()
        self.backroom, self._borrowed = backroom or Backroom(), backroom is not None

    def on_unmount(self) -> None:
        if not self._borrowed:
            self.backroom.close()

    async def consult(self, ask: Callable[[sqlite3.Connection], Answer]) -> Answer:
        """Ask the index, with progress if it has far to catch up. `ask` must pickle."""
        folder = self.casino.store.folder
        answer = await asyncio.to_thread(consult_if_near, folder, ask, _NEAR_BYTES)
        if answer is not None:
            return answer

        def report(done: int, total: int) -> None:
            text = "This is done once. Leave if you like: it carries on from here next time."
            self.announce(Notice("Reading the history", text, done / max(1, total)))

        report(0, 1)
        answer = await self.backroom.run(partial(consult, folder, ask), report)
        self.announce(None)
        return answer

    def announce(self, notice: Notice | None) -> None:
        self.set_class(notice is not None, "-notice")
        if notice:
            self.query_one(Placard).show(notice)

    def paired(self, back: str, on: str, label: str) -> Offer:
        """One offer for two opposite keys, such as `←→`."""
        first, second = self.offer(back, label), self.offer(on, label)
        between = "" if not first.key.isascii() else "/"
        return second._replace(key=f"{first.key}{between}{second.key}")

    def closing_offers(self) -> tuple[Offer, ...]:
        return self.offer("help", "Help"), self.offer("back", "Back")


def while_open(
    method: Callable[Concatenate[Screen, Arguments], Coroutine[None, None, None]],
) -> Callable[Concatenate[Screen, Arguments], Coroutine[None, None, None]]:
    """For workers. A closing screen loses its widgets before its workers are cancelled."""

    @wraps(method)
    async def run(screen: Screen, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        try:
            await method(screen, *args, **kwargs)
        except NoMatches:
            if screen.is_open:
                raise

    return run


class PlayerScreen(LookbackScreen):
    """About one player at a time. Subclasses write `load`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "next_player", "The next player", id="lookback.next-player"),
        Binding("p", "pick_player", "Choose a player", id="lookback.player"),
    ]

    def __init__(self) -> None:
        super().__init__()
        save = self.save
        self.player: Player | None = next(
            iter([*map(save.player, save.party), *save.players]), None
        )

    def load(self) -> None:
        raise NotImplementedError

    def on_mount(self) -> None:
        self.load()

    def player_offers(self) -> tuple[Offer, ...]:
        return (self.offer("lookback.player", "Player"),) * (len(self.save.players) > 1)

    def action_next_player(self) -> None:
        if self.player:
            ids = [each.id for each in self.save.players]
            self._turn_to((ids.index(self.player.id) + 1) % len(ids))

    def action_pick_player(self) -> None:
        if self.player and self.is_active:
            ids, names = zip(*((each.id, each.name) for each in self.save.players), strict=True)
            self.app.push_screen(Picker("Player", names, ids.index(self.player.id)), self._turn_to)

    def _turn_to(self, index: int | None) -> None:
        if index is not None:
            self.player = self.save.players[index]
            self.load()
