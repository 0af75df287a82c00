"""The two layouts of the casino felt: a compact one, and a true one for a large terminal."""

from dataclasses import replace
from functools import lru_cache

from textual.geometry import Region

from casino_tui.engine.craps.center_bets import SMALL, TALL
from casino_tui.engine.craps.rules import HARD_NUMBERS, Rules
from casino_tui.ui.art.dice import SMALL_DIE, pair_width
from casino_tui.ui.craps.plan import Cell, Plan, columns, rows

COMPACT_HEIGHT = 15
TRUE_WIDTH, TRUE_HEIGHT = 112, 24

_HORN = {"two": "2", "three": "3", "yo": "11", "twelve": "12"}
_SPLIT_BETS = {"horn": "HORN", "hornhigh": "HORN HI", "world": "WORLD", "ce": "C&E"}
_ROW_WORDS = {"don't": "dontcome", "come": "put", "odds": "odds come"}
_ODDS_WORDS = {"don't": "odds dontcome", "come": "odds come"}
_MAIN_BETS = ("come", "dontcome", "field", "dontpass", "pass")
_LABELS_WIDTH = 7


@lru_cache(maxsize=8)
def compact_plan(rules: Rules, felt: Region) -> Plan:
    plan = Plan()
    # A band's bets get a second line all together, or not at all.
    spare = felt.height - COMPACT_HEIGHT
    heights = (6, 8 if spare >= 9 else 4, 6 if spare >= 3 else 3)
    top, middle, bottom = rows(felt, heights, grow=[0])
    labels, boxes = top.split_vertical(_LABELS_WIDTH + 1)
    plan.numbers[None] = Region(labels.x, labels.y, _LABELS_WIDTH, 1)
    for y, name in _number_boxes(plan, rules, boxes, is_true=False):
        plan.captions.append((labels.x + 1, y, name))
    line, tray = middle.split_vertical(-pair_width(SMALL_DIE) - 3)
    plan.frame(labels.split_vertical(_LABELS_WIDTH)[0])
    plan.tray = Region(tray.x + 1, tray.y, tray.width - 1, tray.height + 1)
    _compact_line(plan, rules, plan.frame(line))
    plan.ticker = Region(line.x + 1, line.bottom, line.width - 2, 1)
    plan.shades.append(bottom)
    _compact_centre(plan, rules, bottom)
    plan.cells = [replace(cell, quiet=cell.spot not in _MAIN_BETS) for cell in plan.cells]
    return plan


def _compact_line(plan: Plan, rules: Rules, region: Region) -> None:
    come, field, dont, line = rows(region, (1, 1, 1, 1), grow=(3, 0, 1, 2), gap=0)
    thirds = (21, 19, 17)
    if rules.crapless:
        plan.add("come", come, "COME")
    else:
        left, *_ = columns(come, thirds, gap=0)
        plan.add("come", left, "COME")
        plan.add("dontcome", come.split_vertical(left.width)[1], "DON'T COME")
        flat, odds, _ = columns(dont, thirds, gap=0)
        plan.add("dontpass", flat, "DON'T PASS")
        plan.add("odds dontpass", odds, "LAY ODDS")
    plan.add("field", field, "FIELD", _field_numbers(rules))
    plan.add("big 6", columns(dont, thirds, gap=0)[2], "BIG 6")
    flat, odds, big = columns(line, thirds, gap=0)
    plan.add("pass", flat, "PASS LINE")
    plan.add("odds pass", odds, "TAKE ODDS")
    plan.add("big 8", big, "BIG 8")


