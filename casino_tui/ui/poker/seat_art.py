"""One player on the felt: their plate, their cards and their chips."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from casino_tui.engine.cards import UNKNOWN
from casino_tui.engine.money import DOLLAR
from casino_tui.engine.poker.view import View
from casino_tui.engine.ranking import HAND_SIZE
from casino_tui.ui.art.canvas import Canvas, first_that_fits
from casino_tui.ui.art.cards import Held, draw_card, draw_inline, draw_slot, inline_width
from casino_tui.ui.art.chips import draw_stacks
from casino_tui.ui.poker.layout import FEW_CARDS, PLATE_HEIGHT, Place, Scale
from casino_tui.ui.poker.scene import FeltScene, cards_of, most_cards

_STACK_ROOM = 6
_OWN_PLATE = 44


class Caption(NamedTuple):
    """The line under a name."""

    wordings: tuple[str, ...]
    """The longest first."""
    ink: str


def face_value(view: View, chips: int) -> int:
    """So many chips as the number printed on them."""
    return max(1, chips * view.rules.chip_face // DOLLAR)


def draw_bet(canvas: Canvas, at: Offset, view: View, chips: int) -> None:
    draw_stacks(canvas, at.x, at.y, face_value(view, chips), most=2, tall=2)
    canvas.centre(at.x, at.y + 1, view.rules.amount(chips), "bold $felt-gold")


def draw_other(
    canvas: Canvas, scene: FeltScene, seat: int, place: Place, scale: Scale, caption: Caption
) -> None:
    view, region = scene.view, place.region
    cards = cards_of(view, seat)
    if size := scale.seat_card:
        plate = Region(region.x, region.bottom - PLATE_HEIGHT, region.width, PLATE_HEIGHT)
        _draw_plate(canvas, plate, view, seat, caption)
        # On the left a small hand trades places with its stack, to keep that clear of the bet.
        swap = place.side == "left" and most_cards(view) <= FEW_CARDS
        indent = region.width - FEW_CARDS * size.width if swap else 0
        right = _draw_fan(canvas, region.shrink((0, 0, 0, indent)), size, cards)
        if (stack := view.seats[seat].stack) and (swap or right + _STACK_ROOM <= region.right):
            x = region.x + 2 if swap else region.right - 3
            draw_stacks(
                canvas, x, plate.y - 1, face_value(view, stack), most=2, tall=size.height - 2
            )
    else:
        beside = region.height == PLATE_HEIGHT and len(cards) <= FEW_CARDS
        indent = inline_width(cards) + 1 if beside and cards else 0
        _draw_plate(canvas, region, view, seat, caption, indent)
        draw_inline(canvas, region.x + (inline_width(cards) < region.width), region.y + 1, cards)


def draw_own(
    canvas: Canvas, scene: FeltScene, place: Place, scale: Scale, caption: Caption
) -> None:
    view, seat, region = scene.view, scene.anchor, place.region
    hand = _draw_own_cards(canvas, scene, region, scale)
    name = best.name if (best := view.best_hand(seat)) else ""
    if scale.seat_card:
        plate = Region((region.width - _OWN_PLATE) // 2, hand.bottom + 1, _OWN_PLATE, PLATE_HEIGHT)
        _draw_plate(canvas, plate, view, seat, caption)
        canvas.write(plate.x, plate.y + 1, plate.width - 1, name, "bold $felt-ink", "right")
        if stack := view.seats[seat].stack:
            beside_cards = hand.x >= plate.x - 4
            at = (hand.x - 6, hand.bottom - 1) if beside_cards else (plate.x - 6, plate.bottom - 1)
            draw_stacks(canvas, *at, face_value(view, stack), most=3, tall=2 + beside_cards)
        return
    room, y = min(hand.x - 3, scale.seat_widths[1]), hand.y + hand.height // 2 - 1
    _draw_plate(canvas, Region(hand.x - 1 - room, y, room, PLATE_HEIGHT), view, seat, caption)
    kind, comma, ranks = name.partition(",")
    for row, words in enumerate((kind + comma, ranks.strip()), y):
        canvas.write(hand.right + 1, row, region.right - hand.right - 2, words, "bold $felt-ink")


def _draw_own_cards(canvas: Canvas, scene: FeltScene, region: Region, scale: Scale) -> Region:
    """Returns where they lie."""
    view, size = scene.view, scale.card
    sitter, cards = view.seats[scene.anchor], cards_of(view, scene.anchor)
    down, most = len(cards) - len(sitter.up), most_cards(view)
    pitch = size.width + bool(scale.seat_card or most <= HAND_SIZE)
    apart = 2 * (0 < down < len(cards))
    width = pitch * (len(cards) or min(most, HAND_SIZE)) + apart
    hand = Region((region.width - width + 1) // 2, region.y + 1, width, size.height)
    for index, held in enumerate(cards):
        x = hand.x + index * pitch + apart * (index >= down)
        marked = index in scene.marked
        draw_card(canvas, x, hand.y - marked, size, Held(held.card, "spare") if marked else held)
        if scene.cursor is not None:
            key = f"[{index + 1}]" if index == scene.cursor else f" {index + 1} "
            canvas.centre(x + size.width // 2, hand.bottom, key, "bold $felt-gold")
            canvas.on_click(Region(x, hand.y - 1, size.width, size.height + 2), f"mark({index})")
    if not cards:
        for x in range(hand.x, hand.right, pitch):
            draw_slot(canvas, x, hand.y, size)
    elif apart and not sitter.shown:
        split = hand.x + down * pitch
        canvas.centre((hand.x + split) // 2, hand.bottom, " hidden ", "$felt-muted")
        canvas.centre((split + apart + hand.right) // 2, hand.bottom, " showing ", "$felt-muted")
    return hand


def _draw_plate(
    canvas: Canvas, region: Region, view: View, seat: int, caption: Caption, indent: int = 0
) -> None:
    sitter, acting = view.seats[seat], view.turn == seat
    ink = "bold $felt-ink" if sitter.status == "live" else "$felt-muted"
    ink = "bold reverse $felt-gold" if acting else ink
    canvas.fill(region, "$felt-shade")
    canvas.put(region.x, region.y, ("▶" if acting else "").ljust(region.width), ink)
    inside = region.shrink((0, 1, 0, 1))
    stack = view.rules.amount(sitter.stack)
    dealer = seat == len(view.seats) - 1 and not view.rules.bring_in
    x = inside.x + acting
    x = canvas.write(x, region.y, inside.right - x - len(stack) - 1 - 3 * dealer, sitter.name, ink)
    if dealer:
        canvas.put(
            x + (x + 4 < inside.right - len(stack)), region.y, "(D)", "bold $spades", "$card"
        )
    canvas.write(inside.x, region.y, inside.width, stack, ink, "right")
    text = first_that_fits(region.width - 1 - indent, *caption.wordings)
    canvas.put(inside.x + indent, region.bottom - 1, text, caption.ink)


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
