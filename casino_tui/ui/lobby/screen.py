"""The lobby: pick a game, a table and who plays."""

from collections.abc import Sequence
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.events import DescendantBlur, DescendantFocus

from casino_tui.catalog.opponents import LEVELS
from casino_tui.engine.model import Refusal
from casino_tui.engine.poker.entry import Cash
from casino_tui.engine.poker.table import Table
from casino_tui.play.tables import Plan
from casino_tui.store.sitting import Sitting
from casino_tui.ui import places, seating
from casino_tui.ui.keys import BACK
from casino_tui.ui.lobby.guide import GUIDE
from casino_tui.ui.lobby.listings import table_listing
from casino_tui.ui.lobby.roster import Roster
from casino_tui.ui.lobby.selection import GAMES, Selection
from casino_tui.ui.lobby.signs import Games, Marquee
from casino_tui.ui.lobby.terms import Terms, terms
from casino_tui.ui.poker.asking import ask_chips
from casino_tui.ui.screens.base import CasinoScreen, Section
from casino_tui.ui.screens.dialogs import Choice, Question
from casino_tui.ui.widgets.keybar import KeyBar
from casino_tui.ui.widgets.rows import Rows

_PLAYER_KEYS = {"lobby.new": "New", "lobby.rename": "Rename", "lobby.delete": "Delete"}
_DOOR_KEYS = {
    "lobby.players": "Players",
    "lobby.history": "History",
    "lobby.records": "Records",
    "lobby.settings": "Settings",
}


