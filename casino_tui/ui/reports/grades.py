"""A graded decision as a mark and as a sentence."""

from textual.content import Content

from casino_tui.coach.decision_review import DecisionReview, Grade
from casino_tui.engine.poker.rules import Rules
from casino_tui.ui.reports.wording import cost_words

MARKS: dict[Grade, tuple[str, str]] = {
    "good": ("✓", "$good"),
    "unsure": ("?", "$muted"),
    "inaccuracy": ("!", "bold $gold"),
    "mistake": ("✗", "bold $bad"),
}
"""Each grade's mark, and its ink."""


def verdict_line(rules: Rules, review: DecisionReview) -> Content:
    mark, ink = MARKS[review.grade]
    return Content.styled(f"{mark} {verdict_words(rules, review)}", ink)


def verdict_words(rules: Rules, review: DecisionReview) -> str:
    """`Call $4, a mistake. Coach: Fold. Cost: about $2 (±$0.40).`"""
    played, coach = review.played, f"Coach: {review.advised}"
    if review.is_fault:
        grade = "a mistake" if review.grade == "mistake" else "an inaccuracy"
        return f"{played}, {grade}. {coach}. Cost: about {cost_words(rules, review)}."
    if review.grade == "unsure":
        return f"{played}. {coach}, but it is unsure that this is worse."
    if played == review.advised:
        return f"{played}, as the coach would."
    return f"{played}. {coach}, but this is as good."
