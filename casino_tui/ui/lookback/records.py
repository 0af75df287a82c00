"""A player's records: an overview, and a page of charts and figures for each game."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from casino_tui.catalog.games import CRAPS, TITLES
from casino_tui.engine.model import Refusal
from casino_tui.store.books.figures import kind_of
from casino_tui.store.books.ledger import Ledger
from casino_tui.store.books.ledgers import ledgers_of
from casino_tui.ui.lookback.base import PlayerScreen, while_open
from casino_tui.ui.lookback.guide import RECORDS
from casino_tui.ui.lookback.notice import Notice, Placard
from casino_tui.ui.lookback.sheets import GameSheet, Overview, RecordSheet
from casino_tui.ui.lookback.tabs import TabBar, Tabs
from casino_tui.ui.lookback.words import GAMES
from casino_tui.ui.screens.base import Section
from casino_tui.ui.widgets.banner import Banner, Heading
from casino_tui.ui.widgets.keybar import KeyBar

_PAGES = (None, *GAMES)
_PROMISE = "a chart of the balance, wins and losses, streaks, and "
_NO_PLAYER = Notice("No players yet", f"Once someone has played, this shows {_PROMISE}more.")


class RecordsScreen(PlayerScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)", "The page to the left", id="records.left"),
        Binding("right", "turn(1)", "The page to the right", id="records.right"),
        Binding("down", "kind(1)", "The next kind of table", id="records.down"),
        Binding("up", "kind(-1)", "The kind of table before", id="records.up"),
        Binding("c", "chart", "Chart the balance, or just this game's net", id="records.chart"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._ledgers: list[Ledger] | None = None
        self._page = self._kind = 0
        self._winnings = False

    def compose(self) -> ComposeResult:
        yield Banner()
        yield TabBar()
        yield RecordSheet(id="body")
        yield Placard()
        yield KeyBar(classes="footer")

    def help_sections(self) -> Sequence[Section]:
        return RECORDS

    @work(exclusive=True)
    @while_open
    async def _read(self, player: str) -> None:
        try:
            self._ledgers = await self.consult(partial(ledgers_of, players=[player]))
        except Refusal as refusal:
            self.announce(Notice("No records", str(refusal)))
        self.redraw()

    def load(self) -> None:
        self._ledgers = None
        self.redraw()
        if self.player:
            self._read(self.player.id)

    @property
    def _kinds(self) -> list[Ledger]:
        return [each for each in self._ledgers or () if each.game == _PAGES[self._page]]

    def redraw(self) -> None:
        player, game, kinds = self.player, _PAGES[self._page], self._kinds
        self._kind %= max(1, len(kinds))
        details = (TITLES[game],) if game else ()
        self.query_one(Banner).show(Heading("Records", details, player.name if player else ""))
        pages = Tabs(("Overview", *GAMES.values()), self._page, "page")
        tables = Tabs(tuple(map(kind_of, kinds)), self._kind, "pick_kind")
        self.query_one(TabBar).show((pages, tables))
        offers = [self.paired("records.left", "records.right", "Game")]
        offers += [self.paired("records.up", "records.down", "Table")] * (len(kinds) > 1)
        offers += [self.offer("records.chart", "Balance" if self._winnings else "Net")] * bool(
            kinds
        )
        self.query_one(KeyBar).show((*offers, *self.player_offers(), *self.closing_offers()))
        if player is None:
            self.announce(_NO_PLAYER)
        elif self._ledgers is not None:
            self.announce(_absence(player.name, game) if game and not kinds else None)
            self.query_one(RecordSheet).show(
                GameSheet(kinds[self._kind], self._winnings)
                if kinds
                else Overview(player, tuple(self._ledgers), self.casino.settings.ascii)
            )

    def action_turn(self, by: int) -> None:
        self.action_page((self._page + by) % len(_PAGES))

    def action_page(self, page: int, kind: int = 0) -> None:
        self._page, self._kind = page, kind
        self.redraw()

    def action_kind(self, by: int) -> None:
        self.action_page(self._page, self._kind + by)

    def action_pick_kind(self, kind: int) -> None:
        self.action_page(self._page, kind)

    def action_ledger(self, index: int) -> None:
        if self._ledgers:
            ledger = self._ledgers[index]
            self._page = _PAGES.index(ledger.game)
            self.action_pick_kind(self._kinds.index(ledger))

    def action_chart(self) -> None:
        self._winnings = not self._winnings
        self.redraw()


def _absence(name: str, game: str) -> Notice:
    extra = "the dice rolled against those expected" if game == CRAPS else "their style of play"
    return Notice(
        f"No {TITLES[game]} yet", f"Once {name} has played, this shows {_PROMISE}{extra}."
    )
