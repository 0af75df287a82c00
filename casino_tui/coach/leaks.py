"""Finds the habits that cost a player most, once there are enough decisions to be sure of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

from casino_tui.coach.circumstances import Topic
from casino_tui.coach.decision_review import DecisionReview, Kind
from casino_tui.coach.positions import POSITION_NAMES, Position

MOST_LEAKS = 3
_LEAST_CHANCES, _LEAST_FAULTS = 15, 3
_STANDARD_ERRORS = 2.6
"""How far a frequency must be from expert's. Dozens are tried, so the usual two would not do."""
_MOST_HANDS = 50
_BY_POSITION: tuple[Topic, ...] = ("opening", "facing-raise")

_HABITS: dict[Topic, tuple[str, str, str]] = {
    "opening": ("fold first in", "limp", "open"),
    "limped": ("fold after a limp", "check or call after a limp", "raise a limp"),
    "facing-raise": ("fold to raises", "call raises", "3-bet"),
    "facing-3-bet": ("fold to 3-bets", "call 3-bets", "raise 3-bets"),
    "shoving": ("fold a short stack first in", "limp a short stack", "open a short stack"),
    "facing-shove": ("fold to an all-in", "call an all-in", "raise an all-in"),
    "third-street": ("fold third street", "check or call on third street", "raise third street"),
    "continuation-bet": ("give up the flop", "check the flop as raiser", "continuation bet"),
    "facing-continuation-bet": (
        "fold to continuation bets",
        "call continuation bets",
        "raise continuation bets",
    ),
    "betting": (
        "fold when you could check",
        "check when you could bet",
        "bet when you could check",
    ),
    "facing-bet": ("fold to later bets", "call later bets", "raise later bets"),
    "facing-last-bet": ("fold to the last bet", "call the last bet", "raise the last bet"),
}
"""In each kind of spot, the words for a fold, a call and a raise."""
_DRILLS: dict[tuple[str, Topic], str] = {
    ("holdem", "opening"): "opening",
    ("holdem", "facing-raise"): "blinds",
    ("holdem", "facing-3-bet"): "3-bets",
    ("holdem", "shoving"): "short-stack",
    ("holdem", "facing-shove"): "short-stack",
    ("holdem", "facing-last-bet"): "river",
    ("stud", "third-street"): "third-street",
    ("draw", "drawing"): "draw",
}
OWN_MISTAKES = "mistakes"
_BETS: tuple[Kind, ...] = ("fold", "call", "raise")


class Situation(NamedTuple):
    game: str
    topic: Topic
    position: Position | None


class Leak(NamedTuple):
    situation: Situation
    did: Kind
    chances: int
    frequency: float
    expert_frequency: float
    """With the same cards, in the same spots."""
    cost: float
    """In big blinds, over all those chances."""
    hands: tuple[tuple[str, int], ...]
    """The costliest: each hand's id, and the event of the decision."""

    @property
    def drill(self) -> str:
        """The name of the one that practises it."""
        game, topic, position = self.situation
        if topic == "facing-raise" and position not in ("SB", "BB"):
            return OWN_MISTAKES
        return _DRILLS.get((game, topic), OWN_MISTAKES)

    @property
    def words(self) -> str:
        _, topic, position = self.situation
        if self.did == "draw":
            return f"You keep the wrong cards in {self.frequency:.0%} of draws."
        where = f" from {POSITION_NAMES[position]}" if position else ""
        habit = _HABITS[topic][_BETS.index(self.did)]
        return (
            f"You {habit}{where} {self.frequency:.0%} of the time, "
            f"where expert does {self.expert_frequency:.0%}."
        )


@dataclass
class _Counts:
    chances: int = 0
    times: Counter[Kind] = field(default_factory=Counter)
    expected: defaultdict[Kind, float] = field(default_factory=lambda: defaultdict(float))
    faults: defaultdict[Kind, list[tuple[float, str, int]]] = field(
        default_factory=lambda: defaultdict(list)
    )


class LeakFinder:
    def __init__(self) -> None:
        self._counts: defaultdict[Situation, _Counts] = defaultdict(_Counts)

    def add(self, hand: str, game: str, blind: int, reviews: Iterable[DecisionReview]) -> None:
        for review in reviews:
            position = review.position if review.topic in _BY_POSITION else None
            counts = self._counts[Situation(game, review.topic, position)]
            counts.chances += 1
            # Every draw is a draw, so the habit is a faulty one, which expert never makes.
            if review.did != "draw" or review.is_fault:
                counts.times[review.did] += 1
            for kind in _BETS:
                counts.expected[kind] += review.expert_frequency(kind)
            if review.is_fault:
                counts.faults[review.did].append((review.cost / blind, hand, review.event))

    def leaks(self) -> list[Leak]:
        """The costliest first."""
        found = [
            Leak(
                situation,
                did,
                counts.chances,
                counts.times[did] / counts.chances,
                counts.expected[did] / counts.chances,
                sum(cost for cost, _, _ in faults),
                tuple((hand, event) for _, hand, event in sorted(faults)[::-1][:_MOST_HANDS]),
            )
            for situation, counts in self._counts.items()
            for did, faults in counts.faults.items()
            if _is_supported(counts, did)
        ]
        return sorted(found, key=lambda leak: -leak.cost)[:MOST_LEAKS]


def _is_supported(counts: _Counts, did: Kind) -> bool:
    if counts.chances < _LEAST_CHANCES or len(counts.faults[did]) < _LEAST_FAULTS:
        return False
    expected = counts.expected[did]
    variance = max(expected * (1 - expected / counts.chances), 1)
    return counts.times[did] - expected > _STANDARD_ERRORS * sqrt(variance)
