"""Dice."""

from textual.geometry import Region, Size

from casino_tui.ui.art.canvas import Canvas

SMALL_DIE = Size(9, 5)
LARGE_DIE = Size(15, 7)

_PIPS = (
    "... .x. ...",
    "x.. ... ..x",
    "x.. .x. ..x",
    "x.x ... x.x",
    "x.x .x. x.x",
    "x.x x.x x.x",
)


def draw_die(canvas: Canvas, x: int, y: int, size: Size, value: int) -> None:
    canvas.box(Region(x, y, *size), "$card-edge", "$card")
    across, down = size.width // 4 + (size.height > SMALL_DIE.height), (size.height - 3) // 2
    for row, places in enumerate(_PIPS[value - 1].split()):
        for column, place in enumerate(places):
            if place == "x":
                pip_x = x + size.width // 2 + (column - 1) * across
                canvas.put(pip_x, y + 1 + row * down, "●", "bold $hearts")
