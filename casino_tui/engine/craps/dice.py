"""Two dice, and how a stickman calls them."""

from collections import Counter
from fractions import Fraction
from itertools import product
from typing import Annotated, Literal

from pydantic import Field

from casino_tui.engine.model import Frozen

Die = Annotated[int, Field(ge=1, le=6, strict=True)]
Dice = tuple[Die, Die]

FACES = range(1, 7)
TOTALS = range(2, 13)
POINTS = (4, 5, 6, 8, 9, 10)
THROWS: tuple[Dice, ...] = tuple(product(FACES, FACES))
"""The 36 equally likely throws."""
DISTINCT_THROWS: dict[Dice, int] = Counter((min(dice), max(dice)) for dice in THROWS)
"""The 21 throws that a bet can tell apart, and the ways to make each."""
WAYS: dict[int, int] = Counter(map(sum, THROWS))

NUMBER_WORDS = {
    2: "two",
    3: "three",
    4: "four",
    5: "five",
    6: "six",
    7: "seven",
    8: "eight",
    9: "nine",
    10: "ten",
    11: "eleven",
    12: "twelve",
}
_NICKNAMES = {2: "aces", 3: "ace-deuce", 11: "yo", 12: "boxcars"}


class Roll(Frozen):
    """The one action that both tables share. Whoever runs the table supplies the dice."""

    kind: Literal["roll"] = "roll"
    dice: Dice


def true_odds(number: int) -> Fraction:
    """Against rolling a number before a 7."""
    return Fraction(WAYS[7], WAYS[number])


def call_meaning(dice: Dice) -> str:
    """What the last word of the call means, if it needs saying."""
    total = sum(dice)
    if total in _NICKNAMES:
        return f"a name for {min(dice)} and {max(dice)}"
    if total % 2:
        return ""
    return "made with a pair" if dice[0] == dice[1] else "made without a pair"


def call(dice: Dice) -> str:
    """`Eight, hard`, `Eleven, yo`, `Five`."""
    total = sum(dice)
    word = NUMBER_WORDS[total].capitalize()
    if total in _NICKNAMES:
        return f"{word}, {_NICKNAMES[total]}"
    if total % 2:
        return word
    return f"{word}, {'hard' if dice[0] == dice[1] else 'easy'}"
