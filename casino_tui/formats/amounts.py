"""A file's amounts are decimals in its own unit, and the engine's are whole chips."""

from decimal import Decimal
from typing import NamedTuple

from casino_tui.engine.model import Refusal
from casino_tui.engine.money import DOLLAR, MOST_CENTS, decimal

_MOST = MOST_CENTS // DOLLAR
# Programs that count in binary fractions write 0.3 as 0.30000000000000004.
_ROUNDING_ERROR = Decimal("1e-6")


def number(value: object) -> Decimal:
    """A number from 0 to the largest that is read, or infinity."""
    if isinstance(value, bool) or not isinstance(value, int | Decimal) or value != value:
        raise Refusal("It should be a number, with no quotes.")
    if value < 0 or _MOST < value < Decimal("inf"):
        raise Refusal(f"It should be from 0 to {_MOST:,}.")
    return Decimal(value)


def hundredths(value: object) -> int:
    exact = number(value) * DOLLAR
    if exact.is_infinite():
        raise Refusal("Only a stack can be inf.")
    if abs(exact - round(exact)) > _ROUNDING_ERROR:
        raise Refusal("It should have at most two decimals.")
    return round(exact)


class Chip(NamedTuple):
    """The smallest amount in a hand."""

    worth: int
    """In hundredths of the file's unit."""

    def count(self, amount: int) -> int:
        """How many chips make an amount given in hundredths."""
        chips, odd = divmod(amount, self.worth)
        if odd:
            raise Refusal(f"{decimal(amount)} is not a whole number of chips of {self.value(1)}.")
        return chips

    def value(self, chips: int) -> int | Decimal:
        """What the file calls so many chips."""
        whole, part = divmod(chips * self.worth, DOLLAR)
        return Decimal(decimal(chips * self.worth)) if part else whole
