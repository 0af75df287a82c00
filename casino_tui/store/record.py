"""One finished round: a line of the history. It stands alone, with its own rules and events."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from casino_tui.engine.model import Frozen
from casino_tui.engine.money import Amount
from casino_tui.store.craps import CasinoCrapsRoll, ClassicCrapsGame
from casino_tui.store.player import Player
from casino_tui.store.poker import PokerHand

Purse = Literal["bankroll", "chips", "wallet", "tournament"]
"""What a round was played for. The bankroll and the wallet are in cents, the others in chips."""

Detail = Annotated[PokerHand | ClassicCrapsGame | CasinoCrapsRoll, Field(discriminator="kind")]


class Result(Frozen):
    player: str
    outcome: Literal["win", "loss", "fold", "push"]
    net: int


class Record(Frozen):
    format: Literal[1] = 1
    id: str
    number: Amount
    """Counts every round in this casino, from 1."""
    time: datetime
    game: str
    table: str
    purse: Purse
    seeded: bool
    results: tuple[Result, ...]
    """One for each person in the round."""
    closing: tuple[Player, ...]
    """Those people as the round left them."""
    detail: Detail
