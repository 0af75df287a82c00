"""The base of the screens about past rounds: asking, notices, and a choice of player."""

from collections.abc import Callable, Coroutine
from functools import wraps
from pathlib import Path
from typing import ClassVar, Concatenate, ParamSpec, TypeVar

from textual.binding import Binding, BindingType
from textual.css.query import NoMatches

from casino_tui.reports.requests import Request
from casino_tui.stats.service import HistoryService
from casino_tui.store.player import Player
from casino_tui.ui.keys import BACK
from casino_tui.ui.reports.asking import Progress
from casino_tui.ui.reports.notice import Notice, NoticePanel
from casino_tui.ui.reports.picker import Picker
from casino_tui.ui.screens.base import CasinoScreen
from casino_tui.ui.widgets.keybar import Offer

Answer = TypeVar("Answer")
Screen = TypeVar("Screen", bound="ReportScreen")
Arguments = ParamSpec("Arguments")


class ReportScreen(CasinoScreen[None]):
    """Subclasses compose a `NoticePanel`, which hides their `#body` while it has a notice."""

    CSS_PATH = Path(__file__).with_name("reports.tcss")
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        BACK,
        Binding("q", "back", "Close this screen", id="lookback.close"),
    ]

    def __init__(self, service: HistoryService | None = None) -> None:
        """A screen opened from another borrows its `service`, whose worker may be running."""
        super().__init__()
        self.service = service or HistoryService(
            self.casino.store.folder, lambda: self.save.players
        )
        self._borrowed = service is not None

    def on_unmount(self) -> None:
        if not self._borrowed:
            self.service.worker.close()

    async def ask(self, request: Request[Answer], progress: Progress | None = None) -> Answer:
        """Unless `progress` hears of it, a long wait for the index is shown as a notice."""
        waited = False

        def show_progress(done: int, total: int) -> None:
            nonlocal waited
            waited = True
            text = "This is done once. Leave if you like: it carries on from here next time."
            self.show_notice(Notice("Reading the history", text, done / max(1, total)))

        answer: Answer = await self.service.answer(request, progress or show_progress)
        if waited:
            self.show_notice(None)
        return answer

    def show_notice(self, notice: Notice | None) -> None:
        self.set_class(notice is not None, "-notice")
        if notice:
            self.query_one(NoticePanel).show(notice)

    def offer_pair(self, back: str, on: str, label: str) -> Offer:
        """One offer for two opposite keys, such as `←→`."""
        first, second = self.offer(back, label), self.offer(on, label)
        between = "/" if first.key.isascii() else ""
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


class PlayerReportScreen(ReportScreen):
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
        return (self.offer("lookback.player", "Player"),) if len(self.save.players) > 1 else ()

    def action_next_player(self) -> None:
        if self.player:
            ids = [each.id for each in self.save.players]
            self._show_player((ids.index(self.player.id) + 1) % len(ids))

    def action_pick_player(self) -> None:
        if self.player and self.is_active:
            ids, names = zip(*((each.id, each.name) for each in self.save.players), strict=True)
            self.app.push_screen(
                Picker("Player", names, ids.index(self.player.id)), self._show_player
            )

    def _show_player(self, index: int | None) -> None:
        if index is not None:
            self.player = self.save.players[index]
            self.load()
