"""What a bet is: one small definition, from which its settlement, help and edge all follow."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor
from typing import Literal, NamedTuple

from casino_tui.engine.craps.dice import Dice
from casino_tui.engine.model import Frozen
from casino_tui.engine.money import DOLLAR

Marks = tuple[int, ...]
"""What a bet remembers between rolls, such as the points that a fire bet has seen made."""


class Puck(Frozen):
    """Where the shooter's hand stands."""

    point: int | None = None
    before_first_point: bool = True
    after_seven: bool = True
    """Also true before the table's first roll."""

    def is_seven_out(self, total: int) -> bool:
        return total == 7 and self.point is not None


def next_point(point: int | None, total: int, points: tuple[int, ...]) -> int | None:
    if point is None:
        return total if total in points else None
    return None if total in (point, 7) else point


class Throw(NamedTuple):
    """All that a bet sees of a roll."""

    dice: Dice
    total: int
    point: int | None
    """The point before the roll."""
    marks: Marks


class Pay(NamedTuple):
    """The bet is decided, and gains `ratio` times its stake."""

    ratio: Fraction
    on: str = ""
    """What a pay table lists this line under, if not the total rolled."""


class Mark(NamedTuple):
    marks: Marks


class Travel(NamedTuple):
    spot: str


LOSE = Pay(Fraction(-1))
PUSH = Pay(Fraction(0))

Verdict = Pay | Mark | Travel | None
"""None leaves the bet as it is."""


class Window(NamedTuple):
    """When something may be done with a bet."""

    is_open: Callable[[Puck], bool]
    when: str


ANY_TIME = Window(lambda puck: True, "at any time")
COME_OUT = Window(lambda puck: puck.point is None, "only before a come-out roll")
POINT_ON = Window(lambda puck: puck.point is not None, "only with a point on")
NEW_SHOOTER = Window(lambda puck: puck.before_first_point, "only before a shooter's first point")
AFTER_SEVEN = Window(lambda puck: puck.after_seven, "only before the first roll or right after a 7")
BY_TRAVEL = Window(lambda puck: False, "only by a bet that travels there")
NEVER = Window(lambda puck: False, "only when it is decided")


class Backing(NamedTuple):
    """The flat bet that odds stand behind, and how many times its stake they may be."""

    spot: str
    multiple: Callable[[int | None], Fraction | int]
    """Given the table's point."""


CommissionRounding = Literal["exact", "down", "nearest", "up"]
"""All but `exact` are to the dollar."""


class Commission(NamedTuple):
    percent: str = "0%"
    """As the table's sign gives it."""
    share: Fraction = Fraction(0)
    """Of the stake. It is taken from every win."""
    up_front: bool = False
    """One commission is held with the bet: lost with it, and returned if it comes down."""
    rounding: CommissionRounding = "exact"

    def on(self, stake: int) -> Fraction | int:
        """In cents."""
        exact = stake * self.share
        match self.rounding:
            case "exact":
                return exact
            case "down":
                return floor(exact / DOLLAR) * DOLLAR
            case "nearest":
                return floor(exact / DOLLAR + Fraction(1, 2)) * DOLLAR
            case "up":
                return ceil(exact / DOLLAR) * DOLLAR


NO_COMMISSION = Commission()


@dataclass(frozen=True, eq=False)
class Bet:
    spot: str
    """Its name on the typed line: a word or two, then any numbers."""
    title: str
    decide: Callable[[Throw], Verdict]
    made: Window = ANY_TIME
    taken_down: Window = ANY_TIME
    small: bool = False
    """Whether the table's small minimum applies."""
    stays_up: bool = False
    off_on_come_out: bool = False
    switchable: bool = False
    follows_point: bool = False
    """Whether `decide` looks at the point."""
    behind: Backing | None = None
    becomes: str | None = None
    """The spot that it goes to as soon as it is made."""
    commission: Commission = NO_COMMISSION

    @property
    def word(self) -> str:
        return word_of(self.spot)

    @property
    def home(self) -> str:
        """Where its chips go."""
        return self.becomes or self.spot

    @property
    def is_made_by_hand(self) -> bool:
        return self.made is not BY_TRAVEL

    @property
    def fee_rate(self) -> Fraction:
        return self.commission.share if self.commission.up_front else Fraction(0)

    def fee(self, stake: int) -> int:
        return ceil(self.commission.on(stake)) if self.commission.up_front else 0

    def most_for(self, cents: int) -> int:
        """The largest stake that so many cents cover, with its fee."""
        if not self.commission.up_front:
            return cents
        return bisect_right(range(cents + 1), cents, key=lambda stake: stake + self.fee(stake)) - 1

    def gain(self, pay: Pay) -> Fraction:
        """The exact net of a verdict on a stake of one."""
        if pay.ratio > 0:
            return pay.ratio - self.commission.share
        return pay.ratio - self.fee_rate if pay.ratio < 0 else pay.ratio

    def net(self, pay: Pay, stake: int, payout_step: int) -> int:
        """The same in cents, with a win rounded down once, to a multiple of `payout_step`."""
        won, per = pay.ratio.as_integer_ratio()
        if won <= 0:
            return stake * won // per - (self.fee(stake) if won else 0)
        if not self.commission.share:
            return stake * won // (per * payout_step) * payout_step
        return max(0, (stake * pay.ratio - self.commission.on(stake)) // payout_step * payout_step)


def word_of(spot: str) -> str:
    """`odds come`, from `odds come 6`."""
    return spot.rstrip(" 0123456789-.,$")


def numbers_of(spot: str) -> tuple[int, ...]:
    return tuple(int(part) for part in spot.split() if part.isdigit())
