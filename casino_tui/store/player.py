"""A player: their three balances and their classic records."""

from typing import Self

from pydantic import Field

from casino_tui.engine.craps.classic import FRESH_BANKROLL, LEAST_STAKE, Side
from casino_tui.engine.model import Frozen
from casino_tui.engine.money import MOST_CENTS, Amount
from casino_tui.engine.names import Name
from casino_tui.engine.wallet import FULL_WALLET, STARTING_CHIPS

# Low enough that one player can win a whole table's chips and still hold an Amount.
MOST_CHIPS = 10**12


class CrapsRecord(Frozen):
    wins: Amount = 0
    losses: Amount = 0
    bets_for: Amount = 0
    bets_against: Amount = 0


class PokerRecord(Frozen):
    wins: Amount = 0
    losses: Amount = 0
    folds: Amount = 0


class Player(Frozen):
    """Balances are as of the last finished round, and include whatever is on a table.

    So buying in and cashing out change nothing here, and closing a table cannot lose a chip.
    """

    id: str = Field(min_length=1, max_length=64)
    name: Name
    bankroll: Amount = FRESH_BANKROLL
    chips: Amount = Field(default=STARTING_CHIPS, le=MOST_CHIPS)
    wallet: Amount = FULL_WALLET
    refills: Amount = 0
    craps: CrapsRecord = Field(default_factory=CrapsRecord)
    craps_side: Side = "for"
    craps_stake: Amount = LEAST_STAKE
    """With the side, their last bet at classic craps, which is offered again."""
    poker: PokerRecord = Field(default_factory=PokerRecord)

    def within_limits(self) -> Self:
        """Winnings stop at the limits, or the save that holds them could not be opened."""
        chips, wallet = min(self.chips, MOST_CHIPS), min(self.wallet, MOST_CENTS)
        return self.but(chips=max(0, chips), wallet=max(0, wallet))
