"""The poker table's widgets, laid out for a small terminal or a large one."""

from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget

from casino_tui.engine.poker.actions import Betting
from casino_tui.engine.poker.view import View
from casino_tui.ui.art.canvas import Canvas
from casino_tui.ui.poker import hand_log
from casino_tui.ui.poker.felt import draw_felt
from casino_tui.ui.poker.raise_control import RaiseControl
from casino_tui.ui.poker.scene import FeltScene
from casino_tui.ui.poker.scoreboard import Scores, draw_scoreboard
from casino_tui.ui.poker.side_panel import Side, SidePanel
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


class PlayArea(Widget):
    """The felt and all that is said about it. A large terminal has a side panel for the log."""

    BLANK = True

    def __init__(self) -> None:
        super().__init__()
        self.prompt, self.choices = Lines(id="prompt"), KeyBar(classes="choices")
        self.raising: RaiseControl | None = None
        self._top, self._side, self._log = TableTop(), SidePanel(), Lines(id="log")

    def compose(self) -> ComposeResult:
        yield from (self._top, self._side, self._log, self.prompt, self.choices)

    @property
    def is_large(self) -> bool:
        return self.screen.has_class("-wide", "-tall")

    async def start_raising(self, view: View, can: Betting) -> None:
        if self.raising is None:
            self.raising, self.prompt.display = RaiseControl(view, can), False
            await self.mount(self.raising, after=self.prompt)

    def stop_raising(self) -> None:
        if self.raising:
            self.screen.set_focus(None)
            self.raising.display = False
            self.raising.remove()
            self.raising, self.prompt.display = None, True

    def show(
        self, scene: FeltScene, scores: Scores | None, advice: list[Content] | None, remark: str
    ) -> None:
        """`advice` is None with the coach off. A `remark` takes the place of the log."""
        view, is_large = scene.view, self.is_large
        self._top.show(scores if scores and not is_large else scene)
        if is_large:
            self._side.show(Side(hand_log.log_lines(view), advice, scores))
        if remark:
            self._log.show(Content.styled(remark, "$bad"))
        elif view.ended:
            full = Content(hand_log.result(view))
            self._log.show(full if self._log.fits(full) else hand_log.result(view, brief=True))
        elif is_large:
            self._log.show("")
        else:
            self._log.show_latest(hand_log.log_lines(view), advice or ())
