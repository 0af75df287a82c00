"""One player on the felt: their plate, their cards and their chips."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Offset, Region, Size

from casino_tui.engine.cards import UNKNOWN
from casino_tui.engine.money import DOLLAR
from casino_tui.engine.poker.view import View
from casino_tui.ui.art.canvas import Canvas, first_that_fits
from casino_tui.ui.art.cards import Held, draw_card, draw_inline, draw_slot, inline_width
from casino_tui.ui.art.chips import draw_stacks
from casino_tui.ui.poker.layout import FEW_CARDS, PLATE_HEIGHT, Place, Scale
from casino_tui.ui.poker.scene import FeltScene, cards_of

_STACK_ROOM = 6
_OWN_PLATE = 34


class Caption(NamedTuple):
    """The line under a name."""

    wordings: tuple[str, ...]
    """The longest first."""
    ink: str


def worth(view: View, chips: int) -> int:
    """So many chips as the number printed on them."""
    return max(1, chips * (view.rules.chip or DOLLAR) // DOLLAR)


def draw_bet(canvas: Canvas, at: Offset, view: View, chips: int) -> None:
    draw_stacks(canvas, at.x, at.y, worth(view, chips), most=2, tall=2)
    canvas.centre(at.x, at.y + 1, view.rules.amount(chips), "bold $felt-gold")


def draw_other(
    canvas: Canvas, scene: FeltScene, seat: int, place: Place, scale: Scale, caption: Caption
) -> None:
    view, region = scene.view, place.region
    cards = cards_of(view, seat)
    if size := scale.seat_card:
        plate = Region(region.x, region.bottom - PLATE_HEIGHT, region.width, PLATE_HEIGHT)
        _draw_plate(canvas, plate, view, seat, caption)
        right = _draw_fan(canvas, region, size, cards)
        if view.seats[seat].stack and right + _STACK_ROOM - 1 <= region.right:
            stack = worth(view, view.seats[seat].stack)
            draw_stacks(canvas, region.right - 3, plate.y - 1, stack, most=2, tall=size.height - 2)
    else:
        beside = region.height == PLATE_HEIGHT and len(cards) <= FEW_CARDS
        indent = inline_width(cards) + 1 if beside and cards else 0
        _draw_plate(canvas, region, view, seat, caption, indent)
        draw_inline(canvas, region.x, region.y + 1, cards)


def draw_own(
    canvas: Canvas, scene: FeltScene, place: Place, scale: Scale, caption: Caption
) -> None:
    view, seat, region = scene.view, scene.anchor, place.region
    cards, size = cards_of(view, seat), scale.card
    down = len(cards) - len(view.seats[seat].up)
    most = sum(street.down + street.up for street in view.rules.streets)
    pitch = size.width + bool(scale.seat_card or most <= 5)
    apart = 2 * (0 < down < len(cards))
    width = pitch * (len(cards) or min(most, 5)) + apart
    left, top = region.x + (region.width - width + 1) // 2, region.y + 1
    labels = top + size.height
    for index, held in enumerate(cards):
        x = left + index * pitch + apart * (index >= down)
        marked = index in scene.marked
        draw_card(canvas, x, top - marked, size, Held(held.card, "spare") if marked else held)
        if scene.cursor is not None:
            key = f"[{index + 1}]" if index == scene.cursor else f" {index + 1} "
            canvas.centre(x + size.width // 2, labels, key, "bold $felt-gold")
            canvas.spot(Region(x, top - 1, size.width, size.height + 2), f"mark({index})")
    if not cards:
        for x in range(left, left + width, pitch):
            draw_slot(canvas, x, top, size)
    elif apart and not view.seats[seat].shown:
        canvas.centre(left + down * pitch // 2, labels, " hidden ", "$felt-muted")
        canvas.centre(
            left + (width + down * pitch + apart) // 2, labels, " showing ", "$felt-muted"
        )

    best = view.best_hand(seat)
    if scale.seat_card:
        plate = Region((region.width - _OWN_PLATE) // 2, labels + 1, _OWN_PLATE, PLATE_HEIGHT)
        if view.seats[seat].stack:
            stack = worth(view, view.seats[seat].stack)
            draw_stacks(canvas, plate.x - 6, plate.bottom - 1, stack, most=3, tall=PLATE_HEIGHT)
        beside = Region(plate.right + 2, plate.y, region.right - plate.right - 3, PLATE_HEIGHT)
    else:
        room = min(left - 3, scale.seat_widths[1])
        plate = Region(left - 1 - room, top + size.height // 2 - 1, room, PLATE_HEIGHT)
        beside = Region(left + width + 1, plate.y, region.right - left - width - 3, PLATE_HEIGHT)
    _draw_plate(canvas, plate, view, seat, caption)
    if best:
        kind, comma, ranks = best.name.partition(",")
        for y, words in enumerate((kind + comma, ranks.strip()), beside.y):
            canvas.write(
                beside.x,
                y,
                beside.width,
                words,
                "bold $felt-ink" if not scale.seat_card else "bold $gold",
            )


def _draw_plate(
    canvas: Canvas, region: Region, view: View, seat: int, caption: Caption, indent: int = 0
) -> None:
    sitter, acting = view.seats[seat], view.turn == seat
    ink = (
        "bold reverse $felt-gold"
        if acting
        else "bold $felt-ink"
        if sitter.status == "live"
        else "$felt-muted"
    )
    canvas.fill(region, "$felt-shade")
    canvas.put(region.x, region.y, " " * region.width, ink)
    stack = view.rules.amount(sitter.stack)
    dealer = seat == len(view.seats) - 1 and not view.rules.bring_in
    x = canvas.put(region.x, region.y, "▶ " * acting, ink)
    room = region.right - x - cell_len(stack) - 1 - 4 * dealer
    x = canvas.write(x, region.y, room, sitter.name, ink)
    if dealer:
        canvas.put(x + 1, region.y, "(D)", "bold $spades", "$card")
    canvas.write(region.x, region.y, region.width, stack, ink, "right")
    room = region.width - indent
    text = first_that_fits(room, *caption.wordings)
    canvas.put(region.x + indent, region.bottom - 1, text, caption.ink)


def _draw_fan(canvas: Canvas, region: Region, size: Size, cards: Sequence[Held]) -> int:
    """Overlap the cards only as far as it takes to fit. Returns the column after them."""
    backs = sum(held.card == UNKNOWN for held in cards[:-1]) if len(cards) > FEW_CARDS else 0
    faces = max(1, len(cards) - 1 - backs)
    pitch = min(size.width, (region.width - size.width - 2 * backs) // faces)
    x = right = region.x
    for index, held in enumerate(cards):
        draw_card(canvas, x, region.y, size, held)
        x, right = x + (2 if index < backs else pitch), x + size.width
    return right