def _compact_centre(plan: Plan, rules: Rules, region: Region) -> None:
    hard, horn, side = rows(region, (1, 1, 1), grow=(0, 1, 2), gap=0)
    hardways = {f"hard {number}": str(number) for number in HARD_NUMBERS}
    for row, caption, bets in (
        (hard, "hard", hardways | _SPLIT_BETS),
        (horn, "1 roll", _HORN | {"seven": "SEVEN", "craps": "CRAPS", "hop": "HOP"}),
    ):
        plan.captions.append((row.x + 1, row.y + (row.height - 1) // 2, caption))
        places = columns(row.split_vertical(_LABELS_WIDTH)[1], (7, 7, 7, 9, 11, 12, 11, 9), gap=0)
        plan.captions += [(places[4].x - 1, y, "│") for y in row.line_range]
        for (spot, label), place in zip(bets.items(), places, strict=False):
            plan.add(spot, place, label)
    fire, small, tall, every = columns(side, (24, 21, 25, 10), gap=0)
    _side_bets(plan, rules, fire, small, tall, every)


@lru_cache(maxsize=8)
def true_plan(rules: Rules, felt: Region) -> Plan:
    plan = Plan()
    inside = felt.shrink((1, 1, 1, 1))
    main, centre = columns(inside, (83, 32))
    edge, main = main.split_vertical(4)
    top, come, field, dont, line = rows(main, (8, 3, 3, 1, 3), grow=(0, 0, 3, 1, 1, 2, 2, 4, 4))
    # The pass line runs up the end of the table too.
    plan.shades += [Region(edge.x, edge.y, 3, edge.height), line.grow((0, 0, 0, 1))]
    plan.frames.append(inside.grow((1, 1, 1, 1)))
    plan.captions += [(edge.x + 1, y, letter) for y, letter in enumerate("PASS LINE", come.y - 3)]
    if rules.crapless:
        plan.numbers[None] = Region(come.x + 1, come.y, 7, 1)
        field = field.union(dont)
    else:
        bar, top = columns(top, (11, 68))
        plan.numbers[None], bar = plan.frame(bar).split_horizontal(2)
        plan.add("dontcome", bar, "DON'T\nCOME", "bar 12")
        flat, odds = columns(dont, (5, 2))
        plan.add("dontpass", plan.frame(flat), "DON'T PASS", "bar 12")
        plan.add("odds dontpass", plan.frame(odds), "LAY ODDS")
    _number_boxes(plan, rules, top, is_true=True)
    plan.cells.append(Cell("come", plan.frame(come), "COME", large=True))
    big_six, big_eight, field = columns(field, (9, 9, 61))
    plan.add("big 6", plan.frame(big_six), "BIG 6")
    plan.add("big 8", plan.frame(big_eight), "BIG 8")
    plan.cells.append(Cell("field", plan.frame(field), "FIELD", _field_print(rules), large=True))
    flat, odds = columns(line, (5, 2))
    plan.cells.append(Cell("pass", flat, "PASS LINE", large=True))
    plan.add("odds pass", plan.frame(odds), "TAKE ODDS", rules.odds_sign.removesuffix(" odds"))
    plan.ticker = Region(main.x, line.bottom, flat.width - 1, 1)
    _true_centre(plan, rules, centre)
    return plan


def _true_centre(plan: Plan, rules: Rules, region: Region) -> None:
    pays = rules.pays
    fire, halves, every, *bands = rows(
        region, (2, 2, 1, 2, 2, 2, 2, 2), grow=(2, 3, 4, 5, 6, 7, 0, 1)
    )
    small, tall = columns(halves, (14, 17))
    _side_bets(plan, rules, *map(plan.frame, (fire, small, tall, every)))
    for band, bets in zip(
        bands,
        (
            [(f"hard {n}", f"HARD {n}", pays.hard[n]) for n in (4, 6)],
            [(f"hard {n}", f"HARD {n}", pays.hard[n]) for n in (10, 8)],
            [
                ("seven", "SEVEN", pays.seven),
                ("craps", "CRAPS", pays.craps),
                ("hop", "HOP", pays.hop),
            ],
            [(spot, label, getattr(pays, spot)) for spot, label in _HORN.items()],
            [(spot, label, "") for spot, label in _SPLIT_BETS.items()],
        ),
        strict=True,
    ):
        for (spot, label, ratio), place in zip(bets, columns(band, [1] * len(bets)), strict=True):
            plan.add(spot, plan.frame(place), label, ratio)
            if spot.startswith("hard"):
                plan.shades.append(place)


def _number_boxes(
    plan: Plan, rules: Rules, region: Region, *, is_true: bool
) -> list[tuple[int, str]]:
    """A box for each point. Returns the name of each row of bets, with its line."""
    wrong_side = [] if rules.crapless else ["lay", "don't"]
    names = [*wrong_side, "come", *["odds"] * rules.crapless, "place", "buy"]
    names.insert(len(wrong_side) if is_true else 0, "")
    heights = [1 if name or not is_true else 3 for name in names]
    named = {}
    for number, box in zip(rules.points, columns(region, [1] * len(rules.points)), strict=True):
        lines = rows(plan.frame(box), heights, grow=[names.index("")], gap=0)
        named = dict(zip(names, lines, strict=True))
        plan.numbers[number] = named.pop("")
        plan.shades.append(plan.numbers[number])
        for name, line in named.items():
            spot = f"{_ROW_WORDS.get(name, name)} {number}"
            idle = name.replace("don't", "don't come") if is_true else "·"
            flat = line
            if name in _ODDS_WORDS and not rules.crapless:
                flat, odds = columns(line, (1, 1), gap=0)
                plan.cells.append(Cell(f"{_ODDS_WORDS[name]} {number}", odds, note="odds"))
            plan.cells.append(Cell(spot, flat, note=name, idle=idle, line=line))
    return [(line.y, name) for name, line in named.items()]


def _side_bets(
    plan: Plan, rules: Rules, fire: Region, small: Region, tall: Region, every: Region
) -> None:
    plan.cells += [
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
