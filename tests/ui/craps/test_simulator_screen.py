from casino_tui.analysis import simulation
from casino_tui.analysis.simulation import simulate
from casino_tui.host.worker import ProcessWorker
from casino_tui.store.save import Save
from tests.ui.driver import key_event, playing, press, screen_text, until


async def open_simulator(app):
    app.routes.visit("simulator")


async def finished(pilot):
    await until(pilot, lambda: "Median" in screen_text(pilot.app))


async def test_strategies_and_terms_are_picked_and_a_long_run_is_cancelled():
    async with playing(Save(), start=open_simulator, worker=ProcessWorker()) as pilot:
        screen = pilot.app.screen
        await finished(pilot)
        await press(pilot, "enter", "tab", "left", "space")
        await until(pilot, lambda: screen.summaries[0].runs == 1000)
        assert [summary.name for summary in screen.summaries] == ["pass-odds", "iron-cross"]
        await press(pilot, "left", "down", *["right"] * 4)
        pilot.app.post_message(key_event("space"))
        await until(pilot, lambda: "Rolling" in screen_text(pilot.app))
        assert screen.choices.run_settings[:2] == (1_000_000, 10_000)
        await press(pilot, "escape")
        assert "The run was cancelled." in screen_text(pilot.app)
        assert screen.summaries[0].runs == 1000


async def test_a_broken_strategy_file_is_named(home):
    (home / "strategies").mkdir(parents=True)
    (home / "strategies" / "mine[b].toml").write_text('[[bet]]\nmake = "pas 5"', encoding="utf-8")
    async with playing(Save(), (120, 40), start=open_simulator) as pilot:
        await press(pilot, "tab", "up", "enter", "space")
        await until(pilot, lambda: "mine[b].toml, bet 1" in screen_text(pilot.app))


def test_the_comparison(snap, monkeypatch):
    def seeded(strategies, rules, run_settings, report):
        return simulate(strategies, rules, run_settings._replace(seed=1), report)

    monkeypatch.setattr(simulation, "simulate", seeded)
    assert snap(Save(), start=open_simulator, then=finished)
