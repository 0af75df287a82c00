"""The replay viewer: any recorded round on the real felts, with its review."""

import asyncio
from collections.abc import AsyncIterator, Collection, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from typing import Any, ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from casino_tui.coach.backroom import Backroom
from casino_tui.engine.model import Refusal
from casino_tui.engine.words import counted, printable
from casino_tui.ui.craps.classic_felt import ClassicFelt
from casino_tui.ui.craps.felt.casino import CasinoFelt
from casino_tui.ui.lookback.base import LookbackScreen, while_open
from casino_tui.ui.lookback.film import Blank, Film
from casino_tui.ui.lookback.guide import REPLAY
from casino_tui.ui.lookback.notice import Notice, Placard
from casino_tui.ui.lookback.panels import Position, Scroll, Talk, Timeline
from casino_tui.ui.lookback.poker_film import PokerFilm
from casino_tui.ui.lookback.reels import Reel
from casino_tui.ui.poker.felt import PokerFelt
from casino_tui.ui.screens.base import Section
from casino_tui.ui.widgets.banner import Banner, Heading
from casino_tui.ui.widgets.keybar import KeyBar
from casino_tui.ui.widgets.picture import Picture

_FELTS: dict[type[Picture[Any]], str] = {
    PokerFelt: "-poker",
    ClassicFelt: "-classic",
    CasinoFelt: "-casino",
}
_SEARCH = "search"


