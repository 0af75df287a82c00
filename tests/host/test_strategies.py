import pytest

from casino_tui.analysis.strategy.summary import MOST_ROLLS, RunSettings
from casino_tui.engine.model import Refusal
from casino_tui.host import players
from casino_tui.protocol.strategies import GetStrategy, ListStrategies, Simulate
from tests.connections import JsonConnection
from tests.host.hosts import hosting
from tests.saves import with_players


async def test_a_guest_gets_only_listed_strategies_short_runs_and_no_folder(home):
    (home / "strategies").mkdir(parents=True)
    (home / "strategies" / "empty.toml").touch()
    (home / "strategies" / "odd.toml").write_text("bet = 1", encoding="utf-8")
    save = players.create_guest(with_players("Ann"), "Bob")
    async with hosting(save) as keyboard:
        guest = JsonConnection(keyboard.host, save.players[-1].id)
        *_, empty, odd = (await guest.ask(ListStrategies())).strategies
        assert (empty.about, odd.about[:9]) == ("empty.toml is empty.", "odd.toml:")
        for request, reason in (
            (GetStrategy(str(home / "strategies" / "odd.toml")), "no strategy called"),
            (Simulate(("pass",), "classic", RunSettings()), "casino craps table"),
            (Simulate(("pass",), "casino", RunSettings(runs=0)), "limits"),
            (Simulate(("pass",), "casino", RunSettings(rolls=10_000)), "fewer runs"),
        ):
            with pytest.raises(Refusal, match=reason):
                await guest.ask(request)
        settings = RunSettings(runs=20, rolls=MOST_ROLLS, shooters=2)
        (summary,) = (await guest.ask(Simulate(("pass",), "strip", settings))).summaries
        assert (summary.endings["shooters"], summary.wagered > 0) == (1, True)
