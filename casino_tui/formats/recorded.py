"""A hand from a file, whatever the file's format."""

from decimal import Decimal
from typing import NamedTuple

from casino_tui.engine.poker.events import Event
from casino_tui.engine.poker.rules import Setup


class HandText(NamedTuple):
    """One hand of a file, not yet read."""

    label: str | None
    """Its heading in a file of many hands."""
    text: str
    first_line: int = 1
    progress: float = 1.0
    """How much of the file ends with it."""


class RecordedHand(NamedTuple):
    """A hand that is legal as far as it goes."""

    label: str | None
    title: str
    """From the file's event, year and hand number. It may be empty."""
    setup: Setup
    events: tuple[Event, ...]
    comments: dict[int, str]
    """By the index of the event that each comes with or before; it may be one past the last."""
    finished: bool
    stacks: tuple[int | Decimal | None, ...]
    """In the file's own unit. None where the stack is unknown, and `setup` has a stand-in."""


class BadHand(NamedTuple):
    label: str | None
    error: str
    action: int | None = None
    """From 1, if an action is at fault."""
