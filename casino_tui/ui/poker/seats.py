"""Between rounds: who joins, leaves or tops up."""

from typing import TYPE_CHECKING, ClassVar, NamedTuple

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from casino_tui.catalog.opponents import character
from casino_tui.engine.model import Refusal
from casino_tui.engine.money import dollars
from casino_tui.engine.poker import seating as rings
from casino_tui.engine.poker.entry import Cash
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


_MOST_ROWS = 11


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
        Binding("j", "change('sit')", "Join the table", id="seats.join"),
        Binding("l", "change('stand')", "Leave the table", id="seats.leave"),
        Binding("enter,space", "back", "Done", id="seats.done"),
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
            entry = self._entries()[self._cursor]
            await getattr(self, f"_{what}")(entry)
            names = [each.cells[0] for each in self._entries()]
            if entry.cells[0] in names:  # The cursor follows them to their new row.
                self._cursor = names.index(entry.cells[0])
            self._redraw()
        except Refusal as refusal:
            self._redraw(str(refusal))

    async def _sit(self, entry: _Entry) -> None:
        if entry.chair is not None or entry.player is None:
            raise Refusal(f"{entry.cells[0]} is at the table already.")
        await self._join(entry.player)

    async def _stand(self, entry: _Entry) -> None:
        if entry.chair is None:
            raise Refusal(f"{entry.cells[0]} is not at the table.")
        await self.casino.change(seats.leave, entry.chair)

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
        for player in away:
            has = dollars(player.wallet) if sitting.ring.table.rules.chip else amount(player.chips)
            entries.append(_Entry(None, player.id, (player.name, "away", has)))
        return entries

    def _redraw(self, refusal: str = "") -> None:
        entries, ring = self._entries(), sitting_of(self.save).ring
        self.query_one(Rows).styles.height = min(len(entries), _MOST_ROWS) + 1
        self._cursor = max(0, min(self._cursor, len(entries) - 1))
        columns = (Column("Player", gives=True), Column(ink="$muted"), Column("Has", "right"))
        cells = tuple(entry.cells for entry in entries)
        self.query_one(Rows).show(Listing(columns, cells, self._cursor, "pick"))
        self.query_one(Lines).show(refusal)
        chair, player, _ = entries[self._cursor]
        labels = {"seats.join": "Join"} if chair is None else {"seats.leave": "Leave"}
        if chair is not None and player and rings.top_up_range(ring, chair):
            labels["seats.top-up"] = "Top up"
        labels |= {"seats.new": "New", "seats.computer": "Computer", "seats.done": "Done"}
        self.query_one(KeyBar).show(self.offers(labels))
