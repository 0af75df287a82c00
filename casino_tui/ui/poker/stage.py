"""The poker table's widgets, laid out for a small terminal or a large one."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from casino_tui.engine.poker.view import View
from casino_tui.ui.poker import story
from casino_tui.ui.poker.amount import AmountControl
from casino_tui.ui.poker.felt import PokerFelt
from casino_tui.ui.poker.scene import FeltScene
from casino_tui.ui.poker.scoreboard import Scoreboard, Scores
from casino_tui.ui.widgets.keybar import KeyBar
from casino_tui.ui.widgets.lines import Lines


class Stage(Vertical):
    """The felt and all that is said about it. A large terminal has a side panel for the talk."""

    BLANK = True

    def __init__(self) -> None:
        super().__init__()
        self.felt = PokerFelt()
        self.prompt = AmountControl(id="prompt")
        self.choices = KeyBar(classes="choices")
        self._talk = Lines(id="talk")
        self._coach = Lines(id="coach", classes="panel")
        self._log = Lines(id="log", classes="panel")
        self._scores = Scoreboard(id="scores", classes="panel")

    def compose(self) -> ComposeResult:
        self._coach.border_title, self._log.border_title = "Coach", "This round"
        self._scores.border_title = "After the round"
        with Horizontal():
            yield self.felt
            with Vertical(id="side"):
                yield self._coach
                yield self._log
                yield self._scores
        yield self._talk
        yield self.prompt
        yield self.choices

    @property
    def roomy(self) -> bool:
        return self.screen.has_class("-wide", "-tall")

    def show(
        self,
        scene: FeltScene,
        scores: Scores | None,
        advice: Sequence[Content] | None,
        remark: str,
    ) -> None:
        """`advice` is None with the coach off. A `remark` takes the place of the talk."""
        self.set_class(scores is not None, "-scored")
        self.set_class(advice is not None, "-coached")
        self.felt.show(scene)
        if scores:
            self._scores.show(scores)
        log = story.log_lines(scene.view)
        if self.roomy:
            self._log.show_latest(log, "\n")
            self._coach.show(Content("\n").join(advice or ()))
        if remark:
            self._talk.show(Content.styled(remark, "$bad"))
        elif scene.view.ended:
            self._talk.show(self._result(scene.view))
        elif self.roomy:
            self._talk.show("")
        else:
            self._talk.show_latest(log, " ", advice or ())

    def _result(self, view: View) -> Content:
        full = Content(story.result(view))
        return full if self._talk.fits(full) else Content(story.result(view, brief=True))
