"""The worker's jobs about one spot. Each imports NumPy there, and answers in plain values."""

from collections.abc import Sequence

from casino_tui.coach.chart_choice import ChartChoice, ChartPage
from casino_tui.coach.decision_review import DecisionReview
from casino_tui.coach.range_report import RangeReport
from casino_tui.coach.spot import Spot, hand_after
from casino_tui.engine.poker.actions import Call, Discard, Fold, Raise
from casino_tui.engine.poker.machine import step
from casino_tui.engine.poker.view import View, view, view_after

Move = Fold | Call | Raise | Discard


def ranges(spot: Spot, _progress: object) -> RangeReport:
    from casino_tui.coach.ranges import range_report

    return range_report(spot.view())


def chart(choice: ChartChoice, _progress: object) -> ChartPage:
    from casino_tui.coach.charts import chart_page

    return chart_page(choice)


def grade(spot: Spot, move: Move, _progress: object) -> DecisionReview:
    """Refuses a move that is not allowed."""
    from casino_tui.coach.review import review_move

    seen = spot.decision()
    step(hand_after(spot.setup, spot.actions()), move)
    return review_move(seen, move)


def play_on(spot: Spot, seed: int, moves: Sequence[Move], _progress: object) -> View:
    """Once the hand is over, every card is shown."""
    from casino_tui.coach.play_again import play_again

    hand = play_again(spot, seed, moves)
    if hand.phase == "over":
        return view_after(hand.setup, hand.log, spot.seat)
    return view(hand, spot.seat)
