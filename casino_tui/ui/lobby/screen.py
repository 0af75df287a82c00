"""The lobby: pick a game, a table and who plays."""

from collections.abc import Sequence
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.events import DescendantBlur, DescendantFocus

from casino_tui.catalog.games import TITLES
from casino_tui.catalog.opponents import LEVELS
from casino_tui.engine.model import Refusal
from casino_tui.engine.poker.table import Cash, Table
from casino_tui.play.poker.seats import usual_bots
from casino_tui.play.tables import Plan
from casino_tui.store.sitting import Sitting
from casino_tui.ui import places, seating
from casino_tui.ui.keys import BACK
from casino_tui.ui.lobby.guide import GUIDE
from casino_tui.ui.lobby.listings import Listed, table_listing, tables_of
from casino_tui.ui.lobby.roster import Roster
from casino_tui.ui.lobby.signs import Games, Marquee
from casino_tui.ui.lobby.terms import Term, Terms, fixed_terms
from casino_tui.ui.poker.asking import ask_chips
from casino_tui.ui.screens.base import CasinoScreen, Section
from casino_tui.ui.screens.dialogs import Choice, Question
from casino_tui.ui.widgets.keybar import KeyBar
from casino_tui.ui.widgets.rows import Rows

_GAMES = tuple(TITLES)


class LobbyScreen(CasinoScreen[None]):
    CSS_PATH = "lobby.tcss"
    AUTO_FOCUS = ""
    KEYED_WIDGETS = (Roster,)
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "play", "Play at the chosen table", id="lobby.play"),
        Binding("left", "game(-1)", "The game to the left", id="lobby.left"),
        Binding("right", "game(1)", "The game to the right", id="lobby.right"),
        Binding("up", "table(-1)", "The table above", id="lobby.up"),
        Binding("down", "table(1)", "The table below", id="lobby.down"),
        Binding("plus,equals_sign", "bots(1)", "One more computer player", id="lobby.more"),
        Binding("minus", "bots(-1)", "One computer player fewer", id="lobby.fewer"),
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
        self._farewell, self._given = farewell, plan
        self._buy_in: int | None = None
        self._roster, self._cursor, self._at_once = Roster(), 0, play
        sitting, settings = self.save.table, self.save.settings
        if plan:
            self._choose(plan.game, plan.table.name)
        elif sitting:
            self._choose(sitting.game, sitting.table_name)
        else:
            self._choose(settings.game, settings.table)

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
        self.query_one("#tables").border_title = "Tables"
        self.query_one(Terms).border_title = "At this table"
        self._roster.border_title = "Players"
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
        listing = table_listing(self.save, self._game, self._tables, self._cursor)
        self.query_one(Marquee).show(not self.casino.settings.ascii)
        self.query_one(Games).show(self._game)
        self.query_one("#tables", Rows).show(listing)
        self.query_one(Terms).show(self._terms())
        self._roster.redraw()
        offer = self.offer
        changes = [
            offer("lobby.new", "New"),
            offer("lobby.rename", "Rename"),
            offer("lobby.delete", "Delete"),
        ]
        if self._roster.has_focus:
            pick = offer("lobby.pick", "Pick", self._roster)
            offers = [pick, *changes, offer("lobby.players", "Tables")]
        else:
            offers = [offer("lobby.players", "Players"), offer("lobby.history", "History")]
            offers += [offer("lobby.records", "Records")]
            offers += [offer("lobby.settings", "Settings")]
        leaders = offer("lobby.leaders", "Leaderboard")
        hints = "  ".join(f"{key} {label}" for key, label, _ in (*changes, leaders))
        self._roster.border_subtitle = Content(hints)
        ends = offer("help", "Help"), offer("lobby.quit", "Quit")
        self.query_one(KeyBar).show((offer("lobby.play", "Play"), *offers, *ends))

    def action_game(self, by: int) -> None:
        self._choose(_GAMES[(_GAMES.index(self._game) + by) % len(_GAMES)])
        self.redraw()

    def action_pick_game(self, index: int) -> None:
        self.action_game(index - _GAMES.index(self._game))

    def action_table(self, by: int) -> None:
        self._cursor, self._buy_in = (self._cursor + by) % len(self._tables), None
        self.redraw()

    def action_pick_table(self, index: int) -> None:
        if index == self._cursor:
            self.action_play()
        else:
            self.action_table(index - self._cursor)

    def action_bots(self, by: int) -> None:
        if table := self._poker_table():
            self._given = self._given and self._given._replace(bots=None)
            self.casino.adjust(self.redraw, bots=self._bots(table, by))

    def action_level(self) -> None:
        level = LEVELS[(LEVELS.index(self._level()) + 1) % len(LEVELS)]
        self._given = self._given and self._given._replace(level=None)
        self.casino.adjust(self.redraw, level=level)

    @work
    async def action_buy_in(self) -> None:
        if (table := self._poker_table()) and isinstance(cash := table.entry, Cash):
            asked = await ask_chips(self.app, "Buy-in", table.rules, cash.least, cash.most)
            self._buy_in = asked or self._buy_in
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
            table = self._tables[self._cursor].table
            if isinstance(table, Refusal):
                raise table
            if not self.save.players and not await self._roster.create():
                return
            if not self.save.party:
                self.set_focus(self._roster)
                raise Refusal("Pick who is playing first.")
            bots = self._bots(table) if isinstance(table, Table) else None
            seed = self._given and self._given.seed
            plan = Plan(self._game, table, bots, self._level(), seed, self._buy_in)
            await seating.sit_down(self.casino, plan)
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

    def _choose(self, game: str, table: str = "") -> None:
        self._game = game if game in _GAMES else _GAMES[0]
        self._tables, self._buy_in = tables_of(self._game), None
        names = [listed.name for listed in self._tables]
        if self._given and self._given.game == game and self._given.table.name not in names:
            self._tables.append(Listed(self._given.table.name, self._given.table))
            names.append(self._given.table.name)
        self._cursor = names.index(table) if table in names else 0

    def _poker_table(self) -> Table | None:
        table = self._tables[self._cursor].table
        return table if isinstance(table, Table) else None

    def _level(self) -> str:
        return (self._given and self._given.level) or self.save.settings.level

    def _bots(self, table: Table, more: int = 0) -> int:
        """The remembered number of computer players, as far as this table can seat them."""
        people = max(1, len(self.save.party))
        given = self._given and self._given.bots
        chosen = next(
            n for n in (given, self.save.settings.bots, usual_bots(table, people)) if n is not None
        )
        least, most = int(people == 1), max(0, table.seats - people)
        return max(least, min(max(least, min(chosen, most)) + more, most))

    def _terms(self) -> tuple[Term, ...]:
        table = self._tables[self._cursor].table
        if isinstance(table, Refusal):
            return ()
        if not isinstance(table, Table):
            return (
                *fixed_terms(table),
                Term("Strategy simulator", "", self.offer("lobby.simulator", "")),
            )
        more, fewer = self.offer("lobby.more", ""), self.offer("lobby.fewer", "")
        terms = [
            Term("Opponents", str(self._bots(table)), more._replace(key=f"{fewer.key} {more.key}")),
            Term("Level", self._level(), self.offer("lobby.level", "")),
        ]
        if isinstance(table.entry, Cash):
            amount = table.rules.amount
            buy_in = amount(self._buy_in) if self._buy_in else f"up to {amount(table.entry.most)}"
            terms.append(Term("Buy-in", buy_in, self.offer("lobby.buy-in", "")))
        return (*terms, *fixed_terms(table))
