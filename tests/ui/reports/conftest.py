import pytest

from casino_tui.coach.advice import Advice
from casino_tui.coach.review import Verdict


@pytest.fixture
def fixed_reviews(monkeypatch):
    """Fixed verdicts, so that a snapshot shows the layout and outlasts any tuning of the coach."""

    def review(setup, events, seat):
        kinds = ("called", "raised", "folded")
        own = [n for n, each in enumerate(events) if each.kind in kinds and each.seat == seat]
        advice = Advice(0.17, needed=0.29, move="Fold", reason="The price is too high.")
        return [Verdict(n, "Call $4", advice, cost=n % 7, error=2.5) for n in own]

    monkeypatch.setattr("casino_tui.coach.review.review", review)
