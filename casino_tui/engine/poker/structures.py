"""How much may be bet: spread-limit, limit, pot-limit and no-limit."""

from casino_tui.engine.cards import UNKNOWN
from casino_tui.engine.model import replaced
from casino_tui.engine.poker.rules import Limit, NoLimit, PotLimit, Spread
from casino_tui.engine.poker.state import Hand, Round


def opening_size(hand: Hand) -> int:
    betting = hand.setup.rules.betting
    if isinstance(betting, Limit):
        return betting.big if hand.this_street.big else betting.small
    return betting.least


def raise_range(hand: Hand, round_: Round, seat: int) -> tuple[int, int]:
    """The least and most to raise to, before the player's own stack is considered."""
    match hand.setup.rules.betting:
        case Limit(big=big):
            # A raise builds on the last full bet, which is what completes a short one.
            least = round_.full + round_.size
            return least, round_.full + big if _open_pair(hand) else least
        case Spread(least=least, most=most):
            return round_.full + least, round_.full + most
        case PotLimit():
            least = round_.level + round_.size
            return least, max(least, round_.level + _pot_after_call(hand, round_, seat))
        case NoLimit():
            return round_.level + round_.size, hand.bets[seat] + hand.stacks[seat]


def why_closed(hand: Hand, round_: Round, seat: int) -> str | None:
    """Why the structure lets this player raise no more, if it does not."""
    betting, acted_at = hand.setup.rules.betting, round_.acted_at[seat]
    if isinstance(betting, Limit) and round_.capped and round_.count >= betting.cap:
        return f"the betting is capped at a bet and {betting.cap - 1} raises"
    if acted_at is None:
        return None
    if isinstance(betting, Limit | Spread):
        reopened = round_.full > acted_at
    else:
        reopened = round_.level - acted_at >= round_.size  # So short all-ins add up.
    return None if reopened else "an all-in for less than a full raise does not reopen the betting"


def raised(hand: Hand, round_: Round, seat: int, to: int) -> Round:
    size = round_.size
    match hand.setup.rules.betting:
        case Limit(big=big):
            full = 2 * (to - round_.full) >= size
            size = big if to - round_.full > size else size
        case Spread():
            full = to - round_.full >= size
        case _:
            full = to - round_.level >= size
            size = max(size, to - round_.level)
    return round_.but(
        level=to,
        full=to if full else round_.full,
        size=size,
        count=round_.count + full,
        acted_at=replaced(round_.acted_at, seat, to),
        leader=seat,
    )


def _open_pair(hand: Hand) -> bool:
    if not hand.this_street.open_pair:
        return False
    showing = ([card[0] for card in hand.up[seat] if card != UNKNOWN] for seat in hand.live)
    return any(len(set(ranks)) < len(ranks) for ranks in showing)


def _pot_after_call(hand: Hand, round_: Round, seat: int) -> int:
    bets = hand.bets
    if hand.street == 0:
        bets = tuple(map(max, bets, hand.setup.blinds))  # A short blind counts as a whole one.
    return sum(hand.gathered) + sum(bets) + round_.level - bets[seat]
