"""A poker table's terms: its rules, stakes and seats, and what it is played for."""

from collections.abc import Iterator
from itertools import count
from typing import Annotated, Literal

from pydantic import Field

from casino_tui.engine.model import Frozen
from casino_tui.engine.money import Amount
from casino_tui.engine.poker.rules import Rules, Setup, Size

STARTING_CHIPS = 20
_LADDER = (10, 15, 25, 40, 60)  # Each rung is about half as much again as the one before.


class OwnChips(Frozen):
    """Players bring all their chips, and reset them when they run out."""

    kind: Literal["chips"] = "chips"


class Cash(Frozen):
    """Players buy from `least` to `most` chips with their wallet."""

    kind: Literal["cash"] = "cash"
    least: Size
    most: Size


class Payout(Frozen):
    entrants: int
    """Used with this many players or more."""
    percents: tuple[int, ...]


class Tournament(Frozen):
    kind: Literal["tournament"] = "tournament"
    fee: Size
    """In cents."""
    chips: Size
    hands_a_level: Size
    payouts: tuple[Payout, ...]

    def prizes(self, entrants: int) -> tuple[int, ...]:
        """In cents, from first place down. Odd cents go to the winner."""
        reached = [payout for payout in self.payouts if payout.entrants <= entrants]
        percents = max(reached, key=lambda payout: payout.entrants).percents
        pool = self.fee * entrants
        others = [pool * percent // 100 for percent in percents[1:]]
        return (pool - sum(others), *others)


class Table(Frozen):
    name: str
    title: str
    rules: Rules
    seats: int = Field(ge=2, le=10)
    ante: Amount = 0
    blinds: tuple[Amount, Amount] = (0, 0)
    entry: Annotated[OwnChips | Cash | Tournament, Field(discriminator="kind")]

    @property
    def fresh_stack(self) -> int:
        """The chips that a computer player sits down with."""
        match self.entry:
            case Cash(most=chips) | Tournament(chips=chips):
                return chips
        return STARTING_CHIPS

    @property
    def least_cost(self) -> int:
        """The cents that it takes from a wallet to sit down."""
        match self.entry:
            case Cash(least=chips):
                return chips * (self.rules.chip or 1)
            case Tournament(fee=fee):
                return fee
        return 0

    def setup(
        self, names: tuple[str, ...], stacks: tuple[int, ...], *, dead_small: bool = False
    ) -> Setup:
        """A hand for these players, from the dealer's left round to the dealer."""
        small, big = self.blinds
        posts = (big, small) if len(names) == 2 else (big,) if dead_small else (small, big)
        return Setup(
            rules=self.rules,
            names=names,
            stacks=stacks,
            antes=(self.ante,) * len(names),
            blinds=posts + (0,) * (len(names) - len(posts)),
        )

    def after(self, hands: int) -> "Table":
        """The table as it stands after so many hands: a tournament's stakes have risen."""
        if not isinstance(self.entry, Tournament):
            return self
        first = risen = min(filter(None, (*self.blinds, self.ante, self.rules.bring_in)))
        # Stakes past all the chips in play would change nothing.
        for _ in range(hands // self.entry.hands_a_level):
            risen = _next_rung(risen) if risen < self.entry.chips * self.seats else risen
        betting = self.rules.betting
        sizes = betting.model_dump(exclude={"kind", "cap"})
        return self.but(
            ante=self.ante * risen // first,
            blinds=tuple(blind * risen // first for blind in self.blinds),
            rules=self.rules.but(
                bring_in=self.rules.bring_in * risen // first,
                betting=betting.but(**{key: size * risen // first for key, size in sizes.items()}),
            ),
        )


def _next_rung(stake: int) -> int:
    rungs: Iterator[int] = (rung * 10**power // 10 for power in count() for rung in _LADDER)
    return next(rung for rung in rungs if 3 * rung >= 4 * stake)
