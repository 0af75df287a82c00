"""The replay viewer: any recorded round on the real felts, with its review."""

from collections.abc import Sequence
from typing import Any, ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from casino_tui.coach.backroom import Backroom
from casino_tui.engine.model import Refusal
from casino_tui.engine.words import counted, printable
from casino_tui.ui.craps.classic_felt import ClassicFelt
from casino_tui.ui.craps.felt import CasinoFelt
from casino_tui.ui.lookback.base import LookbackScreen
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
        Binding("end", "end", "The end", id="replay.end"),
        Binding("n", "turn(1)", "The next hand", id="replay.next"),
        Binding("p", "turn(-1)", "The previous hand", id="replay.previous"),
        Binding("m", "mistake", "The next mistake, here or in a later hand", id="replay.mistake"),
        Binding("tab", "follow", "In a file, follow and review another player", id="replay.follow"),
    ]

    def __init__(self, reel: Reel, backroom: Backroom | None = None, event: int = 0) -> None:
        """A poker hand opens just before its `event`."""
        super().__init__(backroom)
        self.reel, self._opening = reel, event
        self.film: Film | None = None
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
        return (*REPLAY, *(self.film.guide() if self.film else ()))

    def on_mount(self) -> None:
        self.query_one("#review").border_title = "Review"
        self.query_one("#log").border_title = "This round"
        self._begin()

    @work
    async def _begin(self) -> None:
        try:
            film = await self._film_at(self.reel)
        except Refusal as refusal:
            film = Blank(str(refusal))
        self._show(
            self.reel, film, film.frame_of(self._opening) if isinstance(film, PokerFilm) else 0
        )

    def redraw(self) -> None:
        film, offer = self.film, self.offer
        if film is None:
            return
        offers = [offer("replay.next", "Next"), offer("replay.previous", "Previous")]
        if isinstance(film, Blank):
            self.announce(Notice("This cannot be shown", printable(f"{film.reason} {self._news}")))
            self.query_one(Banner).show(Heading(film.title, film.details))
        else:
            self._draw_frame(film)
            offers = [offer("replay.on", "Step"), *offers, offer("replay.mistake", "Mistake")]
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

    def action_step(self, by: int) -> None:
        self.action_seek(self.at + by)

    def action_end(self) -> None:
        self.action_seek(self.film.length if self.film else 0)

    def action_seek(self, frame: int) -> None:
        self.workers.cancel_group(self, _SEARCH)
        if self.film:
            self.at = max(0, min(frame, self.film.length - 1))
            self._tell("")

    def action_follow(self) -> None:
        if self.film and self.film.is_open:
            self.workers.cancel_group(self, _SEARCH)
            self._followed = self.film.follow()
            self._show(self.reel, self.film, self.at)

    async def action_turn(self, by: int) -> None:
        """Not in a worker, so that keys which follow act on the new hand. It takes a moment."""
        self.workers.cancel_group(self, _SEARCH)
        try:
            if self.film is None:
                return
            if reel := await self.reel.moved(self, by):
                self._show(reel, await self._film_at(reel), 0)
            else:
                self._tell(f"This is the {'last' if by > 0 else 'first'} one.")
        except Refusal as refusal:
            self._tell(str(refusal))

    @work(exclusive=True, group=_SEARCH)
    async def action_mistake(self) -> None:
        if (here := self.film) is None:
            return
        await here.judge(self.backroom)
        reel: Reel | None = self.reel
        film, later, searched = here, [each for each in here.mistakes if each > self.at], 0
        try:
            while not later and reel and (reel := await reel.moved(self, 1)):
                searched += 1
                self._tell(
                    f"Looking for a mistake, {counted(searched, 'round')} on. A step stops it."
                )
                film = await self._film_at(reel)
                await film.judge(self.backroom)
                later = film.mistakes
        except Refusal as refusal:
            self._tell(str(refusal))
            return
        if reel and later:
            self._show(reel, film, later[0])
        elif here.mistakes and here.mistakes[0] != self.at:
            self._show(self.reel, here, here.mistakes[0])
        else:
            self._tell("There is no later mistake.")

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
    async def _study(self, film: Film) -> None:
        await film.study(self.backroom, self.redraw)

    def _tell(self, news: str) -> None:
        self._news = news
        self.redraw()
