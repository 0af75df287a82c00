"""The coach's advice and grades, in words."""

from collections.abc import Callable, Sequence

from textual.content import Content

from casino_tui.coach.decision_review import DecisionReview, PlannedMove
from casino_tui.engine.cards import faces
from casino_tui.engine.poker.rules import Rules
from casino_tui.engine.words import counted
from casino_tui.protocol.poker import CoachAdvice
from casino_tui.ui.poker.grades import value_words, verdict_line

Fits = Callable[[Sequence[Content]], bool]


def advice_lines(rules: Rules, advice: CoachAdvice, fits: Fits | None) -> list[Content]:
    """The figures, the options, and last the advice. Without `fits`, each option has a line."""
    figures = _figures(advice)
    if not advice.move:
        return [figures]
    said = Content.assemble((f"{advice.move}. ", "bold"), advice.reason)
    moves = sorted(advice.plan, key=lambda move: -move.frequency)
    options = [_option(rules, move) for move in moves] if len(moves) > 1 else []
    if fits is None:
        return [figures, said, *options]
    for count in range(len(options), 0, -1):  # Short of room, the rarest are left out.
        listed = Content.styled(" · ", "$muted").join(options[:count])
        for lines in ([figures, listed, said], [figures, said + " " + listed]):
            if fits(lines):
                return lines
    return [figures, said]


def grade_lines(rules: Rules, review: DecisionReview, *, is_past: bool) -> list[Content]:
    """The verdict, and the reason for any other move that the coach preferred."""
    when = f"Last hand, {faces(review.cards)}" if is_past else review.street
    verdict = Content.styled(f"{when}: ", "$muted") + verdict_line(rules, review)
    return [verdict] if review.grade == "good" else [verdict, Content(review.reason)]


def _figures(advice: CoachAdvice) -> Content:
    figures = [advice.odds.chance_words]
    if advice.odds.needed is not None:
        figures.append(f"a call needs {advice.odds.needed:.0%}")
    if advice.outs:
        figures.append(f"{counted(advice.outs, 'out')} (cards that help)")
    if advice.keep:
        figures.append(f"plan to keep {faces(advice.keep)}")
    return Content.styled(" · ".join(figures), "$gold")


def _option(rules: Rules, move: PlannedMove) -> Content:
    """`65% Raise $6 +$1.50`"""
    words = move.words.split()[0] if move.to is None else move.words.replace(" to ", " ")
    worth = f" {'~' * move.is_rough}{value_words(rules, move.value)}" if move.value else ""
    return Content.styled(f"{move.frequency:.0%} {words}{worth}", "$muted")
