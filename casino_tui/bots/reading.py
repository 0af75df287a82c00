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
from casino_tui.bots.ranges import Range, any_hand, reckless_chances
from casino_tui.bots.sizing import is_big_bet
from casino_tui.bots.solver import Plan, Player, solve
from casino_tui.bots.survey import Classes, opening_survey, survey
from casino_tui.bots.tree import CALL, FOLD, Bet, grow, usual_raises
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


class _Caution(NamedTuple):
    most_doubt: tuple[float, float]
    """With two players, and with more, where no solver guards against being pushed out."""
    slack: float
    """The share of any cards at all that the solver adds to an opponent's range. A solver that
    trusts its reading folds too often to someone who stayed in only to bluff."""
    iterations: int


# Where staying in is cheap, more odd hands do. Where it is dear, the tree is larger.
_AT_LIMITS = _Caution(most_doubt=(0.25, 0.8), slack=0.3, iterations=40)
_AT_BIG_BETS = _Caution(most_doubt=(0.12, 0.12), slack=0.08, iterations=64)


@dataclass(frozen=True)
class Reading:
    hand: Hand
    """With `??` for every face-down card."""
    ranges: dict[int, Range]
    solves: bool
    """Whether a pot with two players is solved, rather than played by rule."""
    classes: dict[int, Classes] = field(default_factory=dict)
    plan: Plan | None = None
    solver: int | None = None
    """The seat that the pot is solved for, once two are left. Until then all seats read alike."""

    # These only save working things out again, so threads may share them.
    _strategies: dict[int | None, tuple[Strategy, Plan | None]] = field(
        default_factory=dict, init=False
    )
    _sides: dict[int, "Reading"] = field(default_factory=dict, init=False)
    _latest: list[tuple[Move, "Reading"]] = field(default_factory=list, init=False)

    def strategy(self) -> Strategy:
        """How the seat to act plays each of its classes."""
        return self._work_out(None)[0]

    def holding(self, seat: int) -> Holding:
        classes = self.classes[seat]
        return Holding(classes, classes.shares(self.ranges[seat].weights))

    def seen_from(self, seat: int) -> "Reading":
        if self.solver is not None or not (self.solves and len(self.hand.live) == 2):
            return self
        if seat not in self._sides:
            self._sides[seat] = replace(self, solver=seat)
        return self._sides[seat]

    def then(self, move: Move) -> "Reading":
        """`after`, remembering the latest answer, so that a hand is read once and not kept."""
        for known, reading in self._latest[:]:
            if known == move:
                return reading
        reading = self.after(move)
        self._latest[:] = [(move, reading)]
        return reading

    def after(self, move: Move) -> "Reading":
        hand, _ = step(self.hand, move)
        seat, ranges, classes, plan = self.hand.turn, dict(self.ranges), self.classes, None
        if isinstance(move, Fold):
            del ranges[seat]
        elif isinstance(move, Discard):
            ranges[seat] = ranges[seat].after_drawing(len(move.cards))
        elif not isinstance(move, Deal):
            ranges[seat], plan = self._narrowed(move)
        if hand.phase == "bet" and self.hand.phase != "bet":
            ranges, classes = _new_street(hand, ranges)
        return replace(self, hand=hand, ranges=ranges, classes=classes, plan=plan)

    def _narrowed(self, bet: Call | Raise) -> tuple[Range, Plan | None]:
        seat, to = self.hand.turn, None
        if isinstance(bet, Raise):
            usual = bet.to in usual_raises(self.hand, betting.choices(self.hand))
            to = None if usual and self._solvable else bet.to
        (bets, chances), plan = self._work_out(to)
        (classes, shares), held = self.holding(seat), self.ranges[seat]
        chance, if_reckless = chances[bets.index(bet)], reckless_chances(bets)[bets.index(bet)]
        # Other people stray from any plan, and more often with the hands that suit what they did.
        stray = 0.002 if seat == self.solver else 0.02 + 0.05 * float(shares @ chance)
        if isinstance(bet, Raise):
            chance = chance + stray * 2 * (shares.cumsum() - shares / 2) ** 3 + 1e-4
            # However long a run of raises is, it never makes a player look less reckless.
            if_reckless = max(if_reckless, float(classes.shares(held.sound) @ chance))
        else:
            chance = chance + stray
        most = self._caution.most_doubt[len(self.hand.live) > 2]
        narrowed = held.narrowed(chance[classes.of_hand], if_reckless, max(most, held.doubt))
        return narrowed, plan.after(bet) if plan else None

    @property
    def _caution(self) -> _Caution:
        return _AT_BIG_BETS if is_big_bet(self.hand.setup.rules) else _AT_LIMITS

    @property
    def _solvable(self) -> bool:
        raised = self.hand.round.count if self.hand.round else 0
        return self.solver is not None and raised <= _MOST_SOLVED_RAISES

    def _work_out(self, to: int | None) -> tuple[Strategy, Plan | None]:
        """The strategy here: with the usual raises, or with one to `to` in their place."""
        if to not in self._strategies:
            if self._solvable:
                plan = self.plan if self.plan and to is None else self._solve(to)
                self._strategies[to] = plan.strategy, plan
            else:
                table = {seat: self.holding(seat) for seat in self.hand.live}
                self._strategies[to] = judge(self.hand, betting.choices(self.hand), table, to), None
        return self._strategies[to]

    def _solve(self, to: int | None) -> Plan:
        players = []
        for seat in self.hand.live:
            classes, (_, sound, blind, doubt) = self.classes[seat], self.ranges[seat]
            doubt, slack = (0.0, 0.0) if seat == self.solver else (doubt, self._caution.slack)
            thinking = (sound * (1 - slack) + blind * slack) * (1 - doubt)
            players.append(Player(classes, classes.shares(thinking), classes.shares(blind * doubt)))
        return solve(grow(self.hand, to), players[0], players[1], self._caution.iterations)


def read(view: View, *, solves: bool = True) -> Reading:
    """The viewer's reading of the hand so far, up to the first cards shown."""
    assert view.seat is not None
    reading = _first_reading(view.setup.but(names=("",) * len(view.seats)), solves)
    for move in _public_moves(view):
        reading = reading.seen_from(view.seat).then(move)
    return reading.seen_from(view.seat)


@lru_cache(maxsize=3)
def _first_reading(setup: Setup, solves: bool) -> Reading:
    anything = any_hand(setup.rules.streets[0].down)
    return Reading(start(setup), dict.fromkeys(range(len(setup.stacks)), anything), solves)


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


def _new_street(
    hand: Hand, ranges: dict[int, Range]
) -> tuple[dict[int, Range], dict[int, Classes]]:
    streets, seen = hand.setup.rules.streets, mask(sum(hand.up, hand.board))
    if not seen and hand.street == 0:
        return ranges, dict.fromkeys(ranges, opening_survey(streets))
    luck = np.random.default_rng(seen)
    dealt = {seat: held.without(seen) for seat, held in ranges.items()}
    for seat, held in dealt.items():
        for _ in range(len(hand.down[seat]) - int(held.hands[0]).bit_count()):
            dealt[seat] = dealt[seat].with_another_card(luck, seen)
    shown = {seat: mask(hand.up[seat] + hand.board) for seat in dealt}
    return dealt, survey(dealt, shown, seen, streets[hand.street + 1 :])
