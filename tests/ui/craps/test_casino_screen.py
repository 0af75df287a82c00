import pytest

from casino_tui.host import players
from casino_tui.protocol.casino_craps import RollDice
from casino_tui.ui.craps.felt.casino import CasinoFelt
from tests.saves import at_craps, bet, scripted, sent, table_of
from tests.ui.craps.tables import click, stakes, type_line
from tests.ui.driver import playing, press, saved, screen_text, settle, wait


async def test_a_hand_by_cursor():
    dice = scripted(totals=[4, 4])
    async with playing(at_craps("casino"), dealers=dice) as pilot:
        await press(pilot, "enter", "p", "space", "f")
        assert stakes(pilot) == {"pass": 10, "odds pass": 30}
        await press(pilot, "x")
        assert "Pass line is locked" in screen_text(pilot.app)
        await press(pilot, "u", "right", "3", "enter", "space")
        assert "Pass odds wins $50.00." in screen_text(pilot.app)
        await press(pilot, "r")
        assert stakes(pilot) == {"pass": 10}
        await press(pilot, "u", "q")
        assert "Ann leaves with $1,060.00 (+$60.00)" in screen_text(pilot.app)


async def test_the_typed_line_completes_and_explains():
    async with playing(at_craps("casino")) as pilot:
        await press(pilot, ":", "p", "l", "tab")
        assert "4  5  6  8  9  10" in screen_text(pilot.app)
        await type_line(pilot, "6 1")
        assert "Place 6: the least is $5." in screen_text(pilot.app)
        await type_line(pilot, "2")
        assert stakes(pilot) == {"place 6": 12}
        await type_line(pilot, ":roll 3 3")
        assert "type just 'roll'" in screen_text(pilot.app)
        await press(pilot, "escape")
        await type_line(pilot, ":roll")
        assert saved(pilot.app).rounds == 1


async def test_escape_leaves_the_typed_line_though_going_back_is_remapped_to_a_letter():
    save = at_craps("casino")
    async with playing(save.but(settings=save.settings.but(keys={"back": "z"}))) as pilot:
        await press(pilot, ":", "z")
        assert "esc Cancel" in screen_text(pilot.app)
        await press(pilot, "escape", "enter")
        assert stakes(pilot) == {"pass": 5}


async def test_a_click_bets_a_key_switches_and_a_right_click_takes_down(size):
    async with playing(at_craps("casino"), size) as pilot:
        await click(pilot, "hard 8")
        await press(pilot, "t")
        assert stakes(pilot) == {"hard 8": 5}
        assert "Turned off." in screen_text(pilot.app)
        await click(pilot, "hard 8", button=3)
        assert stakes(pilot) == {}


async def test_hops_and_horn_highs_are_bet_on_their_boards(size):
    async with playing(at_craps("casino"), size) as pilot:
        await click(pilot, "hop")
        await click(pilot, "hop 2 3")
        await press(pilot, "right", "enter", "p")
        assert stakes(pilot) == {"hop 2 3": 5, "hop 2 4": 10}
        await pilot.click(CasinoFelt, (20, 0))
        await settle(pilot)
        await click(pilot, "hornhigh")
        await click(pilot, "hornhigh 12")
        await press(pilot, "escape")
        assert stakes(pilot) == {"hop 2 3": 5, "hop 2 4": 10, "hornhigh 12": 5}
        await press(pilot, "enter")
        assert "HORN HIGH" in screen_text(pilot.app)
        await press(pilot, "space")
        assert "HORN HIGH" not in screen_text(pilot.app)


async def test_every_friend_is_told_their_result_on_a_small_screen():
    dice = scripted(totals=[7])
    save = at_craps("casino", "Ann", "Bob", "Cy")
    for seat, line in enumerate(("pass 10", "dontpass 20", "seven 5")):
        save = bet(save, line, "field 5", "two 1", seat=seat)
    async with playing(save, dealers=dice) as pilot:
        await press(pilot, "space")
        for result in ("Ann: +$4.00.", "Bob: -$26.00.", "Cy: +$14.00."):
            assert result in screen_text(pilot.app)


