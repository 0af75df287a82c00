"""A card is two characters, rank then suit: `As`, `Td`. One that nobody saw is `??`."""

import re
from typing import Annotated

from pydantic import StringConstraints

from casino_tui.engine.model import Refusal
from casino_tui.engine.words import quoted

RANKS = "23456789TJQKA"
SUITS = "cdhs"  # Rising, for the bring-in and Stud's odd chip. Suits never rank hands.
GLYPHS = dict(zip(SUITS, "♣♦♥♠", strict=True))
UNKNOWN = "??"

Card = Annotated[str, StringConstraints(pattern=r"^([2-9TJQKA][cdhs]|\?\?)$")]
Cards = tuple[Card, ...]

DECK: Cards = tuple(rank + suit for rank in RANKS for suit in SUITS)
ORDER = {card: index for index, card in enumerate(DECK)}
"""Each card's place from the two of clubs (0) to the ace of spades (51)."""
RANK = {card: index // len(SUITS) + 2 for card, index in ORDER.items()}
"""Each card's rank, from 2 to 14 for the ace."""

_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")
_TYPED = re.compile(r"[\s,]*(?:(10|[2-9tjqka])([cdhs])|\?\?)[\s,]*")


def parse_cards(text: str) -> Cards:
    """Read cards as people type them: `AsKs`, `as ks`, `10h`, `A♠`."""
    plain = text.translate(_LETTERS).lower().strip()
    cards: list[Card] = []
    at = 0
    while at < len(plain):
        match = _TYPED.match(plain, at)
        if not match:
            raise Refusal(
                f"{quoted(plain[at : at + 2])} in {quoted(text)} is not a card. "
                "A card is a rank (2 to 10, J, Q, K, A) and a suit (c, d, h, s), such as As."
            )
        if len(cards) == len(DECK):
            raise Refusal(f"{quoted(text)} has more cards than a deck.")
        cards.append(match[1].replace("10", "t").upper() + match[2] if match[1] else UNKNOWN)
        at = match.end()
    return tuple(cards)


def face(card: Card) -> str:
    """`10♥`, as a player reads it."""
    return card if card == UNKNOWN else card[0].replace("T", "10") + GLYPHS[card[1]]


def faces(cards: Cards) -> str:
    return " ".join(map(face, cards))
