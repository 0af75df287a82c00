"""The coach's words: an action, and a sentence of why that leaves the figures to the screen."""

from typing import NamedTuple

from casino_tui.bots.policies.heuristic import raiser_to_come
from casino_tui.bots.preflop.menu import entrants
from casino_tui.bots.solver.icm import is_played_for_prizes
from casino_tui.bots.solver.sizing import effective_stack
from casino_tui.bots.solver.tree import CALL, FOLD, Bet
from casino_tui.engine.cards import Cards, faces
from casino_tui.engine.poker import betting
from casino_tui.engine.poker.actions import Discard, Raise
from casino_tui.engine.poker.state import Hand
from casino_tui.engine.ranking import HAND_SIZE, Category, rank
from casino_tui.engine.words import counted

_A_REAL_DRAW = 7
"""Outs."""
_SHORT = 20
"""Big blinds."""
_PROBABLY_AHEAD, _SELDOM = 0.7, 0.3
_MORE_THAN_A_SHARE = 1.1


def draw_words(cards: Cards, action: Discard) -> str:
    keep = tuple(card for card in cards if card not in action.cards)
    return "Stand pat" if not action.cards else f"Keep {faces(keep)}" if keep else "Draw five"


class Facts(NamedTuple):
    """What is true of a decision. A reason claims nothing else."""

    chance: float
    needed: float | None
    outs: int
    opponents: int
    behind: int
    """How many of them have yet to act in this round."""
    is_last_round: bool
    is_first_in: bool
    """There are blinds, and nobody has put in more."""
    is_bring_in: bool
    ends_betting: bool
    """A call leaves nothing more to bet."""
    has_raiser_behind: bool
    """Nobody has bet, and the last street's raiser is still to act."""
    is_short: bool
    is_for_prizes: bool


def facts_of(hand: Hand, chance: float, needed: float | None, outs: int) -> Facts:
    assert hand.round is not None
    can, blind = betting.choices(hand), max(hand.setup.blinds)
    reach, others = effective_stack(hand, can.seat), set(hand.with_chips) - {can.seat}
    return Facts(
        chance=chance,
        needed=needed,
        outs=outs,
        opponents=len(hand.live) - 1,
        behind=sum(hand.round.acted_at[seat] is None for seat in others),
        is_last_round=hand.street == len(hand.setup.rules.streets) - 1,
        is_first_in=is_first_in(hand),
        is_bring_in=can.bring_in,
        ends_betting=reach <= hand.bets[can.seat] + can.call,
        has_raiser_behind=raiser_to_come(hand) is not None,
        is_short=hand.street == 0 and reach <= _SHORT * blind,
        is_for_prizes=is_played_for_prizes(hand.setup.payouts, len(hand.stacks)),
    )


def is_first_in(hand: Hand) -> bool:
    return hand.street == 0 and any(hand.setup.blinds) and not entrants(hand)


def why_bet(facts: Facts, bet: Bet, *, is_all_in: bool) -> str:
    if facts.is_first_in:
        return _why_first_in(facts, bet, is_all_in=is_all_in)
    if isinstance(bet, Raise):
        return _why_raise(facts)
    if facts.needed is None:
        return _why_check(facts)
    return _why_call(facts, facts.needed) if bet == CALL else _why_fold(facts, facts.needed)


def why_keep(keep: Cards) -> str:
    if not keep:
        return "Nothing here is worth keeping."
    made = rank(keep)
    if len(keep) == HAND_SIZE:
        return "No draw is likely to better this hand."
    if made.category > Category.HIGH_CARD:
        return f"Drawing {HAND_SIZE - len(keep)} to the {made.name.lower()} gives your best chance."
    if len(keep) > 2:
        goal = "flush" if len({card[1] for card in keep}) == 1 else "straight"
        return f"Drawing to a {goal} gives your best chance."
    return "These are the best cards to build on."


def _why_first_in(facts: Facts, bet: Bet, *, is_all_in: bool) -> str:
    company = f"with {counted(facts.opponents, 'player')} still to act"
    if bet == FOLD:
        return f"The hand is too weak to open {company}."
    if bet == CALL:
        return "The hand is worth the price of the blind, but gains little from a raise."
    if is_all_in and facts.is_short:
        return "With so short a stack, all-in wins the blinds most often."
    return f"The hand is good enough to open {company}."


def _why_raise(facts: Facts) -> str:
    if facts.chance * (facts.opponents + 1) > _MORE_THAN_A_SHARE:
        return "You win more than your share, so build the pot."
    if facts.is_last_round:
        if facts.chance < _SELDOM:
            return "A bluff: you seldom win a showdown, and better hands may fold."
        return "A thin bet: some worse hands call, and some better ones fold."
    if facts.outs >= _A_REAL_DRAW:
        return f"They may fold now, and if not you have {counted(facts.outs, 'out')}."
    return "They may well fold, and the hand still has chances if they do not."


def _why_check(facts: Facts) -> str:
    if facts.is_bring_in:
        return "The lowest upcard must open, and the least gives nothing away."
    if facts.has_raiser_behind:
        return "Checking to the raiser hides your hand, and you can still raise."
    if facts.chance > _PROBABLY_AHEAD:
        if facts.behind:
            return "You are probably ahead, and a check may draw a bet from a worse hand."
        if not facts.is_last_round:
            return "You are probably ahead, and a check keeps worse hands in for later."
        return "You are probably ahead, but too few worse hands would call a bet."
    if facts.is_last_round:
        return "Few worse hands would call a bet, and few better ones would fold."
    return "The hand is not worth a bigger pot yet, and checking costs nothing."


def _why_call(facts: Facts, needed: float) -> str:
    if facts.chance >= needed:
        return "The pot pays enough for your chance."
    if facts.opponents > 1 and facts.behind:
        return "Your chance improves if those behind fold, and the pot grows if they call."
    if facts.is_last_round or facts.ends_betting:
        return "It is close, but folding hands this good would let any bluff win."
    if facts.outs:
        return (
            f"The price is a little high, but your {counted(facts.outs, 'out')} can win more later."
        )
    return "The price is a little high, but later bets can repay it."


def _why_fold(facts: Facts, needed: float) -> str:
    if facts.chance < needed:
        return "You win too seldom to pay this price."
    if facts.is_for_prizes:
        return "The price is fair in chips, but those you could lose are worth more in prizes."
    if facts.behind and not facts.ends_betting:
        return f"The price looks fair, but {counted(facts.behind, 'player')} can still raise."
    if facts.is_last_round or facts.ends_betting:
        return "It is close, and you have better hands than this to call with."
    return "The price looks fair, but this hand will seldom stand the bets still to come."
