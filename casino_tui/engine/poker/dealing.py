"""Cards leave the deck: the deal, the draw, and what happens when the deck runs short."""

from casino_tui.engine.cards import DECK, UNKNOWN, Cards, face
from casino_tui.engine.model import Refusal, replaced
from casino_tui.engine.poker.actions import Deal, Dealing
from casino_tui.engine.poker.events import BoardDealt, Dealt, Discarded, Reshuffled, StreetBegan
from casino_tui.engine.poker.state import Hand
from casino_tui.engine.words import counted


def begin_street(hand: Hand) -> Hand:
    index, live = hand.street + 1, hand.live
    street = hand.setup.rules.streets[index]
    each, shared = street.down + street.up, street.shared
    if each * len(live) > len(DECK) - len(hand.out):
        each, shared = 0, shared + each  # Too few to go round, so one card serves everyone.
    return hand.but(
        street=index,
        phase="draw" if street.draw else "deal",
        turn=live[0],
        owed=tuple([each if seat in live else 0 for seat in range(len(hand.owed))]),
        board_owed=shared,
        log=(*hand.log, StreetBegan(street=index)),
    )


def wanted(hand: Hand) -> Dealing:
    for seat, count in enumerate(hand.owed):
        if count:
            return Dealing(to=seat, count=min(count, len(DECK) - len(hand.out)))
    return Dealing(to="board", count=hand.board_owed)


def deal(hand: Hand, action: Deal) -> Hand:
    cards = action.cards
    to = wanted(hand).to if action.to is None else action.to
    if to == "board":
        _check(hand, cards, 0 if any(hand.owed) else hand.board_owed, "The board")
        return hand.but(
            board=hand.board + cards,
            board_owed=hand.board_owed - len(cards),
            out=hand.out + cards,
            log=(*hand.log, BoardDealt(cards=cards)),
        )
    owed = hand.owed[to]
    _check(hand, cards, min(owed, len(DECK) - len(hand.out)), hand.setup.names[to])
    # A hand that is already turned up gets the rest of its cards face up.
    split = 0 if to in hand.shown else max(0, owed - hand.this_street.up)
    down, up = cards[:split], cards[split:]
    return _restocked(
        hand.but(
            down=replaced(hand.down, to, hand.down[to] + down),
            up=replaced(hand.up, to, hand.up[to] + up),
            owed=replaced(hand.owed, to, owed - len(cards)),
            out=hand.out + cards,
            log=(*hand.log, Dealt(seat=to, down=down, up=up)),
        )
    )


def discard(hand: Hand, cards: Cards) -> Hand:
    seat = hand.turn
    kept = list(hand.down[seat])
    for card in cards:
        if card not in kept:
            raise Refusal(f"{hand.setup.names[seat]} has no {face(card)} to discard.")
        kept.remove(card)
    return _restocked(
        hand.but(
            phase="deal",
            down=replaced(hand.down, seat, tuple(kept)),
            discards=replaced(hand.discards, seat, hand.discards[seat] + cards),
            owed=replaced(hand.owed, seat, len(cards)),
            log=(*hand.log, Discarded(seat=seat, cards=cards)),
        )
    )


def check_fresh(hand: Hand, cards: Cards) -> None:
    for index, card in enumerate(cards):
        if card != UNKNOWN and (card in hand.out or card in cards[:index]):
            raise Refusal(f"The {face(card)} has been dealt already.")


def _check(hand: Hand, cards: Cards, owed: int, who: str) -> None:
    if not 0 < len(cards) <= owed:
        due = counted(owed, "card") if owed else "no cards"
        raise Refusal(f"{who} is due {due} now, not {len(cards)}.")
    check_fresh(hand, cards)


def _restocked(hand: Hand) -> Hand:
    """If the deck ran out in a draw, make a new one of all but the drawing player's discards."""
    seat = hand.turn
    if len(hand.out) < len(DECK) or not hand.owed[seat]:
        return hand
    held = tuple(card for other in hand.live for card in hand.holding(other))
    return hand.but(out=held + hand.board + hand.discards[seat], log=(*hand.log, Reshuffled()))
