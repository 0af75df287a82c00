"""A whole number on the command line."""

import re

import click

from casino_tui.engine.words import quoted

_TYPED = re.compile(r"\d{1,3}(?:[,_]\d{3}){1,5}|\d{1,18}", re.ASCII)


class Count(click.IntRange):
    """Takes `10,000` as the commands themselves print it, and words its limits plainly."""

    name = "n"

    def __init__(self, least: int, most: int) -> None:
        super().__init__(least, most)
        self._least, self._most = least, most

    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> int:
        typed = str(value).strip()
        count = int(typed.replace(",", "")) if _TYPED.fullmatch(typed) else None
        if count is None or not self._least <= count <= self._most:
            limits = f"from {self._least:,} to {self._most:,}"
            self.fail(f"It should be a whole number {limits}, not {quoted(typed)}.", param, ctx)
        return count
