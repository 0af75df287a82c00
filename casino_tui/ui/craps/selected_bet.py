"""What a player can do with the spot under the cursor, as actions for the engine."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from casino_tui.engine.craps import shorthands
from casino_tui.engine.craps.actions import Action, MakeBet, Switch, TakeDown
from casino_tui.engine.craps.casino import steps
from casino_tui.engine.craps.orders import Order, actions_of
from casino_tui.engine.craps.table import State
from casino_tui.engine.model import Refusal

Actions = tuple[Action, ...]


class SelectedBet(NamedTuple):
    """A cell of the felt. Most hold one bet; the hops and the horn highs share one each."""

    state: State
    seat: int
    cell: str

    @property
    def is_family(self) -> bool:
        return self.cell not in self.state.bets

    @property
    def bets(self) -> list[str]:
        """The bets that it stands for: in a family those that are up, or else its first."""
        if not self.is_family:
            return [self.cell]
        family = [spot for spot, bet in self.state.bets.items() if bet.word == self.cell]
        return [spot for spot in family if self.state.seats[self.seat].wager(spot)] or family[:1]

    def bet(self, amount: int) -> Actions:
        return (MakeBet(seat=self.seat, spot=self.bets[0], amount=amount),)

    def down(self) -> Actions:
        return tuple(TakeDown(seat=self.seat, spot=spot) for spot in self.bets)

    def press(self) -> Actions:
        order = Order("press", tuple(self.bets), group=self.cell if self.is_family else "")
        return actions_of(order, self.state, self.seat)

    def switch(self) -> tuple[Switch, ...]:
        wager = self.state.seats[self.seat].wager(self.state.bets[self.bets[0]].home)
        is_on = wager is not None and self.state.is_working(wager)
        return (Switch(seat=self.seat, spot=self.bets[0], on=not is_on),)

    def odds(self) -> tuple[MakeBet, ...]:
        """Full odds behind the bet here or, if none can go here, behind every one."""
        bets, player = self.state.bets, self.state.seats[self.seat]
        here = bets[self.bets[0]].home
        own = [
            spot
            for spot, bet in bets.items()
            if bet.behind and here in (spot, bet.behind.spot) and player.wager(bet.behind.spot)
        ]
        with suppress(Refusal):
            return shorthands.full_odds(self.state, self.seat, own)
        return shorthands.full_odds(self.state, self.seat)

    def allowed(self, spell_out: Callable[[], Actions]) -> Actions:
        """The actions if the table would take them, and otherwise none."""
        try:
            actions = spell_out()
            steps(self.state, actions)
        except Refusal:
            return ()
        return actions
