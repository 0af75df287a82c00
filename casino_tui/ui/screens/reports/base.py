"""The base of the screens about past rounds: asking, notices, and a choice of player."""

from collections.abc import Callable, Coroutine
from functools import wraps
from pathlib import Path
from typing import ClassVar, Concatenate, ParamSpec, TypeVar

from textual.binding import Binding, BindingType
from textual.css.query import NoMatches

from casino_tui.protocol.accounts.player import Player
from casino_tui.protocol.message import Answer, Request
from casino_tui.ui.keys import BACK
from casino_tui.ui.screens.base import CasinoScreen
from casino_tui.ui.screens.picker import Picker
from casino_tui.ui.screens.reports.notice import Notice, NoticePanel
from casino_tui.ui.widgets.keybar import KeyHint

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

    async def ask(self, request: Request[Answer]) -> Answer:
        """Ask the host, and show a notice while its index catches up with the history."""
        waited = False

        def show_progress(done: int, total: int) -> None:
            nonlocal waited
            waited = True
            text = "This is done once. Leave if you like: it carries on from here next time."
            if self.is_open:
                self.show_notice(Notice("Reading the history", text, done / max(1, total)))

        answer = await self.connection.ask(request, show_progress)
        if waited:
            self.show_notice(None)
        return answer

    def show_notice(self, notice: Notice | None) -> None:
        self.set_class(notice is not None, "-notice")
        if notice:
            self.query_one(NoticePanel).show(notice)

    def key_pair_hint(self, back: str, on: str, label: str) -> KeyHint:
        """One hint for two opposite keys, such as `←→`."""
        first, second = self.key_hint(back, label), self.key_hint(on, label)
        between = "/" if first.key.isascii() else ""
        return second._replace(key=f"{first.key}{between}{second.key}")

    def closing_hints(self) -> tuple[KeyHint, ...]:
        return self.key_hint("help", "Help"), self.key_hint("back", "Back")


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
        lobby = self.lobby
        self.player: Player | None = next(
            iter([*map(lobby.player, lobby.party), *lobby.players]), None
        )

    def load(self) -> None:
        raise NotImplementedError

    def on_mount(self) -> None:
        self.load()

    def player_hints(self) -> tuple[KeyHint, ...]:
        return (self.key_hint("lookback.player", "Player"),) if len(self.lobby.players) > 1 else ()

    def action_next_player(self) -> None:
        if self.player:
            ids = [each.id for each in self.lobby.players]
            self._show_player((ids.index(self.player.id) + 1) % len(ids))

    def action_pick_player(self) -> None:
        if self.player and self.is_active:
            ids, names = zip(*((each.id, each.name) for each in self.lobby.players), strict=True)
            self.app.push_screen(
                Picker("Player", names, ids.index(self.player.id)), self._show_player
            )

    def _show_player(self, index: int | None) -> None:
        if index is not None:
            self.player = self.lobby.players[index]
            self.load()
