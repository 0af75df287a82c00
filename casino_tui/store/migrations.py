"""Brings a save of an older format up to this one."""

from collections.abc import Callable
from typing import Any

from casino_tui.engine.model import Refusal

Values = dict[str, Any]

FORMAT = 1
STEPS: dict[int, Callable[[Values], Values]] = {}
"""For each older format, what turns its JSON into that of the next."""


class NewerFormat(Refusal):
    """Not damage, so the file must be left just as it is."""


def migrated(values: Values) -> Values:
    written = values.get("format")
    if type(written) is not int or written < min(STEPS, default=FORMAT):
        raise Refusal(f"'format' should be {FORMAT}.")
    if written > FORMAT:
        raise NewerFormat(
            "was saved by a newer version of Casino TUI, and is untouched: upgrade to open it."
        )
    for older in range(written, FORMAT):
        values = STEPS[older](values) | {"format": older + 1}
    return values
