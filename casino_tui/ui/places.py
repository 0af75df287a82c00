"""The way to every screen. Each is imported when it is first entered, to keep the launch quick."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from textual.content import Content
from textual.screen import Screen

from casino_tui.play.tables import Plan
from casino_tui.store.sitting import Sitting

if TYPE_CHECKING:
    from casino_tui.ui.app import CasinoApp

SCREENS = {
    "lobby": "lobby.screen:LobbyScreen",
    "poker": "poker.screen:PokerScreen",
    "classic-craps": "craps.classic:ClassicCrapsScreen",
    "casino-craps": "craps.casino:CasinoCrapsScreen",
    "simulator": "craps.simulator:SimulatorScreen",
    "history": "history.screen:HistoryScreen",
    "replay": "replay.screen:ReplayScreen",
    "records": "records.screen:RecordsScreen",
    "leaderboard": "records.leaderboard:LeaderboardScreen",
    "settings": "screens.settings:SettingsScreen",
    "keys": "screens.remap:RemapScreen",
}
"""An open table's screen is listed under its `kind`."""


def screen_class(name: str) -> type[Screen[Any]]:
    module, _, attribute = SCREENS[name].partition(":")
    found: type[Screen[Any]] = getattr(import_module(f"casino_tui.ui.{module}"), attribute)
    return found


def start(app: "CasinoApp") -> None:
    """The unfinished table, or else the lobby."""
    if app.store.save.table:
        table(app)
    else:
        lobby(app)


def visit(app: "CasinoApp", name: str) -> None:
    """Open a screen over the present one, to come back from."""
    app.push_screen(screen_class(name)())


def table(app: "CasinoApp") -> None:
    assert app.store.save.table, "no table is open"
    move_to(app, screen_class(app.store.save.table.kind)())


def lobby(
    app: "CasinoApp",
    farewell: tuple[Content, Sitting] | None = None,
    plan: Plan | None = None,
    *,
    play: bool = False,
) -> None:
    from casino_tui.ui.lobby.screen import LobbyScreen

    move_to(app, LobbyScreen(farewell, plan, play=play))


def last_round(app: "CasinoApp") -> None:
    from casino_tui.ui.history.navigation import open_last_round

    open_last_round(app)


def summary(app: "CasinoApp", sitting: Sitting) -> None:
    from casino_tui.ui.history.navigation import open_summary

    open_summary(app, sitting)


def move_to(app: "CasinoApp", screen: Screen[Any]) -> None:
    """Make `screen` the only one, so that no table is left running beneath it."""
    for left in app.screen_stack:
        app.workers.cancel_node(left)
    while len(app.screen_stack) > 2:
        app.pop_screen()
    if len(app.screen_stack) == 2:
        app.switch_screen(screen)
    else:
        app.push_screen(screen)
