"""A widget that paints itself on a canvas, and repaints only the rows that changed."""

from typing import Generic, TypeVar

from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.events import Click
from textual.geometry import NULL_SPACING, Region
from textual.markup import parse_style
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from casino_tui.ui.art.canvas import Canvas

Scene = TypeVar("Scene")


class Picture(Widget, Generic[Scene]):
    """Subclasses write `paint`. A whole felt is one of these, as widgets are slow to build."""

    ALLOW_SELECT = False

    class Clicked(Message):
        """One of the canvas's click areas was clicked."""

        def __init__(self, action: str, click: Click) -> None:
            super().__init__()
            self.action, self.click = action, click

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.scene: Scene | None = None
        self._canvas = Canvas(0, 0)
        self._strips: dict[int, Strip] = {}
        self._inks: dict[tuple[str, str], RichStyle] = {}

    def paint(self, canvas: Canvas, scene: Scene) -> None:
        raise NotImplementedError

    def show(self, scene: Scene) -> None:
        if scene != self.scene:
            self.scene = scene
            self.repaint()

    def repaint(self) -> None:
        old, strips = self._canvas, self._strips
        new = self._paint()
        if old.region != new.region:
            self.refresh()
            return
        changed = [y for y in range(new.height) if old.rows[y] != new.rows[y]]
        self._strips = {y: strip for y, strip in strips.items() if y not in changed}
        if changed:
            self.refresh(*(Region(0, y, new.width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        canvas = self._canvas if self._canvas.region.size == self.size else self._paint()
        if y >= canvas.height:
            return Strip.blank(canvas.width, self.rich_style)
        if y not in self._strips:
            segments = [Segment(text, self._style(ink, on)) for text, ink, on in canvas.runs(y)]
            self._strips[y] = Strip(segments, canvas.width)
        return self._strips[y]

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.styles.gutter != NULL_SPACING:
            return super().render_lines(crop)
        # With no border or padding to add, most of Textual's own work can be skipped.
        strips = [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]
        _, background = self.background_colors
        for each in self.app.get_line_filters():
            strips = [strip.apply_filter(each, background) for strip in strips]
        return strips

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._inks, self._strips = {}, {}

    def on_click(self, click: Click) -> None:
        if offset := click.get_content_offset(self):
            for region, action in reversed(self._canvas.click_areas):
                if region.contains_point(offset):
                    self.post_message(self.Clicked(action, click))
                    return

    def _paint(self) -> Canvas:
        self._canvas, self._strips = Canvas(*self.size), {}
        if self.scene is not None and self.size.area:
            self.paint(self._canvas, self.scene)
        return self._canvas

    def _style(self, ink: str, on: str) -> RichStyle:
        if (ink, on) not in self._inks:
            style = parse_style(f"{ink} on {on}" if on else ink)
            self._inks[ink, on] = (self.visual_style + style).rich_style
        return self._inks[ink, on]
