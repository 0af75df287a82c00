"""Why the coach makes a move: one sentence, each of whose claims is a fact of the decision."""

from typing import NamedTuple

from casino_tui.coach.circumstances import Circumstances, higher_upcards, is_ordinary_size
from casino_tui.coach.decision_review import Odds
from casino_tui.coach.positions import POSITION_NAMES
from casino_tui.engine.cards import RANK, RANKS, Card, Cards, face, faces
from casino_tui.engine.poker.actions import Betting, Call, Discard, Fold, Raise
from casino_tui.engine.poker.view import View
from casino_tui.engine.ranking import HAND_SIZE, Category, rank
from casino_tui.engine.words import counted

_A_REAL_DRAW = 7
"""Outs."""
_AHEAD = 1.1
"""Times an even share of the pot."""
_ABOUT_EVEN = 0.85
_PROBABLY_AHEAD = 0.6
_SELDOM = 0.3
_CLOSE = 0.08
"""A chance within this much of the price is close to it."""
_VERY_CLOSE = 0.025
_LEAST_SHOWN = 0.01
_SLIGHT = 0.05
"""A gain or a loss, as a share of the pot."""
_FLUSH_ON_BOARD = 3


class Grounds(NamedTuple):
    """All that a reason may draw on."""

    view: View
    can: Betting
    facts: Circumstances
    odds: Odds
    outs: int
    is_for_prizes: bool
    range_share: float
    """How much of the player's range makes this kind of move. For a fold, how much plays on."""
    call_value: float
    """What a call gains over folding, as a share of the pot."""

    @property
    def is_ahead(self) -> bool:
        return self.odds.chance * (len(self.facts.rivals) + 1) > _AHEAD

    @property
    def margin(self) -> float:
        """The chance less the price, in the whole percentages that are shown."""
        return round(self.odds.chance, 2) - round(self.odds.needed or 0, 2)

    @property
    def is_close(self) -> bool:
        """Both by the count and by the value of a call."""
        return abs(self.margin) <= _CLOSE and abs(self.call_value) <= _SLIGHT


def why_bet(grounds: Grounds, bet: Fold | Call | Raise) -> str:
    if grounds.can.bring_in and isinstance(bet, Call):
        return "The lowest upcard must open, and the least gives nothing away."
    if grounds.facts.is_first_street and not grounds.facts.raises and grounds.can.call:
        return _why_enter(grounds, bet)
    if isinstance(bet, Raise):
        return _why_raise(grounds, bet)
    if grounds.odds.needed is None:
        return _why_check(grounds)
    return _why_call(grounds) if isinstance(bet, Call) else _why_fold(grounds)


def draw_words(cards: Cards, action: Discard) -> str:
    keep = tuple(card for card in cards if card not in action.cards)
    return "Stand pat" if not action.cards else f"Keep {faces(keep)}" if keep else "Draw five"


def why_keep(keep: Cards) -> str:
    if not keep:
        return "Nothing here is worth keeping."
    made = rank(keep)
    if len(keep) == HAND_SIZE:
        return "No draw is likely to better this hand."
    if made.category > Category.HIGH_CARD:
        return f"Drawing {HAND_SIZE - len(keep)} to the {made.name.lower()} gives your best chance."
    if len(keep) > 2 and len({card[1] for card in keep}) == 1:
        return "Drawing to a flush gives your best chance."
    ranks = {RANK[card] for card in keep}
    low_ace = {1 if each == RANK["As"] else each for each in ranks}
    if len(keep) > 2 and any(max(each) - min(each) < HAND_SIZE for each in (ranks, low_ace)):
        return "Drawing to a straight gives your best chance."
    return f"{'These are the best cards' if keep[1:] else 'It is the best card'} to build on."


def _why_enter(grounds: Grounds, bet: Fold | Call | Raise) -> str:
    """Nobody has raised, so the question is how many hands can be played from here."""
    facts = grounds.facts
    behind = f"{facts.to_act} still to act" if facts.to_act else "nobody left to act"
    if facts.position is None:
        higher = higher_upcards(grounds.view, grounds.can.seat)
        showing = counted(higher, "higher upcard") if higher else "no higher upcard"
        where = f"With {counted(len(facts.rivals), 'other')} in and {showing} out"
    elif facts.topic == "shoving":
        where = f"With {counted(round(facts.depth), 'big blind')} and {behind}"
    else:
        where = f"From {POSITION_NAMES[facts.position]} with {behind}"
    share = f"{max(grounds.range_share, _LEAST_SHOWN):.0%} of hands"
    if isinstance(bet, Fold):
        return f"{where}, expert plays {share}, and this is too weak."
    if isinstance(bet, Call):
        return f"{where}, expert just calls {share}, this among them."
    if _is_all_in(grounds, bet):
        return f"{where}, expert raises {share}, and this one all-in."
    return f"{where}, expert raises {share}, this among them."


