"""The review of one player's decisions in a hand, as lines of text."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from casino_tui.coach.decision_review import DecisionReview
from casino_tui.engine.poker.rules import Rules
from casino_tui.engine.words import counted
from casino_tui.ui.replay.frames import Line
from casino_tui.ui.reports.wording import cost_words, estimate_words, odds_words


def decision_lines(rules: Rules, name: str, review: DecisionReview) -> tuple[Line, ...]:
    mark, ink = _mark_of(review)
    text = f"{mark} {name}: {review.played}"
    if review.played == review.advised:
        text += ", as the coach would."
    elif review.mistake:
        text += f". Coach: {review.advised}. Cost: about {cost_words(rules, review)}."
    elif review.cost:
        text += f". Coach: {review.advised}. Too close to call: {cost_words(rules, review)}."
    else:
        text += f". Coach: {review.advised}, but this costs nothing."
    return Line(text, ink), Line(review.reason, "$muted"), Line(odds_words(review), "$muted")


def hand_verdict(rules: Rules, name: str, reviews: Sequence[DecisionReview]) -> str:
    if not reviews:
        return f"{name} has no decision to review in this hand."
    costs = [each.cost for each in reviews if each.mistake]
    decisions = counted(len(reviews), "decision") if len(reviews) > 1 else "one decision"
    if not costs:
        return f"No mistake in {name}'s {decisions}."
    cost = estimate_words(rules, sum(costs))
    return f"{counted(len(costs), 'mistake')} in {name}'s {decisions}, costing about {cost}."


def lines_by_street(
    rules: Rules, reviews: Sequence[DecisionReview], frame_of: Callable[[int], int]
) -> Iterator[Line]:
    for street, on_street in groupby(reviews, lambda review: review.street):
        yield Line(street, "$muted")
        for review in on_street:
            mark, ink = _mark_of(review)
            cost = f" (-{estimate_words(rules, review.cost)})" if review.mistake else ""
            yield Line(f"{mark} {review.played}{cost}", ink, frame_of(review.event))


def _mark_of(review: DecisionReview) -> tuple[str, str]:
    """A mark for a decision, and its ink."""
    return ("✗", "bold $bad") if review.mistake else ("✓", "$good")
