"""What a poker felt is asked to show."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from casino_tui.engine.cards import UNKNOWN, Cards
from casino_tui.engine.poker.events import Awarded
from casino_tui.engine.poker.view import View
from casino_tui.ui.art.cards import Held

FlightEnd = int | Literal["pot"]


class Flight(NamedTuple):
    """Chips, or with no amount a card, on the way between a seat and the pot."""

    start: FlightEnd
    end: FlightEnd
    amount: int = 0
    progress: float = 0


class FeltScene(NamedTuple):
    view: View
    anchor: int
    """The seat drawn at the bottom."""
    marked: frozenset[int] = frozenset()
    """Which of its cards are lifted for discard."""
    cursor: int | None = None
    flights: tuple[Flight, ...] = ()
    notes: Mapping[int, str] | None = None
    """A few words to show at a seat, such as its chance of winning."""
    cover: str = ""
    """Whose turn the cover is hiding."""


def cards_of(view: View, seat: int, *, mark_all: bool = False) -> list[Held]:
    """A seat's cards, the face-down ones first. A showdown marks those of the winners that play."""
    sitter = view.seats[seat]
    cards = (UNKNOWN,) * sitter.hidden + sitter.down + sitter.up
    best = view.best_hand(seat) if sitter.shown and view.ended else None
    if best is None:
        return [Held(card) for card in cards]
    won = mark_all or any(isinstance(each, Awarded) and seat in each.winners for each in view.log)
    return _marked(cards, best.cards, won=won)


def most_cards(view: View) -> int:
    """How many one player holds by the end."""
    return sum(street.down + street.up for street in view.rules.streets)


def board_of(view: View) -> list[Held]:
    if view.ended:
        winner = view.ended.outcomes.index("win")
        if view.seats[winner].shown and (best := view.best_hand(winner)):
            return _marked(view.board, best.cards, won=True)
    return [Held(card) for card in view.board]


def _marked(cards: Cards, playing: Cards, *, won: bool) -> list[Held]:
    return [
        Held(card, "spare" if card not in playing else "plays" if won else "plain")
        for card in cards
    ]
