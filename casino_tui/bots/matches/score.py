"""A bot's result over a match, with its margin."""

from math import sqrt

from casino_tui.analysis.margins import Z95
from casino_tui.engine.poker.table import Table

_STUDENTS_T = (12.71, 4.30, 3.18, 2.78, 2.57)
"""By degrees of freedom, from 1. Past these, a series in its inverse is near enough."""


class Score:
    """A bot's result so far, in thousandths of a big blind (or ante) a hand."""

    def __init__(self, table: Table, seats: int) -> None:
        unit = max(table.blinds) or table.ante or table.rules.bring_in
        self._scale = 1000 / (unit * seats)
        self._deals = self._total = self._squares = 0

    def add(self, chips: int) -> None:
        self._deals += 1
        self._total += chips
        self._squares += chips * chips

    @property
    def mbb(self) -> float:
        return self._scale * self._total / self._deals

    @property
    def margin(self) -> float:
        """Half the 95% interval, taken over deals, as a deal's hands are not independent."""
        deals, freedom = self._deals, self._deals - 1
        variance = (deals * self._squares - self._total**2) / (deals * freedom)
        few = freedom <= len(_STUDENTS_T)
        t = _STUDENTS_T[freedom - 1] if few else Z95 + 2.37 / freedom + 3.3 / freedom**2
        return self._scale * t * sqrt(variance / deals)
