"""A small table with a cursor."""

from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from casino_tui.ui.art.canvas import Align, Canvas
from casino_tui.ui.widgets.picture import Picture

_GAP = 2


class Column(NamedTuple):
    title: str = ""
    align: Align = "left"
    ink: str = ""
    gives: bool = False
    """This column takes up the spare width, and is the one cut short when there is none."""


class Listing(NamedTuple):
    columns: tuple[Column, ...]
    rows: tuple[tuple[str, ...], ...]
    cursor: int | None = None
    action: str = ""
    """Run with a row's index when the row is clicked."""
    empty: str = ""
    idle: bool = False
    """The cursor's row is kept in sight, but not marked."""


class Rows(Picture[Listing]):
    def paint(self, canvas: Canvas, scene: Listing) -> None:
        if not scene.rows:
            canvas.write(0, canvas.height // 2, canvas.width, scene.empty, "$muted", "centre")
            return
        titles = tuple(column.title for column in scene.columns)
        top = int(any(titles))
        widths = _widths(scene, canvas.width - _GAP)
        room = max(1, canvas.height - top)
        first = max(0, min((scene.cursor or 0) - room // 2, len(scene.rows) - room))
        if top:
            _draw(canvas, 0, scene, widths, titles, "$muted")
        for y, index in enumerate(range(first, min(first + room, len(scene.rows))), top):
            line = Region(0, y, canvas.width, 1)
            chosen = index == scene.cursor and not scene.idle
            if chosen:
                canvas.fill(line, "$panel")
                canvas.put(0, y, "▶", "$gold")
            _draw(canvas, y, scene, widths, scene.rows[index], "bold $gold" if chosen else "")
            if scene.action:
                canvas.on_click(line, f"{scene.action}({index})")
        if first:
            canvas.put(0, top, "▲", "$muted")
        if first + room < len(scene.rows):
            canvas.put(0, canvas.height - 1, "▼", "$muted")


def _widths(scene: Listing, room: int) -> list[int]:
    widths = [
        max(map(cell_len, (column.title, *(row[index] for row in scene.rows))))
        for index, column in enumerate(scene.columns)
    ]
    spare = room - sum(widths) - _GAP * (len(widths) - 1)
    return [
        max(4, width + spare) if column.gives else width
        for column, width in zip(scene.columns, widths, strict=True)
    ]


def _draw(
    canvas: Canvas, y: int, scene: Listing, widths: list[int], cells: tuple[str, ...], ink: str
) -> None:
    x = _GAP
    for column, width, text in zip(scene.columns, widths, cells, strict=True):
        canvas.write(x, y, width, text, ink or column.ink, column.align)
        x += width + _GAP
