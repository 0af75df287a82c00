"""One cell of the casino felt: its printing, the chips on it, and the cursor."""

from textual.geometry import Region

from casino_tui.ui.art.canvas import HEAVY, Canvas, first_that_fits
from casino_tui.ui.craps.felt.drawing import chip_inks, draw_lettering, squeezed
from casino_tui.ui.craps.felt.geometry import Cell
from casino_tui.ui.craps.scene import Scene

Mark = tuple[str, str, str | None]
"""Text, ink and paper."""

_CURSOR = "bold reverse $felt-gold"
_SMALL_PRINT = "$felt-muted"
_IN_GOLD = ("come", "field", "pass")


def draw_cell(canvas: Canvas, cell: Cell, scene: Scene, *, plain: bool) -> None:
    if not cell.label:
        _draw_bare(canvas, cell, scene)
    elif cell.large:
        _draw_large(canvas, cell, scene, plain)
    elif cell.region.height == 1:
        _draw_in_a_row(canvas, cell, scene)
    else:
        _draw_stacked(canvas, cell, scene)
    if scene.cursor:
        canvas.spot(cell.region, f"pick({cell.spot!r})")


def _chips(cell: Cell, scene: Scene, width: int) -> list[Mark]:
    """The player's bet, what the roll did to it, or a sign of the others' bets."""
    wagers, result = scene.wagers_at(cell.spot), scene.result_at(cell.spot)
    if result is not None and (scene.telling or not wagers):
        ink = f"bold {'$good' if result > 0 else '$bad'}{' reverse' * scene.telling}"
        return [(squeezed(result, width, signed=True), ink, None)]
    if wagers:
        stake = sum(wager.stake for wager in wagers)
        text = squeezed(stake, width)
        if not scene.state.is_working(wagers[0]):
            wordings = (f" {text} off ", f"{text} off", f"({squeezed(stake, width - 2)})")
            return [(first_that_fits(width, *wordings), "$chip-black", "$card-dim")]
        return [(_padded(text, width), *chip_inks(stake))]
    spots = scene.spots_at(cell.spot) if len(scene.state.seats) > 1 else ()
    others = sum(any(each.spot in spots for each in seat.wagers) for seat in scene.state.seats)
    return [("○" * min(others, width, 3), "bold $felt-ink", None)] if others else []


def _progress(cell: Cell, scene: Scene, width: int) -> list[Mark]:
    """The numbers that a side bet wants, with those it has seen lit; or just how many."""
    wagers = scene.wagers_at(cell.spot) if cell.wants else []
    seen = wagers[0].marks if wagers else ()
    if len(" ".join(map(str, cell.wants))) <= width:
        lit = "bold underline $felt-gold"
        return [(str(each), lit if each in seen else _SMALL_PRINT, None) for each in cell.wants]
    count = f"{len(seen)} made" if width > 6 else f"×{len(seen)}"
    return [(count, "bold $felt-ink", None)] if seen and len(count) <= width else []


def _padded(text: str, width: int) -> str:
    return f" {text} " if len(text) + 2 <= width else text


def _label(cell: Cell, scene: Scene, text: str) -> Mark:
    ink = "bold $felt-gold" if cell.spot in _IN_GOLD else "bold $felt-ink"
    if cell.quiet and not scene.wagers_at(cell.spot):
        ink = _SMALL_PRINT
    return _padded(text, cell.region.width), _CURSOR if cell.spot == scene.cursor else ink, None


def _length(marks: list[Mark]) -> int:
    return len(" ".join(text for text, _, _ in marks))


def _put(canvas: Canvas, x: int, y: int, marks: list[Mark]) -> int:
    for mark in marks:
        x = canvas.put(x, y, *mark) + 1
    return x


