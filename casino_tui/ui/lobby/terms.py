"""The choices that go with a table: opponents, their level and the buy-in."""

from typing import NamedTuple

from textual.geometry import Region

from casino_tui.catalog.craps import CrapsTable
from casino_tui.engine.model import Refusal
from casino_tui.engine.poker.entry import Cash, OwnChips, Tournament
from casino_tui.ui.art.canvas import Canvas
from casino_tui.ui.lobby.selection import Selection
from casino_tui.ui.screens.base import CasinoScreen
from casino_tui.ui.widgets.keybar import Offer
from casino_tui.ui.widgets.picture import Picture


class Term(NamedTuple):
    label: str
    value: str = ""
    offer: Offer | None = None
    """How to change it."""


def terms(lobby: CasinoScreen[None], chosen: Selection) -> tuple[Term, ...]:
    table, save = chosen.table, lobby.save
    if isinstance(table, Refusal):
        return ()
    if isinstance(table, CrapsTable):
        simulator = Term("Strategy simulator", "", lobby.offer("lobby.simulator", ""))
        return Term("Played from", "wallet" if table.rules else "bankroll"), simulator
    more, fewer = lobby.offer("lobby.more", ""), lobby.offer("lobby.fewer", "")
    found = [
        Term(
            "Opponents", str(chosen.bots(save, table)), more._replace(key=f"{fewer.key} {more.key}")
        ),
        Term("Level", chosen.level(save), lobby.offer("lobby.level", "")),
    ]
    amount = table.rules.amount
    match table.entry:
        case Cash(most=most):
            buy_in = amount(chosen.buy_in) if chosen.buy_in else f"up to {amount(most)}"
            found.append(Term("Buy-in", buy_in, lobby.offer("lobby.buy-in", "")))
        case Tournament(chips=chips):
            found.append(Term("Chips", amount(chips)))
    purse = "chips" if isinstance(table.entry, OwnChips) else "wallet"
    return *found, Term("Seats", f"2 to {table.seats}"), Term("Played from", purse)


class Terms(Picture[tuple[Term, ...]]):
    def paint(self, canvas: Canvas, scene: tuple[Term, ...]) -> None:
        for y, (label, value, offer) in enumerate(scene):
            if offer:
                canvas.write(0, y, 3, offer.key, "bold $gold", "right")
                canvas.spot(Region(0, y, canvas.width, 1), offer.action)
            x = canvas.put(4, y, label, "$muted") + 1
            canvas.write(x, y, canvas.width - x, value, "bold", "right")
