"""The simulator's results: a table of figures over a histogram for each strategy."""

from typing import NamedTuple

from rich.cells import cell_len

from casino_tui.analysis.comparison import HEADINGS, axis, bar_rows, figures, outcomes
from casino_tui.analysis.simulation import Summary
from casino_tui.ui.art.canvas import Canvas
from casino_tui.ui.craps.calls import net_ink
from casino_tui.ui.widgets.picture import Picture

_WIDEST_NAME = 16
_LEAST_TELLING = ("75%", "25%", "+/-")


class Comparison(NamedTuple):
    summaries: tuple[Summary, ...]
    progress: float | None = None


class OutcomesChart(Picture[Comparison]):
    def paint(self, canvas: Canvas, scene: Comparison) -> None:
        if scene.progress is not None:
            _draw_progress(canvas, scene.progress)
        elif not scene.summaries:
            text = "Tick some strategies and run them: their results will appear here."
            canvas.centre(canvas.width // 2, canvas.height // 2, text, "$muted")
        elif canvas.width > 2 * _WIDEST_NAME:
            left = min(_WIDEST_NAME, max(cell_len(each.name) for each in scene.summaries)) + 2
            _draw_figures(canvas, scene.summaries, left)
            _draw_bars(canvas, scene.summaries, left)


def _draw_progress(canvas: Canvas, progress: float) -> None:
    width, y = canvas.width // 2, canvas.height // 2
    done = round(width * progress)
    canvas.centre(canvas.width // 2, y - 1, f"Rolling… {progress:.0%}", "bold")
    x = canvas.put(canvas.width // 4, y, "━" * done, "$gold")
    canvas.put(x, y, "─" * (width - done), "$muted")


def _draw_figures(canvas: Canvas, summaries: tuple[Summary, ...], left: int) -> None:
    table = dict(zip(HEADINGS, zip(*map(figures, summaries), strict=True), strict=True))
    widths = {title: max(map(len, (title, *cells))) + 1 for title, cells in table.items()}
    room = canvas.width - left
    for title in _LEAST_TELLING:
        if sum(widths.values()) > room:
            del widths[title]
    gap, x = max(0, room - sum(widths.values())) // len(widths), left - 1
    for y, summary in enumerate(summaries, 1):
        canvas.write(1, y, left - 2, summary.name, "bold")
    for title, width in widths.items():
        canvas.write(x, 0, width + gap, title, "$muted", "right")
        for y, (summary, cell) in enumerate(zip(summaries, table[title], strict=True), 1):
            ink = f"bold {net_ink(round(summary.mean))}" if title == "Mean" else ""
            canvas.write(x, y, width + gap, cell, ink, "right")
        x += width + gap


def _draw_bars(canvas: Canvas, summaries: tuple[Summary, ...], left: int) -> None:
    top = len(summaries) + 1
    height = max(1, (canvas.height - top - 1) // len(summaries))
    chart, y = (
        outcomes(summaries, canvas.width - left - 1),
        canvas.height - 1 - height * len(summaries),
    )
    for summary, heights in zip(summaries, chart.heights, strict=True):
        is_roomy = height > 3
        y += is_roomy
        for row in bar_rows(heights, height - is_roomy):
            x = canvas.put(left, y, row[: chart.losing_bars], "$bad")
            canvas.put(x, y, row[chart.losing_bars :], "$good")
            y += 1
        canvas.write(1, y - 1, left - 2, summary.name, "$muted")
    canvas.put(left, y, axis(chart), "$muted")
