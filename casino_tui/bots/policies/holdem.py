"""A policy for a heads-up pot of Hold'em after the flop, from solving it through to the river."""

from typing import NamedTuple

import numpy as np

from casino_tui.analysis.masks import mask
from casino_tui.bots.learning.habits import SOUND
from casino_tui.bots.policies.policy import Policy, Situation
from casino_tui.bots.ranges.combinations import combinations_on
from casino_tui.bots.solver.cfr import Solution
from casino_tui.bots.solver.holdem_menu import FLOP, RIVER, TURN, HoldemMenu, raises_in
from casino_tui.bots.solver.sizing import is_big_bet, pot_of
from casino_tui.bots.solver.stakes import Floats
from casino_tui.bots.solver.tree import Bet, Line, grow
from casino_tui.engine.poker.actions import Raise
from casino_tui.engine.poker.state import Hand
from casino_tui.engine.poker.view import View

_EFFORTS = {FLOP: 1.0, TURN: 1.0, RIVER: 1.0}
_EFFORTS_AT_LIMITS = {FLOP: 0.03, TURN: 0.01, RIVER: 0.4}
"""Where bets are small beside the pot, so are the errors of a rough solution."""
_SOLVED_AGAIN = 0.3
"""Times the effort. One answer may have to wait for both solves."""
_ERROR = 0.03
_RARE = {FLOP: 0.02, TURN: 0.02, RIVER: 0.005}
"""A bet that a hand makes less often than this is left over from the early iterations."""
_COSTLY = 0.02
"""Before the river, so is one that loses much more than this share of the pot: a sampled solution
plays a hand as others of its kind, but values it as it is."""
_MIXED_IN, _NEARLY_AS_GOOD = {FLOP: 0.03, TURN: 0.1, RIVER: 1e-3}, 0.007
"""A bet that loses about this share of the pot, or less, is mixed in. Another solution might have
picked it, and a line that ruled out such hands would mislead the later streets."""
_UNEXPECTED = 0.04
"""A range that makes a bet less often than this has taught the solver little about answering it."""
_WORTH_SURPRISING = 0.01
"""Only a hand that gains this share of the pot makes such a bet, as its range is then misread."""
_ANY_HAND, _ANY_HAND_LARGE = 0.08, 0.025
"""If it is made all the same, every hand is taken to make it at least this often. The second is for
a bet that adds more than the pot."""


class HoldemLine(NamedTuple):
    """A solved round, and how far along it the betting is."""

    root: Situation
    solution: Solution
    line: Line = ()
    played: tuple[Floats, ...] = ()
    """The frequencies at each decision of the line, as they were when it was made."""
    forced: Bet | None = None
    """The first bet of the line, if it had to be forced on the solver."""

    @property
    def policy(self) -> Policy:
        node, hand = self.solution.tree.nodes[self.line], self.root.hand
        frequencies = self.solution.frequencies[self.line].astype(np.float64)
        values = self.solution.values[self.line].astype(np.float64)
        loss = (values.max(axis=0) - values) / (pot_of(hand) + 2 * node.paid)
        if self.root.habits[node.seat] == SOUND:
            frequencies[frequencies < _RARE[hand.street]] = 0
            if hand.street < RIVER:
                frequencies *= np.exp(-np.square(loss / _COSTLY))
        frequencies += _MIXED_IN[hand.street] * np.exp(-loss / _NEARLY_AS_GOOD)
        if rows := self.unexpected_rows():
            others = np.delete(loss, rows, axis=0).min(axis=0, initial=np.inf)
            frequencies[rows] *= others > _WORTH_SURPRISING
        frequencies /= frequencies.sum(axis=0)
        hands = combinations_on(mask(hand.board))
        return Policy(node.bets, frequencies, values, hands, _ERROR)

    def after(self, hand: Hand, bet: Bet) -> "HoldemLine | None":
        """None where the next decision is better solved afresh, from the ranges as they are."""
        line = (*self.line, bet)
        node = self.solution.tree.nodes.get(line)
        if node is None or not node.complete:
            return None
        frequencies = self.policy.frequencies.astype(np.float32)
        return self._replace(line=line, played=(*self.played, frequencies))

    def joined_by(self, bet: Bet) -> "HoldemLine":
        """With an odd bet beside the usual ones, from the start of the round.

        So the bettor cannot have gained by coming this way. The other's part stays as it was.
        """
        nodes = self.solution.tree.nodes
        locked = {
            line: frequencies
            for length, frequencies in enumerate(self.played)
            if nodes[line := self.line[:length]].seat != nodes[self.line].seat
        }
        solution = _solution(self.root, (*self.line, bet), locked, self.forced)
        return self._replace(solution=solution)

    def unexpected_rows(self) -> list[int]:
        """The bets here that the solver hardly makes, and so has not learnt to answer."""
        hand, nodes = self.root.hand, self.solution.tree.nodes
        is_solved_closely = hand.street == RIVER or not is_big_bet(hand.setup.rules)
        if is_solved_closely or (self.forced is not None and not self.line):
            return []
        weights = self.root.ranges[nodes[self.line].seat].weights
        for length in range(len(self.line) % 2, len(self.line), 2):
            row = nodes[self.line[:length]].bets.index(self.line[length])
            weights = weights * self.played[length][row]
        shares = self.solution.frequencies[self.line] @ weights
        return [
            row
            for row, bet in enumerate(nodes[self.line].bets)
            if (*self.line, bet) in nodes and shares[row] < _UNEXPECTED * weights.sum()
        ]


def is_heads_up_holdem(hand: Hand | View) -> bool:
    return len(hand.live) == 2 and hand.street > 0 and hand.setup.rules.game == "holdem"


def solve_holdem_round(situation: Situation) -> HoldemLine:
    return HoldemLine(situation, _solution(situation, (), {}))


def solve_unexpected_bet(situation: Situation, bet: Bet) -> HoldemLine:
    """Any hand may have made it, and the bettor is free to add those that make it hard to answer.

    Reading it as the hands that it costs least would invite a raise with everything.
    """
    return HoldemLine(situation, _solution(situation, (bet,), {}, bet), forced=bet)


def _solution(
    situation: Situation, made: Line, locked: dict[Line, Floats], forced: Bet | None = None
) -> Solution:
    from casino_tui.bots.solver.holdem import solve_holdem  # Numba is slow to load.

    hand = situation.hand
    efforts = _EFFORTS if is_big_bet(hand.setup.rules) else _EFFORTS_AT_LIMITS
    effort = situation.effort * efforts[hand.street]
    if made and hand.street < RIVER:
        effort *= _SOLVED_AGAIN
    tree = grow(hand, HoldemMenu(max(raises_in(made) - 1, 0)), made)
    hands = combinations_on(mask(hand.board))
    if forced is not None:
        is_large = isinstance(forced, Raise) and forced.to - max(hand.bets) > pot_of(hand)
        chance = _ANY_HAND_LARGE if is_large else _ANY_HAND
        least = [[chance * (bet == forced)] for bet in tree.nodes[()].bets]
        locked = {(): np.tile(np.array(least, np.float32), len(hands.holes))} | locked
    return solve_holdem(tree, hands, situation.ranges, situation.habits, effort, locked)
