"""The summary of a stay at a table, with its costliest decisions."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import ClassVar, NamedTuple

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical

from casino_tui.catalog.games import CRAPS, TITLES
from casino_tui.coach.study import remarks
from casino_tui.engine.cards import faces
from casino_tui.engine.model import Refusal
from casino_tui.engine.money import DOLLAR, dollars
from casino_tui.engine.words import counted, ordinal, printable
from casino_tui.store.books.entry import Entry, records_of
from casino_tui.store.books.figures import round_noun
from casino_tui.store.books.shelves import Filter, entries_after
from casino_tui.store.player import Player
from casino_tui.store.poker import PokerHand
from casino_tui.store.sitting import Sitting
from casino_tui.ui.art.canvas import Canvas
from casino_tui.ui.lookback.art import draw_felt, draw_meter
from casino_tui.ui.lookback.base import LookbackScreen, while_open
from casino_tui.ui.lookback.charts import draw_curve
from casino_tui.ui.lookback.film import Line
from casino_tui.ui.lookback.guide import SUMMARY
from casino_tui.ui.lookback.notice import Notice, Placard
from casino_tui.ui.lookback.panels import Talk
from casino_tui.ui.lookback.reels import HistoryReel
from casino_tui.ui.lookback.replay import ReplayScreen
from casino_tui.ui.lookback.stay import Stay
from casino_tui.ui.lookback.words import beside, estimate, net_words, odds_words
from casino_tui.ui.screens.base import Section
from casino_tui.ui.widgets.banner import Banner, Heading
from casino_tui.ui.widgets.keybar import KeyBar
from casino_tui.ui.widgets.picture import Picture
from casino_tui.ui.widgets.rows import Column, Listing, Rows

_SLIPS = (
    Column("Hand", "right", "$muted"),
    Column("Holding", gives=True),
    Column("Played"),
    Column("Coach"),
    Column("Cost", "right", "$bad"),
)
_BETS = (Column("Bet", gives=True), Column("Expected", "right"), Column("Happened", "right"))


class Course(NamedTuple):
    title: str
    values: tuple[int, ...]
    in_chips: bool
    progress: float | None


class StayChart(Picture[Course]):
    def paint(self, canvas: Canvas, scene: Course) -> None:
        def label(value: int) -> str:
            return f"{value:,}" if scene.in_chips else dollars(value, brief=True)

        room = draw_felt(canvas, canvas.region, scene.title)
        ends = "sat down", "left"
        draw_curve(canvas, room, scene.values, label, 1 if scene.in_chips else DOLLAR, ends)
        if scene.progress is not None:
            x = canvas.put(
                room.x + room.width // 2 - 20, room.bottom - 1, "Reviewing ", "$felt-ink"
            )
            draw_meter(canvas, x, room.bottom - 1, 30, scene.progress, "felt-")


class SummaryScreen(LookbackScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "replay", "See this decision on the table", id="summary.replay"),
        Binding("up", "move(-1)", "The line above", id="summary.up"),
        Binding("down", "move(1)", "The line below", id="summary.down"),
    ]

    def __init__(self, sitting: Sitting, player: Player) -> None:
        super().__init__()
        self._sitting, self._player = sitting, player
        self._wanted = Filter(player.id, sitting.game, sitting.table_name)
        self._entries: list[Entry] = []
        self._cursor = 0
        self.stay = Stay(player.id)
        self.progress: float | None = 0

    def compose(self) -> ComposeResult:
        yield Banner()
        with Vertical(id="body"):
            yield StayChart()
            yield Rows(classes="panel")
            yield Talk()
        yield Placard()
        yield KeyBar(classes="footer")

    def help_sections(self) -> Sequence[Section]:
        return SUMMARY

    def on_mount(self) -> None:
        game = self._sitting.game
        details = TITLES[game], printable(self._sitting.table_name)
        self.query_one(Banner).show(Heading("Summary", details, self._player.name))
        self.query_one(Rows).border_title = "Bets" if game == CRAPS else "Costliest decisions"
        self.query_one(KeyBar).show(self.closing_offers())
        self._review()

    @work
    @while_open
    async def _review(self) -> None:
        read = partial(records_of, self.casino.store.folder)
        try:
            ask = partial(entries_after, wanted=self._wanted, number=self._sitting.since)
            self._entries = entries = await self.consult(ask)
            if not entries:
                raise Refusal(f"{self._player.name} finished no round at this table.")
            await asyncio.to_thread(self.stay.add, chain.from_iterable(map(read, entries)))
            for done, entry in enumerate(entries if self._sitting.game != CRAPS else ()):
                self.progress = done / len(entries)
                self.redraw()
                with suppress(Refusal):  # A hand that today's rules would refuse has no review.
                    await self._review_hand(entry)
            self.progress = None
            self.redraw()
        except Refusal as refusal:
            self.announce(Notice("No summary", str(refusal)))
            self.progress = None

    async def _review_hand(self, entry: Entry) -> None:
        hand = records_of(self.casino.store.folder, entry)[0].detail
        assert isinstance(hand, PokerHand)
        job = partial(remarks, hand.setup, hand.events, hand.players.index(self._player.id))
        self.stay.add_review(entry, hand.setup.rules, await self.backroom.run(job))

    def redraw(self) -> None:
        stay, (first, *_) = self.stay, self._entries
        played = counted(stay.score.rounds, round_noun(first.game, first.purse))
        title = f"{net_words(first.purse, stay.score.net)} in {played}, {stay.score.wins:,} won"
        if stay.finish:
            prize = f", {dollars(stay.finish.prize)}" * bool(stay.finish.prize)
            title = f"{ordinal(stay.finish.place)} place{prize} · {title}"
        in_chips = first.purse in ("chips", "tournament")
        self.query_one(StayChart).show(Course(title, stay.curve.values, in_chips, self.progress))
        listing, talk = self._bets() if first.game == CRAPS else self._slips()
        self.query_one(Rows).show(listing)
        self.query_one(Talk).show(talk)
        replay = (self.offer("summary.replay", "Replay"),) * bool(stay.slips)
        self.query_one(KeyBar).show((*replay, *self.closing_offers()))

    def _slips(self) -> tuple[Listing, tuple[Line, ...]]:
        stay = self.stay
        rows = tuple(
            (
                f"{self._entries.index(entry) + 1:,}",
                f"{faces(remark.cards)}, {remark.street.lower()}",
                remark.played,
                remark.advised,
                estimate(rules, remark.cost),
            )
            for entry, rules, remark in stay.slips
        )
        decisions = counted(stay.decisions, "decision")
        empty = f"No mistake in {decisions}." if self.progress is None else "None so far."
        listing = Listing(_SLIPS, rows, self._cursor, "replay", empty)
        if not rows:
            return listing, ()
        _, rules, remark = stay.slips[self._cursor]
        cost = estimate(rules, stay.cost)
        total = f"{counted(stay.mistakes, 'mistake')} in {decisions}, costing about {cost}."
        why = (Line(remark.reason, "$muted"), Line(odds_words(remark), "$muted"))
        return listing, (*why, Line(total, "bold"))

    def _bets(self) -> tuple[Listing, tuple[Line, ...]]:
        stay, money = self.stay, partial(dollars, signed=True)
        rows = tuple(
            (bet, money(round(expected)), money(net)) for bet, expected, net in stay.accounts
        )
        talk = [
            Line(
                beside(stay.accounts, settled=True),
                "bold",
            )
        ]
        if stay.mistakes:
            choices, cost = counted(stay.mistakes, "choice"), dollars(round(stay.cost))
            talk.append(
                Line(f"✗ {choices} about doubling cost {cost}: double only when against.", "$bad")
            )
        return Listing(_BETS, rows, self._cursor, empty="No bet was made."), tuple(talk)

    def action_move(self, by: int) -> None:
        if count := len(self.stay.slips or self.stay.accounts):
            self._cursor = (self._cursor + by) % count
            self.redraw()

    def action_replay(self, index: int | None = None) -> None:
        if self.stay.slips and self.is_active:
            self.action_move(0 if index is None else index - self._cursor)
            entry, _, remark = self.stay.slips[self._cursor]
            reel = HistoryReel(self._wanted, entry)
            self.app.push_screen(ReplayScreen(reel, self.backroom, remark.event))
