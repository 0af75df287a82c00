"""A player's rounds, to filter, and to open in the replay viewer."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import ClassVar, TypeVar, get_args

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical

from casino_tui.engine.model import Refusal
from casino_tui.engine.words import printable
from casino_tui.store.books.shelves import Filter, Order, Shelf
from casino_tui.ui.art.canvas import clipped
from casino_tui.ui.lookback.base import PlayerScreen, while_open
from casino_tui.ui.lookback.guide import HISTORY
from casino_tui.ui.lookback.notice import Notice, Placard
from casino_tui.ui.lookback.preview import Preview, glance_at
from casino_tui.ui.lookback.round_list import Listed, RoundList
from casino_tui.ui.lookback.window import Window, around, at_an_end
from casino_tui.ui.lookback.words import GAMES, OUTCOMES
from casino_tui.ui.screens.base import Section
from casino_tui.ui.widgets.banner import Banner, Heading
from casino_tui.ui.widgets.keybar import KeyBar

Value = TypeVar("Value")

_ORDERS = {"newest": "Newest first", "wins": "Biggest wins", "losses": "Biggest losses"}
_NO_ROUNDS = Notice(
    "No rounds yet",
    "Every finished round is listed here, to step through again on the table and to see what "
    "the coach would have done.",
)
_NO_MATCH = Notice("No such rounds", "None of the rounds gets through these filters.")


class HistoryScreen(PlayerScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "replay", "Replay and review this round", id="history.replay"),
        Binding("up", "move(-1)", "The round above", id="history.up"),
        Binding("down", "move(1)", "The round below", id="history.down"),
        Binding("pageup", "leaf(-1)", "A page up", id="history.page-up"),
        Binding("pagedown", "leaf(1)", "A page down", id="history.page-down"),
        Binding("home", "end(False)", "The top of the list", id="history.top"),
        Binding("end", "end(True)", "The end of the list", id="history.end"),
        Binding("g", "game", "Filter by game", id="history.game"),
        Binding("t", "table", "Filter by table", id="history.table"),
        Binding("r", "outcome", "Filter by result", id="history.result"),
        Binding("o", "order", "Newest first, biggest wins or biggest losses", id="history.order"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.wanted = Filter("")
        self.window: Window | None = None
        self.cursor = 0

    def compose(self) -> ComposeResult:
        yield Banner()
        yield KeyBar(id="filters", classes="choices")
        with Vertical(id="body"):
            yield RoundList()
            yield Preview()
        yield Placard()
        yield KeyBar(classes="footer")

    def help_sections(self) -> Sequence[Section]:
        return HISTORY

    def load(self) -> None:
        self._filter(Filter(self.player.id if self.player else "", order=self.wanted.order))

    def redraw(self) -> None:
        wanted, window, offer = self.wanted, self.window, self.offer
        place = (f"{self.cursor + 1:,} of {window.total:,}",) if window and window.entries else ()
        name = self.player.name if self.player else ""
        self.query_one(Banner).show(Heading("History", place, name))
        self.query_one("#filters", KeyBar).show(
            (
                offer("history.game", GAMES.get(wanted.game or "", "All games")),
                offer("history.table", clipped(printable(wanted.table or "All tables"), 14)),
                offer("history.result", OUTCOMES.get(wanted.outcome or "", "Any result")),
                offer("history.order", _ORDERS[wanted.order]),
            )
        )
        replay = (offer("history.replay", "Replay"),) * bool(place)
        footer = self.query_one(".footer", KeyBar)
        footer.show((*replay, *self.player_offers(), *self.closing_offers()))
        if window and window.entries:
            self.announce(None)
            self.query_one(RoundList).show(Listed(window, self.cursor))
            glance = glance_at(
                self.casino.store.folder, window.at(self.cursor), window.wanted.player
            )
            self.query_one(Preview).show(glance)
        elif window:
            self.announce(_NO_MATCH if window.shelves else _NO_ROUNDS)

    def action_move(self, by: int) -> None:
        if window := self._settled:
            self.cursor = max(window.first, min(self.cursor + by, window.places.stop - 1))
            self.redraw()
            if window.runs_short(self.cursor) and not self._fetching:
                entry = window.at(self.cursor)
                self._fetch(partial(around, wanted=window.wanted, entry=entry, place=self.cursor))

    def action_leaf(self, by: int) -> None:
        self.action_move(by * (self.query_one(RoundList).size.height - 2))

    def action_end(self, last: bool) -> None:
        self._fetch(partial(at_an_end, wanted=self.wanted, last=last), last)

    def action_pick(self, place: int) -> None:
        if place == self.cursor:
            self.action_replay()
        else:
            self.action_move(place - self.cursor)

    def action_replay(self) -> None:
        from casino_tui.ui.lookback.reels import HistoryReel
        from casino_tui.ui.lookback.replay import ReplayScreen

        if (window := self._settled) and self.is_active:
            reel = HistoryReel(window.wanted, window.at(self.cursor))
            self.app.push_screen(ReplayScreen(reel, self.backroom))

    def action_game(self) -> None:
        played = {shelf.game for shelf in self._shelves}
        game = _after(self.wanted.game, [None, *(game for game in GAMES if game in played)])
        self._filter(self.wanted._replace(game=game, table=None))

    def action_table(self) -> None:
        tables = {shelf.table for shelf in self._shelves if self.wanted.game in (None, shelf.game)}
        self._filter(self.wanted._replace(table=_after(self.wanted.table, [None, *sorted(tables)])))

    def action_outcome(self) -> None:
        met = {shelf.outcome for shelf in self._shelves}
        outcome = _after(self.wanted.outcome, [None, *(each for each in OUTCOMES if each in met)])
        self._filter(self.wanted._replace(outcome=outcome, order="newest"))

    def action_order(self) -> None:
        order = _after(self.wanted.order, get_args(Order))
        self._filter(self.wanted._replace(order=order, outcome=None))

    def on_mouse_scroll_down(self) -> None:
        self.action_move(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-1)

    @property
    def _shelves(self) -> Iterable[Shelf]:
        return self.window.shelves if self.window else ()

    @property
    def _settled(self) -> Window | None:
        """The window, if it has entries and answers to the filters as they now are."""
        window = self.window
        return window if window and window.entries and window.wanted == self.wanted else None

    @property
    def _fetching(self) -> bool:
        return any(worker.node is self and not worker.is_finished for worker in self.workers)

    def _filter(self, wanted: Filter) -> None:
        self.wanted = wanted
        self.action_end(False)
        self.redraw()

    @work(exclusive=True)
    @while_open
    async def _fetch(self, ask: partial[Window], last: bool | None = None) -> None:
        """`last` puts the cursor at one end. Without it, the cursor stays where it has got to."""
        try:
            window = self.window = await self.consult(ask)
        except Refusal as refusal:
            self.announce(Notice("No history", str(refusal)))
            return
        place = self.cursor if last is None else window.total * last
        self.cursor = max(window.first, min(place, window.places.stop - 1))
        self.redraw()


def _after(value: Value, values: Sequence[Value]) -> Value:
    return values[(values.index(value) + 1) % len(values) if value in values else 0]