def _why_raise(grounds: Grounds, bet: Raise) -> str:
    facts = grounds.facts
    if grounds.is_ahead:
        if not facts.is_first_street and not is_ordinary_size(grounds.view, bet):
            return "You seem to be ahead, though so large a bet relies on that read being right."
        if _is_all_in(grounds, bet):
            return "You win more than your share against hands that play this way, so go all-in."
        if len(facts.rivals) > 1:
            return f"You win more than your share against {len(facts.rivals)}, so build the pot."
        return "You beat most of the hands that play this way, so build the pot."
    if not any(grounds.view.seats[seat].stack for seat in facts.rivals):
        return "A raise may shut out the others, and leave you alone against the all-in."
    if facts.is_last_street:
        return _why_raise_last(grounds)
    if grounds.outs >= _A_REAL_DRAW:
        return f"They may fold now, and if not you have {counted(grounds.outs, 'out')}."
    is_holdem = grounds.view.rules.game == "holdem"
    if facts.is_first_street and is_holdem and any(card[0] == "A" for card in grounds.view.cards):
        return "They may fold, and your ace makes aces and ace-king less likely."
    if facts.topic == "continuation-bet":
        return "You raised before the flop, so a bet is believed and can win the pot now."
    if grounds.odds.chance * (len(facts.rivals) + 1) > _ABOUT_EVEN:
        return "You win about your share at a showdown, and a raise adds the chance of a fold."
    return "They may fold, and the hand still has chances if they do not."


def _why_raise_last(grounds: Grounds) -> str:
    if grounds.odds.chance >= _SELDOM:
        return "A thin bet: some worse hands call it, and some better ones fold."
    if blocker := _flush_blocker(grounds.view):
        return (
            f"A bluff: you seldom win a showdown, and your {face(blocker)} blocks the best flush."
        )
    made = rank(grounds.view.cards + grounds.view.board)
    on_board = rank(grounds.view.board).category if grounds.view.board else Category.HIGH_CARD
    if made.category > max(on_board, Category.PAIR):
        name = made.category.title.lower()
        return f"Even your {name} seldom beats the hands that play this way, so it bluffs."
    return "A bluff: you seldom win a showdown, and better hands may fold."


def _why_check(grounds: Grounds) -> str:
    facts, is_strong = grounds.facts, grounds.odds.chance > _PROBABLY_AHEAD
    if facts.raiser_to_act:
        return "Check to the raiser, who will often bet, and then decide."
    if is_strong and facts.to_act:
        return "You are probably ahead, and a check may draw a bet from a worse hand."
    if facts.is_last_street and not facts.to_act:
        return "Too few worse hands would call a bet, so take the showdown for nothing."
    if facts.is_last_street:
        return "Too few worse hands would call a bet, and too few better ones would fold."
    if is_strong:
        return "You are probably ahead, and a check hides that and keeps worse hands in."
    if not facts.to_act:
        return "The hand is not worth a bigger pot yet, and a check moves on for nothing."
    return f"The hand is not worth a bigger pot yet, with {facts.to_act} still to act."


def _why_call(grounds: Grounds) -> str:
    facts = grounds.facts
    if grounds.call_value < -_SLIGHT:
        return "Expert calls with hands like this, though its rough value favours a fold."
    if grounds.margin >= 0:
        if grounds.is_for_prizes and facts.is_facing_all_in:
            return "In prizes a loss costs more than a win gains, and the hand is good even so."
        if facts.call_ends_betting:
            return "The pot pays enough for your chance, and no more betting can push you out."
        if not facts.to_act and not facts.is_last_street:
            return "The pot pays enough for your chance, and your call closes the betting."
        return "The pot pays enough for your chance against the hands that bet this way."
    if facts.is_last_street or facts.call_ends_betting:
        if not grounds.is_close:
            return "Expert calls here, though the count of your chance argues against it."
        return "It is close, and folding hands this good would let any bluff win."
    if grounds.outs:
        return f"The price is high, but your {counted(grounds.outs, 'out')} can win more later."
    if facts.has_position:
        return "The price is high, but you act last, and later bets can repay it."
    return "The price is high, but later bets can repay it when you improve."


def _why_fold(grounds: Grounds) -> str:
    facts = grounds.facts
    if grounds.call_value > _SLIGHT:
        return "Expert folds hands like this, though its rough value favours a call."
    if grounds.margin < 0:
        if grounds.margin > -_VERY_CLOSE and grounds.is_close:
            return "It is close, but you win a little too seldom to pay this price."
        if grounds.margin > -_VERY_CLOSE and not (facts.is_last_street or facts.call_ends_betting):
            return "Your chance is near the price, but the bets still to come would cost you more."
        return "Against the hands that bet this way, you win too seldom to pay this price."
    if grounds.is_for_prizes and facts.is_facing_all_in:
        return "The chips favour a call, but in prizes a loss costs more than a win gains."
    if facts.to_act:
        return f"The price looks fair, but with {facts.to_act} still to act it may not be the last."
    if facts.is_last_street or facts.call_ends_betting:
        if not grounds.is_close:
            return "Expert folds here, though the count of your chance argues against it."
        return "It is close, and you have better hands than this to call with."
    if facts.position and not facts.has_position:
        return "The price looks fair, but out of position this seldom stands the later bets."
    return "The price looks fair, but this hand will seldom stand the bets still to come."


def _is_all_in(grounds: Grounds, bet: Raise) -> bool:
    me = grounds.view.seats[grounds.can.seat]
    return bet.to == me.bet + me.stack


def _flush_blocker(view: View) -> Card | None:
    """The viewer's card that the best flush on this board would need."""
    suits = [card[1] for card in view.board]
    for suit in {suit for suit in suits if suits.count(suit) == _FLUSH_ON_BOARD}:
        highest = next(each + suit for each in RANKS[::-1] if each + suit not in view.board)
        if highest in view.cards:
            return highest
    return None
