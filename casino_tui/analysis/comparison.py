"""Simulated strategies side by side: the figures and the chart that command and screen share."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from math import ceil, gcd
from typing import NamedTuple

from casino_tui.analysis.strategy.summary import MOST_ROLLS, RunSettings, Summary
from casino_tui.engine.money import DOLLAR, dollars
from casino_tui.engine.words import counted

_GOLDEN = (5**0.5 - 1) / 2  # Its multiples fill a range most evenly.

RESULT_HEADINGS = ("Mean", "+/-", "Broke", "Ahead", "5%", "25%", "Median", "75%", "95%")
RISK_HEADINGS = ("Wagered", "Edge", "Drawdown", "Worst", "Rolls", "Stop win", "Stop loss")
_UNKNOWN = "n/a"


def result_figures(summary: Summary) -> tuple[str, ...]:
    return (
        dollars(round(summary.mean), signed=True),
        _UNKNOWN if summary.margin is None else dollars(round(summary.margin)),
        f"{summary.endings['broke']:.1%}",
        f"{summary.ahead:.1%}",
        *map(whole_dollars, summary.percentiles.values()),
    )


def risk_figures(summary: Summary) -> tuple[str, ...]:
    return (
        whole_dollars(summary.wagered, signed=False),
        _UNKNOWN if summary.edge is None else f"{summary.edge:.2%}",
        whole_dollars(summary.mean_drawdown, signed=False),
        whole_dollars(summary.worst_drawdown, signed=False),
        f"{summary.rolls / summary.runs:,.0f}",
        f"{summary.endings['stop_win']:.1%}",
        f"{summary.endings['stop_loss']:.1%}",
    )


def run_length(settings: RunSettings) -> str:
    """`up to 100 rolls`, or `10 shooters`."""
    rolls = f"up to {counted(settings.rolls, 'roll')}"
    if not settings.shooters:
        return rolls
    shooters = counted(settings.shooters, "shooter")
    return shooters if settings.rolls == MOST_ROLLS else f"{shooters} or {rolls}"


def whole_dollars(cents: float, *, signed: bool = True) -> str:
    return dollars(round(cents / DOLLAR) * DOLLAR, signed=signed, brief=True)


class Histograms(NamedTuple):
    """All on one scale. The outermost bars also hold whatever lies beyond them."""

    low: int
    high: int
    losing_bars: int
    """How many bars lie left of breaking even."""
    heights: list[list[float]]
    """For each strategy, its bars as shares of its tallest."""


def histograms(summaries: Sequence[Summary], bars: int) -> Histograms:
    low = min(0, *(summary.quantiles[5] for summary in summaries))
    high = max(DOLLAR, *(summary.quantiles[-6] for summary in summaries))
    width = ceil((high - low + 1) / (bars - 1))
    losing = ceil(-low / width)
    edges = [(bar - losing) * width for bar in range(bars + 1)]
    heights = [_heights(_smoothed(summary.quantiles, width), edges) for summary in summaries]
    return Histograms(edges[0], edges[-1], losing, heights)


def _smoothed(results: list[int], bar_width: int) -> list[float]:
    """Results come in steps, such as $10, and a bar that caught one step more would stick out.

    So each is spread evenly over its step, unless the steps are wide enough to stand apart.
    """
    step = gcd(*results)
    spread = step if step <= 3 * bar_width else 0
    return sorted(each + spread * (n * _GOLDEN % 1 - 0.5) for n, each in enumerate(results))


def _heights(quantiles: list[float], edges: list[int]) -> list[float]:
    below = [0, *(bisect_left(quantiles, edge) for edge in edges[1:-1]), len(quantiles)]
    counts = [after - before for before, after in pairwise(below)]
    return [count / max(counts) for count in counts]


def bar_rows(heights: Sequence[float], rows: int, blocks: str = " ▁▂▃▄▅▆▇█") -> list[str]:
    """A histogram as lines of text, the top one first. Any run at all leaves a mark."""
    steps = len(blocks) - 1
    levels = [ceil(height * rows * steps) for height in heights]
    return [
        "".join(blocks[min(max(level - row * steps, 0), steps)] for level in levels)
        for row in reversed(range(rows))
    ]


def axis(chart: Histograms) -> str:
    """The scale under the bars: both ends, and zero where there is room."""
    width = len(chart.heights[0])
    left, right = whole_dollars(chart.low), whole_dollars(chart.high)
    if len(left) < chart.losing_bars < width - len(right) - 2:
        left = left.ljust(chart.losing_bars) + "$0"
    return left.ljust(width - len(right)) + right
