"""The review's jobs for the worker. They answer in plain values, so the caller needs no NumPy.

They report no progress: a job that does is stopped by ending its process, and starting another
would take longer than finishing these.
"""

from collections.abc import Sequence

from casino_tui.coach.decision_review import DecisionReview
from casino_tui.engine.poker.events import Event, Seen
from casino_tui.engine.poker.rules import Setup
from casino_tui.engine.poker.view import advanced, view_after


def reviews(
    setup: Setup, events: Sequence[Event], seat: int, _progress: object
) -> list[DecisionReview]:
    from casino_tui.coach.review import review

    return review(setup, events, seat)


def equities(
    setup: Setup, seen: Sequence[Seen], frame_ends: Sequence[int], _progress: object
) -> list[dict[int, float]]:
    """Each known hand's share of the pot after the first so many events, for each frame."""
    from casino_tui.coach.advice import known_equities

    by_cards: dict[object, dict[int, float]] = {}
    shares, view = [], view_after(setup, ())
    for end in frame_ends:
        view = advanced(view, seen[len(view.log) : end])
        cards = view.board, *((each.status, each.down, each.up, each.drew) for each in view.seats)
        if cards not in by_cards:
            contested = len(view.live) > 1
            found = known_equities(view) if contested else {}
            by_cards[cards] = {seat: float(share) for seat, share in found.items()}
        shares.append(by_cards[cards])
    return shares
