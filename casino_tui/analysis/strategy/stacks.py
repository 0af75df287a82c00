"""A strategy's bets, followed one stack of chips at a time.

A stack is one bet with the odds behind it. However many bets a strategy makes, each stack takes
few forms, so the engine is asked once what a roll or a rule does to each, and the answer is kept.
The marks of a side bet are held beside its stack, as they would multiply its forms by a thousand.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from casino_tui.analysis.strategy.player import StrategyPlayer
from casino_tui.analysis.strategy.rule import StrategyRule
from casino_tui.analysis.strategy.trackers import Memory, outcomes_of
from casino_tui.engine.craps.actions import TakeDown
from casino_tui.engine.craps.bet import Bet, Mark, Marks, Pay, Puck, Throw, Travel, Verdict
from casino_tui.engine.craps.casino import step, with_arrival
from casino_tui.engine.craps.dice import DISTINCT_THROWS, Roll
from casino_tui.engine.craps.events import BetSettled, Event
from casino_tui.engine.craps.legality import objection
from casino_tui.engine.craps.table import State, Wager

ROLLS = [Roll(dice=dice) for dice in DISTINCT_THROWS]
_TOTALS = [sum(roll.dice) for roll in ROLLS]
_LINE_AND_COME = ("pass", "dontpass", "come", "dontcome")
_MOST_STACKS = 50_000  # About 60 MB. Past it, the answers are forgotten and asked for again.


class _Rolled(NamedTuple):
    stack: "Stack"
    net: int
    wagered: int
    outcomes: tuple[tuple[str, int], ...]
    travellers: tuple[Wager, ...]


class Stack:
    """The chips on one spot and its odds, with the puck, and what is known to become of them."""

    __slots__ = ("changed", "felt", "puck", "rolled", "rolled_with_marks", "up", "wagers", "wins")

    def __init__(self, puck: Puck, wagers: tuple[Wager, ...], wins: tuple[Event, ...]) -> None:
        self.puck, self.wagers, self.wins = puck, wagers, wins
        self.felt = sum(wager.value for wager in wagers)
        self.up = [wager.spot for wager in wagers]
        self.forget()

    def forget(self) -> None:
        self.rolled: list[_Rolled | None] = [None] * len(ROLLS)
        self.rolled_with_marks: dict[tuple[int, Pay | None], _Rolled] = {}
        self.changed: dict[object, Stack] = {}


class Position(NamedTuple):
    """All that decides what a strategy does next, apart from its profit."""

    stacks: tuple[Stack, ...]
    marks: tuple[Marks, ...]
    """Of each bet that can have any."""
    memory: Memory | None
    """None once it has stopped betting."""

    @property
    def felt(self) -> int:
        return sum([stack.felt for stack in self.stacks])


class StackPlayer:
    """Plays as its StrategyPlayer would at a table, without building the table."""

    def __init__(self, player: StrategyPlayer) -> None:
        self._player, self._table = player, player.empty_table
        self._bets = bets = self._table.bets
        made = [bets[spot] for rule in player.rules if rule.makes_bets for spot in rule.spots]
        flats = list(dict.fromkeys(spot for bet in made for spot in _resting_places(bet)))
        self._flats = flats or ["pass"]  # An empty stack still follows the puck.
        self._stack_of = {
            spot: self._flats.index(flat)
            for spot, bet in bets.items()
            if (flat := bet.behind.spot if bet.behind else bet.home) in self._flats
        }
        self._targets = {
            rule.number: [
                (each, self._stack_of[each]) for each in rule.spots if each in self._stack_of
            ]
            for rule in player.rules
        }
        parlays = (rule for rule in player.rules if rule.orders[0].verb == "parlay")
        self._parlayed = {bets[spot].home for rule in parlays for spot in rule.spots}
        self._known: dict[tuple[Puck, tuple[Wager, ...], tuple[Event, ...]], Stack] = {}
        empty = self._stack(self._table.puck, (), ())
        self._marked = [
            (at, bets[spot])
            for at, spot in enumerate(self._flats)
            if any(
                isinstance(each, Mark)
                for each in _first_verdicts(bets[spot], self._table.rules.points)
            )
        ]
        self.first = Position(
            (empty,) * len(self._flats), ((),) * len(self._marked), player.first_memory(self._table)
        )

    def bet(self, position: Position, profit: int) -> tuple[Position, int]:
        """The position once its bets are made, and the wallet that making them calls for."""
        assert position.memory is not None
        stacks = list(position.stacks)
        felt = needed = position.felt

        def is_up(spot: str) -> bool:
            return spot in self._stack_of and spot in stacks[self._stack_of[spot]].up

        point = stacks[0].puck.point
        for rule, rung in self._player.rules_that_apply(position.memory, point, profit, is_up):
            for spot, at in self._targets[rule.number]:
                before, key = stacks[at], (rule.number, spot, rung)
                after = before.changed.get(key)
                if after is None:
                    after = before.changed[key] = self._obey(rule, rung, spot, before)
                if after is not before:
                    stacks[at] = after
                    felt += after.felt - before.felt
                    needed = max(needed, felt)
        return Position(tuple(stacks), position.marks, position.memory), needed

    def roll(self, position: Position, roll: int) -> tuple[Position, int, int]:
        """The position after one of ROLLS, what it gained, and the stakes that it decided."""
        rolled = [each.rolled[roll] or self._settle(each, roll) for each in position.stacks]
        marks = self._follow_marks(position, roll, rolled) if self._marked else ()
        settled, nets, wagered, outcomes, travellers = zip(*rolled, strict=True)
        stacks = list(settled)
        for wagers in filter(None, travellers):
            for wager in wagers:
                at = self._stack_of[wager.spot]
                stacks[at] = self._arrive(stacks[at], wager)
        if memory := position.memory:
            decided = dict(pair for pairs in filter(None, outcomes) for pair in pairs)
            memory = self._player.remember(
                memory, _TOTALS[roll], decided, sevens_out(position, roll)
            )
        return Position(tuple(stacks), marks, memory), sum(nets), sum(wagered)

    def stop(self, position: Position) -> Position:
        """Take down all but the line and come bets, their odds, and what is locked."""
        return Position(tuple(map(self._cleared, position.stacks)), position.marks, None)

    def _stack(self, puck: Puck, wagers: tuple[Wager, ...], wins: tuple[Event, ...]) -> Stack:
        if stack := self._known.get(key := (puck, wagers, wins)):
            return stack
        if len(self._known) >= _MOST_STACKS:
            for each in self._known.values():
                each.forget()
            self._known.clear()
        stack = self._known[key] = Stack(*key)
        return stack

    def _alone(self, stack: Stack) -> State:
        seat = self._table.seats[0].but(wagers=stack.wagers)
        return self._table.but(puck=stack.puck, seats=(seat,))

    def _obey(self, rule: StrategyRule, rung: int, spot: str, stack: Stack) -> Stack:
        state = self._alone(stack)
        with self._player.blaming(rule.number):
            if not (action := rule.action(state, 0, spot, rung, stack.wins)):
                return stack
            return self._stack(stack.puck, step(state, action)[0].seats[0].wagers, stack.wins)

    def _follow_marks(
        self, position: Position, roll: int, rolled: list[_Rolled]
    ) -> tuple[Marks, ...]:
        """The marks after a roll. Corrects `rolled`, which was worked out with none."""
        after: list[Marks] = []
        for (at, bet), marks in zip(self._marked, position.marks, strict=True):
            stack = position.stacks[at]
            verdict = bet.decide(Throw(ROLLS[roll].dice, _TOTALS[roll], stack.puck.point, marks))
            pay = verdict if isinstance(verdict, Pay) else None
            if marks and stack.up and (pay or rolled[at].outcomes):
                if (roll, pay) not in stack.rolled_with_marks:
                    stack.rolled_with_marks[roll, pay] = self._settled(stack, roll, marks)
                rolled[at] = stack.rolled_with_marks[roll, pay]
            if pay or not stack.up:
                after.append(())
            else:
                after.append(verdict.marks if isinstance(verdict, Mark) else marks)
        return tuple(after)

    def _settle(self, stack: Stack, roll: int) -> _Rolled:
        rolled = stack.rolled[roll] = self._settled(stack, roll, ())
        return rolled

    def _settled(self, stack: Stack, roll: int, marks: Marks) -> _Rolled:
        bets, throw = self._bets, Throw(ROLLS[roll].dice, _TOTALS[roll], stack.puck.point, marks)
        verdicts = [bets[spot].decide(throw) for spot in stack.up]
        if verdicts and not any(isinstance(each, Pay | Travel) for each in verdicts):
            # Most rolls only move the puck, and the engine has said where for an empty stack.
            empty = self._stack(stack.puck, (), ())
            puck = (empty.rolled[roll] or self._settle(empty, roll)).stack.puck
            return _Rolled(self._stack(puck, stack.wagers, ()), 0, 0, (), ())
        state = self._alone(stack)
        if marks:
            state = state.with_seat(0, wagers=(stack.wagers[0].but(marks=marks),))
        state, events = step(state, ROLLS[roll])
        settled = [event for event in events if isinstance(event, BetSettled)]
        wins = (each for each in settled if each.outcome == "won" and each.spot in self._parlayed)
        wagers = state.seats[0].wagers
        staying = tuple(wager.but(marks=()) for wager in wagers if wager.spot in stack.up)
        return _Rolled(
            stack=self._stack(state.puck, staying, tuple(wins)),
            net=sum(each.net for each in settled),
            wagered=sum(each.amount for each in settled if each.outcome != "returned"),
            outcomes=tuple(outcomes_of(settled, 0).items()),
            travellers=tuple(wager for wager in wagers if wager.spot not in stack.up),
        )

    def _arrive(self, stack: Stack, wager: Wager) -> Stack:
        if not (after := stack.changed.get(key := (wager.spot, wager.stake))):
            seat = with_arrival(self._alone(stack).seats[0], wager)
            after = stack.changed[key] = self._stack(stack.puck, seat.wagers, stack.wins)
        return after

    def _cleared(self, stack: Stack) -> Stack:
        if not (after := stack.changed.get("cleared")):
            state = self._alone(stack)
            for spot in stack.up:
                bet, down = state.bets[spot], TakeDown(seat=0, spot=spot)
                if not (bet.behind or bet.word in _LINE_AND_COME or objection(state, down)):
                    state, _ = step(state, down)
            after = stack.changed["cleared"] = self._stack(stack.puck, state.seats[0].wagers, ())
        return after


def sevens_out(position: Position, roll: int) -> bool:
    return position.stacks[0].puck.is_seven_out(_TOTALS[roll])


def _resting_places(bet: Bet) -> Iterator[str]:
    """Where a flat bet's chips may come to lie."""
    if bet.behind:
        return
    yield bet.home
    yield from (each.spot for each in _first_verdicts(bet, [None]) if isinstance(each, Travel))


def _first_verdicts(bet: Bet, points: Iterable[int | None]) -> Iterator[Verdict]:
    for point in points:
        yield from (bet.decide(Throw(dice, sum(dice), point, ())) for dice in DISTINCT_THROWS)
