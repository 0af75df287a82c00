"""A round of betting: who acts, what they may do, and what it does to the chips."""

from typing import Literal

from casino_tui.engine.cards import DECK, ORDER, UNKNOWN
from casino_tui.engine.model import Refusal, replaced
from casino_tui.engine.poker import structures
from casino_tui.engine.poker.actions import Betting, Call, Fold, Raise
from casino_tui.engine.poker.events import Called, Folded, Gathered, Posted, Raised, Returned
from casino_tui.engine.poker.rules import Limit
from casino_tui.engine.poker.state import Hand, Round
from casino_tui.engine.ranking import rank


def post(hand: Hand, what: Literal["ante", "blind"], amounts: tuple[int, ...]) -> Hand:
    paid = tuple(map(min, amounts, hand.stacks))
    posts = [Posted(seat=seat, what=what, paid=each) for seat, each in enumerate(paid) if each]
    return hand.but(
        stacks=tuple(map(int.__sub__, hand.stacks, paid)), bets=paid, log=(*hand.log, *posts)
    )


def open_round(hand: Hand) -> Hand:
    """Start the betting on this street. `turn` is the first seat that might act."""
    setup, size = hand.setup, structures.opening_size(hand)
    blind = max(setup.blinds) if hand.street == 0 else 0
    first = _opener(hand)
    round_ = Round(
        level=blind or (setup.rules.bring_in if hand.street == 0 else 0),
        full=blind,
        size=size,
        count=max(1, blind // size) if blind else 0,
        acted_at=(None,) * len(hand.stacks),
        capped=len(hand.with_chips) > 2,
        leader=first,
    )
    return hand.but(phase="bet", round=round_, turn=first)


def next_to_act(hand: Hand, first: int) -> int | None:
    """The first seat from `first` on that has a decision, or None if the round is over."""
    round_, bets, able = _round(hand), hand.bets, hand.with_chips
    if len(hand.live) == 1 or not able:
        return None
    if len(able) == 1 and all(bets[able[0]] >= bets[seat] for seat in hand.live):
        return None
    acted_at, level = round_.acted_at, round_.level
    waiting = [seat for seat in able if acted_at[seat] is None or bets[seat] < level]
    for seat in waiting:
        if seat >= first:
            return seat
    return waiting[0] if waiting else None


def choices(hand: Hand) -> Betting:
    """The one legality check: `act` allows just what this offers."""
    seat, round_, rules = hand.turn, _round(hand), hand.setup.rules
    bet, stack = hand.bets[seat], hand.stacks[seat]
    owed = round_.level - bet
    least = most = None
    if _why_no_raise(hand, round_, seat) is None:
        least, most = structures.raise_range(hand, round_, seat)
        least, most = min(least, bet + stack), min(most, bet + stack)
    bring_in = owed > 0 and rules.bring_in > 0 and not any(hand.bets)
    short = round_.full < round_.level and (rules.bring_in or isinstance(rules.betting, Limit))
    return Betting(
        seat=seat,
        call=min(owed, stack),
        may_fold=seat != round_.leader if bring_in else owed > 0 or rules.customs.free_fold,
        bring_in=bring_in,
        verb="complete" if short else "raise" if round_.level else "bet",
        least=least,
        most=most,
        fixed=isinstance(rules.betting, Limit),
    )


def act(hand: Hand, move: Fold | Call | Raise) -> Hand:
    can, round_ = choices(hand), _round(hand)
    seat = can.seat
    if isinstance(move, Fold):
        if not can.may_fold:
            why = "the lowest upcard must open" if can.bring_in else "there is no bet to fold to"
            raise Refusal(f"{hand.setup.names[seat]} may not fold: {why}.")
        live = tuple([other for other in hand.live if other != seat])
        return hand.but(live=live, log=(*hand.log, Folded(seat=seat)))
    event: Called | Raised
    if isinstance(move, Call):
        event = Called(seat=seat, paid=can.call, bring_in=can.bring_in)
        round_ = round_.but(acted_at=replaced(round_.acted_at, seat, round_.level))
    elif can.allows(move.to):
        event = Raised(seat=seat, paid=move.to - hand.bets[seat], to=move.to, verb=can.verb)
        round_ = structures.raised(hand, round_, seat, move.to)
    else:
        raise Refusal(_bad_raise(hand, can, move.to))
    return hand.but(
        stacks=replaced(hand.stacks, seat, hand.stacks[seat] - event.paid),
        bets=replaced(hand.bets, seat, hand.bets[seat] + event.paid),
        round=round_,
        log=(*hand.log, event),
    )


def gather(hand: Hand, *, dead: bool = False) -> Hand:
    """Give back what nobody matched, unless it is dead money, and put the rest in the pot."""
    bets, stacks, log = hand.bets, hand.stacks, hand.log
    if not any(bets):
        return hand
    second, most = sorted(bets)[-2:]
    if most > second and not dead:
        seat = bets.index(most)
        bets = replaced(bets, seat, second)
        stacks = replaced(stacks, seat, stacks[seat] + most - second)
        log = (*log, Returned(seat=seat, amount=most - second))
    return hand.but(
        stacks=stacks,
        bets=(0,) * len(bets),
        gathered=tuple(map(int.__add__, hand.gathered, bets)),
        log=(*log, Gathered()),
    )


def _round(hand: Hand) -> Round:
    assert hand.round is not None, "betting starts with open_round"
    return hand.round


def _opener(hand: Hand) -> int:
    setup = hand.setup
    if setup.rules.bring_in:
        showing = {seat: [card for card in hand.up[seat] if card != UNKNOWN] for seat in hand.live}
        # min and max take the first of equals, which is the earliest dealt.
        if hand.street == 0:
            return min(
                showing, key=lambda s: min(map(ORDER.__getitem__, showing[s]), default=len(DECK))
            )
        return max(showing, key=lambda s: rank(showing[s]).strength if showing[s] else ())
    if hand.street == 0 and any(setup.blinds):
        last_blind = max(range(len(setup.blinds)), key=lambda seat: (setup.blinds[seat], seat))
        # Heads-up the big blind is seat 0, even when the two blinds are equal.
        return (
            1 if len(setup.blinds) == 2 and setup.blinds[0] >= setup.blinds[1] else last_blind + 1
        )
    return 0


def _why_no_raise(hand: Hand, round_: Round, seat: int) -> str | None:
    if hand.bets[seat] + hand.stacks[seat] <= round_.level:
        return "calling takes every chip they have"
    if len(hand.with_chips) == 1 and not hand.setup.rules.customs.idle_raise:
        return "every opponent is all-in"
    return structures.why_closed(hand, round_, seat)


def _bad_raise(hand: Hand, can: Betting, to: int) -> str:
    name, amount = hand.setup.names[can.seat], hand.setup.rules.amount
    if can.least is None or can.most is None:
        only = f"call {amount(can.call)}" if can.call else "check"
        why = _why_no_raise(hand, _round(hand), can.seat)
        return f"{name} may only {only}{' or fold' * can.may_fold}: {why}."
    verb = "bet" if can.verb == "bet" else f"{can.verb} to"
    if can.least == can.most:
        allowed = f"exactly {amount(can.least)}"
    else:
        allowed = f"{amount(can.least)} {'or' if can.fixed else 'through'} {amount(can.most)}"
    if to > hand.bets[can.seat] + hand.stacks[can.seat]:
        why = "nobody can bet chips they do not have"
    else:
        why = "that is too little" if to < can.least else "the limit does not allow that"
    return f"{name} may {verb} {allowed}, not {amount(to)}: {why}."
