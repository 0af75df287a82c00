"""The reviews of a visit's poker hands, gathered a hand at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from casino_tui.coach.decision_review import DecisionReview

_MOST_LISTED = 20


class Mistake(NamedTuple):
    hand: int
    """Its index among the visit's hands."""
    review: DecisionReview


@dataclass
class VisitReview:
    worst: list[Mistake] = field(default_factory=list)
    """The costliest first."""
    decisions: int = 0
    mistakes: int = 0
    cost: float = 0
    """Of all the mistakes, in chips."""
    unreviewed_hands: int = 0

    def add(self, hand: int, reviews: Sequence[DecisionReview]) -> None:
        found = [Mistake(hand, review) for review in reviews if review.grade == "mistake"]
        self.decisions += len(reviews)
        self.mistakes += len(found)
        self.cost += sum(each.review.cost for each in found)
        self.worst = sorted(self.worst + found, key=lambda each: -each.review.cost)[:_MOST_LISTED]
