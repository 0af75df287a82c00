"""The command palette: every table and every screen, by name."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from textual.app import SystemCommand
from textual.await_complete import AwaitComplete
from textual.command import CommandPalette
from textual.screen import Screen
from textual.worker import Worker

from casino_tui.catalog.games import TITLES
from casino_tui.engine.model import Refusal
from casino_tui.play.tables import Plan
from casino_tui.ui import places
from casino_tui.ui.lobby.listings import tables_of
from casino_tui.ui.screens.base import CasinoScreen
from casino_tui.ui.screens.dialogs import Dialog

if TYPE_CHECKING:
    from casino_tui.ui.app import CasinoApp

_VISITS = {
    "history": ("History", "Past rounds, to replay and review"),
    "records": ("Records", "A player's charts and figures"),
    "leaderboard": ("Leaderboard", "Everyone on this machine"),
    "simulator": ("Simulator", "Compare craps strategies"),
    "settings": ("Settings", "Theme, deck, pace, ASCII and bell"),
    "keys": ("Keys", "Choose your own keys"),
}


class Palette(CommandPalette):
    """Textual's own, less its crashes on a second Enter, early paging and closing in mid-search."""

    def dismiss(self, result: None = None) -> AwaitComplete:
        return super().dismiss(result) if self.is_active else AwaitComplete()

    def run_worker(self, *args: Any, **kwargs: Any) -> Worker[Any]:
        kwargs["exit_on_error"] = False
        return super().run_worker(*args, **kwargs)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return parameters not in (("page_up",), ("page_down",))


def commands(app: "CasinoApp", screen: Screen[Any]) -> Iterator[SystemCommand]:
    yield SystemCommand("Quit", "Everything is saved", app.exit)
    if isinstance(screen, CasinoScreen):
        yield SystemCommand("Help", "This screen's keys and rules", screen.action_help)
    if any(isinstance(each, Dialog) for each in app.screen_stack):
        return  # A question is waiting for its answer.
    yield SystemCommand("Lobby", "Any open table is kept", partial(places.lobby, app))
    yield SystemCommand("Replay", "The round just played", partial(places.last_round, app))
    for name, (title, about) in _VISITS.items():
        yield SystemCommand(title, about, partial(places.visit, app, name))
    for game, title in TITLES.items():
        for name, table in tables_of(game):
            if not isinstance(table, Refusal):
                go = partial(places.lobby, app, plan=Plan(game, table), play=True)
                yield SystemCommand(f"Play {title}: {_plain(name)}", "", go)


def _plain(name: str) -> str:
    """The palette reads its entries as markup, and a table's name comes from a player's file."""
    return name.translate(str.maketrans("[]\\", "()/"))
