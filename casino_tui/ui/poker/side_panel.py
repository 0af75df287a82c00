"""A large terminal's side panel: the coach and the log, or the scores after a round."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import Region

from casino_tui.ui.art.canvas import Canvas
from casino_tui.ui.poker.scoreboard import Scores, draw_stacked
from casino_tui.ui.widgets.picture import Picture

_COACH_ROWS = 10


class Side(NamedTuple):
    log: Sequence[Content]
    advice: Sequence[Content] | None
    scores: Scores | None


class SidePanel(Picture[Side]):
    def paint(self, canvas: Canvas, scene: Side) -> None:
        rest = canvas.region
        if scene.scores:
            draw_stacked(canvas, _panel(canvas, rest, "After the round"), scene.scores)
            return
        if scene.advice is not None:
            top, rest = rest.split_horizontal(_COACH_ROWS)
            _draw_lines(canvas, _panel(canvas, top, "Coach"), scene.advice)
        _draw_lines(canvas, _panel(canvas, rest, "This round"), scene.log)


def _panel(canvas: Canvas, region: Region, title: str) -> Region:
    canvas.box(region, "$muted")
    canvas.put(region.x + 2, region.y, f" {title} ", "bold $gold")
    return region.shrink((1, 2, 1, 2))


def _draw_lines(canvas: Canvas, region: Region, lines: Sequence[Content]) -> None:
    """The last of them that there is room for."""
    width, rows = max(1, region.width), list[Content]()
    for line in lines[-region.height :]:
        rows += [line] if line.cell_length <= width else line.wrap(width)
    for y, row in zip(region.line_range, rows[-region.height :], strict=False):
        canvas.put(region.x, y, row.plain)
        for start, end, ink in row.spans:
            canvas.put(region.x + cell_len(row.plain[:start]), y, row.plain[start:end], str(ink))
