import pytest
from textual.screen import Screen

from casino_tui.history.index import index_path
from casino_tui.host.handlers import history as history_requests
from casino_tui.ui.history import loaded_rounds
from casino_tui.ui.history.screen import HistoryScreen
from casino_tui.ui.screens.reports.notice import NoticePanel
from tests.store.histories import casino_of, played, repeated
from tests.ui.driver import playing, screen_text
from tests.ui.history.casinos import at, heads_up, keys, long_history, pick


def shown(pilot):
    screen = pilot.app.screen
    return screen.loaded.at(screen.cursor)


def nets(game, outcomes):
    rounds = (each for each in long_history().pending if each.game == game)
    results = (result for each in rounds for result in each.results if result.player == "id0")
    return [result.net for result in results if result.outcome in outcomes]


async def test_filters_orders_and_players():
    async with playing(long_history(), start=at("history")) as pilot:
        await keys(pilot)
        screen = pilot.app.screen
        assert shown(pilot).number == long_history().rounds
        await pick(pilot, g="Draw", t="classic", r="Won")
        assert {(entry.game, entry.table, entry.outcome) for entry in screen.loaded.entries} == {
            ("draw", "classic", "win")
        }
        await pick(pilot, t="All stakes")
        await keys(pilot, "o")
        assert sorted(each.net for each in screen.loaded.entries) == sorted(nets("draw", ["win"]))
        await keys(pilot, "o")
        assert screen.loaded.total == len(nets("draw", ["loss", "fold"]))
        assert shown(pilot).worth == min(each.worth for each in screen.loaded.entries) < 0
        await keys(pilot, "p", "down", "enter")
        assert (screen.loaded.wanted.player, "Bob[/]" in screen_text(pilot.app)) == ("id1", True)
        await keys(pilot, "tab", "tab")
        assert screen.loaded.wanted.player == "id0"


async def test_a_long_list_is_walked_with_few_entries_held(home, monkeypatch):
    monkeypatch.setattr(loaded_rounds, "HELD_EACH_SIDE", 30)
    repeated(home, played(casino_of("Ann"), "craps", "classic", 5), 150)
    async with playing(start=at("history")) as pilot:
        await keys(pilot, *["pagedown"] * 5)
        screen = pilot.app.screen
        assert (screen.cursor > 60, shown(pilot).number) == (True, 150 - screen.cursor)
        assert len(screen.loaded.entries) <= 61
        await keys(pilot, "end", "down", "pageup", "pageup", "pageup")
        assert (screen.cursor < 120, shown(pilot).number) == (True, 150 - screen.cursor)
        await keys(pilot, "home", "up")
        assert "1 of 150" in screen_text(pilot.app)


async def test_a_long_catch_up_shows_its_progress(home, monkeypatch):
    monkeypatch.setattr(history_requests, "_NEAR_MS", 0)
    async with playing(long_history(), start=at("history")) as pilot:
        await keys(pilot)
        assert pilot.app.screen.query_one(NoticePanel).scene.title == "Reading the history"
        assert shown(pilot).number == long_history().rounds
        index_path(home).write_bytes(b"spoilt while the screen is open")
        await keys(pilot, "end")
        assert shown(pilot).number == 1


async def test_progress_that_comes_once_the_list_has_closed_is_dropped(monkeypatch):
    async with playing(long_history(), start=at("history")) as pilot:
        await keys(pilot)
        screen, reporters = pilot.app.screen, []

        async def ask(request, progress):
            reporters.append(progress)

        with monkeypatch.context() as patched:
            patched.setattr(pilot.app.connection, "ask", ask)
            await screen.ask(None)
        await pilot.app.switch_screen(Screen())
        reporters[0](1, 2)
        assert not screen.has_class("-notice")


async def test_a_click_picks_a_round_and_a_second_replays_it():
    async with playing(long_history(), start=at("history")) as pilot:
        await keys(pilot)
        for _ in range(2):
            await pilot.click(offset=(10, 5))
            await keys(pilot)
        assert pilot.app.screen.source.entry.number == long_history().rounds - 2
        await keys(pilot, "escape")
        assert isinstance(pilot.app.screen, HistoryScreen)


@pytest.mark.parametrize("save", [casino_of(), casino_of("Ann")], ids=["nobody", "newcomer"])
async def test_with_no_rounds_no_key_does_harm(save):
    async with playing(save, start=at("history")) as pilot:
        await keys(pilot, "enter", "down", "end", "o", "tab")
        for key in "gtrwacm":
            await keys(pilot, key, "enter" if save.players else "down")
        assert "No rounds yet" in screen_text(pilot.app)


async def test_filters_that_let_nothing_through_say_so():
    async with playing(heads_up("7d2c QsQh f"), start=at("history")) as pilot:
        await keys(pilot, "o")
        assert "No such rounds" in screen_text(pilot.app)


def test_snapshot(snap):
    async def then(pilot):
        await keys(pilot, "down")
        assert screen_text(pilot.app).count("# Stud limit") == 2

    assert snap(long_history(), start=at("history"), then=then)


def test_empty_snapshot(snap):
    assert snap(casino_of("Ann"), start=at("history"), then=keys)
