"""The two layouts of the casino felt: a compact one, and a true one for a large terminal."""

from dataclasses import replace
from functools import lru_cache

from textual.geometry import Region

from casino_tui.engine.craps.center_bets import SMALL, TALL
from casino_tui.engine.craps.rules import HARD_NUMBERS, Rules
from casino_tui.ui.art.dice import SMALL_DIE, pair_width
from casino_tui.ui.craps.felt.geometry import Cell, FeltLayout, columns, rows

COMPACT_HEIGHT = 15
TRUE_WIDTH, TRUE_HEIGHT = 112, 24

_HORN = {"two": "2", "three": "3", "yo": "11", "twelve": "12"}
_SPLIT_BETS = {"horn": "HORN", "hornhigh": "HORN HI", "world": "WORLD", "ce": "C&E"}
_ROW_WORDS = {"don't": "dontcome", "come": "put", "odds": "odds come"}
_ODDS_WORDS = {"don't": "odds dontcome", "come": "odds come"}
_MAIN_BETS = ("come", "dontcome", "field", "dontpass", "pass")
_LABELS_WIDTH = 7


@lru_cache(maxsize=8)
def compact_layout(rules: Rules, felt: Region) -> FeltLayout:
    layout = FeltLayout()
    # A band's bets get a second line all together, or not at all.
    spare = felt.height - COMPACT_HEIGHT
    heights = (6, 8 if spare >= 9 else 4, 6 if spare >= 3 else 3)
    top, middle, bottom = rows(felt, heights, grow=[0])
    labels, boxes = top.split_vertical(_LABELS_WIDTH + 1)
    layout.numbers[None] = Region(labels.x, labels.y, _LABELS_WIDTH, 1)
    for y, name in _number_boxes(layout, rules, boxes, is_true=False):
        layout.captions.append((labels.x + 1, y, name))
    line, tray = middle.split_vertical(-pair_width(SMALL_DIE) - 3)
    layout.frame(labels.split_vertical(_LABELS_WIDTH)[0])
    layout.tray = Region(tray.x + 1, tray.y, tray.width - 1, tray.height + 1)
    _compact_line(layout, rules, layout.frame(line))
    layout.ticker = Region(line.x + 1, line.bottom, line.width - 2, 1)
    layout.shades.append(bottom)
    _compact_centre(layout, rules, bottom)
    layout.cells = [replace(cell, quiet=cell.spot not in _MAIN_BETS) for cell in layout.cells]
    return layout


def _compact_line(layout: FeltLayout, rules: Rules, region: Region) -> None:
    come, field, dont, line = rows(region, (1, 1, 1, 1), grow=(3, 0, 1, 2), gap=0)
    thirds = (21, 19, 17)
    if rules.crapless:
        layout.add("come", come, "COME")
    else:
        left, *_ = columns(come, thirds, gap=0)
        layout.add("come", left, "COME")
        layout.add("dontcome", come.split_vertical(left.width)[1], "DON'T COME")
        flat, odds, _ = columns(dont, thirds, gap=0)
        layout.add("dontpass", flat, "DON'T PASS")
        layout.add("odds dontpass", odds, "LAY ODDS")
    layout.add("field", field, "FIELD", _field_numbers(rules))
    layout.add("big 6", columns(dont, thirds, gap=0)[2], "BIG 6")
    flat, odds, big = columns(line, thirds, gap=0)
    layout.add("pass", flat, "PASS LINE")
    layout.add("odds pass", odds, "TAKE ODDS")
    layout.add("big 8", big, "BIG 8")


