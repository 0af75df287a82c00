"""The poker table's widgets, laid out for a small terminal or a large one."""

import asyncio

from textual import work
from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget

from casino_tui.engine.poker.view import View
from casino_tui.ui.art.canvas import Canvas
from casino_tui.ui.poker import story
from casino_tui.ui.poker.amount import AmountControl
from casino_tui.ui.poker.coaching import coaching
from casino_tui.ui.poker.felt import draw_felt
from casino_tui.ui.poker.scene import FeltScene
from casino_tui.ui.poker.scoreboard import Scores, draw_scoreboard
from casino_tui.ui.poker.side import Side, SidePanel
from casino_tui.ui.widgets.keybar import KeyBar
from casino_tui.ui.widgets.lines import Lines
from casino_tui.ui.widgets.picture import Picture


class TableTop(Picture[FeltScene | Scores]):
    """In a small terminal the scores take the felt's place. One widget spares a new layout."""

    def paint(self, canvas: Canvas, scene: FeltScene | Scores) -> None:
        if isinstance(scene, Scores):
            draw_scoreboard(canvas, scene)
        else:
            draw_felt(canvas, scene)


class Stage(Widget):
    """The felt and all that is said about it. A large terminal has a side panel for the talk."""

    BLANK = True

    def __init__(self) -> None:
        super().__init__()
        self.prompt = AmountControl(id="prompt")
        self.choices = KeyBar(classes="choices")
        self._top, self._side, self._talk = TableTop(), SidePanel(), Lines(id="talk")
        self._showing: tuple[FeltScene, Scores | None, str] | None = None
        self._consulted: View | None = None
        self._advice: list[Content] | None = None

    def compose(self) -> ComposeResult:
        yield from (self._top, self._side, self._talk, self.prompt, self.choices)

    @property
    def roomy(self) -> bool:
        return self.screen.has_class("-wide", "-tall")

    def coach(self, view: View | None, *, on: bool) -> None:
        """Have the coach look at `view`. What it said of any other view goes at once."""
        view = view if on else None
        if view is None or view != self._consulted:
            self._consulted, self._advice = view, [] if on else None
            if view:
                self._consult(view)

    def show(self, scene: FeltScene, scores: Scores | None, remark: str) -> None:
        """A `remark` takes the place of the talk."""
        self._showing = scene, scores, remark
        view, roomy = scene.view, self.roomy
        self._top.show(scores if scores and not roomy else scene)
        if roomy:
            self._side.show(Side(story.log_lines(view), self._advice, scores))
        if remark:
            self._talk.show(Content.styled(remark, "$bad"))
        elif view.ended:
            full = Content(story.result(view))
            self._talk.show(full if self._talk.fits(full) else story.result(view, brief=True))
        elif roomy:
            self._talk.show("")
        else:
            self._talk.show_latest(story.log_lines(view), self._advice or ())

    @work(exclusive=True)
    async def _consult(self, view: View) -> None:
        await self.wait_for_refresh()  # So that its thinking never delays the table.
        advice = await asyncio.to_thread(coaching, view)
        if view is self._consulted and self._showing:
            self._advice = advice
            self.show(*self._showing)
