"""The classic craps table, drawn from a scene. It needs no live game, so replays use it too."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from casino_tui.engine.craps import classic
from casino_tui.engine.craps.dice import POINTS, call, call_meaning
from casino_tui.engine.money import DOLLAR, dollars
from casino_tui.engine.words import listed
from casino_tui.ui.craps.classic_calls import classic_told
from casino_tui.ui.craps.felt.drawing import Felt, draw_frames, draw_lettering, draw_puck, squeezed
from casino_tui.ui.craps.felt.geometry import columns
from casino_tui.ui.craps.said import Said, flowed
from casino_tui.ui.widgets.art import dice
from casino_tui.ui.widgets.art.canvas import NARROWEST_WIDE_CANVAS, Canvas
from casino_tui.ui.widgets.art.chips import draw_stacks
from casino_tui.ui.widgets.art.oval import draw_oval

_UNDER, _PHONE_UNDER = 3, 4
_SIDE_HEIGHT = 5
_LARGE = Size(116, 31)
_VAST = Size(160, 42)


class ClassicScene(NamedTuple):
    state: classic.State
    last: classic.GameEnded | None = None
    """Shown between games."""
    side: classic.Side | None = None
    stake: int | None = None
    """With the side, the bet that is being chosen."""
    tumble: float | None = None
    news: str = ""
    """Told in place of the last roll."""
    tips: tuple[str, ...] = ()
    """A line of explanation, or two of them in place of the counts."""

    @property
    def game(self) -> classic.Game | None:
        return self.state.game or (self.last.game if self.last else None)


class _Places(NamedTuple):
    is_large: bool
    numbers: dict[int | None, Region]
    die: Size
    dice: Offset
    left: Region
    right: Region
    rolls: Region
    result_row: int


class ClassicFelt(Felt[ClassicScene]):
    """Wants at least 46 by 18."""

    def paint(self, canvas: Canvas, scene: ClassicScene) -> None:
        places, backdrop = _table(canvas.region.size, self.is_plain)
        canvas.copy_from(backdrop)
        game, point = scene.game, scene.state.game.point if scene.state.game else None
        box = places.numbers[point]
        draw_puck(canvas, box.x + box.width // 2, box.y - bool(point), on=bool(point))
        side = scene.state.game.side if scene.state.game else scene.side or (game and game.side)
        if side:
            self._draw_bet(canvas, places, scene, side)
            self._draw_deciders(canvas, places, side, point)
        _draw_rolls(canvas, places, scene)
        _draw_result(canvas, places, scene)
        _draw_under(canvas, scene)
        if scene.tumble is None:
            dice.draw_pair(
                canvas, places.dice, places.die, game.rolls[-1] if game and game.rolls else None
            )
        else:
            start = Offset(places.dice.x // 5, places.dice.y + 1)
            dice.draw_tumble(canvas, start, places.dice, places.die, scene.tumble)

    def _draw_bet(self, canvas: Canvas, places: _Places, scene: ClassicScene, side: str) -> None:
        x, y, width, height = places.left
        game, middle = scene.state.game, x + width // 2
        stake = scene.stake if scene.side and not game else scene.game.stake if scene.game else None
        canvas.centre(middle, y, "Doubled" if game and game.doubled else "Your bet", "$felt-muted")
        if places.is_large:
            draw_lettering(
                canvas, middle, y + 1, side.upper(), "bold $felt-gold", plain=self.is_plain
            )
        else:
            canvas.centre(middle, y + 1, side.upper(), "bold $felt-gold")
        if stake is not None:
            amount = dollars(stake) if len(dollars(stake)) <= width else squeezed(stake, width)
            canvas.centre(middle, y + (5 if places.is_large else 2), amount, "bold $felt-ink")
            draw_stacks(
                canvas, middle, y + height - 1, stake // DOLLAR, most=4, tall=2 + places.is_large
            )

    def _draw_deciders(
        self, canvas: Canvas, places: _Places, side: classic.Side, point: int | None
    ) -> None:
        x, y, width, _ = places.right
        for title, totals in zip(
            ("Wins on", "Loses on"), classic.deciders(side, point), strict=True
        ):
            fg = "bold $felt-gold" if title == "Wins on" else "bold $felt-ink"
            canvas.centre(x + width // 2, y, title, "$felt-muted")
            if places.is_large:
                text = "   ".join(map(str, totals))
                draw_lettering(canvas, x + width // 2, y + 1, text, fg, plain=self.is_plain)
            else:
                canvas.centre(x + width // 2, y + 1, listed(totals, "or"), fg)
            y += 5 if places.is_large else 3


@lru_cache(maxsize=2)
def _table(size: Size, plain: bool) -> tuple[_Places, Canvas]:
    if size.width < NARROWEST_WIDE_CANVAS:
        return _phone_table(size)
    canvas = Canvas(*size)
    oval = Region(0, 0, size.width, size.height - _UNDER)
    is_large = size.width >= _LARGE.width and size.height >= _LARGE.height
    die, digits = (dice.HUGE_DIE, 3) if is_large else (dice.LARGE_DIE, 1)
    if size.width >= _VAST.width and size.height >= _VAST.height:
        die = dice.VAST_DIE
    draw_oval(canvas, oval)
    spare = oval.height - (digits + 2) - die.height - 6
    gap = max(0, spare) // 5
    top = 2 + (max(0, spare) - 3 * gap) // 2
    width = 8 * (9 if is_large else 6) - 1
    off, *boxes, _ = columns(Region((size.width - width) // 2, top + 1, width, digits), [1] * 8)
    draw_frames(canvas, (box.grow((1, 1, 1, 1)) for box in boxes), "$felt-line")
    for point, box in zip(POINTS, boxes, strict=True):
        canvas.fill(box, "$felt-shade")
        if is_large:
            draw_lettering(
                canvas, box.x + box.width // 2, box.y, str(point), "bold $felt-ink", plain=plain
            )
        else:
            canvas.centre(box.x + box.width // 2, box.y, str(point), "bold $felt-ink")
    pair = dice.pair_width(die)
    at = Offset((size.width - pair) // 2, boxes[0].bottom + 1 + gap)
    margin = max(6, (at.x - 34) // 2 + 3)
    tall = 10 if is_large else 5
    side = Region(margin, at.y + (die.height - tall) // 2, at.x - margin - 1, tall)
    numbers: dict[int | None, Region] = {None: off.translate((-1, digits // 2))}
    numbers.update(zip(POINTS, boxes, strict=True))
    rolls = Region(
        size.width // 5, at.y + die.height + gap, size.width - size.width // 5 * 2, 2 + gap
    )
    right = side.at_offset((at.x + pair + 1, side.y))
    return _Places(is_large, numbers, die, at, side, right, rolls, rolls.bottom + is_large), canvas


def _phone_table(size: Size) -> tuple[_Places, Canvas]:
    """The bet and what decides it are under large dice, or else beside small ones."""
    canvas, table = Canvas(*size), Region(0, 0, size.width, size.height - _PHONE_UNDER)
    canvas.box(table, "$felt-gold", "$rail")
    canvas.fill(table.shrink((1, 1, 1, 1)), "$felt")
    fixed = 9  # The rails, the puck, the numbers, the rolls and the result.
    is_tall = table.height >= fixed + dice.LARGE_DIE.height + _SIDE_HEIGHT
    die = dice.LARGE_DIE if is_tall else dice.SMALL_DIE
    spare = table.height - fixed - die.height - _SIDE_HEIGHT * is_tall
    gap, top = spare // 5, 2 + (spare - spare // 5 * 3) // 2
    off, *boxes, _ = columns(Region((size.width - 39) // 2, top + 1, 39, 1), [1] * 8)
    draw_frames(canvas, (box.grow((1, 1, 1, 1)) for box in boxes), "$felt-line")
    for point, box in zip(POINTS, boxes, strict=True):
        canvas.fill(box, "$felt-shade")
        canvas.write(box.x, box.y, box.width, str(point), "bold $felt-ink", "centre")
    at = Offset((size.width - dice.pair_width(die)) // 2, top + 3 + gap)
    rolls = Region(4, at.y + die.height + gap, size.width - 8, 2)
    if is_tall:
        left, right = columns(Region(3, rolls.bottom + gap, size.width - 6, _SIDE_HEIGHT), [1, 1])
        result_row = left.bottom + min(gap, 1)
    else:
        left = Region(2, at.y, at.x - 2, _SIDE_HEIGHT)
        right, result_row = left.at_offset((size.width - at.x, at.y)), rolls.bottom
    numbers: dict[int | None, Region] = {None: off.translate((-1, 0))} | dict(
        zip(POINTS, boxes, strict=True)
    )
    return _Places(False, numbers, die, at, left, right, rolls, result_row), canvas


def _draw_rolls(canvas: Canvas, places: _Places, scene: ClassicScene) -> None:
    """The last roll's call, over all the rolls of this game."""
    x, y, width, height = places.rolls
    rolls = scene.game.rolls if scene.game else ()
    if rolls and scene.tumble is None:
        called, meaning = call(rolls[-1]).upper(), call_meaning(rolls[-1])
        meaning = f" ({meaning})" if meaning else ""
        start = x + (width - len(called + meaning)) // 2
        canvas.put(canvas.put(start, y, called, "bold $felt-gold"), y, meaning, "$felt-muted")
    totals = [f" {sum(each)} " for each in rolls[-width:]]
    while len(" ".join(totals)) > width and len(totals) > 1:
        totals[:2] = ["…"]
    at = x + (width - len(" ".join(totals))) // 2
    for total in totals:
        at = canvas.put(at, y + min(height - 1, 2), total, "$felt-ink", "$felt-shade") + 1


