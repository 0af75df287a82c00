"""What the bots' worker is asked. Each job imports NumPy there, and never in the host."""

from typing import NamedTuple

from casino_tui.bots.chance import Chance
from casino_tui.bots.learning.memory import Memory
from casino_tui.engine.poker.actions import Action, Raise
from casino_tui.engine.poker.view import View
from casino_tui.protocol.message import Progress
from casino_tui.protocol.poker import CoachAdvice


class BotTurn(NamedTuple):
    """All that a computer player is told. It holds no card that its seat has not seen."""

    name: str
    level: str
    view: View
    chance: Chance
    memory: Memory


def decide(turn: BotTurn, _progress: Progress) -> Action:
    from casino_tui.bots.roster import opponent

    luck = turn.chance.source("bot", len(turn.view.log))
    return opponent(turn.name, turn.level, turn.memory).decide(turn.view, luck)


def advise(view: View, _progress: Progress) -> CoachAdvice | None:
    from casino_tui.coach.advice import advise

    advice = advise(view)
    if advice.odds is None:
        return None
    return CoachAdvice(
        odds=advice.odds,
        outs=len(advice.outs),
        keep=advice.keep if advice.keep and advice.action is None else (),
        move=advice.move,
        reason=advice.reason,
        raise_to=advice.action.to if isinstance(advice.action, Raise) else None,
        plan=advice.plan,
    )
