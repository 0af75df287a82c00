"""Grades a bet or a draw by what it gives up against expert's policy."""

from collections.abc import Mapping
from typing import NamedTuple

from casino_tui.analysis.masks import mask
from casino_tui.bots.players.drawing import CLEARLY_BETTER, winning_chances
from casino_tui.bots.policies.holdem import is_heads_up_holdem
from casino_tui.bots.policies.policy import Option, Policy
from casino_tui.bots.preflop.menu import is_preflop
from casino_tui.bots.solver.holdem_menu import RIVER
from casino_tui.bots.solver.later import limit_of
from casino_tui.bots.solver.menu import are_alike
from casino_tui.bots.solver.sizing import effective_stack, is_big_bet, pot_of
from casino_tui.bots.solver.tree import CALL, FOLD, Bet
from casino_tui.bots.tracker import track
from casino_tui.coach.advice import PART_OF_THE_PLAN, Advice
from casino_tui.coach.circumstances import SHORT_STACK, Circumstances, is_ordinary_size
from casino_tui.coach.decision_review import GRADES, Grade
from casino_tui.engine.poker.actions import Discard, Raise
from casino_tui.engine.poker.rules import Limit, Setup
from casino_tui.engine.poker.state import Hand
from casino_tui.engine.poker.view import View

_SURE_BY_RULE = 0.5
"""Where the policy is only a rule of thumb, a bet must be made this often to be called good."""
_NEGLIGIBLE_POTS, _NEGLIGIBLE_BLINDS = 0.015, 0.08
"""A loss under either of these is too small to matter."""
_MISTAKE_BLINDS = 0.6
"""A mistake costs more than this."""
_WHEN_CONFIRMED = 0.5
"""Times the error. Two estimates that agree are surer than either."""
_NEVER = 0.02
"""A move that expert makes less often than this is no part of its plan at all."""
_WHEN_SHORT = 0.4
"""Times the error. With short stacks most pots end all-in, where a hand's worth is known."""
_MANY_STREETS, _WITH_MANY_STREETS = 3, 2
"""With so many to come and no chart, the error is this many times as large."""
_BETS_AT_STAKE, _SHARES_AT_STAKE = 6, 3
"""At a limit, the error is taken of so many bets, and of so many times the hand's share."""
_LEAST_ERROR = 0.3
"""In bets."""
_PLAIN_BLUFF = 0.15
"""A river bluff that gains this share of the pot would gain against other ranges too."""
_DRAW_MISTAKE = 0.1
"""The chance of winning that is given up."""


class _Strictness(NamedTuple):
    same_idea: float
    """A raise within this factor of one that expert makes is a matter of taste."""
    price_weight: float
    """How much the chips that a move puts in count towards its error, beside the pot's."""
    mistake_errors: float
    """A mistake costs more than so many times the error."""


_USUAL = _Strictness(same_idea=2.5, price_weight=1, mistake_errors=2)
_SOLVED_TO_THE_RIVER = _Strictness(same_idea=1.4, price_weight=0.3, mistake_errors=5)


class Graded(NamedTuple):
    grade: Grade
    cost: float = 0
    error: float = 0


def grade_draw(view: View, advice: Advice, played: Discard) -> Graded:
    chances = winning_chances(view, track(view).ranges)
    lost = chances[mask(advice.keep or ())] - chances[mask(view.cards) ^ mask(played.cards)]
    if lost <= CLEARLY_BETTER:
        return Graded("good")
    error = 2 * CLEARLY_BETTER
    grade: Grade = "mistake" if lost > _DRAW_MISTAKE else "inaccuracy" if lost > error else "unsure"
    return Graded(grade, lost * view.pot, error * view.pot)


def grade_bet(view: View, advice: Advice, played: Bet) -> Graded:
    tracker, facts = track(view), advice.circumstances
    hand = tracker.hand
    assert facts is not None
    if played == advice.action:
        return Graded("good")
    is_solved = tracker.policy().is_solved
    made = sum(each.frequency for each in advice.options if _is_like(hand, each.bet, played))
    if made >= (PART_OF_THE_PLAN if is_solved else _SURE_BY_RULE):
        return Graded("good")
    policy = tracker.policy(played)
    options = policy.options(mask(view.seats[hand.turn].down))
    values = {FOLD: 0.0} | {each.bet: each.value for each in options}
    if played == FOLD and CALL in values and advice.cannot_lose:
        return Graded("mistake", max(values.values()))
    # A sure gain from calling says more than a slightly larger one from risking the whole stack.
    better, cost, error = max(
        (
            (
                each.bet,
                max(each.value - values[played], 0),
                _error_between(hand, policy, values, each.bet, played),
            )
            for each in _fair_options(view, advice, options, played)
        ),
        key=lambda each: each[1] / each[2],
    )
    blind = _least_bet(view.setup)
    negligible = max(_NEGLIGIBLE_POTS * view.pot, _NEGLIGIBLE_BLINDS * blind)
    is_loose_call = (played, better) == (CALL, FOLD)
    is_overpriced = is_loose_call and _is_overpriced(advice)
    if cost <= negligible:
        # A check that is as good as any ordinary bet may still fall short of a bluff or an overbet.
        planned = max(each.value for each in options if each.frequency >= PART_OF_THE_PLAN)
        is_good = is_solved and planned - values[played] <= negligible
        is_doubted = is_overpriced or _is_stray_limp(facts, played)
        return Graded("good") if is_good and not is_doubted else Graded("unsure", cost, error)
    is_large = cost > max(_strictness(hand).mistake_errors * error, _MISTAKE_BLINDS * blind)
    if is_overpriced or (is_loose_call and hand.street and is_solved and made < _NEVER):
        error *= _WHEN_CONFIRMED
    if cost <= error:
        return Graded("unsure", cost, error)
    grade: Grade = "mistake" if is_large else "inaccuracy"
    worst = _worst_grade(view, advice, facts, played, values[played])
    return Graded(min(grade, worst, key=GRADES.index), cost, error)


