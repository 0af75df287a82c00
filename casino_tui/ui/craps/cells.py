"""One cell of the casino felt: its printing, the chips on it, and the cursor."""

from textual.geometry import Region

from casino_tui.ui.art.canvas import HEAVY, Canvas, first_that_fits
from casino_tui.ui.craps.plan import Cell
from casino_tui.ui.craps.printing import chip_inks, draw_lettering, squeezed
from casino_tui.ui.craps.scene import Scene

Mark = tuple[str, str, str | None]
"""Text, ink and paper."""

_CURSOR = "bold reverse $felt-gold"
_SMALL_PRINT = "$felt-muted"


def draw_cell(canvas: Canvas, cell: Cell, scene: Scene, *, plain: bool) -> None:
    region, is_chosen = cell.region, cell.spot == scene.cursor
    if not cell.label:
        _draw_bare(canvas, cell, scene)
    elif cell.large:
        _draw_large(canvas, cell, scene, plain)
    elif region.height == 1:
        _draw_in_a_row(canvas, cell, scene)
    else:
        _draw_stacked(canvas, cell, scene)
    if is_chosen and cell.large:
        _outline(canvas, region)
    if scene.cursor:
        canvas.spot(region, f"pick({cell.spot!r})")


def _chips(cell: Cell, scene: Scene, width: int) -> Mark | None:
    """The player's bet, what the roll did to it, or a sign of the others' bets."""
    wagers, result = scene.wagers_at(cell.spot), scene.result_at(cell.spot)
    if result is not None and (scene.telling or not wagers):
        ink = f"bold {'$good' if result > 0 else '$bad'}{' reverse' * scene.telling}"
        return squeezed(result, width, signed=True), ink, None
    if wagers:
        stake = sum(wager.stake for wager in wagers)
        text = squeezed(stake, width)
        if not scene.state.is_working(wagers[0]):
            wordings = (f"{text} off", f"({text})", f"({squeezed(stake, width - 2)})")
            return first_that_fits(width, *wordings), "$chip-black", "$card-dim"
        return (f" {text} " if len(text) + 2 <= width else text), *chip_inks(stake)
    spots = scene.spots_at(cell.spot) if len(scene.state.seats) > 1 else ()
    others = sum(any(each.spot in spots for each in seat.wagers) for seat in scene.state.seats)
    return ("○" * min(others, width, 3), "$felt-ink", None) if others else None


def _label_ink(cell: Cell, scene: Scene) -> str:
    if cell.spot == scene.cursor:
        return _CURSOR
    return "bold $felt-gold" if cell.spot in ("come", "field", "pass") else "bold $felt-ink"


def _draw_bare(canvas: Canvas, cell: Cell, scene: Scene) -> None:
    x, y, width, _ = cell.region
    chips = _chips(cell, scene, width)
    if cell.spot == scene.cursor:
        text = chips[0].strip() if chips else cell.note.strip("·") or _bare_name(cell.spot)
        canvas.put(x, y, text[:width].center(width), _CURSOR)
    elif chips:
        canvas.put(x + (width - len(chips[0])) // 2, y, *chips)
    elif cell.note != "·" or not cell.spot.startswith("odds"):
        canvas.write(
            x, y, width, cell.note, "$felt-line" if cell.note == "·" else _SMALL_PRINT, "centre"
        )


def _bare_name(spot: str) -> str:
    return spot.split()[0].replace("dontcome", "don't")


def _draw_in_a_row(canvas: Canvas, cell: Cell, scene: Scene) -> None:
    x, y, width, _ = cell.region
    at = canvas.put(x, y, f" {cell.label} ", _label_ink(cell, scene))
    end = x + width
    progress = _progress(cell, scene, end - at - 3)
    wanted = len(progress) and sum(len(text) + 1 for text, _, _ in progress) - 1
    if chips := _chips(cell, scene, max(end - at - wanted - bool(wanted), 3)):
        at = canvas.put(at, y, *chips) + 1
    for mark in progress if at + wanted <= end else _progress(cell, scene, end - at):
        at = canvas.put(at, y, *mark) + 1
    if len(cell.note) < end - at:
        canvas.put(at + 1, y, cell.note, _SMALL_PRINT)


def _draw_stacked(canvas: Canvas, cell: Cell, scene: Scene) -> None:
    x, y, width, height = cell.region
    labels = [
        (
            f" {line} "[: width + 1].strip() if len(line) + 2 > width else f" {line} ",
            _label_ink(cell, scene),
            None,
        )
        for line in cell.label.split("\n")
    ]
    chips = _chips(cell, scene, width - len(labels[0][0]) if cell.wants else width)
    note: list[Mark] = [(cell.note, _SMALL_PRINT, None)] * (0 < len(cell.note) <= width)
    lines: list[list[Mark]] = [[label] for label in labels]
    if cell.wants:
        lines[0] += [chips] if chips else []
        lines.append(_progress(cell, scene, width))
    else:
        under: list[list[Mark]] = [note, [chips] if chips else []]
        lines += under if height > len(lines) + 1 else [under[1] or under[0]]
    for row, marks in enumerate(lines, y + (height - len(lines)) // 2):
        gap = int(len(marks) > 2 or row > y + (height - len(lines)) // 2)
        at = x + (width - sum(len(text) + gap for text, _, _ in marks) + gap) // 2
        for mark in marks:
            at = canvas.put(at, row, *mark) + gap


def _draw_large(canvas: Canvas, cell: Cell, scene: Scene, plain: bool) -> None:
    x, y, width, height = cell.region
    top = y + (height - 3) // 2
    middle = x + (width // 5 if cell.note else width // 2 - 3)
    at = draw_lettering(canvas, middle, top, cell.label, "bold $felt-gold", plain=plain) + 2
    end = x + width - 1
    if cell.note:
        numbers, bonuses = cell.note.split("\n")
        canvas.write(at, top, end - at, numbers, "bold $felt-ink", "centre")
        canvas.write(at, top + 2, end - at, bonuses, _SMALL_PRINT, "centre")
    if chips := _chips(cell, scene, end - at):
        canvas.put(at + (end - at - len(chips[0])) // 2 * bool(cell.note), top + 1, *chips)


def _progress(cell: Cell, scene: Scene, width: int) -> list[Mark]:
    """The numbers that a side bet wants, with those it has seen lit; or just how many."""
    wagers = scene.wagers_at(cell.spot) if cell.wants else []
    seen = wagers[0].marks if wagers else ()
    if len(" ".join(map(str, cell.wants))) <= width:
        lit = "bold reverse $felt-ink"
        return [(str(each), lit if each in seen else _SMALL_PRINT, None) for each in cell.wants]
    count = first_that_fits(9, f"{len(seen)} made" if width > 6 else f"×{len(seen)}")
    return [(count, "bold $felt-ink", None)] if seen and len(count) <= width else []


def _outline(canvas: Canvas, inside: Region) -> None:
    x, y, width, height = inside.grow((1, 1, 1, 1))
    for row, (left, right) in ((y, HEAVY[:2]), (y + height - 1, HEAVY[2:4])):
        canvas.put(x, row, left + HEAVY[4] * (width - 2) + right, "bold $felt-gold")
    for row in inside.line_range:
        canvas.put(x, row, HEAVY[5], "bold $felt-gold")
        canvas.put(x + width - 1, row, HEAVY[5], "bold $felt-gold")
