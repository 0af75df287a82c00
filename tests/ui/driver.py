"""Plays the real app by key presses, headless."""

import asyncio
import time
from contextlib import asynccontextmanager

from casino_tui.catalog.folders import home_folder
from casino_tui.store.store import Store
from casino_tui.ui import places
from casino_tui.ui.app import CasinoApp, Flags
from casino_tui.ui.gate import BURST_SECONDS, HELD_SECONDS

SIZES = [(80, 24), (120, 40)]
PATIENCE = 20


def make_app(save=None, first=places.start, **flags):
    """An app on the test's casino folder, starting from `save`. Its pace is instant by default."""
    store = Store(home_folder())
    if save:
        store.commit(save)
    return CasinoApp(store, Flags(**{"pace": "instant"} | flags), first)


@asynccontextmanager
async def playing(save=None, size=SIZES[0], ready=True, **options):
    app = make_app(save, **options)
    try:
        async with app.run_test(size=size, notifications=True) as pilot:
            await (settle(pilot) if ready else pilot.pause())
            yield pilot
    finally:
        app.store.close()


async def until(pilot, condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, screen_text(pilot.app)
        await asyncio.sleep(0.005)


async def settle(pilot):
    """Wait until the screen on top is ready for a key."""
    await pilot.pause(0)
    await until(
        pilot, lambda: not hasattr(pilot.app.screen, "gate") or pilot.app.screen.gate.is_open
    )
    await pilot.pause(0)


async def press(pilot, *keys):
    """Press keys as a person does: each when the screen is ready, and never like a held key."""
    for key in keys:
        recent = pilot.app.presses.recent
        await asyncio.sleep(
            HELD_SECONDS if any(each.key == key for each in list(recent)[-3:]) else BURST_SECONDS
        )
        await pilot.press(key)
        if pilot.app.is_running:
            await settle(pilot)


def screen_text(app):
    update = app.screen._compositor.render_strips()
    return "\n".join(strip.text.rstrip() for strip in update)