def error_of(hand: Hand, policy: Policy, *bets: Bet) -> float:
    """How many chips out the difference between these bets' values may be."""
    price = _strictness(hand).price_weight * max(_price(hand, bet) for bet in bets)
    error = policy.error * (pot_of(hand) + price)
    if is_preflop(hand):
        is_short = effective_stack(hand, hand.turn) <= SHORT_STACK * hand.setup.big_blind
        return error * _WHEN_SHORT if is_short else error
    streets_to_come = len(hand.setup.rules.streets) - 1 - hand.street
    return error * _WITH_MANY_STREETS if streets_to_come >= _MANY_STREETS else error


def _error_between(hand: Hand, policy: Policy, values: Mapping[Bet, float], *bets: Bet) -> float:
    """At a limit, no pot makes one bet hard to judge, unless a fold gives up a real share of it."""
    error = error_of(hand, policy, *bets)
    if is_preflop(hand) or is_big_bet(hand.setup.rules) or not policy.is_solved:
        return error
    share = max(values[bet] + _price(hand, bet) for bet in bets) if FOLD in bets else 0
    at_stake = _BETS_AT_STAKE * limit_of(hand) + _SHARES_AT_STAKE * share
    return min(error, max(policy.error * at_stake, _LEAST_ERROR * limit_of(hand)))


def _strictness(hand: Hand) -> _Strictness:
    return _SOLVED_TO_THE_RIVER if is_heads_up_holdem(hand) else _USUAL


def _is_overpriced(advice: Advice) -> bool:
    """Whether a plain count of the chance against the price says to fold."""
    odds = advice.odds
    return odds is not None and odds.needed is not None and odds.chance < odds.needed


def _is_stray_limp(facts: Circumstances, played: Bet) -> bool:
    """Outside the blinds expert raises or folds, so the worth of a limp is little tested."""
    is_first_in = facts.topic in ("opening", "shoving") and facts.to_act > 1
    return is_first_in and played == CALL


def _is_like(hand: Hand, planned: Bet, played: Bet) -> bool:
    return planned == played or (
        isinstance(played, Raise) and are_alike(hand, planned, played, _strictness(hand).same_idea)
    )


def _fair_options(
    view: View, advice: Advice, options: tuple[Option, ...], played: Bet
) -> list[Option]:
    """What the move is measured against: never an overbet, and a bluff only if it is plain."""
    planned = {each.bet for each in advice.options if each.frequency >= PART_OF_THE_PLAN}
    plans_to_raise = any(isinstance(bet, Raise) for bet in planned)

    values = {each.bet: each.value for each in options}
    is_solved_river = is_heads_up_holdem(view) and view.street == RIVER

    def is_plain_bluff(bet: Bet) -> bool:
        is_check = played == CALL and not any(seat.bet for seat in view.seats)
        return is_solved_river and is_check and values[bet] - values[CALL] > _PLAIN_BLUFF * view.pot

    def counts(bet: Bet) -> bool:
        if not isinstance(bet, Raise):
            return plans_to_raise or bet in planned or bet == FOLD
        if view.street == 0:
            return plans_to_raise
        if isinstance(played, Raise):
            return plans_to_raise and (
                is_ordinary_size(view, bet) or not is_ordinary_size(view, played)
            )
        is_called_for = advice.is_ahead or is_plain_bluff(bet)
        return plans_to_raise and is_called_for and is_ordinary_size(view, bet)

    return [each for each in options if counts(each.bet)] or [Option(FOLD, 0, 0)]


def _worst_grade(
    view: View, advice: Advice, facts: Circumstances, played: Bet, value: float
) -> Grade:
    """A slow play, or a raise of another ordinary size, is never a mistake."""
    raising = sum(each.frequency for each in advice.options if isinstance(each.bet, Raise))
    if isinstance(played, Raise) and _is_plain_value_bet(view, advice, facts):
        return "unsure"
    if raising < PART_OF_THE_PLAN or played == FOLD:
        return "mistake"
    if isinstance(played, Raise):
        return "inaccuracy" if is_ordinary_size(view, played) else "mistake"
    # Once the last bet is passed up, there is nothing left to play slowly for.
    wastes_the_best_hand = facts.is_last_street and not facts.to_act and advice.cannot_lose
    return "mistake" if wastes_the_best_hand or value < 0 else "inaccuracy"


def _is_plain_value_bet(view: View, advice: Advice, facts: Circumstances) -> bool:
    """At a limit, a trap gains on betting a good hand only if the others bet as expert would."""
    is_first_to_bet = not facts.raises and facts.to_act > 0
    return advice.is_ahead and is_first_to_bet and not is_big_bet(view.rules)


def _least_bet(setup: Setup) -> int:
    """The big blind, where there is one. An ante is too small a measure of what matters."""
    betting = setup.rules.betting
    return max(setup.big_blind, betting.small if isinstance(betting, Limit) else betting.least)


def _price(hand: Hand, bet: Bet) -> int:
    level = bet.to if isinstance(bet, Raise) else max(hand.bets) if bet == CALL else 0
    return max(min(level, effective_stack(hand, hand.turn)) - hand.bets[hand.turn], 0)
