"""What a bet is: one small definition, from which its settlement, help and edge all follow."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from casino_tui.engine.craps.dice import Dice
from casino_tui.engine.model import Frozen

Marks = tuple[int, ...]
"""What a bet remembers between rolls, such as the points that a fire bet has seen made."""


class Puck(Frozen):
    """Where the shooter's hand stands."""

    point: int | None = None
    before_first_point: bool = True
    after_seven: bool = True
    """Also true before the table's first roll."""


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
    multiple: Callable[[int | None], int]
    """Given the table's point."""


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
    commission: Fraction = Fraction(0)
    """A share of the stake, taken from every win."""
    commission_up_front: bool = False
    """One commission is held with the bet: lost with it, and returned if it comes down."""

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
        return self.commission if self.commission_up_front else Fraction(0)

    def fee(self, stake: int) -> int:
        return ceil(stake * self.commission) if self.commission_up_front else 0

    def gain(self, pay: Pay) -> Fraction:
        """The exact net of a verdict on a stake of one."""
        if pay.ratio > 0:
            return pay.ratio - self.commission
        return pay.ratio - self.fee_rate if pay.ratio < 0 else pay.ratio

    def net(self, pay: Pay, stake: int) -> int:
        """The same in cents, rounded down once."""
        return floor(stake * self.gain(pay))


def word_of(spot: str) -> str:
    """`odds come`, from `odds come 6`."""
    return spot.rstrip(" 0123456789-.,$")


def numbers_of(spot: str) -> tuple[int, ...]:
    return tuple(int(part) for part in spot.split() if part.isdigit())
