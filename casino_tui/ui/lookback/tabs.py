"""A line of tabs. A second set may stand at its right."""

from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from casino_tui.ui.art.canvas import Canvas
from casino_tui.ui.widgets.picture import Picture


class Tabs(NamedTuple):
    labels: tuple[str, ...]
    chosen: int
    action: str
    """Run with a tab's index when it is clicked."""


class TabBar(Picture[tuple[Tabs, ...]]):
    def paint(self, canvas: Canvas, scene: tuple[Tabs, ...]) -> None:
        for right, tabs in enumerate(scene):
            x = canvas.width - sum(cell_len(label) + 2 for label in tabs.labels) - 1 if right else 1
            for index, label in enumerate(tabs.labels):
                if index == tabs.chosen:
                    end = canvas.put(x, 0, f"[{label}]", "bold reverse $gold")
                else:
                    end = canvas.put(x, 0, f" {label} ", "$muted")
                canvas.spot(Region(x, 0, end - x, 1), f"{tabs.action}({index})")
                x = end