def _put_centred(canvas: Canvas, region: Region, y: int, marks: list[Mark]) -> None:
    _put(canvas, region.x + (region.width - _length(marks)) // 2, y, marks)


def _draw_bare(canvas: Canvas, cell: Cell, scene: Scene) -> None:
    """A line of a number's box. Its note says what the line is for."""
    x, y, width, _ = cell.region
    chips = _chips(cell, scene, width)
    if cell.spot == scene.cursor:
        text = chips[0][0].strip() if chips else cell.note
        canvas.put(x, y, text[:width].center(width), _CURSOR)
    elif chips:
        _put_centred(canvas, cell.region, y, chips)
    elif cell.line and not _is_backed_by_the_cursor(cell, scene):
        _put_centred(canvas, cell.line, y, [(cell.idle, "$felt-line", None)])
    elif cell.line or ((flat := scene.state.bets[cell.spot].behind) and scene.wagers_at(flat.spot)):
        _put_centred(canvas, cell.region, y, [(cell.note, _SMALL_PRINT, None)])


def _is_backed_by_the_cursor(cell: Cell, scene: Scene) -> bool:
    """The cursor is on the odds that share this cell's line."""
    odds = scene.state.bets.get(scene.cursor or "")
    return bool(odds and odds.behind and odds.behind.spot in scene.spots_at(cell.spot))


def _draw_in_a_row(canvas: Canvas, cell: Cell, scene: Scene) -> None:
    x, y, width, _ = cell.region
    end = x + width
    x = canvas.put(x, y, *_label(cell, scene, cell.label))
    kept = _length(_progress(cell, scene, end - x - 3))
    x = _put(canvas, x, y, _chips(cell, scene, max(end - x - kept - bool(kept), 3)))
    x = _put(canvas, x, y, _progress(cell, scene, end - x))
    if len(cell.note) < end - x:
        canvas.put(x + 1, y, cell.note, _SMALL_PRINT)


def _draw_stacked(canvas: Canvas, cell: Cell, scene: Scene) -> None:
    _, y, width, height = cell.region
    lines = [[_label(cell, scene, line)] for line in cell.label.split("\n")]
    note: list[Mark] = [(cell.note, _SMALL_PRINT, None)] * (0 < len(cell.note) <= width)
    if cell.wants:
        lines[0] += _chips(cell, scene, width - _length(lines[0]) - 1)
        lines.append(_progress(cell, scene, width))
    elif note and height > len(lines) + 1:
        lines += [note, _chips(cell, scene, width)]
    else:
        lines.append(_chips(cell, scene, width) or note)
    for row, marks in enumerate(lines, y + (height - len(lines) + 1) // 2):
        _put_centred(canvas, cell.region, row, marks)


def _draw_large(canvas: Canvas, cell: Cell, scene: Scene, plain: bool) -> None:
    x, y, width, height = cell.region
    top = y + (height - 3) // 2
    middle = x + (width // 5 if cell.note else width // 2 - 3)
    after = draw_lettering(canvas, middle, top, cell.label, "bold $felt-gold", plain=plain) + 2
    rest = Region(after, top, x + width - 1 - after, 3)
    chips = _chips(cell, scene, rest.width)
    if cell.note:
        numbers, bonuses = cell.note.split("\n")
        canvas.write(rest.x, top, rest.width, numbers, "bold $felt-ink", "centre")
        _put_centred(canvas, rest, top + 1, chips)
        canvas.write(rest.x, top + 2, rest.width, bonuses, _SMALL_PRINT, "centre")
    else:
        _put(canvas, rest.x, top + 1, chips)
    if cell.spot == scene.cursor:
        _outline(canvas, cell.region)


def _outline(canvas: Canvas, inside: Region) -> None:
    x, y, width, height = inside.grow((1, 1, 1, 1))
    for row, corners in ((y, HEAVY[:2]), (y + height - 1, HEAVY[2:4])):
        canvas.put(x, row, (HEAVY[4] * (width - 2)).join(corners), "bold $felt-gold")
    for row in inside.line_range:
        canvas.put(x, row, HEAVY[5], "bold $felt-gold")
        canvas.put(x + width - 1, row, HEAVY[5], "bold $felt-gold")
