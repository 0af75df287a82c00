"""Chooses where a decision's policy comes from: a chart, the solver, or the rules."""

from typing import NamedTuple

from casino_tui.bots.policies.charted import ChartLine, charted_policy, first_line
from casino_tui.bots.policies.heuristic import policy_by_rule
from casino_tui.bots.policies.policy import Policy, Situation
from casino_tui.bots.policies.solved import SolvedLine, is_solvable, solve_round
from casino_tui.bots.preflop.menu import is_preflop
from casino_tui.bots.solver.menu import are_alike
from casino_tui.bots.solver.tree import Bet
from casino_tui.engine.poker.actions import Raise

Source = ChartLine | SolvedLine | None
"""What a policy came from, which may serve for the next decision too. The rules keep nothing."""

_READ_AS_USUAL = 2
"""Before the flop, a raise within this factor of the usual one is taken to mean the same."""


class Plan(NamedTuple):
    policy: Policy
    source: Source


def plan_for(situation: Situation, source: Source) -> Plan:
    """`source` is what the last decision left."""
    hand = situation.hand
    if isinstance(source, SolvedLine):
        solved = source.completed()
        return Plan(solved.policy, solved)
    if not (situation.effort and is_solvable(hand)):
        return Plan(policy_by_rule(situation), None)
    line = (source or first_line(hand)) if is_preflop(hand) else None
    if line and (policy := charted_policy(situation, line)):
        return Plan(policy, line)
    solved = solve_round(situation)
    return Plan(solved.policy, solved)


def plan_with(situation: Situation, plan: Plan, bet: Bet) -> Plan:
    """A plan for the same decision whose bets include this call or raise."""
    policy, source = plan
    if bet in policy.bets:
        return plan
    if source is None:
        return Plan(policy_by_rule(situation, bet), None)
    if isinstance(source, SolvedLine) and not is_preflop(situation.hand):
        solved = source.joined_by(bet)
        return Plan(solved.policy, solved)
    for row, usual in reversed(list(enumerate(policy.bets))):
        if isinstance(bet, Raise) and are_alike(situation.hand, usual, bet, _READ_AS_USUAL):
            bets = (*policy.bets[:row], bet, *policy.bets[row + 1 :])
            return Plan(policy._replace(bets=bets), source)
    if not is_solvable(situation.hand):
        return Plan(policy_by_rule(situation, bet), None)
    solved = solve_round(situation, (bet,))
    return Plan(solved.policy, solved)
