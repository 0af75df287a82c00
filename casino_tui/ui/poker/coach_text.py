"""The coach's advice, in words."""

from textual.content import Content

from casino_tui.engine.cards import faces
from casino_tui.engine.words import counted
from casino_tui.protocol.poker import CoachAdvice


def coach_lines(advice: CoachAdvice) -> list[Content]:
    """The figures, then the advice."""
    figures = [advice.odds.chance_words]
    if advice.odds.needed is not None:
        figures.append(f"a call needs {advice.odds.needed:.0%}")
    if advice.outs:
        figures.append(f"{counted(advice.outs, 'out')} (cards that help)")
    if advice.keep:
        figures.append(f"plan to keep {faces(advice.keep)}")
    lines = [Content.styled(" · ".join(figures), "$gold")]
    if advice.move:
        lines.append(Content.assemble((f"{advice.move}. ", "bold"), advice.reason))
    return lines
