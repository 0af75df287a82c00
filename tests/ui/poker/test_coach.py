"""The coach at a live table: its options, its grades, the ranges, and turning cards up."""

import re

import pytest

from casino_tui.engine.poker.actions import Call, Fold
from casino_tui.host import bot_jobs
from tests.saves import stacked, with_players, with_settings
from tests.ui.driver import playing, press, screen_text, until


@pytest.fixture(autouse=True)
def _bots_call(monkeypatch):
    monkeypatch.setattr(bot_jobs, "decide", lambda *_: Call())


def on_the_button(cards, **settings):
    save = stacked(with_players("Ann"), "holdem", "no-limit", "7c 2h", "8d 3s", cards, bots=2)
    return with_settings(save, known_games=("holdem",), **settings)


async def showing(pilot, pattern):
    await until(pilot, lambda: re.search(pattern, screen_text(pilot.app), re.S))


async def test_advice_has_each_options_frequency_and_worth_and_leads_to_the_ranges():
    async with playing(on_the_button("As Ks", coach=True)) as pilot:
        await showing(pilot, r"100% Raise \$\d \+\$\d.* 0% Fold")
        await press(pilot, "w")
        await showing(pilot, r"Your strategy +A♠ K♠")
        await press(pilot, "tab")
        await showing(pilot, "may hold 100% of hands")


async def test_a_coach_that_waits_gives_nothing_away_and_grades_the_move():
    async with playing(on_the_button("As Ah")) as pilot:
        await press(pilot, "m")
        assert "The coach will grade your move." in screen_text(pilot.app)
        await press(pilot, "w")
        assert "once you have made a move" in screen_text(pilot.app)
        assert not re.search("You win|k coach", screen_text(pilot.app))
        await press(pilot, "f")
        await showing(pilot, "Last hand, A♠ A♥: ✗ Fold, a mistake. Coach: Raise")
        await press(pilot, "w")
        await showing(pilot, "Your strategy +A♠ A♥")


async def test_a_grade_is_kept_from_the_others_at_the_keyboard():
    save = stacked(with_players("Ann", "Bob"), "holdem", "limit", "Ks Kh", "7c 7d")
    async with playing(with_settings(save, coach=True, coach_waits=True)) as pilot:
        await press(pilot, "space", "c")
        for keys in (["w"], ["e"], ["space"]):
            await press(pilot, *keys)
            assert "Before the flop: " not in screen_text(pilot.app)
            assert not screen_text(pilot.app).startswith(" Ranges")
        await press(pilot, "r", "enter", "space")
        await showing(pilot, r"Before the flop: . Call")


async def test_the_computers_cards_are_turned_up_only_once_the_hand_is_over(monkeypatch):
    monkeypatch.setattr(bot_jobs, "decide", lambda *_: Fold())
    async with playing(on_the_button("As Ks", auto_deal=False)) as pilot:
        await press(pilot, "e")
        assert "No round has finished" in screen_text(pilot.app)
        pilot.app.clear_notifications()
        await press(pilot, "f", "e")
        await showing(pilot, "Ranges")
        assert all(card in screen_text(pilot.app) for card in ("7♣", "2♥", "8♦", "3♠"))


def test_advice(snap):
    assert snap(on_the_button("Kd 8c", coach=True), then=lambda pilot: showing(pilot, "You win"))


def test_a_grade(snap):
    async def fold(pilot):
        await press(pilot, "f")
        await showing(pilot, "a mistake")

    save = on_the_button("As Ah", coach=True, coach_waits=True, auto_deal=False)
    assert snap(with_settings(save, skip_after_fold=False), then=fold)