def _compact_centre(layout: FeltLayout, rules: Rules, region: Region) -> None:
    hard, horn, side = rows(region, (1, 1, 1), grow=(0, 1, 2), gap=0)
    hardways = {f"hard {number}": str(number) for number in HARD_NUMBERS}
    for row, caption, bets in (
        (hard, "hard", hardways | _SPLIT_BETS),
        (
            horn,
            "1 roll",
            _HORN | {"seven": "SEVEN", "craps": "CRAPS", "hop": "HOP", "hilo": "HI-LO"},
        ),
    ):
        layout.captions.append((row.x + 1, row.y + (row.height - 1) // 2, caption))
        places = columns(row.split_vertical(_LABELS_WIDTH)[1], (7, 7, 7, 9, 11, 12, 11, 9), gap=0)
        layout.captions += [(places[4].x - 1, y, "│") for y in row.line_range]
        for (spot, label), place in zip(bets.items(), places, strict=False):
            layout.add(spot, place, label)
    fire, small, tall, every = columns(side, (24, 21, 25, 10), gap=0)
    _side_bets(layout, rules, fire, small, tall, every)


@lru_cache(maxsize=8)
def true_layout(rules: Rules, felt: Region) -> FeltLayout:
    layout = FeltLayout()
    inside = felt.shrink((1, 1, 1, 1))
    main, centre = columns(inside, (83, 32))
    edge, main = main.split_vertical(4)
    top, come, field, dont, line = rows(main, (8, 3, 3, 1, 3), grow=(0, 0, 3, 1, 1, 2, 2, 4, 4))
    # The pass line runs up the end of the table too.
    layout.shades += [Region(edge.x, edge.y, 3, edge.height), line.grow((0, 0, 0, 1))]
    layout.frames.append(inside.grow((1, 1, 1, 1)))
    layout.captions += [(edge.x + 1, y, letter) for y, letter in enumerate("PASS LINE", come.y - 3)]
    if rules.crapless:
        layout.numbers[None] = Region(come.x + 1, come.y, 7, 1)
        field = field.union(dont)
    else:
        bar, top = columns(top, (11, 68))
        layout.numbers[None], bar = layout.frame(bar).split_horizontal(2)
        layout.add("dontcome", bar, "DON'T\nCOME", "bar 12")
        flat, odds = columns(dont, (5, 2))
        layout.add("dontpass", layout.frame(flat), "DON'T PASS", "bar 12")
        layout.add("odds dontpass", layout.frame(odds), "LAY ODDS")
    _number_boxes(layout, rules, top, is_true=True)
    layout.cells.append(Cell("come", layout.frame(come), "COME", large=True))
    big_six, big_eight, field = columns(field, (9, 9, 61))
    layout.add("big 6", layout.frame(big_six), "BIG 6")
    layout.add("big 8", layout.frame(big_eight), "BIG 8")
    layout.cells.append(
        Cell("field", layout.frame(field), "FIELD", _field_print(rules), large=True)
    )
    flat, odds = columns(line, (5, 2))
    layout.cells.append(Cell("pass", flat, "PASS LINE", large=True))
    layout.add("odds pass", layout.frame(odds), "TAKE ODDS", rules.odds_sign.removesuffix(" odds"))
    layout.ticker = Region(main.x, line.bottom, flat.width - 1, 1)
    _true_centre(layout, rules, centre)
    return layout


def _true_centre(layout: FeltLayout, rules: Rules, region: Region) -> None:
    pays = rules.pays
    fire, halves, every, *bands = rows(
        region, (2, 2, 1, 2, 2, 2, 2, 2), grow=(2, 3, 4, 5, 6, 7, 0, 1)
    )
    small, tall = columns(halves, (14, 17))
    _side_bets(layout, rules, *map(layout.frame, (fire, small, tall, every)))
    for band, bets in zip(
        bands,
        (
            [(f"hard {n}", f"HARD {n}", pays.hard[n]) for n in (4, 6)],
            [(f"hard {n}", f"HARD {n}", pays.hard[n]) for n in (10, 8)],
            [
                ("seven", "SEVEN", pays.seven),
                ("craps", "CRAPS", pays.craps),
                ("hop", "HOP", pays.hop),
                ("hilo", "HI-LO", ""),
            ],
            [(spot, label, getattr(pays, spot)) for spot, label in _HORN.items()],
            [(spot, label, "") for spot, label in _SPLIT_BETS.items()],
        ),
        strict=True,
    ):
        for (spot, label, ratio), place in zip(bets, columns(band, [1] * len(bets)), strict=True):
            layout.add(spot, layout.frame(place), label, ratio)
            if spot.startswith("hard"):
                layout.shades.append(place)


def _number_boxes(
    layout: FeltLayout, rules: Rules, region: Region, *, is_true: bool
) -> list[tuple[int, str]]:
    """A box for each point. Returns the name of each row of bets, with its line."""
    wrong_side = [] if rules.crapless else ["lay", "don't"]
    names = [*wrong_side, "come", *["odds"] * rules.crapless, "place", "buy"]
    names.insert(len(wrong_side) if is_true else 0, "")
    heights = [1 if name or not is_true else 3 for name in names]
    named = {}
    for number, box in zip(rules.points, columns(region, [1] * len(rules.points)), strict=True):
        lines = rows(layout.frame(box), heights, grow=[names.index("")], gap=0)
        named = dict(zip(names, lines, strict=True))
        layout.numbers[number] = named.pop("")
        layout.shades.append(layout.numbers[number])
        for name, line in named.items():
            spot = f"{_ROW_WORDS.get(name, name)} {number}"
            idle = name.replace("don't", "don't come") if is_true else "·"
            flat = line
            if name in _ODDS_WORDS and not rules.crapless:
                flat, odds = columns(line, (1, 1), gap=0)
                layout.cells.append(Cell(f"{_ODDS_WORDS[name]} {number}", odds, note="odds"))
            layout.cells.append(Cell(spot, flat, note=name, idle=idle, line=line))
    return [(line.y, name) for name, line in named.items()]


def _side_bets(
    layout: FeltLayout, rules: Rules, fire: Region, small: Region, tall: Region, every: Region
) -> None:
    layout.cells += [
        Cell("fire", fire, "FIRE", wants=rules.points),
        Cell("small", small, "SMALL", wants=SMALL),
        Cell("tall", tall, "TALL", wants=TALL),
        Cell("all", every, "ALL", wants=SMALL + TALL),
    ]


def _field_numbers(rules: Rules) -> str:
    return "  ".join(map(str, sorted(rules.pays.field)))


def _field_print(rules: Rules) -> str:
    bonuses = [
        f"{total} pays {ratio}" for total, ratio in rules.pays.field.items() if ratio != "1:1"
    ]
    return f"{_field_numbers(rules)}\n{'  '.join(bonuses)}"
