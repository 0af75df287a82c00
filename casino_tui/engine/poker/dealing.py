"""Cards leave the deck: the deal, the draw, and what happens when the deck runs short."""

from typing import Literal

from casino_tui.engine.cards import DECK, UNKNOWN, Cards, face
from casino_tui.engine.model import Refusal, replaced, reusing
from casino_tui.engine.poker.actions import Deal, Dealing
from casino_tui.engine.poker.events import BoardDealt, Dealt, Discarded, Reshuffled, StreetBegan
from casino_tui.engine.poker.state import Hand
from casino_tui.engine.words import counted

_dealing, _street_began = reusing(Dealing), reusing(StreetBegan)
# A `Deal` has checked its cards, so its event is a copy of one of these and skips that work.
_DEALT = Dealt.model_construct(seat=0, down=())
_BOARD_DEALT = BoardDealt.model_construct(cards=())


def begin_street(hand: Hand) -> Hand:
    index, live, owed = hand.street + 1, hand.live, hand.owed
    street = hand.setup.rules.streets[index]
    each, shared = street.down + street.up, street.shared
    if each * len(live) > len(DECK) - len(hand.out):
        each, shared = 0, shared + each  # Too few to go round, so one card serves everyone.
    return hand.but(
        street=index,
        phase="draw" if street.draw else "deal",
        turn=live[0],
        owed=tuple([each * (seat in live) for seat in range(len(owed))]) if each else owed,
        board_owed=shared,
        log=(*hand.log, _street_began(index)),
    )


def wanted(hand: Hand) -> Dealing:
    owed = hand.owed
    if not any(owed):
        return _dealing("board", hand.board_owed)
    seat = _first_owed(owed)
    return _dealing(seat, min(owed[seat], len(DECK) - len(hand.out)))


def deal(hand: Hand, action: Deal) -> Hand:
    cards, to, owed, out = action.cards, action.to, hand.owed, hand.out
    if to is None:
        to = _first_owed(owed) if any(owed) else "board"
    if to == "board":
        _check(hand, cards, 0 if any(owed) else hand.board_owed, to)
        return hand.but(
            board=hand.board + cards,
            board_owed=hand.board_owed - len(cards),
            out=out + cards,
            log=(*hand.log, _BOARD_DEALT.but(cards=cards)),
        )
    _check(hand, cards, min(owed[to], len(DECK) - len(out)), to)
    # A hand that is already turned up gets the rest of its cards face up.
    split = 0 if to in hand.shown else max(0, owed[to] - hand.this_street.up)
    down, up, downs, ups = cards[:split], cards[split:], hand.down, hand.up
    return _reshuffled_if_empty(
        hand.but(
            down=replaced(downs, to, downs[to] + down),
            up=replaced(ups, to, ups[to] + up) if up else ups,
            owed=replaced(owed, to, owed[to] - len(cards)),
            out=out + cards,
            log=(*hand.log, _DEALT.but(seat=to, down=down, up=up)),
        )
    )


def discard(hand: Hand, cards: Cards) -> Hand:
    seat = hand.turn
    kept = list(hand.down[seat])
    for card in cards:
        if card not in kept:
            raise Refusal(f"{hand.setup.names[seat]} has no {face(card)} to discard.")
        kept.remove(card)
    return _reshuffled_if_empty(
        hand.but(
            phase="deal",
            down=replaced(hand.down, seat, tuple(kept)),
            discards=replaced(hand.discards, seat, hand.discards[seat] + cards),
            owed=replaced(hand.owed, seat, len(cards)),
            log=(*hand.log, Discarded(seat=seat, cards=cards)),
        )
    )


def check_fresh(hand: Hand, cards: Cards) -> None:
    out = hand.out + cards
    for card in cards:
        if out.count(card) > 1 and card != UNKNOWN:
            raise Refusal(f"The {face(card)} has been dealt already.")


def _first_owed(owed: tuple[int, ...]) -> int:
    return owed.index(next(filter(None, owed)))


def _check(hand: Hand, cards: Cards, owed: int, to: int | Literal["board"]) -> None:
    if not 0 < len(cards) <= owed:
        who = "The board" if to == "board" else hand.setup.names[to]
        due = counted(owed, "card") if owed else "no cards"
        raise Refusal(f"{who} is due {due} now, not {len(cards)}.")
    check_fresh(hand, cards)


def _reshuffled_if_empty(hand: Hand) -> Hand:
    """If the deck ran out in a draw, make a new one of all but the drawing player's discards."""
    if len(hand.out) < len(DECK) or not hand.owed[seat := hand.turn]:
        return hand
    held = tuple(card for other in hand.live for card in hand.holding(other))
    return hand.but(out=held + hand.board + hand.discards[seat], log=(*hand.log, Reshuffled()))
