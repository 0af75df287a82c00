"""Casinos with a past, and how to wait for the screens that show it."""

from functools import cache, partial

from casino_tui.ui import places
from tests.store.histories import casino_of, played, scripted, tour
from tests.ui.driver import press, settle, until

# Heads-up no-limit. Bob is dealt first in the first hand of a sitting, and Ann in the second.
FOLDS_THE_NUTS = "7d2c AsKs c c QsJsTs c c 3d c c 4h r20 f"
SOUND_CALL_LOSES = "AsAh 7d2c r200 c 7s7h3d 9c Jd"  # As a second hand.
QUIET_HAND = "7d2c QsQh f"


@cache
def long_history():
    save = tour(casino_of("Ann", "Bob[/]", "Maximilian Featherst"), 12)
    save = played(save, "stud", "limit", 2, seeded=True)
    return played(save, "holdem", "no-limit", 3, seed=5)


def heads_up(*scripts):
    return scripted(casino_of("Ann", "Bob"), "holdem", "no-limit", *scripts)


def at(place):
    return partial(places.visit, name=place)


async def idle(pilot):
    await settle(pilot)
    await until(pilot, lambda: all(worker.is_finished for worker in pilot.app.workers))
    await settle(pilot)


async def keys(pilot, *names):
    """Press each key once the work that the one before it started is done."""
    await idle(pilot)
    for name in names:
        await press(pilot, name)
        await idle(pilot)
