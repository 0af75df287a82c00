"""Opens the full-screen casino."""

import gc
import os
import sys
from collections.abc import Awaitable, Callable
from functools import cache, partial
from pathlib import Path
from threading import Timer
from typing import TYPE_CHECKING, NamedTuple

import click

from casino_tui.engine.model import Refusal
from casino_tui.formats.catalog.folders import home_folder
from casino_tui.protocol.accounts.settings import Pace

if TYPE_CHECKING:
    from casino_tui.cli.doors import Doors
    from casino_tui.host.host import Host
    from casino_tui.host.table_catalog import GivenTable
    from casino_tui.host.worker import Worker
    from casino_tui.protocol.host_controls import WebMode
    from casino_tui.protocol.opening import OpenTable
    from casino_tui.store.store import FolderStore
    from casino_tui.ui.app import CasinoApp, Start
    from casino_tui.ui.base_app import BaseApp

_START_UP_SECONDS = 1
_THREAD_TURN_SECONDS = 0.0002
"""Saves and frames are written by threads, which would wait 5 ms for a turn after every call."""
_OBJECTS_A_COLLECTION = 20_000
"""At Python's usual 700, painting one felt would set off several collections."""


class NamedTable(NamedTuple):
    """The table that a command line asks for."""

    given: "GivenTable"
    request: "OpenTable"
    names: tuple[str, ...]


def require_terminal() -> None:
    """With no terminal to read and to draw on, Textual would spin unseen."""
    drawn_on = sys.stdout if sys.platform == "win32" else sys.stderr
    on_the_web = "web_driver" in os.environ.get("TEXTUAL_DRIVER", "")
    if not on_the_web and not all(each and each.isatty() for each in (sys.stdin, drawn_on)):
        raise Refusal("The casino is played in a terminal, and this input or output is not one.")


def colourless() -> bool:
    return bool(os.environ.get("NO_COLOR"))


def run_app(app: "CasinoApp", folder: Path) -> int:
    """Returns the exit status. A crash is logged in `folder`."""
    from casino_tui.store.disk import write_crash_log
    from casino_tui.ui.terminal_guard import run_guarded

    return run_guarded(app, partial(write_crash_log, folder))


def _usual_doors(folder: Path) -> "Callable[[Host, WebMode | None], Awaitable[None]]":
    """They are loaded when they are first opened, which most launches never do."""

    @cache
    def doors() -> "Doors":
        from casino_tui.cli.doors import Doors

        return Doors(folder)

    return lambda host, web: doors().open(host, web)


async def _start_up(start: "Start", app: "BaseApp") -> None:
    app.set_timer(_START_UP_SECONDS, _collect_garbage_again)
    await start(app)


def _collect_garbage_again() -> None:
    gc.freeze()  # Or each full collection would hold up a key, to look through all that has loaded.
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    gc.enable()


def compile_solver_soon() -> None:
    """After start-up, to be ready for the first flop. Only a first launch has work to do."""

    def compile_solver() -> None:
        from casino_tui.analysis.solver.kernel_cache import compile_elsewhere

        compile_elsewhere()

    timer = Timer(_START_UP_SECONDS, compile_solver)
    timer.daemon = True
    timer.start()


def launch(
    table: NamedTable | None = None,
    *,
    pace: Pace | None = None,
    ascii_only: bool = False,
    first_screen: "Start | None" = None,
    bot_worker: "Worker | None" = None,
    make_host: "Callable[[FolderStore, Worker], Host] | None" = None,
) -> int:
    """Play until the player quits, print the balances, and return the exit status."""
    require_terminal()
    sys.setswitchinterval(_THREAD_TURN_SECONDS)
    gc.disable()  # Nothing that start-up builds is garbage, so looking would only slow it.
    from casino_tui.host import players
    from casino_tui.host.host import Host
    from casino_tui.host.local_connection import LocalConnection
    from casino_tui.host.new_owners import add_new_owners
    from casino_tui.host.table_catalog import TableCatalog
    from casino_tui.host.worker import worker_for_bots
    from casino_tui.store.store import FolderStore
    from casino_tui.ui.app import CasinoApp, resume, start_at
    from casino_tui.ui.base_app import Flags

    store, worker = FolderStore(home_folder()), bot_worker or worker_for_bots()
    try:
        add_new_owners(store)
        opening, daily = store.save.players, store.save.daily
        if table:
            players.pick(store.save, table.names)  # Refuse now, in a sentence, what would fail.
        if make_host:
            host = make_host(store, worker)
        else:
            host = Host(store, TableCatalog(table.given) if table else None, bot_worker=worker)
            host.open_door = _usual_doors(store.folder)
        start = start_at(table.request, table.names) if table else first_screen or resume
        flags = Flags(pace, ascii_only, colourless())
        app = CasinoApp(LocalConnection(host), flags, partial(_start_up, start))
        compile_solver_soon()
        status = run_app(app, store.folder)
    finally:
        store.close()
    save = store.save
    playing = [each.id for each in save.players if each.id in save.party or each not in opening]
    if playing and not status:  # After a signal, the terminal may be gone.
        from casino_tui.cli.players import balances_text

        click.echo(balances_text(save, playing))
        # Here it can be selected with the mouse, which the full screen keeps for itself.
        for player, progress in save.daily.items():
            if player in playing and progress.is_finished and progress != daily.get(player):
                click.echo(f"\n{progress.line_to_share}")
    return status
