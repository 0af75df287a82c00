"""The strategy simulator: pick some strategies, run them, and compare how they ended."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.events import Callback
from textual.worker import Worker, get_current_worker

from casino_tui.analysis.simulation import Summary, simulate
from casino_tui.catalog.craps import casino_rules
from casino_tui.catalog.strategies import load_strategy, strategy_paths
from casino_tui.engine.model import Refusal
from casino_tui.ui.craps.simulator_chart import Comparison, SimulatorChart
from casino_tui.ui.craps.simulator_settings import Choices, usual_choices
from casino_tui.ui.keys import BACK
from casino_tui.ui.screens.base import CasinoScreen, Section
from casino_tui.ui.widgets.banner import Banner, Heading
from casino_tui.ui.widgets.keybar import KeyBar
from casino_tui.ui.widgets.lines import Lines
from casino_tui.ui.widgets.rows import Column, Listing, Rows

MOST_COMPARED = 5
_GUIDE = (
    (
        "The simulator",
        "Each ticked strategy plays every run on the same dice. A run stops at its last roll or "
        "shooter, at a stop, or when its next bets cannot be afforded. Its line and come bets are "
        "then played out.",
    ),
    (
        "The figures",
        "Mean is the average result of a run, and +/- its 95% margin. Broke and Ahead are shares "
        "of the runs. 5% is the result that one run in twenty fell below, and so on. The bars show "
        "where the runs ended: losses to the left of $0, gains to the right.",
    ),
    (
        "More figures",
        "Wagered is what the average run had decided, and Edge the share of it that was lost. "
        "Drawdown is the average run's deepest fall from a high, and Worst the deepest of any. "
        "Stop win and Stop loss are the shares of the runs that ended at each.",
    ),
    ("Your own", "Strategy files in the 'strategies' folder of your casino are listed here too."),
)


class SimulatorScreen(CasinoScreen[None]):
    CSS_PATH = "craps.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "run", "Run the ticked strategies", id="simulator.run"),
        Binding("up", "move(-1)", "Move", id="simulator.up", key_display="↑ ↓"),
        Binding("down", "move(1)", id="simulator.down"),
        Binding("tab", "other_list", "Strategies or settings", id="simulator.list"),
        Binding(
            "enter,right", "change(1)", "Tick a strategy, or raise a setting", id="simulator.more"
        ),
        Binding("left", "change(-1)", "Lower a setting", id="simulator.less"),
        Binding("f", "other_figures", "Show the other figures", id="simulator.figures"),
        Binding("q", "back", "Cancel a run, or go back", id="simulator.leave"),
        BACK,
    ]

    def __init__(self) -> None:
        super().__init__()
        self._names = list(strategy_paths())
        self.ticked = ["pass", "pass-odds", "iron-cross"]
        self.choices = usual_choices()
        self.summaries: tuple[Summary, ...] = ()
        self._ran = ""
        self._cursor = 0
        """Runs down the strategies and on through the settings."""
        self._refusal = ""
        self._run: Worker[None] | None = None
        self._progress = 0.0
        self._shows_risks = False

    def compose(self) -> ComposeResult:
        yield Banner()
        with Horizontal():
            for name, title in (("strategies", "Strategies"), ("settings", "Settings")):
                yield (rows := Rows(id=name, classes="panel"))
                rows.border_title = title
        yield Lines()
        yield SimulatorChart()
        yield KeyBar(classes="footer")

    def on_mount(self) -> None:
        self.action_run()

    def help_sections(self) -> Sequence[Section]:
        return _GUIDE

    def redraw(self) -> None:
        setting = self._cursor - len(self._names)
        self.query_one(Banner).show(Heading("Craps", ("Strategy simulator",), self._ran))
        ticks = tuple((f"[{'x' if name in self.ticked else ' '}]", name) for name in self._names)
        at = min(self._cursor, len(ticks) - 1)
        self.query_one("#strategies", Rows).show(
            Listing((Column(), Column(gives=True)), ticks, at, "pick", idle=setting >= 0)
        )
        layout = (Column(ink="$muted"), Column(align="right", gives=True))
        self.query_one("#settings", Rows).show(
            Listing(layout, self.choices.rows(), max(setting, 0), "pick_setting", idle=setting < 0)
        )
        about = Content.styled(self._refusal, "$bad") if self._refusal else Content(self._about())
        self.query_one(Lines).show(about)
        progress = self._progress if self._run else None
        self.query_one(SimulatorChart).show(Comparison(self.summaries, progress, self._shows_risks))
        offers = {
            "simulator.run": "Run",
            "simulator.more": "Tick" if setting < 0 else "Change",
            "simulator.list": "Settings" if setting < 0 else "Strategies",
            **({} if self.has_class("-tall") else {"simulator.figures": "Figures"}),
            "help": "Help",
            "back": "Cancel the run" if self._run else "Back",
        }
        self.query_one(KeyBar).show(self.key_hints(offers))

    def _about(self) -> str:
        if self._cursor >= len(self._names):
            return self.choices.settings[self._cursor - len(self._names)].about
        try:
            return load_strategy(self._names[self._cursor]).about
        except Refusal as refusal:
            return str(refusal)

    def action_move(self, step: int) -> None:
        self._go_to((self._cursor + step) % (len(self._names) + len(self.choices.settings)))

    def action_other_list(self) -> None:
        self._go_to(len(self._names) if self._cursor < len(self._names) else 0)

    def action_other_figures(self) -> None:
        self._shows_risks = not self._shows_risks
        self.redraw()

    def _go_to(self, cursor: int) -> None:
        self._cursor, self._refusal = cursor, ""
        self.redraw()

    def action_pick(self, index: int) -> None:
        self._cursor = index
        self.action_change(1)

    def action_pick_setting(self, index: int) -> None:
        self.action_pick(len(self._names) + index)

    def action_change(self, step: int) -> None:
        self._refusal = ""
        if self._cursor >= len(self._names):
            self.choices = self.choices.changed(self._cursor - len(self._names), step)
        elif (name := self._names[self._cursor]) in self.ticked:
            self.ticked.remove(name)
        elif len(self.ticked) < MOST_COMPARED:
            self.ticked.append(name)
        else:
            self._refusal = f"At most {MOST_COMPARED} can be compared at once. Untick one first."
        self.redraw()

    def action_run(self) -> None:
        names = [name for name in self._names if name in self.ticked]
        self._refusal, self._progress = "" if names else "Tick a strategy first.", 0
        if names:
            work = partial(self._simulate, names, self.choices)
            self._run = self.run_worker(work, thread=True, exclusive=True)
        self.redraw()

    def action_back(self) -> None:
        if self._run:
            self._run.cancel()
            self._run, self._refusal = None, "The run was cancelled."
            self.redraw()
        else:
            super().action_back()

    def _simulate(self, names: list[str], choices: Choices) -> None:
        """Runs in a thread: NumPy lets the screen go on meanwhile."""
        worker, shown = get_current_worker(), 0.0

        def report(done: int, total: int) -> None:
            nonlocal shown
            if worker.is_cancelled:
                raise Refusal("The run was cancelled.")
            if round(done / total, 2) > shown:
                shown = round(done / total, 2)
                self.post_message(Callback(partial(self._advance, worker, shown)))

        outcome: list[Summary] | Refusal
        try:
            strategies = [load_strategy(name) for name in names]
            outcome = simulate(
                strategies, casino_rules(choices.table), choices.run_settings, report
            )
        except Refusal as refusal:
            outcome = refusal
        self.post_message(Callback(partial(self._finish, worker, choices, outcome)))

    def _advance(self, worker: Worker[None], progress: float) -> None:
        if worker is self._run:
            self._progress = progress
            self.query_one(SimulatorChart).show(Comparison(self.summaries, progress))

    def _finish(
        self, worker: Worker[None], choices: Choices, outcome: list[Summary] | Refusal
    ) -> None:
        if worker is not self._run:
            return
        self._run = None
        if isinstance(outcome, Refusal):
            self._refusal = str(outcome)
        else:
            self.summaries, self._ran = tuple(outcome), choices.caption
        self.redraw()
