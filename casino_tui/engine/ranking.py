"""The best poker hand in up to seven cards: its strength, its name and the cards that play."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from casino_tui.engine.cards import ORDER, RANK, Card, Cards

HAND_SIZE = 5
_ACE = 14
_RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").capitalize()


# Each category's name, and how many of its cards that name accounts for; the rest are kickers.
_WORDING = {
    Category.HIGH_CARD: ("{one[0]} high", 1),
    Category.PAIR: ("pair of {many[0]}", 2),
    Category.TWO_PAIR: ("two pair, {many[0]} and {many[2]}", 4),
    Category.THREE_OF_A_KIND: ("three {many[0]}", 3),
    Category.STRAIGHT: ("straight, {one[0]} high", 5),
    Category.FLUSH: ("flush, {one[0]} high", 1),
    Category.FULL_HOUSE: ("full house, {many[0]} over {many[3]}", 5),
    Category.FOUR_OF_A_KIND: ("four {many[0]}", 4),
    Category.STRAIGHT_FLUSH: ("straight flush, {one[0]} high", 5),
}


class Ranked(NamedTuple):
    category: Category
    cards: Cards
    """The cards that play, the most telling first."""

    @property
    def strength(self) -> tuple[int, ...]:
        """Greater for the better hand, and equal for a tie."""
        return (self.category, *[RANK[card] for card in self.cards])

    @property
    def name(self) -> str:
        if self.category is Category.STRAIGHT_FLUSH and RANK[self.cards[0]] == _ACE:
            return "Royal flush"
        one = [rank_name(card) for card in self.cards]
        many = [name + ("es" if name == "six" else "s") for name in one]
        return _WORDING[self.category][0].format(one=one, many=many).capitalize()


def rank_name(card: Card) -> str:
    return _RANK_NAMES[RANK[card] - 2]


def rank(cards: Iterable[Card]) -> Ranked:
    """Rank one to seven known cards. Fewer than five make no straight or flush."""
    falling = sorted(cards, key=ORDER.__getitem__, reverse=True)
    by_suit: dict[str, list[Card]] = {}
    for card in falling:
        by_suit.setdefault(card[1], []).append(card)
    # Seven cards that hold a straight or a flush cannot also hold a full house or quads.
    suited = max(by_suit.values(), key=len)
    if len(suited) >= HAND_SIZE:
        if run := _straight(suited):
            return Ranked(Category.STRAIGHT_FLUSH, run)
        return Ranked(Category.FLUSH, tuple(suited[:HAND_SIZE]))
    if run := _straight(falling):
        return Ranked(Category.STRAIGHT, run)
    return _of_a_kind(falling)


def deciding_kicker(winner: Ranked, loser: Ranked) -> str | None:
    """`king kicker`, when the two hands have the same name and a side card parts them."""
    if winner.name == loser.name:
        named = _WORDING[winner.category][1]
        for ours, theirs in zip(winner.cards[named:], loser.cards[named:], strict=True):
            if RANK[ours] != RANK[theirs]:
                return f"{rank_name(ours)} kicker"
    return None


def _straight(falling: list[Card]) -> Cards | None:
    by_rank = {RANK[card]: card for card in reversed(falling)}
    if _ACE in by_rank:
        by_rank[1] = by_rank[_ACE]
    ranks = sorted(by_rank, reverse=True)
    for start in range(len(ranks) - HAND_SIZE + 1):
        if ranks[start] - ranks[start + HAND_SIZE - 1] == HAND_SIZE - 1:
            return tuple(by_rank[each] for each in ranks[start : start + HAND_SIZE])
    return None


def _of_a_kind(falling: list[Card]) -> Ranked:
    by_rank: dict[str, list[Card]] = {}
    for card in falling:
        by_rank.setdefault(card[0], []).append(card)
    # The sort is stable, so the higher of two equal groups comes first.
    first, second, *_ = *sorted(by_rank.values(), key=len, reverse=True), []
    if len(first) == 4:
        category, made = Category.FOUR_OF_A_KIND, first
    elif len(second) >= 2:
        category = Category.FULL_HOUSE if len(first) == 3 else Category.TWO_PAIR
        made = first + second[:2]
    else:
        category = (Category.HIGH_CARD, Category.PAIR, Category.THREE_OF_A_KIND)[len(first) - 1]
        made = first
    kickers = [card for card in falling if card not in made]
    return Ranked(category, tuple((made + kickers)[:HAND_SIZE]))
