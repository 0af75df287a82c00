"""What lies under the casino felt: the call and the players' racks."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.geometry import Region

from casino_tui.engine.money import DOLLAR, dollars
from casino_tui.ui.craps.calls import in_brief, meanings, told
from casino_tui.ui.craps.felt.drawing import squeezed
from casino_tui.ui.craps.said import Said, flowed
from casino_tui.ui.craps.scene import Scene
from casino_tui.ui.widgets.art.canvas import Canvas, net_colour
from casino_tui.ui.widgets.art.chips import draw_stacks


def draw_story(canvas: Canvas, region: Region, scene: Scene) -> None:
    """The roll bet by bet, as fully as there is room for."""
    sentences, brief = _story(scene)
    is_live = scene.cursor is not None and not (scene.telling or scene.caption)
    explained = sentences + meanings(scene.state, scene.events) if is_live else sentences
    ways = (
        lay_out(each, region.width)
        for each in (explained, sentences)
        for lay_out in (_apart, flowed)
    )
    lines = next((way for way in ways if len(way) <= region.height), flowed(brief, region.width))
    for y, line in zip(region.line_range, lines, strict=False):
        x = region.x
        for text, fg in line:
            x = canvas.write(x, y, region.right - x, text, fg) + 1


def _apart(sentences: Sequence[Said], width: int) -> list[list[Said]]:
    return [line for said in sentences for line in flowed([said], width)]


def _story(scene: Scene) -> tuple[list[Said], list[Said]]:
    """In full, and in brief."""
    state = scene.state
    if scene.caption:
        return list(scene.caption), list(scene.caption)
    if scene.tumble is not None:
        return [Said("The dice are out…", "$muted")], []
    if not scene.events and scene.cursor:
        tip = (
            []
            if state.seats[scene.seat].wagers
            else [Said("New to craps? Put a chip on the pass line.")]
        )
        return [Said("Make your bets, then roll.", "bold"), *tip], []
    full = told(state, scene.events, finished=not scene.telling)
    latest = full[:1] + full[1:][-1:]
    return full, latest if scene.telling else in_brief(state, scene.seat, scene.events) or full


def racks_width(scene: Scene) -> int:
    """Enough for the longest name."""
    return max(34, 27 + max(cell_len(seat.name) for seat in scene.state.seats))


def draw_racks(canvas: Canvas, region: Region, scene: Scene) -> None:
    if len(scene.state.seats) == 1:
        _draw_one_rack(canvas, region, scene)
        return
    x, y, width, height = region
    seats, room = scene.state.seats, height - 1
    first = max(0, min(scene.seat - room // 2, len(seats) - room))
    titles = ("rack", "felt", "won" if scene.won else "")
    canvas.write(x, y, width, "".join(f"{title:>8}" for title in titles), "$muted", "right")
    for row, index in enumerate(range(first, min(first + room, len(seats))), y + 1):
        seat, fg = seats[index], "bold $gold" if index == scene.seat else ""
        canvas.write(x, row, width - 24, f"{'▶' if fg else ' '} {seat.name}", fg)
        canvas.put(
            x + width - 24, row, f"{squeezed(seat.rack, 7):>8}{squeezed(seat.felt, 7):>8}", fg
        )
        if scene.won:
            won = scene.won[index]
            canvas.put(x + width - 8, row, f"{squeezed(won, 7, signed=True):>8}", net_colour(won))


def _draw_one_rack(canvas: Canvas, region: Region, scene: Scene) -> None:
    x, y, width, height = region
    seat = scene.state.seats[0]
    figures = [("Rack", dollars(seat.rack), "bold"), ("On the felt", dollars(seat.felt), "")]
    figures += [("This visit", dollars(won, signed=True), net_colour(won)) for won in scene.won]
    for row, (label, amount, fg) in enumerate(figures, y if height < 7 else y + 1):
        canvas.put(x, row, label, "$muted")
        canvas.write(x + 12, row, width - 12, amount, fg, "right")
    draw_stacks(canvas, x + width // 2, y + height - 1, seat.rack // DOLLAR, most=5, tall=2)
