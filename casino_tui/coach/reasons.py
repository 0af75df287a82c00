"""The coach's words: an action, and a sentence of why that leaves the figures to the screen."""

from casino_tui.bots.solver.tree import Bet
from casino_tui.engine.cards import Cards, faces
from casino_tui.engine.poker.actions import Betting, Call, Discard, Fold
from casino_tui.engine.poker.view import View
from casino_tui.engine.ranking import HAND_SIZE, Category, rank
from casino_tui.engine.words import counted

_A_REAL_DRAW = 7
"""Outs."""


def draw_words(cards: Cards, action: Discard) -> str:
    keep = tuple(card for card in cards if card not in action.cards)
    return "Stand pat" if not action.cards else f"Keep {faces(keep)}" if keep else "Draw five"


def why_bet(
    view: View, can: Betting, bet: Bet, chance: float, needed: float | None, outs: int
) -> str:
    last = view.street == len(view.rules.streets) - 1
    ahead = chance * len(view.live) > 1.1
    if isinstance(bet, Call | Fold) and needed is not None:
        explain = _why_call if isinstance(bet, Call) else _why_fold
        return explain(chance, needed, outs, last=last)
    if isinstance(bet, Call):
        if can.call:
            return "The lowest upcard must open, and the least gives nothing away."
        if chance > 0.7:
            return "You are probably ahead, and a check may draw a bet from a worse hand."
        if last:
            return "Few worse hands would call a bet, so see the showdown for nothing."
        return "The hand is not worth a bigger pot yet, and checking costs nothing."
    if ahead:
        return "You win more than your share, so build the pot."
    if outs >= _A_REAL_DRAW:
        return f"They may fold now, and if not you have {counted(outs, 'out')}."
    if last:
        return "A bluff: you seldom win a showdown, and better hands may fold."
    return "They may well fold, and the hand still has chances if they do not."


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


def _why_call(chance: float, needed: float, outs: int, *, last: bool) -> str:
    if chance >= needed:
        return "The pot pays enough for your chance."
    if last:
        return "It is close, but folding hands this good would let any bluff win."
    if outs:
        return f"The price is a little high, but your {counted(outs, 'out')} can win more later."
    return "The price is a little high, but others may fold, and later bets can repay it."


def _why_fold(chance: float, needed: float, outs: int, *, last: bool) -> str:
    if chance < needed:
        return "You win too seldom to pay this price."
    if last:
        return "It is close, and you have better hands than this to call with."
    return "The price looks fair, but this hand will seldom stand the bets still to come."
