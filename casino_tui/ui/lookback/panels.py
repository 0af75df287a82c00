"""What stands round the felt in the viewer: the timeline, and panels of text."""

from collections.abc import Mapping
from typing import NamedTuple

from textual.geometry import Region

from casino_tui.ui.art.canvas import Canvas
from casino_tui.ui.lookback.art import draw_meter, draw_text, wrapped
from casino_tui.ui.lookback.film import Line
from casino_tui.ui.widgets.picture import Picture

_METER = 15


class Position(NamedTuple):
    frame: int
    length: int
    decisions: Mapping[int, bool]
    progress: float | None


class Timeline(Picture[Position]):
    def paint(self, canvas: Canvas, scene: Position) -> None:
        count = f"{scene.frame + 1:>{len(str(scene.length))}}/{scene.length}"
        end = canvas.width - len(count) - 2
        canvas.put(end + 1, 0, count, "$muted")
        last = max(1, scene.length - 1)
        columns = [1 + frame * (end - 2) // last for frame in range(scene.length)]
        here = columns[scene.frame]
        canvas.put(1, 0, "─" * (end - 1), "$muted")
        canvas.put(1, 0, "━" * (here - 1), "$gold")
        for frame, x in enumerate(columns):
            canvas.spot(Region(x - (end // last) // 2, 0, end, 1), f"seek({frame})")
        for frame, mistake in sorted(scene.decisions.items(), key=lambda each: each[1]):
            canvas.put(columns[frame], 0, *(("✗", "bold $bad") if mistake else ("✓", "$good")))
        canvas.put(here, 0, "●", "bold $gold")
        if scene.progress is not None:
            x = 1 if here > end // 2 else end - _METER - len(" Reviewing ")
            canvas.fill(Region(x, 0, _METER + len(" Reviewing  "), 1), None)
            draw_meter(canvas, canvas.put(x, 0, " Reviewing ", "$muted"), 0, _METER, scene.progress)


class Talk(Picture[tuple[Line, ...]]):
    """Short of rows, each line gets one, and the first ones get what is left."""

    def paint(self, canvas: Canvas, scene: tuple[Line, ...]) -> None:
        lines, y = [line for line in scene if line.text][: canvas.height], 0
        for index, line in enumerate(lines, 1):
            rows = canvas.height - y - (len(lines) - index)
            y = draw_text(canvas, Region(1, y, canvas.width - 2, rows), line.text, line.ink)


class Scroll(Picture[tuple[Line, ...]]):
    """Too long for its panel, it keeps in sight a line that is reversed, or else its end."""

    def paint(self, canvas: Canvas, scene: tuple[Line, ...]) -> None:
        rows = [(text, line) for line in scene for text in wrapped(line.text, canvas.width)]
        marked = (n + 2 for n, (_, line) in enumerate(rows) if "reverse" in line.ink)
        end = min(len(rows), max(canvas.height, next(marked, len(rows))))
        for y, (text, line) in enumerate(rows[:end][-canvas.height :]):
            canvas.put(0, y, text, line.ink)
            if line.frame is not None:
                canvas.spot(Region(0, y, canvas.width, 1), f"seek({line.frame})")
