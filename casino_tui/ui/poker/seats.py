"""Between rounds: who joins, leaves or tops up."""

from typing import TYPE_CHECKING, ClassVar, NamedTuple

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from casino_tui.catalog.opponents import character
from casino_tui.engine.model import Refusal
from casino_tui.engine.poker.table import Cash
from casino_tui.play import players
from casino_tui.play.poker import seats
from casino_tui.play.poker.hands import sitting_of
from casino_tui.ui.poker.asking import ask_chips
from casino_tui.ui.screens.dialogs import Dialog
from casino_tui.ui.seating import able_to_sit, ask_name
from casino_tui.ui.widgets.keybar import KeyBar
from casino_tui.ui.widgets.lines import Lines
from casino_tui.ui.widgets.rows import Column, Listing, Rows

if TYPE_CHECKING:
    from casino_tui.ui.app import CasinoApp


async def add_chips(app: "CasinoApp", chair: int) -> None:
    """Reset a person's chips or top them up, first offering a refill if the wallet is dry."""
    ring = sitting_of(app.store.save).ring
    sitter, table = ring.taken[chair], ring.table
    if sitter.player is None:
        raise Refusal("Computer players see to their own chips.")
    cash = isinstance(table.entry, Cash)
    if cash and not sitter.stack and not await able_to_sit(app, sitter.player, table):
        return
    allowed = seats.top_up_range(app.store.save, chair)
    if allowed is None:
        why = "the table or the wallet allows no more" if cash else "only an empty stack is reset"
        raise Refusal(f"{sitter.name} cannot add chips: {why}.")
    title = f"Chips for {sitter.name}"
    if chips := await ask_chips(app, title, table.rules, *allowed) if cash else allowed[0]:
        await app.change(seats.top_up, chair, chips)


class _Entry(NamedTuple):
    chair: int | None
    player: str | None
    cells: tuple[str, ...]


class SeatsDialog(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", "The player above", id="seats.up"),
        Binding("down", "move(1)", "The player below", id="seats.down"),
        Binding("enter", "change('switch')", "Join the table, or leave it", id="seats.switch"),
        Binding("t", "change('top_up')", "Top up, or reset an empty stack", id="seats.top-up"),
        Binding("n", "change('newcomer')", "Seat a new player", id="seats.new"),
        Binding("c", "change('computer')", "Seat a computer player", id="seats.computer"),
    ]

    def __init__(self) -> None:
        super().__init__("Seats")
        self._cursor = 0
        self.add_class("list")

    def contents(self) -> ComposeResult:
        yield Rows()
        yield Lines(classes="refusal")
        yield KeyBar(classes="choices")

    def on_mount(self) -> None:
        self._redraw()

    def action_move(self, by: int) -> None:
        self.action_pick(self._cursor + by)

    def action_pick(self, index: int) -> None:
        self._cursor = index
        self._redraw()

    def action_change(self, what: str) -> None:
        if self.gate.admits():
            self._change(what)

    @work
    async def _change(self, what: str) -> None:
        try:
            await getattr(self, f"_{what}")(self._entries()[self._cursor])
            self._redraw()
        except Refusal as refusal:
            self._redraw(str(refusal))

    async def _switch(self, entry: _Entry) -> None:
        if entry.chair is not None:
            await self.casino.change(seats.leave, entry.chair)
        elif entry.player:
            await self._join(entry.player)
        moved = (at for at, each in enumerate(self._entries()) if each.cells[0] == entry.cells[0])
        self._cursor = next(moved, self._cursor)

    async def _top_up(self, entry: _Entry) -> None:
        if entry.chair is None:
            raise Refusal(f"{entry.cells[0]} is not at the table.")
        await add_chips(self.casino, entry.chair)

    async def _newcomer(self, _: _Entry) -> None:
        if await ask_name(self.casino, "New player", "Who is joining?", players.create):
            await self._join(self.save.players[-1].id)

    async def _computer(self, _: _Entry) -> None:
        await self.casino.change(seats.add_bot)

    async def _join(self, player: str) -> None:
        table = sitting_of(self.save).ring.table
        if not await able_to_sit(self.casino, player, table):
            return
        chips = None
        if isinstance(cash := table.entry, Cash):
            most = seats.most_buy_in(self.save.player(player), table, cash)
            if not (chips := await ask_chips(self.app, "Buy-in", table.rules, cash.least, most)):
                return
        await self.casino.change(seats.join, player, chips)

    def _entries(self) -> list[_Entry]:
        sitting = sitting_of(self.save)
        amount, entries = sitting.ring.table.rules.amount, []
        for index, chair in sitting.ring.taken.items():
            bot = character(chair.name)
            who = "seated" if chair.player else f"computer, {bot.style}" if bot else "computer"
            entries.append(_Entry(index, chair.player, (chair.name, who, amount(chair.stack))))
        away = (player for player in self.save.players if player.id not in sitting.people)
        return entries + [_Entry(None, player.id, (player.name, "away", "")) for player in away]

    def _redraw(self, refusal: str = "") -> None:
        entries = self._entries()
        self._cursor = max(0, min(self._cursor, len(entries) - 1))
        columns = (Column("Player", gives=True), Column(ink="$muted"), Column("Chips", "right"))
        cells = tuple(entry.cells for entry in entries)
        self.query_one(Rows).show(Listing(columns, cells, self._cursor, "pick"))
        self.query_one(Lines).show(refusal)
        labels = {
            "seats.switch": "Join" if entries[self._cursor].chair is None else "Leave",
            "seats.top-up": "Top up",
            "seats.new": "New",
            "seats.computer": "Computer",
            "back": "Done",
        }
        self.query_one(KeyBar).show(self.offers(labels))
