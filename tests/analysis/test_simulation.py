import numpy as np
import pytest

from casino_tui.analysis import simulation
from casino_tui.analysis.comparison import axis, bar_rows, outcomes
from casino_tui.analysis.simulation import Chart, RunSettings, simulate
from casino_tui.analysis.system import System
from casino_tui.catalog.strategies import load_strategy, strategy_paths
from casino_tui.engine.craps.casino import step
from casino_tui.engine.craps.dice import THROWS, Roll
from casino_tui.engine.model import Refusal
from tests.engine.craps.tables import play, rules_of, table

CASINO = rules_of("casino")


@pytest.fixture
def own(tmp_path):
    def load(*bets):
        path = tmp_path / "mine.toml"
        path.write_text("".join(f"[[bet]]\n{bet}\n" for bet in bets), encoding="utf-8")
        return load_strategy(str(path))

    return load


def live_run(strategy, throws, plan):
    """One run on the engine itself, with a real rack: its result, rolls and whether it broke."""
    state = table(wallet=plan.wallet / 100)
    system = System(strategy, state)
    streaks = system.no_streaks
    for rolls, throw in enumerate([*throws, None]):
        result = state.seats[0].wallet - plan.wallet
        if result >= plan.stop_win:
            break
        try:
            for _, state in system.bets(state, streaks):  # noqa: B007, B020
                pass
        except Refusal:
            return result, rolls, True
        if throw is None or result <= -plan.stop_loss:
            break
        state, events = step(state, Roll(dice=THROWS[throw]))
        streaks = system.after_roll(state, streaks, events)
    return result, rolls, False


@pytest.mark.parametrize("name", strategy_paths())
@pytest.mark.parametrize("wallet", [90, 1000])
def test_the_simulator_matches_the_live_engine_on_the_same_dice(name, wallet):
    strategy, plan = (
        load_strategy(name),
        RunSettings(wallet=wallet * 100, stop_win=15000, stop_loss=20000),
    )
    throws = np.random.default_rng(1).integers(36, size=(60, 12), dtype=np.uint8)
    runs = Chart(strategy, CASINO).run(throws, 12, plan, lambda: None)
    results, rolls, broke = zip(*(live_run(strategy, each, plan) for each in throws.T), strict=True)
    assert (runs.results.tolist(), runs.rolls, runs.busted) == ([*results], sum(rolls), sum(broke))


def test_a_hundred_rolls_of_the_pass_line():
    (summary,) = simulate([load_strategy("pass")], CASINO, RunSettings(runs=200_000, seed=1))
    assert abs(summary.mean + 292) < summary.margin < 25
    assert (summary.rolls, summary.busted) == (20_000_000, 0)


def stakes_after(strategy, rolls):
    state = table()
    system = System(strategy, state)
    streaks = system.no_streaks
    for roll in [*rolls.split(), None]:
        state = [state, *(after for _, after in system.bets(state, streaks))][-1]
        if roll:
            state, events = play(roll, state)
            streaks = system.after_roll(state, streaks, events)
    return {wager.spot: wager.stake // 100 for wager in state.seats[0].wagers}


@pytest.mark.parametrize(
    ("name", "rolls", "stakes"),
    [
        ("pass-odds", "5", {"pass": 10, "odds pass": 40}),
        ("dont-pass-odds", "5", {"dontpass": 10, "odds dontpass": 60}),
        ("martingale", "2 4 7", {"pass": 40}),
        ("martingale", "2 3 11", {"pass": 10}),
        ("press", "4 6 6 8", {"place 6": 48, "place 8": 24}),
        ("press", "4 6 6 6", {"place 6": 12, "place 8": 12}),
        ("iron-cross", "7", {}),
        ("iron-cross", "4 9", {"place 5": 10, "place 6": 12, "place 8": 12, "field": 5}),
        (
            "molly",
            "4 5 6 8",
            {"pass": 10, "come 5": 10, "come 6": 10}
            | {"odds pass": 30, "odds come 5": 40, "odds come 6": 50},
        ),
    ],
)
def test_built_in_strategies_bet_as_they_say(name, rolls, stakes):
    assert stakes_after(load_strategy(name), rolls) == stakes


def test_conditions(own):
    strategy = own(
        'make = "place 6 6"\nwhen = "Point on and point is not 6"',
        'make = "down place 6"\nwhen = "point is 6 or 8"',
    )
    found = [stakes_after(strategy, rolls) for rolls in ("", "4", "4 4 6")]
    assert found == [{}, {"place 6": 6}, {}]


@pytest.mark.parametrize(
    ("bet", "reason"),
    [
        ('make = "pas 10"', "bet 1: .*Did you mean 'pass'"),
        ('make = "pass 1"', r"bet 1: Pass line: the least is \$5"),
        ('make = "pass 0"', "more than zero"),
        ('make = "inside 22"', "one by one"),
        ('make = "pass 5"\nwhen = "sunday"', "not a condition"),
        ('make = "pass 5"\nwhen = "point is 7"', "never the point"),
        ('make = "pass 5"\nafter_wins = [5]\nafter_losses = [5]', "not both"),
        ('mak = "pass 5"', "bet 1: 'mak' is not a key here. Did you mean 'make'"),
    ],
)
def test_a_mistake_names_the_file(own, bet, reason):
    with pytest.raises(Refusal, match=f"mine.toml.*{reason}"):
        simulate([own(bet)], CASINO, RunSettings(runs=10))


def test_too_many_tables_are_refused(monkeypatch):
    monkeypatch.setattr(simulation, "MOST_TABLES", 20)
    with pytest.raises(Refusal, match="more than 20 different tables"):
        simulate([load_strategy("molly")], CASINO, RunSettings(runs=100, seed=1))


def test_progress_rises_to_the_whole_and_a_seed_repeats_the_dice():
    reports, strategy = [], load_strategy("pass")
    plan = RunSettings(runs=20_000, stop_win=2000, seed=-4)
    first, second = simulate([strategy] * 2, CASINO, plan, lambda *report: reports.append(report))
    assert reports == sorted(reports)
    assert reports[-1] == (4_000_000, 4_000_000)
    assert first == second == simulate([strategy], CASINO, plan)[0]


def test_the_chart_puts_losses_left_of_zero():
    (summary,) = simulate([load_strategy("pass")], CASINO, RunSettings(runs=2))
    chart = outcomes([summary._replace(quantiles=[-9000] * 250 + [9000] * 750)], 20)
    assert bar_rows(chart.heights[0], 1) == ["▃" + " " * 18 + "█"]
    assert axis(chart) == "-$95      $0    +$95"