async def test_friends_share_the_table_and_it_comes_back_as_it_was():
    dice = scripted(totals=[6, 7, 5])
    async with playing(at_craps("casino", "Ann", "Bob[/]"), dealers=dice) as pilot:
        await press(pilot, "enter", "tab", "right", "right", "enter", "space", "space", "l")
        assert "Bob[/]: Don't pass wins $5.00." in screen_text(pilot.app)
        assert "The dice pass to Bob[/]." in screen_text(pilot.app)
        await press(pilot, "escape", "left", "left", "enter", "space")
        before = screen_text(pilot.app)
    async with playing() as pilot:
        assert screen_text(pilot.app) == before
        assert stakes(pilot, 1) == {"pass": 5}


async def test_friends_join_and_leave_between_rolls():
    save = players.create(bet(at_craps("casino"), "pass 10"), "Bob")
    async with playing(save, dealers=scripted(totals=[6, 6])) as pilot:
        await press(pilot, "space", "s", "down", "j", "enter", "up", "l")
        assert "Ann must stay until the dice decide: Pass line." in screen_text(pilot.app)
        await press(pilot, "enter", "space", "s", "l", "enter", "enter")
        assert table_of(saved(pilot.app)).people == saved(pilot.app).party == save.party[1:]
        assert stakes(pilot) == {"pass": 5}
        assert saved(pilot.app).named("Ann").wallet == 101_000


async def test_an_empty_rack_is_offered_a_refill():
    async with playing(at_craps("casino", wallet=0)) as pilot:
        assert "w Refill" in screen_text(pilot.app)
        await press(pilot, "w", "enter", "?")
        assert (stakes(pilot), saved(pilot.app).players[0].refills) == ({"pass": 5}, 1)


async def test_a_roll_is_settled_bet_by_bet(monkeypatch):
    dice = scripted(totals=[11])
    async with playing(
        bet(at_craps("casino"), "pass 5", "yo 1"), pace="fast", dealers=dice
    ) as pilot:
        felt, frames = pilot.app.screen.query_one(CasinoFelt), []
        show = felt.show
        monkeypatch.setattr(felt, "show", lambda scene: (frames.append(scene), show(scene)))
        await press(pilot, "space")
        await wait(pilot, 10)
        assert not frames[-1].telling
        assert [len(frame.events) for frame in frames if frame.tumble is None][:4] == [1, 2, 3, 3]
        assert {frame.state.seats[0].wallet for frame in frames if frame.telling} == {100000}


@pytest.mark.parametrize("name", ["casino", "crapless"])
def test_a_busy_felt(snap, name):
    dice = scripted(totals=[5, 6, 12])
    names = ["Ann"] if name == "casino" else ["Bartholomew Featherx", "Bob"]
    save = sent(
        bet(at_craps(name, *names), "pass 10", "fire 1", "small 2", "tall 5"),
        RollDice(),
        dealers=dice,
    )
    save = sent(
        bet(save, "odds pass full", "come 5", "place 8 12", "hard 8 2"), RollDice(), dealers=dice
    )
    save = bet(save, "odds come full", "field 5", "yo 1", "buy 10 100", "off buy 10")
    assert snap(bet(save, "place 9 5", seat=len(names) - 1), "space", "right", dealers=dice)


async def test_the_words_of_a_call_are_explained_beside_it(size):
    async with playing(at_craps("casino"), size, dealers=scripted(totals=[2, 5])) as pilot:
        await press(pilot, "enter", "space")
        assert "Aces: a name for 1 and 1." in screen_text(pilot.app)
        assert "Coming out: rolling with no point set." in screen_text(pilot.app)
        await press(pilot, "enter", "space")
        assert "needs the point again" in screen_text(pilot.app)