def _draw_result(canvas: Canvas, places: _Places, scene: ClassicScene) -> None:
    y = places.result_row
    if scene.last and not scene.state.game:
        net = scene.last.net
        text = f"  YOU {'WIN' if net > 0 else 'LOSE'} {dollars(abs(net))}  "
        fg, bg = ("bold reverse $felt-gold", None) if net > 0 else ("bold $chip-white", "$chip-red")
        canvas.centre(canvas.width // 2, y, text, fg, bg)
    else:
        canvas.centre(canvas.width // 2, y, "E V E R Y   W I N   P A Y S   1 : 1", "$felt-line")


def _draw_under(canvas: Canvas, scene: ClassicScene) -> None:
    is_phone = canvas.is_narrow
    state, y = scene.state, canvas.height - (_PHONE_UNDER if is_phone else _UNDER)
    counts = {
        "Wins": state.wins,
        "Losses": state.losses,
        "For": state.bets_for,
        "Against": state.bets_against,
    }
    marks = [Said("Bankroll", "$muted"), Said(f"{dollars(state.bankroll)}   ", "bold $gold")]
    marks = [] if is_phone else marks  # The banner has it too.
    for label, count in counts.items():
        marks += [Said(label, "$muted"), Said(f"{count:,}{' ' if is_phone else '   '}", "bold")]
    told = [Said(scene.news, "bold")] if scene.news else classic_told(state, scene.last)
    told = told if scene.tumble is None else [Said("The dice are out…", "$muted")]
    tips = [Said(tip, "italic $gold") for tip in scene.tips]
    lines = [*([tip] for tip in tips), told]
    if is_phone:  # They wrap, and many cover the foot of the felt.
        lines = [*flowed(tips, canvas.width - 2), *flowed(told, canvas.width - 2)]
    top = canvas.height - len(lines)
    if top > y:
        canvas.fill(Region(0, y, canvas.width, 1), "$surface")
        _centre(canvas, y, marks)
    canvas.fill(Region(0, top, canvas.width, max(0, y - top)), "$background")
    for row, line in enumerate(lines, top):
        _centre(canvas, row, line)


def _centre(canvas: Canvas, y: int, sentences: list[Said]) -> None:
    x = max(0, canvas.width - len(" ".join(text for text, _ in sentences).rstrip())) // 2
    for text, fg in sentences:
        x = canvas.put(x, y, text, fg) + 1
