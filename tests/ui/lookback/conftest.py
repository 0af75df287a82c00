import pytest

from casino_tui.coach.backroom import Backroom
from casino_tui.ui.lookback import base


@pytest.fixture
def real_backroom():
    """Ask for this to have a process started. Otherwise jobs run here, which is quicker."""


@pytest.fixture(autouse=True)
def _backroom(request, monkeypatch):
    class InProcess(Backroom):
        def _exchange(self, job, report):
            return job(report)

    if "real_backroom" not in request.fixturenames:
        monkeypatch.setattr(base, "Backroom", InProcess)
