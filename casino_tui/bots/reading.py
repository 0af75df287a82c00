"""Follows a hand as an onlooker would, narrowing each player's range by what they do.

A reading is built from public events alone. It says how every class of hand should be played,
which is at once the bot's strategy and its account of what the others' bets mean.
"""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from casino_tui.analysis.masks import mask
from casino_tui.bots.judgement import Holding, Strategy, judge
from casino_tui.bots.ranges import Range, Weights, any_hand, reckless_chances
from casino_tui.bots.solver import Player, solve
from casino_tui.bots.survey import Classes, opening_survey, survey
from casino_tui.bots.tree import CALL, FOLD, Bet, Tree, grow, usual_raises
from casino_tui.engine.cards import UNKNOWN
from casino_tui.engine.poker import betting
from casino_tui.engine.poker.actions import Call, Deal, Discard, Fold, Raise
from casino_tui.engine.poker.machine import start, step
from casino_tui.engine.poker.rules import Setup
from casino_tui.engine.poker.state import Hand
from casino_tui.engine.poker.view import View

Move = Bet | Deal | Discard

# A table with no cap allows any number of raises, and each few would cost another solve.
_MOST_SOLVED_RAISES = 10
_RARE = 0.04
"""A bet that the solver makes less often than this is left over from its early iterations."""


class _Plan(NamedTuple):
    tree: Tree
    chances: list[Weights]
    node: int = 0

    @property
    def strategy(self) -> Strategy:
        node = self.tree.nodes[self.node]
        chances = np.array([self.chances[branch] for branch in node.branches])
        chances[chances < _RARE] = 0
        return Strategy(node.bets, chances / chances.sum(axis=0))

    def after(self, bet: Bet) -> "_Plan | None":
        node = self.tree.nodes[self.node]
        following = self.tree.after[node.branches[node.bets.index(bet)]]
        if following is None or self.tree.nodes[following].cut:
            return None
        return self._replace(node=following)


@dataclass(frozen=True)
class Reading:
    hand: Hand
    """With `??` for every face-down card."""
    ranges: dict[int, Range]
    solves: bool
    """Whether a pot with two players is solved, rather than played by rule."""
    classes: dict[int, Classes] = field(default_factory=dict)
    plan: _Plan | None = None
    _worked_out: dict[int | None, tuple[Strategy, _Plan | None]] = field(
        default_factory=dict, init=False
    )

    def strategy(self) -> Strategy:
        """How the seat to act plays each of its classes."""
        return self._work_out(None)[0]

    def holding(self, seat: int) -> Holding:
        classes = self.classes[seat]
        return Holding(classes, classes.shares(self.ranges[seat].weights))

    def after(self, move: Move) -> "Reading":
        hand, _ = step(self.hand, move)
        seat, ranges, plan = self.hand.turn, dict(self.ranges), None
        if isinstance(move, Fold):
            del ranges[seat]
        elif isinstance(move, Discard):
            ranges[seat] = ranges[seat].after_drawing(len(move.cards))
        elif not isinstance(move, Deal):
            ranges[seat], plan = self._narrowed(move)
        if hand.phase == "bet" and self.hand.phase != "bet":
            return _surveyed(hand, ranges, self.solves)
        return replace(self, hand=hand, ranges=ranges, plan=plan)

    def _narrowed(self, bet: Call | Raise) -> tuple[Range, _Plan | None]:
        seat, to = self.hand.turn, None
        if isinstance(bet, Raise):
            usual = bet.to in usual_raises(self.hand, betting.choices(self.hand))
            to = None if usual and self._solvable else bet.to
        (bets, chances), plan = self._work_out(to)
        classes, shares = self.holding(seat)
        chance = chances[bets.index(bet)]
        # People stray from any plan, and more often with the hands that suit what they did.
        stray = 0.02 + 0.05 * float(shares @ chance)
        if isinstance(bet, Raise):
            chance = chance + stray * 2 * (shares.cumsum() - shares / 2) ** 3
        else:
            chance = chance + stray
        if_blind = reckless_chances(bets)[bets.index(bet)]
        narrowed = self.ranges[seat].narrowed(chance[classes.of_hand] + 1e-4, if_blind)
        return narrowed, plan.after(bet) if plan else None

    @property
    def _solvable(self) -> bool:
        hand = self.hand
        raised = hand.round.count if hand.round else 0
        return self.solves and len(hand.live) == 2 and raised <= _MOST_SOLVED_RAISES

    def _work_out(self, to: int | None) -> tuple[Strategy, _Plan | None]:
        """The strategy here: with the usual raises, or with one to `to` in their place."""
        if to not in self._worked_out:
            if self._solvable:
                plan = self.plan if self.plan and to is None else self._solve(to)
                self._worked_out[to] = plan.strategy, plan
            else:
                table = {seat: self.holding(seat) for seat in self.hand.live}
                self._worked_out[to] = judge(self.hand, betting.choices(self.hand), table, to), None
        return self._worked_out[to]

    def _solve(self, to: int | None) -> _Plan:
        first, second = (Player(self.classes[seat], self.ranges[seat]) for seat in self.hand.live)
        tree = grow(self.hand, to)
        return _Plan(tree, solve(tree, first, second))


