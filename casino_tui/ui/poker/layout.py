"""Where everything lies on a poker felt of any size."""

from functools import lru_cache
from typing import Literal, NamedTuple

from textual.geometry import Offset, Region, Size

from casino_tui.ui.art.cards import BROAD, GRAND, LARGE, MEDIUM

Side = Literal["left", "top", "right", "bottom"]
PLATE_HEIGHT = 2
FEW_CARDS = 2
"""A hand this small leaves room beside it."""


class Scale(NamedTuple):
    needs: Size
    card: Size
    """The viewer's own cards, and the board."""
    seat_card: Size | None
    """The other players' cards. None writes them in a line."""
    seat_widths: tuple[int, int]
    """For hands of a few cards, and of many."""


_SCALES = (
    Scale(Size(140, 46), GRAND, BROAD, (26, 36)),
    Scale(Size(86, 32), LARGE, MEDIUM, (16, 24)),
    Scale(Size(98, 21), BROAD, None, (26, 26)),
    Scale(Size(0, 0), MEDIUM, None, (22, 24)),
)
# For so many other players: how many sit down each side. The rest sit along the top.
_DOWN_EACH_SIDE = (0, 0, 0, 1, 1, 1, 2, 2, 3, 3)


class Place(NamedTuple):
    region: Region
    side: Side
    bet: Offset
    """Where the seat's bet stands."""


class Layout(NamedTuple):
    scale: Scale
    places: tuple[Place, ...]
    """Clockwise from the bottom."""
    centre: Offset


@lru_cache(maxsize=8)
def layout(size: Size, seats: int, cards: int) -> Layout:
    """`cards` is the most that one player will hold."""
    width, height = size
    scale = next(s for s in _SCALES if width >= s.needs.width and height >= s.needs.height)
    few = cards <= FEW_CARDS
    if scale.seat_card:
        seat_height, margin = (
            scale.seat_card.height + PLATE_HEIGHT,
            Offset(1 + (width - 86) // 14, 1),
        )
        own_height = scale.card.height + 2 + PLATE_HEIGHT
    else:
        seat_height, margin = 2 if few else 3, Offset(2, 1)
        own_height = scale.card.height + 2
    seat = Size(scale.seat_widths[not few], seat_height)
    own = Region(0, height - own_height, width, own_height)
    below_top = margin.y + seat.height
    centre = Offset(width // 2, (below_top + own.y + 1) // 2)

    # A crowd too big for the felt, as a file may hold, overlaps rather than fails.
    down = _DOWN_EACH_SIDE[seats - 1] if seats <= len(_DOWN_EACH_SIDE) else (seats - 3) // 2
    lowest = own.y + ((4 if few else 0) if scale.seat_card else 1)
    ys = _spread(below_top + (down < 3 or few), lowest, seat.height, down)
    inset = margin.x + (height // 6 if scale.seat_card else 0)  # Clear of the oval's ends.
    xs = _spread(inset, width - inset, seat.width, seats - 1 - 2 * down)
    right = width - margin.x - seat.width
    reach = 3 + (width - 86) // 12 + 2 * (not few)
    places = [Place(own, "bottom", Offset(centre.x, own.y - 2))]
    for y in reversed(ys):
        bet = Offset(margin.x + seat.width + reach - 1, y + seat.height // 2)
        places.append(Place(Region(margin.x, y, *seat), "left", bet))
    for x in xs:
        bet = Offset(x + seat.width // 2, below_top + 1)
        places.append(Place(Region(x, margin.y, *seat), "top", bet))
    for y in ys:
        places.append(
            Place(Region(right, y, *seat), "right", Offset(right - reach, y + seat.height // 2))
        )
    return Layout(scale, tuple(places), centre)


def _spread(start: int, stop: int, length: int, count: int) -> list[int]:
    """The starts of `count` evenly spaced things. With little room, they reach both ends."""
    spare = stop - start - count * length
    if count > 1 and spare < 2 * (count + 1):
        return [start + round(at * (length + spare / (count - 1))) for at in range(count)]
    return [start + round(spare * (at + 1) / (count + 1)) + at * length for at in range(count)]
