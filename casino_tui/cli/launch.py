"""Opens the full-screen casino."""

import gc
import os
import sys
from functools import partial
from typing import TYPE_CHECKING

import click

from casino_tui.catalog.folders import home_folder
from casino_tui.engine.model import Refusal
from casino_tui.store.settings import Pace

if TYPE_CHECKING:
    from casino_tui.play.tables import Plan


def require_terminal() -> None:
    """With no terminal to read and to draw on, Textual would spin unseen."""
    drawn_on = sys.stdout if sys.platform == "win32" else sys.stderr
    on_the_web = "web_driver" in os.environ.get("TEXTUAL_DRIVER", "")
    if not on_the_web and not all(each and each.isatty() for each in (sys.stdin, drawn_on)):
        raise Refusal("The casino is played in a terminal, and this input or output is not one.")


def colourless() -> bool:
    return "NO_COLOR" in os.environ


def launch(
    plan: "Plan | None" = None,
    names: tuple[str, ...] = (),
    *,
    pace: Pace | None = None,
    ascii_only: bool = False,
) -> int:
    """Play until the player quits, print the balances, and return the exit status."""
    require_terminal()
    # Nothing that start-up builds is garbage, so looking for some would only slow the launch.
    gc.disable()
    from casino_tui.play import players
    from casino_tui.store.store import Store
    from casino_tui.ui import places
    from casino_tui.ui.app import CasinoApp, Flags
    from casino_tui.ui.guard import run_guarded
    from casino_tui.ui.seating import arrive

    store = Store(home_folder())
    opening = store.save.players
    try:
        if names:
            players.gather(store.save, names)  # Refuse now, in a sentence, what would fail later.
        first = partial(arrive, plan=plan, names=names) if plan else places.start
        app = CasinoApp(store, Flags(pace, ascii_only), first, colourless=colourless())
        gc.freeze()
        gc.enable()
        status = run_guarded(app, store.folder)
    finally:
        store.close()
    save = store.save
    playing = [each.id for each in save.players if each.id in save.party or each not in opening]
    if playing and not status:  # After a signal, the terminal may be gone.
        from casino_tui.cli.players import balances_text

        click.echo(balances_text(save, playing))
    return status