class ReplayScreen(LookbackScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,down,space", "step(1)", "One step on", id="replay.on"),
        Binding("left,up", "step(-1)", "One step back", id="replay.back"),
        Binding("home", "seek(0)", "The start", id="replay.start"),
        Binding("end", "seek(-1)", "The end", id="replay.end"),
        Binding("n", "turn(1)", "The next hand", id="replay.next"),
        Binding("p", "turn(-1)", "The previous hand", id="replay.previous"),
        Binding("m", "mistake", "The next mistake, here or in a later hand", id="replay.mistake"),
        Binding("tab", "follow", "In a file, follow and review another player", id="replay.follow"),
    ]

    def __init__(self, reel: Reel, backroom: Backroom | None = None, event: int = 0) -> None:
        """A poker hand opens just before its `event`."""
        super().__init__(backroom)
        self.reel, self._opening = reel, event
        self.film: Film = Blank("")
        self._turn = asyncio.Lock()
        self.at = 0
        self._followed = ""
        self._news = ""
        """Why the last key did nothing, or how a search is going."""

    def compose(self) -> ComposeResult:
        yield Banner()
        with Vertical(id="body"):
            with Horizontal():
                yield from (felt(classes="felt") for felt in _FELTS)
                with Vertical(id="side"):
                    yield Scroll(id="review", classes="panel")
                    yield Scroll(id="log", classes="panel")
            yield Timeline()
            yield Talk()
        yield Placard()
        yield KeyBar(classes="footer")

    def help_sections(self) -> Sequence[Section]:
        return (*REPLAY, *self.film.guide())

    def unused_bindings(self) -> Collection[str]:
        return () if self.film.is_open else ("replay.follow",)

    def on_mount(self) -> None:
        self.query_one("#review").border_title = "Review"
        self.query_one("#log").border_title = "This round"
        self._begin()

    @work
    @while_open
    async def _begin(self) -> None:
        async with self._in_turn():
            film = await self._film_at(self.reel)
            frame = film.frame_of(self._opening) if isinstance(film, PokerFilm) else 0
            self._show(self.reel, film, frame)

    def redraw(self) -> None:
        film, offer = self.film, self.offer
        offers = [offer("replay.next", "Next"), offer("replay.previous", "Previous")]
        if isinstance(film, Blank):
            self.announce(Notice("This cannot be shown", printable(f"{film.reason} {self._news}")))
            self.query_one(Banner).show(Heading(film.title, film.details))
        else:
            self._draw_frame(film)
            offers = [
                self.paired("replay.back", "replay.on", "Step"),
                *offers,
                offer("replay.mistake", "Mistake"),
            ]
            offers += [offer("replay.follow", "Player")] * film.is_open
        self.query_one(KeyBar).show((*offers, *self.closing_offers()))

    def _draw_frame(self, film: Film) -> None:
        frame = film.frame(self.at)
        self.announce(None)
        for felt, name in _FELTS.items():
            self.set_class(felt is frame.felt, name)
        self.query_one(frame.felt).show(frame.scene)
        self.query_one(Banner).show(Heading(film.title, film.details, frame.status))
        self.query_one(Timeline).show(Position(self.at, film.length, film.decisions, film.progress))
        news = frame.talk[0]._replace(text=self._news, ink="bold $gold")
        self.query_one(Talk).show((news, *frame.talk[1:]) if self._news else frame.talk)
        self.query_one("#review", Scroll).show(frame.review)
        self.query_one("#log", Scroll).show(frame.log)

    @work
    @while_open
    async def action_step(self, by: int) -> None:
        async with self._in_turn():
            self._seek(self.at + by)

    @work
    @while_open
    async def action_seek(self, frame: int) -> None:
        """Counts from the end if `frame` is negative."""
        async with self._in_turn() as film:
            self._seek(frame + film.length * (frame < 0))

    @work
    @while_open
    async def action_follow(self) -> None:
        async with self._in_turn() as film:
            if film.is_open:
                self._followed = film.follow()
                self._show(self.reel, film, self.at)

    @work
    @while_open
    async def action_turn(self, by: int) -> None:
        async with self._in_turn():
            if reel := await self.reel.moved(self, by):
                self._show(reel, await self._film_at(reel), 0)
            else:
                self._tell(f"This is the {'last' if by > 0 else 'first'} one.")

    @work
    @while_open
    async def action_mistake(self) -> None:
        async with self._in_turn() as film:
            await film.judge(self.backroom)
            if later := [each for each in film.mistakes if each > self.at]:
                self._seek(later[0])
            else:
                self._search(film)

    @work(group=_SEARCH)
    @while_open
    async def _search(self, here: Film) -> None:
        """Go to the first mistake of a later round, or else round to the first of this one."""
        reel, searched = self.reel, 0
        with self._telling_refusals():
            while following := await reel.moved(self, 1):
                reel, searched = following, searched + 1
                self._tell(
                    f"Looking for a mistake, {counted(searched, 'round')} on. A step stops it."
                )
                film = await self._film_at(reel)
                await film.judge(self.backroom)
                if film.mistakes:
                    self._show(reel, film, film.mistakes[0])
                    return
            if here.mistakes and here.mistakes[0] != self.at:
                self._seek(here.mistakes[0])
            else:
                self._tell("There is no later mistake.")

    @asynccontextmanager
    async def _in_turn(self) -> AsyncIterator[Film]:
        """Keys act in the order pressed, though one may have to wait for a round to be read."""
        async with self._turn:
            self.workers.cancel_group(self, _SEARCH)
            with self._telling_refusals():
                yield self.film

    @contextmanager
    def _telling_refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self._tell(str(refusal))

    def _seek(self, frame: int) -> None:
        self.at = max(0, min(frame, self.film.length - 1))
        self._tell("")

    async def _film_at(self, reel: Reel) -> Film:
        film = await reel.film(self)
        if film.is_open and self._followed:
            film.follow(self._followed)
        return film

    def _show(self, reel: Reel, film: Film, frame: int) -> None:
        self.reel, self.film, self.at = reel, film, frame
        self._tell("")
        self._study(film)

    @work(exclusive=True, group="study")
    @while_open
    async def _study(self, film: Film) -> None:
        await film.study(self.backroom, self.redraw)

    def _tell(self, news: str) -> None:
        self._news = news
        self.redraw()
