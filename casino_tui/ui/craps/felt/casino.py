"""The casino craps table, drawn from a scene. It needs no live game, so replays use it too."""

from functools import lru_cache

from rich.cells import cell_len
from textual.geometry import Offset, Region, Size

from casino_tui.engine.craps.rules import Rules
from casino_tui.ui.art import dice
from casino_tui.ui.art.canvas import Canvas, clipped
from casino_tui.ui.craps.felt import roll_panel
from casino_tui.ui.craps.felt.board import board_layout, draw_board
from casino_tui.ui.craps.felt.cells import draw_cell
from casino_tui.ui.craps.felt.drawing import Felt, draw_frames, draw_lettering, draw_puck
from casino_tui.ui.craps.felt.geometry import FeltLayout
from casino_tui.ui.craps.felt.layouts import (
    COMPACT_HEIGHT,
    TRUE_HEIGHT,
    TRUE_WIDTH,
    compact_layout,
    true_layout,
)
from casino_tui.ui.craps.scene import Scene

_STRIP_HEIGHT = 2
_RAIL_WIDTH = 2
_NARROWEST = 60


class CasinoFelt(Felt[Scene]):
    """Wants at least 80 by 19, and has the true layout from 116 by 33."""

    def layout_for(self, scene: Scene) -> FeltLayout:
        """What the cursor moves over: the felt, or a board that is open on it."""
        layout, _, under = _table(scene.state.rules, self.size, self.is_plain)
        return _board(scene, under) or layout

    def paint(self, canvas: Canvas, scene: Scene) -> None:
        if canvas.width < _NARROWEST:
            return
        state, plain = scene.state, self.is_plain
        layout, backdrop, under = _table(state.rules, canvas.region.size, plain)
        canvas.copy_from(backdrop)
        if not state.seats:
            return
        for cell in sorted(layout.cells, key=lambda cell: cell.spot == scene.cursor):
            draw_cell(canvas, cell, scene, plain=plain)
        _draw_puck(canvas, layout, state.puck.point, plain)
        _draw_ticker(canvas, layout.ticker, scene)
        strip, under = under.split_horizontal(_STRIP_HEIGHT)
        roll_panel.draw_next_roll(canvas, strip, state, scene.seat)
        if layout.tray:
            size = dice.SMALL_DIE
            at = Offset(layout.tray.x + 1, layout.tray.y + (layout.tray.height - size.height) // 2)
            roll_panel.draw_story(canvas, under.shrink((0, 1, 0, 1)), scene)
        else:
            size, at = dice.LARGE_DIE, under.offset + Offset(2, (under.height - 7) // 2)
            beside = under.shrink((0, 2, 0, dice.pair_width(size) + 4))
            story, racks = beside.split_vertical(
                -min(roll_panel.racks_width(scene), canvas.width // 3)
            )
            roll_panel.draw_story(canvas, story.shrink((0, 1, 0, 0)), scene)
            roll_panel.draw_racks(canvas, racks, scene)
        if scene.tumble is None:
            dice.draw_pair(canvas, at, size, scene.dice)
        else:
            start = Offset(0, at.y) if layout.tray else Offset(canvas.width * 2 // 3, 6)
            dice.draw_tumble(canvas, start, at, size, scene.tumble)
        if board := _board(scene, strip):
            draw_board(canvas, board, scene, plain=plain)


def _board(scene: Scene, under: Region) -> FeltLayout | None:
    family, table = scene.open_family, Region(0, 0, under.width, under.y)
    return board_layout(scene.spots_at(family), table) if family else None


@lru_cache(maxsize=4)
def _table(rules: Rules, size: Size, plain: bool) -> tuple[FeltLayout, Canvas, Region]:
    """The layout for a size, all that is printed on its felt, and the room left under it."""
    canvas = Canvas(*size)
    under = _STRIP_HEIGHT + dice.LARGE_DIE.height
    spare = size.height - TRUE_HEIGHT - under
    if spare >= 0 and size.width >= TRUE_WIDTH + 2 * _RAIL_WIDTH:
        table = Region(0, 0, size.width, size.height - under - 2 * (spare > 8))
        edge = int(spare >= 2)
        felt = table.shrink((edge, _RAIL_WIDTH, edge, _RAIL_WIDTH))
        layout = true_layout(rules, felt)
        canvas.fill(table, "$rail")
    else:
        spare = max(0, size.height - COMPACT_HEIGHT - 2 * _STRIP_HEIGHT)
        table = felt = Region(0, 0, size.width, COMPACT_HEIGHT + spare - spare // 6)
        layout = compact_layout(rules, felt)
    canvas.fill(felt, "$felt")
    for shade in layout.shades:
        canvas.fill(shade, "$felt-shade")
    draw_frames(canvas, layout.frames, "$felt-line")
    for x, y, text in layout.captions:
        canvas.put(x, y, text, "$felt-muted" if layout.tray else "bold $felt-gold")
    for number, (x, y, width, height) in layout.numbers.items():
        if number and height >= 3:
            top = y + (height - 2) // 2
            draw_lettering(canvas, x + width // 2, top, str(number), "bold $felt-ink", plain=plain)
        elif number:
            canvas.centre(x + width // 2, y + height - 1, str(number), "bold $felt-ink")
    return layout, canvas, canvas.region.split_horizontal(table.bottom)[1]


def _draw_puck(canvas: Canvas, layout: FeltLayout, point: int | None, plain: bool) -> None:
    x, y, width, height = layout.numbers[point]
    middle = x + width // 2
    if point and height == 1:
        canvas.centre(
            middle, y, clipped(f" ON {point} ", width + 1), "bold $chip-black", "$chip-white"
        )
    elif point and height >= 3:
        canvas.fill(layout.numbers[point], "$chip-white")
        top = y + (height - 2) // 2
        draw_lettering(canvas, middle, top, str(point), "bold $chip-black", plain=plain)
        if layout.tray:
            canvas.put(x, y, "ON", "bold $chip-black")
        else:
            draw_puck(canvas, middle, layout.frames[0].y, on=True)
    else:
        draw_puck(canvas, middle, y, on=bool(point))


def _draw_ticker(canvas: Canvas, line: Region, scene: Scene) -> None:
    """The shooter's latest rolls, as many as fit."""
    state = scene.state
    who = f" {clipped(state.seats[state.shooter].name, line.width * 2 // 5)} is shooting"
    totals = [str(sum(each)) for each in state.rolls[-line.width :]]
    room = line.width - cell_len(who) - 3
    while len(" ".join(totals)) > room and len(totals) > 1:
        totals[:2] = ["…"]
    x = canvas.put(line.x, line.y, f"{who}{':' * bool(totals)} ", "$felt-muted")
    canvas.put(x, line.y, "".join(f"{total} " for total in totals), "bold $felt-ink")
