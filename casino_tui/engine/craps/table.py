"""The state of a casino craps table."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field, model_validator

from casino_tui.engine.craps.bet import Bet, Marks, Puck
from casino_tui.engine.craps.dice import Dice
from casino_tui.engine.craps.layout import offered
from casino_tui.engine.craps.limits import MOST_SEATS
from casino_tui.engine.craps.rules import Rules
from casino_tui.engine.model import Frozen, replaced
from casino_tui.engine.money import Amount
from casino_tui.engine.names import Name
from casino_tui.engine.words import quoted

ROLLS_KEPT = 200


class Wager(Frozen):
    """One player's chips on one spot."""

    spot: str
    stake: Amount
    fee: Amount = 0
    """Commission paid up front."""
    marks: Marks = ()
    switched_on: bool | None = None
    """None until the player calls it on or off."""

    @property
    def value(self) -> int:
        return self.stake + self.fee


class Seat(Frozen):
    name: Name
    rack: Amount
    wagers: tuple[Wager, ...] = ()

    @property
    def felt(self) -> int:
        return sum(wager.value for wager in self.wagers)

    @property
    def wallet(self) -> int:
        return self.rack + self.felt

    def wager(self, spot: str) -> Wager | None:
        return next((wager for wager in self.wagers if wager.spot == spot), None)

    def stake(self, spot: str) -> int:
        wager = self.wager(spot)
        return wager.stake if wager else 0


class State(Frozen):
    rules: Rules
    seats: Annotated[tuple[Seat, ...], Field(max_length=MOST_SEATS)] = ()
    puck: Puck = Puck()
    shooter: Annotated[int, Field(ge=0)] = 0
    hand: Annotated[int, Field(ge=1)] = 1
    """Counts the shooters' hands: it goes up at each seven-out."""
    rolls: tuple[Dice, ...] = ()
    """This shooter's, up to ROLLS_KEPT of the latest."""

    @property
    def bets(self) -> Mapping[str, Bet]:
        return offered(self.rules)

    def with_seat(self, index: int, **changes: object) -> Self:
        return self.but(seats=replaced(self.seats, index, self.seats[index].but(**changes)))

    def is_working(self, wager: Wager) -> bool:
        """Whether the next roll can decide it."""
        if wager.switched_on is not None:
            return wager.switched_on
        return self.puck.point is not None or not self.bets[wager.spot].off_on_come_out

    @model_validator(mode="after")
    def _fits_its_rules(self) -> Self:
        if self.puck.point not in (None, *self.rules.points):
            raise ValueError(f"{self.puck.point} cannot be the point at this table.")
        if self.shooter >= max(len(self.seats), 1):
            raise ValueError("The shooter is not at the table.")
        for seat in self.seats:
            spots = [wager.spot for wager in seat.wagers]
            for spot in spots:
                if spot not in self.bets or spots.count(spot) > 1:
                    raise ValueError(f"{quoted(spot)} is not a bet here, or is listed twice.")
        return self
