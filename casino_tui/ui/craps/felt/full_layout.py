"""The felt in a large terminal: the whole table at once, laid out as a real one is."""

from functools import lru_cache

from textual.geometry import Region

from casino_tui.engine.craps.rules import Rules
from casino_tui.ui.craps.felt.geometry import FeltLayout, columns, rows
from casino_tui.ui.craps.felt.parts import NUMBER, add_boxes, add_number_grid

FULL_WIDTH, FULL_HEIGHT = 112, 24

_GRID = {
    "lay": 1,
    "dontcome": 1,
    "odds dontcome": 1,
    NUMBER: 3,
    "place": 1,
    "buy": 1,
    "put": 1,
    "odds come": 1,
}
_SIDE_BETS = ({"fire": 1}, {"small": 14, "tall": 17}, {"all": 1})
_CENTRE = (
    ("hard 4", "hard 6"),
    ("hard 10", "hard 8"),
    ("seven", "craps", "ce", "hop"),
    ("two", "three", "yo", "twelve"),
    ("hilo", "horn", "hornhigh", "world"),
)


@lru_cache(maxsize=8)
def full_layout(rules: Rules, felt: Region) -> FeltLayout:
    layout = FeltLayout(ticker=Region(felt.x + 1, felt.bottom, felt.width - 2, 1))
    main, centre = columns(felt, (83, 32))
    grid, come, field, dont, line = rows(main, (10, 3, 3, 1, 3), grow=(0, 3, 0, 4, 0, 1, 2, 0))
    add_number_grid(layout, rules, grid, _GRID, grow=("place", "place", NUMBER, "put", "buy"))
    add_boxes(layout, rules, come, {"come": 5, "dontcome": 2}, large="come")
    add_boxes(layout, rules, field, {"field": 59, "big 6": 11, "big 8": 12}, large="field")
    if rules.crapless:
        line = line.union(dont)
    else:
        add_boxes(layout, rules, dont, {"dontpass": 5, "odds dontpass": 2})
    add_boxes(layout, rules, line, {"pass": 5, "odds pass": 2}, large="pass")
    layout.shades.append(line)

    bands = [band for band in _SIDE_BETS if set(band) & set(rules.side_bets)]
    hardways_at = len(bands)
    bands += [dict.fromkeys(spots, 1) for spots in _CENTRE]
    grow = [*range(hardways_at, len(bands)), *range(hardways_at)]
    places = rows(centre, [2] * len(bands), grow)
    for band, place in zip(bands, places, strict=True):
        add_boxes(layout, rules, place, band)
    layout.shades.append(places[hardways_at].union(places[hardways_at + 1]))
    return layout