def read(view: View, *, solves: bool = True) -> Reading:
    """The reading of the hand so far, up to the first cards shown."""
    latest = _latest(view.setup.but(names=("",) * len(view.seats)), solves)
    reading, earlier = latest[0]
    trail: list[tuple[Move, Reading]] = []
    for index, move in enumerate(_public_moves(view)):
        if index < len(earlier) and earlier[index][0] == move:
            reading = earlier[index][1]
        else:
            reading, earlier = reading.after(move), ()
        trail.append((move, reading))
    if len(trail) > len(earlier):
        latest[0] = latest[0][0], tuple(trail)
    return reading


@lru_cache(maxsize=3)
def _latest(setup: Setup, solves: bool) -> list[tuple[Reading, tuple[tuple[Move, Reading], ...]]]:
    """A slot for this hand's first reading and those since, which only saves working them again.

    Its one value is replaced whole, so threads can share it.
    """
    anything = any_hand(setup.rules.streets[0].down)
    ranges = dict.fromkeys(range(len(setup.stacks)), anything)
    return [(Reading(start(setup), ranges, solves), ())]


def _public_moves(view: View) -> list[Move]:
    moves: list[Move] = []
    for event in view.log:
        if event.kind == "dealt" or event.kind == "dealt-unseen":
            hidden = len(event.down) if event.kind == "dealt" else event.hidden
            moves.append(Deal(to=event.seat, cards=(UNKNOWN,) * hidden + event.up))
        elif event.kind == "board":
            moves.append(Deal(to="board", cards=event.cards))
        elif event.kind == "discarded" or event.kind == "discarded-unseen":
            count = len(event.cards) if event.kind == "discarded" else event.count
            moves.append(Discard(cards=(UNKNOWN,) * count))
        elif event.kind == "raised":
            moves.append(Raise(to=event.to))
        elif event.kind == "called" or event.kind == "folded":
            moves.append(CALL if event.kind == "called" else FOLD)
        elif event.kind == "shown" or event.kind == "mucked":
            break
    return moves


def _surveyed(hand: Hand, ranges: dict[int, Range], solves: bool) -> Reading:
    """The reading at the start of a round of betting."""
    streets = hand.setup.rules.streets
    seen = mask(sum(hand.up, hand.board))
    if not seen and hand.street == 0:
        return Reading(hand, ranges, solves, dict.fromkeys(ranges, opening_survey(streets)))
    luck = np.random.default_rng(seen)
    for seat, held in ranges.items():
        ranges[seat] = held = held.without(seen) if seen else held
        for _ in range(len(hand.down[seat]) - int(held.hands[0]).bit_count()):
            ranges[seat] = ranges[seat].with_another_card(luck, seen)
    shown = {seat: mask(hand.up[seat] + hand.board) for seat in ranges}
    return Reading(hand, ranges, solves, survey(ranges, shown, seen, streets[hand.street + 1 :]))
