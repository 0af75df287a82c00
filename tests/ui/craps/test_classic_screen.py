import pytest

from casino_tui.store.player import CrapsRecord
from casino_tui.ui.craps.classic_felt import ClassicFelt
from tests.ui.craps.tables import load_dice, seated
from tests.ui.driver import playing, press, screen_text, settle, until


def ann(pilot):
    return pilot.app.store.save.players[0]


async def test_three_games_and_the_report_on_leaving(monkeypatch):
    load_dice(monkeypatch, 7, 12, 4, 5, 7)
    async with playing(seated("classic")) as pilot:
        await press(pilot, "space")
        assert "A natural. You win $5.00." in screen_text(pilot.app)
        await press(pilot, "a", "1", "0", "space")
        assert ann(pilot).bankroll == 11500
        await press(pilot, "f", "up", "right", "space")
        assert "Double the stake?" in screen_text(pilot.app)
        await press(pilot, "d", "space")
        assert "The point is still 4. Roll again." in screen_text(pilot.app)
        await press(pilot, "space")
        assert "Seven out. You lose $32.00." in screen_text(pilot.app)
        assert "Bet $16 for" in screen_text(pilot.app)
        await press(pilot, "q")
        assert "bankroll of $83.00" in screen_text(pilot.app)
        assert "2 wins, 1 loss, 2 bets for, 1 bet against" in screen_text(pilot.app)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("4.99", "The least stake is $5.00"),
        ("100.01", "your bankroll, $100.00"),
        ("-5", "cannot be negative"),
        ("5.001", "more than two decimals"),
        ("ten", "Type the stake in digits"),
    ],
)
async def test_a_bad_stake_is_refused_with_its_reason(typed, reason):
    async with playing(seated("classic")) as pilot:
        await press(pilot, *typed, "space")
        assert reason in screen_text(pilot.app)
        assert (pilot.app.store.save.rounds, pilot.app.store.save.table.in_play) == (0, None)


async def test_no_doubling_is_offered_past_the_bankroll(monkeypatch):
    load_dice(monkeypatch, 6)
    async with playing(seated("classic")) as pilot:
        await press(pilot, *"$60", "space", "d")
        assert "cannot cover twice the stake" in screen_text(pilot.app)
        assert "Double to" not in screen_text(pilot.app)
        assert pilot.app.store.save.table.in_play.stake == 6000


async def test_going_broke_ends_play_and_next_time_starts_from_scratch(monkeypatch):
    load_dice(monkeypatch, 4, 7)
    async with playing(seated("classic", craps_stake=5000)) as pilot:
        await press(pilot, "space", "d", "space")
        assert "Next time you start again from $100.00" in screen_text(pilot.app)
        assert (ann(pilot).bankroll, ann(pilot).craps.losses) == (0, 1)
    async with playing() as pilot:
        assert "start from scratch" in screen_text(pilot.app)
        assert "Bet $5 for" in screen_text(pilot.app)
        assert (ann(pilot).bankroll, ann(pilot).craps) == (10000, CrapsRecord())


async def test_a_roll_is_saved_before_it_is_shown_and_skipping_it_bets_nothing(monkeypatch):
    load_dice(monkeypatch, 11)
    monkeypatch.setattr("casino_tui.ui.craps.classic.TUMBLE_FRAMES", 10_000)
    async with playing(seated("classic"), pace="slow") as pilot:
        felt = pilot.app.screen.query_one(ClassicFelt)
        await pilot.press("space")
        await until(pilot, lambda: felt.scene.tumble)
        assert ann(pilot).bankroll == 10500
        assert "105" not in screen_text(pilot.app)
        await pilot.press("space")
        await settle(pilot)
        assert (pilot.app.store.save.rounds, felt.scene.tumble) == (1, None)


def test_the_point_is_set_with_the_coach_on(snap, monkeypatch):
    async def check(pilot):
        assert "You win 66.7% (2/3); doubling is worth +$4.00." in screen_text(pilot.app)

    load_dice(monkeypatch, 4)
    assert snap(seated("classic", craps_stake=1200), "o", "a", "space", then=check)


def test_a_game_is_won(snap, monkeypatch):
    load_dice(monkeypatch, 9, 3, 9)
    assert snap(seated("classic"), "space", "space", "space")
