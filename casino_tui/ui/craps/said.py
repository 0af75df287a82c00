"""A sentence said at either craps table, with its style."""

from collections.abc import Sequence
from textwrap import wrap
from typing import NamedTuple

from rich.cells import cell_len

from casino_tui.engine.craps.dice import Dice, call


class Said(NamedTuple):
    text: str
    fg: str = ""


def flowed(sentences: Sequence[Said], width: int) -> list[list[Said]]:
    """As many whole sentences to a line as fit. One that is longer than a line is wrapped."""
    lines: list[list[Said]] = []
    room = 0
    for said in (Said(part, fg) for text, fg in sentences for part in wrap(text, max(width, 1))):
        if not lines or cell_len(said.text) > room:
            lines.append([])
            room = width
        lines[-1].append(said)
        room -= cell_len(said.text) + 1
    return lines


def rolled(dice: Dice) -> Said:
    return Said(f"Rolled {dice[0]} and {dice[1]}: {call(dice).lower()}.", "bold")
