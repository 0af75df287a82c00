"""A craps strategy at a table: what it does before each roll."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from casino_tui.catalog.strategies import Entry, Strategy
from casino_tui.engine.craps.actions import Action, MakeBet, Switch, TakeDown
from casino_tui.engine.craps.bet import word_of
from casino_tui.engine.craps.casino import step
from casino_tui.engine.craps.events import BetSettled, Event
from casino_tui.engine.craps.legality import closed, maximum, objection
from casino_tui.engine.craps.table import State
from casino_tui.engine.model import Refusal
from casino_tui.formats.craps.conditions import Condition, parse_conditions
from casino_tui.formats.craps.words import Order, parse_order

Streaks = tuple[int, ...]
"""How far each of a strategy's bets has come along its progression."""


class _Habit(NamedTuple):
    order: Order
    conditions: list[Condition]
    stakes: tuple[int | None, ...]
    """By streak. None is as much as the table allows."""
    follows: str
    """The outcome that moves the progression on."""


class System:
    """Plays the first seat. It never looks at the rack, so it meets a finite set of tables."""

    def __init__(self, strategy: Strategy, table: State) -> None:
        self._strategy = strategy
        self._habits = []
        for number, entry in enumerate(strategy.entries, start=1):
            with self._blamed(number):
                self._habits.append(_habit(entry, table))
        self.no_streaks: Streaks = (0,) * len(self._habits)

    def bets(self, state: State, streaks: Streaks) -> Iterator[tuple[Action, State]]:
        """Each action taken before the next roll, and the table after it."""
        for number, (habit, streak) in enumerate(zip(self._habits, streaks, strict=True), start=1):
            if all(holds(state) for holds in habit.conditions):
                for spot in habit.order.spots:
                    for action in _actions(state, habit.order.verb, spot, habit.stakes[streak]):
                        with self._blamed(number):
                            state, _ = step(state, action)
                        yield action, state

    def after_roll(self, state: State, streaks: Streaks, events: Iterable[Event]) -> Streaks:
        moved = list(streaks)
        for event in events:
            if isinstance(event, BetSettled) and event.outcome in ("won", "lost"):
                for index, habit in enumerate(self._habits):
                    homes = (state.bets[spot].home for spot in habit.order.spots)
                    if any(home in (event.spot, word_of(event.spot)) for home in homes):
                        onward = (moved[index] + 1) % len(habit.stakes)
                        moved[index] = onward if event.outcome == habit.follows else 0
        return tuple(moved)

    @contextmanager
    def _blamed(self, number: int) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            raise Refusal(f"{self._strategy.path}, bet {number}: {refusal}") from None


def _habit(entry: Entry, table: State) -> _Habit:
    order = parse_order(entry.make, table.bets)
    later = entry.after_wins or entry.after_losses
    if order.verb not in ("bet", "down", "on", "off"):
        raise Refusal(f"A strategy names its bets one by one, so it cannot use '{order.verb}'.")
    if later and order.verb != "bet":
        raise Refusal(f"A progression goes with a bet, not with '{order.verb}'.")
    if 0 in (order.amount, *later):
        raise Refusal("A bet must be more than zero.")
    follows = "won" if entry.after_wins else "lost"
    return _Habit(order, parse_conditions(entry.when, table), (order.amount, *later), follows)


def _actions(state: State, verb: str, spot: str, stake: int | None) -> list[Action]:
    """What brings a spot to the stake. Nothing, if the table is closed to that just now."""
    player, bet = state.seats[0], state.bets[spot]
    down = TakeDown(seat=0, spot=spot)
    if verb in ("on", "off"):
        return [Switch(seat=0, spot=spot, on=verb == "on")] if player.wager(bet.home) else []
    if verb == "down":
        return [] if objection(state, down) else [down]
    if closed(state, player, bet):
        return []
    short = (stake or maximum(state, player, bet)) - player.stake(bet.home)
    if short >= 0:
        return [MakeBet(seat=0, spot=spot, amount=short)] if short else []
    if stake is None or objection(state, down):
        return []
    return [down, MakeBet(seat=0, spot=spot, amount=stake)]
