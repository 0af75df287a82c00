"""Plain blunders to put in place of a real decision. Only the cards and the bets define them."""

from casino_tui.engine.cards import RANK
from casino_tui.engine.poker.actions import Call, Fold, Raise
from casino_tui.engine.ranking import Category, rank

OPENING_BLINDS = 2.25


def blunder(seen, did):
    """The name and the action of a blunder that this six-handed Hold'em decision allows, if any."""
    can, folded = seen.legal, isinstance(did, Fold)
    if not can.call:
        return None
    if seen.street:
        if not folded and _is_monster(seen):
            return "folded monster, after the flop", Fold()
        if folded and _has_nothing(seen) and 3 * can.call >= seen.pot:  # Half the pot or more.
            return "wild call, after the flop", Call()
        return None
    raises = sum(event.kind == "raised" for event in seen.log)
    ranks = "".join(sorted(card[0] for card in seen.cards))
    if not folded and ranks in ("AA", "KK", "QQ", "AK") and raises < 3:
        return "folded monster, before the flop", Fold()
    if not (folded and _is_junk(seen.cards)):
        return None
    if not raises and seen.seat > 1:
        return "junk open", Raise(to=round(OPENING_BLINDS * max(seen.setup.blinds)))
    if raises > 1 or (raises and seen.seat != 1):  # The big blind may call one raise with much.
        return "wild call, before the flop", Call()
    return None


def _is_junk(cards):
    """Unsuited, nothing above a jack, and three ranks or more apart."""
    low, high = sorted(RANK[card] for card in cards)
    return cards[0][1] != cards[1][1] and high <= 11 and high - low >= 3


def _is_monster(seen):
    """Two pair or better, which needs both hole cards."""
    made = rank(seen.cards + seen.board).category
    with_one = max(rank((card, *seen.board)).category for card in seen.cards)
    is_paired = rank(seen.board).category > Category.HIGH_CARD
    return made > with_one and made >= (Category.FULL_HOUSE if is_paired else Category.TWO_PAIR)


def _has_nothing(seen):
    """No pair of its own, no ace, and not four cards to a straight or a flush."""
    cards = seen.cards + seen.board
    ranks = {RANK[card] for card in cards}
    ranks |= {1} if 14 in ranks else set()
    suits = [card[1] for card in cards]
    has_draw = max(map(suits.count, suits)) >= 4 or any(
        len(ranks & set(range(low, low + 5))) >= 4 for low in range(1, 11)
    )
    is_unimproved = rank(cards).category == rank(seen.board).category
    has_ace = any(card[0] == "A" for card in seen.cards)
    return is_unimproved and not has_ace and not (has_draw and len(seen.board) < 5)