class LobbyScreen(CasinoScreen[None]):
    CSS_PATH = "lobby.tcss"
    AUTO_FOCUS = ""
    KEYED_WIDGETS = (Roster,)
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "play", "Play at the chosen table", id="lobby.play"),
        Binding("left", "game(-1)", "Choose a game", id="lobby.left"),
        Binding("right", "game(1)", "Choose a game", id="lobby.right"),
        Binding("up", "table(-1)", "Choose a table", id="lobby.up"),
        Binding("down", "table(1)", "Choose a table", id="lobby.down"),
        Binding("plus,equals_sign", "bots(1)", "More or fewer computer players", id="lobby.more"),
        Binding("minus", "bots(-1)", "More or fewer computer players", id="lobby.fewer"),
        Binding("l", "level", "Change how well the computer plays", id="lobby.level"),
        Binding("b", "buy_in", "Set the buy-in at a cash table", id="lobby.buy-in"),
        Binding("tab,p", "players", "Move to the players, and back", id="lobby.players"),
        Binding("n", "roster('create')", "Add a player", id="lobby.new"),
        Binding("e", "roster('rename')", "Rename a player", id="lobby.rename"),
        Binding("d,delete", "roster('delete')", "Delete a player", id="lobby.delete"),
        Binding("h", "visit('history')", "Past rounds, to replay and review", id="lobby.history"),
        Binding("r", "visit('records')", "A player's records and charts", id="lobby.records"),
        Binding("t", "visit('leaderboard')", "The leaderboard", id="lobby.leaders"),
        Binding("m", "visit('simulator')", "The craps strategy simulator", id="lobby.simulator"),
        Binding("s", "visit('settings')", "Settings", id="lobby.settings"),
        Binding("q", "app.quit", "Quit", id="lobby.quit"),
        BACK,
    ]

    def __init__(
        self,
        farewell: tuple[Content, Sitting] | None = None,
        plan: Plan | None = None,
        *,
        play: bool = False,
    ) -> None:
        """`farewell` is a report from the table just left; `plan` is a table to start at."""
        super().__init__()
        self._farewell, self._at_once = farewell, play
        self._selection, self._roster = Selection(self.save, plan), Roster()

    def compose(self) -> ComposeResult:
        with Vertical(id="hall"):
            yield Marquee()
            yield Games()
            with Horizontal(id="choice"):
                yield Rows(id="tables", classes="panel")
                yield Terms(classes="panel")
            yield self._roster
        yield KeyBar(classes="footer")

    def on_mount(self) -> None:
        tables = self.query_one("#tables")
        tables.border_title, tables.border_subtitle = "Tables", "←→ Game  ↑↓ Table"
        self.query_one(Terms).border_title = "At this table"
        self._roster.border_title = "Players, and their classic records"
        self.redraw()
        self._greet()

    def attend(self) -> None:
        super().attend()
        self.redraw()

    def help_sections(self) -> Sequence[Section]:
        return GUIDE

    @on(Roster.Changed)
    @on(DescendantFocus)
    @on(DescendantBlur)
    def redraw(self) -> None:
        chosen = self._selection
        listing = table_listing(self.save, chosen.game, chosen.tables, chosen.cursor)
        self.query_one(Marquee).show(not self.casino.settings.ascii)
        self.query_one(Games).show(chosen.game)
        self.query_one("#tables", Rows).show(listing)
        self.query_one(Terms).show(terms(self, chosen))
        self._roster.redraw()
        hints = self.offers(_PLAYER_KEYS | {"lobby.leaders": "Leaderboard"})
        self._roster.border_subtitle = Content(
            "  ".join(f"{key} {label}" for key, label, _ in hints)
        )
        if self._roster.has_focus:
            pick = self.offer("lobby.pick", "Pick", self._roster)
            offers = (pick, *self.offers(_PLAYER_KEYS | {"lobby.players": "Tables"}))
        else:
            offers = self.offers(_DOOR_KEYS)
        ends = self.offers({"help": "Help", "lobby.quit": "Quit"})
        self.query_one(KeyBar).show((self.offer("lobby.play", "Play"), *offers, *ends))

    def action_game(self, by: int) -> None:
        self.action_pick_game(GAMES.index(self._selection.game) + by)

    def action_pick_game(self, index: int) -> None:
        self._selection.choose_game(GAMES[index % len(GAMES)])
        self.redraw()

    def action_table(self, by: int) -> None:
        self._selection.choose_table(self._selection.cursor + by)
        self.redraw()

    def action_pick_table(self, index: int) -> None:
        if index == self._selection.cursor:
            self.action_play()
        else:
            self.action_table(index - self._selection.cursor)

    def action_bots(self, by: int) -> None:
        if isinstance(table := self._selection.table, Table):
            bots, self._selection.given_bots = self._selection.bots(self.save, table, by), None
            self.casino.adjust(self.redraw, bots=bots)

    def action_level(self) -> None:
        level = LEVELS[(LEVELS.index(self._selection.level(self.save)) + 1) % len(LEVELS)]
        self._selection.given_level = None
        self.casino.adjust(self.redraw, level=level)

    @work
    async def action_buy_in(self) -> None:
        table = self._selection.table
        if self.is_active and isinstance(table, Table) and isinstance(cash := table.entry, Cash):
            asked = await ask_chips(self.app, "Buy-in", table.rules, cash.least, cash.most)
            self._selection.buy_in = asked or self._selection.buy_in
            self.redraw()

    def action_players(self) -> None:
        self.set_focus(None if self._roster.has_focus else self._roster)

    def action_back(self) -> None:
        self.set_focus(None)

    @work
    async def action_roster(self, task: str) -> None:
        if self.is_active:
            await getattr(self._roster, task)()
            self.redraw()

    def action_visit(self, name: str) -> None:
        if self.is_active:
            places.visit(self.casino, name)

    def action_play(self) -> None:
        if self.gate.admits():
            self.gate.close()
            self.play()

    @work
    async def play(self) -> None:
        try:
            if not self.save.players and not await self._roster.create():
                return
            if not self.save.party:
                self.set_focus(self._roster)
                raise Refusal("Pick who is playing first.")
            await seating.sit_down(self.casino, self._selection.plan(self.save))
        except Refusal as refusal:
            self.notify(str(refusal), severity="warning", markup=False, timeout=10)
        finally:
            if self.is_active:
                self.attend()

    @work
    async def _greet(self) -> None:
        if self._farewell:
            report, sitting = self._farewell
            choices = [Choice("enter", "Another game", "stay"), Choice("q", "Quit", "quit")]
            if self.save.rounds > sitting.since:
                choices.insert(1, Choice("v", "Summary", "summary"))
            question = Question("Thanks for playing", report, choices, back=None)
            match await self.app.push_screen_wait(question):
                case "summary":
                    places.summary(self.casino, sitting)
                case "quit":
                    self.app.exit()
        elif self._at_once:
            self.play()
        elif not self.save.players:
            await self._roster.create()
