"""What has happened at a casino craps table."""

from typing import Annotated, Literal

from pydantic import Field

from casino_tui.engine.craps.dice import Dice
from casino_tui.engine.model import Frozen


class BetMade(Frozen):
    kind: Literal["bet_made"] = "bet_made"
    seat: int
    spot: str
    amount: int
    fee: int = 0


class BetTakenDown(Frozen):
    kind: Literal["bet_taken_down"] = "bet_taken_down"
    seat: int
    spot: str
    amount: int
    """With any commission returned."""
    left: int = 0
    """The stake that stays up, if only a part came down."""


class BetSwitched(Frozen):
    kind: Literal["bet_switched"] = "bet_switched"
    seat: int
    spot: str
    on: bool


class WalletRefilled(Frozen):
    kind: Literal["wallet_refilled"] = "wallet_refilled"
    seat: int
    amount: int


class PlayerJoined(Frozen):
    kind: Literal["player_joined"] = "player_joined"
    seat: int


class DiceRolled(Frozen):
    kind: Literal["dice_rolled"] = "dice_rolled"
    dice: Dice


class BetSettled(Frozen):
    kind: Literal["bet_settled"] = "bet_settled"
    seat: int
    spot: str
    outcome: Literal["won", "lost", "pushed", "returned"]
    """`returned` is for odds that were off when their flat bet was decided."""
    amount: int
    """The stake, with any commission paid up front."""
    net: int
    stays_up: bool = False


class BetTravelled(Frozen):
    kind: Literal["bet_travelled"] = "bet_travelled"
    seat: int
    spot: str
    to: str


class PointSet(Frozen):
    kind: Literal["point_set"] = "point_set"
    point: int


class PointMade(Frozen):
    kind: Literal["point_made"] = "point_made"
    point: int


class SevenedOut(Frozen):
    kind: Literal["sevened_out"] = "sevened_out"
    next_shooter: int


Event = Annotated[
    BetMade
    | BetTakenDown
    | BetSwitched
    | WalletRefilled
    | PlayerJoined
    | DiceRolled
    | BetSettled
    | BetTravelled
    | PointSet
    | PointMade
    | SevenedOut,
    Field(discriminator="kind"),
]
