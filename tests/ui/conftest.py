import pytest

from tests.ui.driver import SIZES, make_app, press, settle


@pytest.fixture(autouse=True)
def true_colour(monkeypatch):
    """On Windows, Rich asks the console and not the environment."""
    monkeypatch.setattr("textual.constants.COLOR_SYSTEM", "truecolor")


@pytest.fixture(params=SIZES, ids=lambda size: "{}x{}".format(*size))
def size(request):
    return request.param


@pytest.fixture
def snap(snap_compare, size):
    """`snap(save, *keys)`: compare the screen after those keys with its snapshot, at both sizes."""

    def snap(save, *keys, then=None, **options):
        async def before(pilot):
            await settle(pilot)
            await press(pilot, *keys)
            if then:
                await then(pilot)

        return snap_compare(make_app(save, **options), terminal_size=size, run_before=before)

    return snap
