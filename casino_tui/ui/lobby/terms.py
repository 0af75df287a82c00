"""The choices that go with a table: opponents, their level and the buy-in."""

from typing import NamedTuple

from textual.geometry import Region

from casino_tui.catalog.craps import CrapsTable
from casino_tui.engine.poker.table import OwnChips, Table, Tournament
from casino_tui.ui.art.canvas import Canvas
from casino_tui.ui.widgets.keybar import Offer
from casino_tui.ui.widgets.picture import Picture


class Term(NamedTuple):
    label: str
    value: str = ""
    offer: Offer | None = None
    """How to change it."""


def fixed_terms(table: Table | CrapsTable) -> list[Term]:
    if isinstance(table, CrapsTable):
        return [Term("Played from", "wallet" if table.rules else "bankroll")]
    purse = "chips" if isinstance(table.entry, OwnChips) else "wallet"
    terms = [Term("Seats", f"2 to {table.seats}"), Term("Played from", purse)]
    if isinstance(table.entry, Tournament):
        terms.append(Term("Chips", f"{table.entry.chips:,}"))
    return terms


class Terms(Picture[tuple[Term, ...]]):
    def paint(self, canvas: Canvas, scene: tuple[Term, ...]) -> None:
        for y, (label, value, offer) in enumerate(scene):
            if offer:
                canvas.write(0, y, 3, offer.key, "bold $gold", "right")
                canvas.spot(Region(0, y, canvas.width, 1), offer.action)
            x = canvas.put(4, y, label, "$muted") + 1
            canvas.write(x, y, canvas.width - x, value, "bold", "right")
