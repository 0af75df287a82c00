"""What a player can do with the bet under the cursor, as actions for the engine."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from casino_tui.engine.craps import shorthands
from casino_tui.engine.craps.actions import Action, MakeBet, Switch
from casino_tui.engine.craps.casino import steps
from casino_tui.engine.craps.events import Event
from casino_tui.engine.craps.orders import Order, Verb, actions_of
from casino_tui.engine.craps.stakes import proper_below, proper_chip
from casino_tui.engine.craps.table import State
from casino_tui.engine.model import Refusal

Actions = tuple[Action, ...]


class SelectedBet(NamedTuple):
    """A cell of the felt. Most hold one bet; the hops and the horn highs share one each."""

    state: State
    seat: int
    cell: str
    last_roll: tuple[Event, ...]

    @property
    def is_family(self) -> bool:
        return self.cell not in self.state.bets

    @property
    def spot(self) -> str:
        """In a family, the largest that is up, or else its first."""
        if not self.is_family:
            return self.cell
        return max(self._spots, key=self.state.seats[self.seat].stake)

    @property
    def stake(self) -> int:
        return self.state.seats[self.seat].stake(self.state.bets[self.spot].home)

    @property
    def _spots(self) -> tuple[str, ...]:
        if not self.is_family:
            return (self.cell,)
        return tuple(spot for spot, bet in self.state.bets.items() if bet.word == self.cell)

    def carry_out(self, order: Order) -> Actions:
        return actions_of(order, self.state, self.seat, self.last_roll)

    def call(self, verb: Verb) -> Actions:
        return self.carry_out(Order(verb, self._spots, group=self.cell if self.is_family else ""))

    def add_chip(self, chip: int) -> Actions:
        amount = proper_chip(self.state, self.seat, self.spot, chip)
        return (MakeBet(seat=self.seat, spot=self.spot, amount=amount),)

    def remove_chip(self, chip: int) -> Actions:
        """It leaves a proper bet, or none."""
        left = proper_below(self.state, self.state.bets[self.spot], self.stake - chip)
        if left >= self.stake or chip >= self.stake:
            return self.call("down")
        return self.carry_out(Order("set", (self.spot,), left))

    def switch(self) -> tuple[Switch, ...]:
        wager = self.state.seats[self.seat].wager(self.state.bets[self.spot].home)
        is_on = wager is not None and self.state.is_working(wager)
        return (Switch(seat=self.seat, spot=self.spot, on=not is_on),)

    def odds(self) -> tuple[MakeBet, ...]:
        """Full odds behind the bet here or, if none can go here, behind every one."""
        with suppress(Refusal):
            return shorthands.full_odds(self.state, self.seat, self.odds_spots)
        return shorthands.full_odds(self.state, self.seat)

    @property
    def odds_spots(self) -> list[str]:
        """That of the odds behind this bet, or its own if it is odds, once the flat bet is up."""
        bets, player = self.state.bets, self.state.seats[self.seat]
        here = bets[self.spot].home
        return [
            spot
            for spot, bet in bets.items()
            if bet.behind and here in (spot, bet.behind.spot) and player.wager(bet.behind.spot)
        ]

    def cost(self, actions: Actions) -> int:
        """What they take from the rack, with any commission."""
        after, _ = steps(self.state, actions)
        return self.state.seats[self.seat].rack - after.seats[self.seat].rack

    def allowed(self, spell_out: Callable[[], Actions]) -> Actions:
        """The actions if the table would take them, and otherwise none."""
        try:
            actions = spell_out()
            steps(self.state, actions)
        except Refusal:
            return ()
        return actions
