"""The half of the poker screen that shows the table: drawing, animation and the coach."""

from textual import work
from textual.app import ComposeResult
from textual.content import Content

from casino_tui.engine.poker.view import View
from casino_tui.protocol.connection import TableFeed
from casino_tui.protocol.poker import AskCoach, PokerUpdate
from casino_tui.ui.poker import prompts
from casino_tui.ui.poker.animation import animation
from casino_tui.ui.poker.coach_text import coach_lines
from casino_tui.ui.poker.heading import heading
from casino_tui.ui.poker.play_area import PlayArea
from casino_tui.ui.poker.scene import FeltScene, Flight
from casino_tui.ui.poker.scoreboard import scores
from casino_tui.ui.poker.viewpoint import Viewpoint
from casino_tui.ui.screens.table import FRAME_SECONDS, TableScreen
from casino_tui.ui.widgets.banner import Banner
from casino_tui.ui.widgets.keybar import KeyBar, KeyHint


class PokerDisplay(TableScreen[PokerUpdate]):
    CSS_PATH = "poker.tcss"
    AUTO_FOCUS = ""

    def __init__(self, feed: TableFeed[PokerUpdate]) -> None:
        super().__init__(feed)
        self.area, self.viewpoint = PlayArea(), Viewpoint()
        self.felt_wanted = False
        """In place of the scores, in a terminal with no room for both."""
        self._banner, self._footer = Banner(), KeyBar(classes="footer")
        self._coached: AskCoach | None = None
        self._advice: list[Content] = []

    def compose(self) -> ComposeResult:
        yield from (self._banner, self.area, self._footer)

    def on_mount(self) -> None:
        self.redraw()

    @property
    def view(self) -> View:
        return self.viewpoint.view(self.shown)

    def redraw(self) -> None:
        update, area = self.shown, self.area
        scene = self.viewpoint.scene(update, busy=self.busy)
        view, is_moving = scene.view, self.viewpoint.frame is not None
        is_scored = view.ended and (area.is_large or not (is_moving or self.felt_wanted))
        advice = self._advice_for(view)
        area.show(scene, scores(update, view) if is_scored else None, advice, self.refusal)
        self._show_prompt(scene, is_moving=is_moving)
        self._banner.show(heading(update, view))
        labels = {"help": "Help", "coach": "Coach", "poker.log": "Log"}
        if view.ended and not area.is_large:
            labels["poker.scores"] = "Felt" if is_scored else "Scores"
        labels["leave"] = "Set aside" if update.is_tournament and update.people else "Leave"
        self._footer.show(self.key_hints(labels))

    async def catch_up(self) -> None:
        """Show what has happened, and what the computer does, until a person must decide."""
        clock, feed = self.casino.clock, self.feed
        while not self.viewpoint.showing_draw and (feed.waiting or self.shown.computer_to_act):
            started = clock.now()
            if not (feed.waiting or self.skipping):
                self.redraw()
            await feed.wait()
            await self.show_next(waited=clock.now() - started)
        if self.shown.own_turn is not None and not self.refusal:
            self.ring_bell()

    async def show_next(self, waited: float = 0) -> None:
        """Take the next update. A screen that is whole hands behind passes over them."""
        feed, before = self.feed, self.shown
        update = feed.advance()
        while feed.waiting and feed.waiting[-1].hand_number > update.hand_number + 1:
            update = feed.advance()
        seen = len(before.views[0].log) if before.hand_number == update.hand_number else 0
        self.viewpoint.move_on(mid_round=update.mid_round)
        self.felt_wanted = False
        self.area.stop_raising()
        if self.skipping:
            return
        for step in animation(self.view, seen, update.players, waited / self.casino.tempo):
            for progress in self.frames(step.frames):
                flights = tuple(each._replace(progress=progress) for each in step.flights)
                await self.hold(step.during, flights, FRAME_SECONDS)
            if self.skipping:
                break
            await self.hold(step.after, (), step.seconds)
        self.viewpoint.frame = None

    async def hold(self, view: View, flights: tuple[Flight, ...], seconds: float) -> None:
        self.viewpoint.frame = view, flights
        self.redraw()
        await self.pause(seconds)

    def _show_prompt(self, scene: FeltScene, *, is_moving: bool) -> None:
        if control := self.area.raising:
            shortcuts = self.key_hints(control.shortcuts(), control)
            commit, back = self.key_hint("confirm", "Commit"), self.key_hint("back", "Back")
            self.area.choices.show((commit, *shortcuts, back))
            return
        if is_moving:
            prompt = prompts.waiting(scene.view)
        elif self.viewpoint.showing_draw:
            prompt = prompts.SHOWING_DRAW
        else:
            prompt = prompts.asked(self.shown, scene)
        offers = self.key_hints(prompt.choices)
        if scene.cursor is not None:
            offers += (KeyHint("1-5", "Mark", "mark"),)
        self.area.prompt.show(prompt.text)
        self.area.choices.show(offers)

    def _advice_for(self, view: View) -> list[Content] | None:
        """Ask the coach about each new decision. What it said of any other goes at once."""
        request = None
        if self.settings.coach and view.seat is not None and not (view.ended or self.busy):
            request = AskCoach(self.shown.table, self.shown.decision, view.seat)
        if request != self._coached:
            self._coached, self._advice = request, []
            if request:
                self._ask_coach(request)
        return self._advice if self.settings.coach else None

    @work(exclusive=True)
    async def _ask_coach(self, request: AskCoach) -> None:
        advice = await self.connection.ask(request)
        if advice and request is self._coached and self.is_open:
            self._advice = coach_lines(advice)
            self.redraw()
