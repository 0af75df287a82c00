"""The coach's advice, in words."""

from textual.content import Content

from casino_tui.engine.cards import faces
from casino_tui.engine.poker.view import View
from casino_tui.engine.words import counted


def coaching(view: View) -> list[Content]:
    """The figures, then the advice. It takes some thought, so call it from a thread."""
    from casino_tui.coach.advice import advise  # It brings NumPy.

    advice = advise(view)
    if advice.chance is None:
        return []
    figures = [f"You win about {advice.chance:.0%}"]
    if advice.needed is not None:
        figures.append(f"a call needs {advice.needed:.0%}")
    if advice.outs:
        figures.append(counted(len(advice.outs), "out"))
    if advice.keep and advice.action is None:
        figures.append(f"plan to keep {faces(advice.keep)}")
    lines = [Content.styled(" · ".join(figures), "$gold")]
    if advice.move:
        lines.append(Content.assemble((f"{advice.move}. ", "bold"), advice.reason))
    return lines
