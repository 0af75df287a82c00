"""What holds on every screen: the gate, saving before showing, room, and the palette."""

import asyncio

import pytest
from textual.events import Key, Paste

from casino_tui.store.store import SaveFailed
from casino_tui.ui import places
from casino_tui.ui.palette import commands
from casino_tui.ui.widgets.picture import Picture
from tests.play.saves import checked_down, played, seated, until_turn_of
from tests.ui.driver import playing, press, screen_text, settle, until


def log(pilot):
    return pilot.app.store.save.table.hand.log


def anns_turn(game="holdem", **options):
    return until_turn_of(seated(game, **options), "Ann")


def calls_by_ann(pilot):
    sitting = pilot.app.store.save.table
    return sum(e.kind == "called" and sitting.players[e.seat] is not None for e in sitting.hand.log)


async def send(pilot, *keys, apart):
    """Keys that reach the app together, stamped as if they had come `apart` seconds apart."""
    events = [Key(key, key) for key in keys]
    for index, event in enumerate(events):
        event.time = events[0].time + index * apart
        pilot.app.post_message(event)
    await pilot.pause(0.1)
    await settle(pilot)


async def test_a_held_key_commits_nothing_after_its_first_press():
    async with playing(anns_turn()) as pilot:
        await send(pilot, "c", apart=0)
        assert calls_by_ann(pilot) == 1
        await send(pilot, *"c" * 30, apart=0.033)
        assert calls_by_ann(pilot) == 1


async def test_pasted_text_commits_nothing():
    async with playing(anns_turn()) as pilot:
        pilot.app.post_message(Paste("c"))
        await send(pilot, *"checkc", apart=0.0001)
        assert calls_by_ann(pilot) == 0


async def test_a_key_pressed_before_its_choice_was_drawn_does_not_count():
    early = Key("c", "c")
    async with playing(anns_turn()) as pilot:
        pilot.app.post_message(early)
        await pilot.pause(0.1)
        assert calls_by_ann(pilot) == 0


async def test_a_result_is_saved_before_it_is_shown_and_the_key_that_skips_does_not_deal():
    save = played(seated("holdem", names=("Ann", "Bob")), "2")
    async with playing(save, pace="slow") as pilot:
        await press(pilot, "space")
        await pilot.press("f")
        await until(pilot, lambda: pilot.app.store.save.rounds == 1)
        assert "wins the pot" not in screen_text(pilot.app)
        await press(pilot, "space")
        assert "wins the pot" in screen_text(pilot.app)
        assert not pilot.app.store.save.table.mid_round


async def test_a_failed_save_pauses_the_game_and_a_retry_keeps_the_same_cards(monkeypatch):
    async with playing(checked_down(seated("draw", names=("Ann", "Bob"), seed=None))) as pilot:
        store, tried = pilot.app.store, []
        commit = store.commit

        def full_disk(save):
            tried.append(save)
            if len(tried) < 3:
                raise SaveFailed("The disk is full.")
            commit(save)

        monkeypatch.setattr(store, "commit", full_disk)
        await press(pilot, "space", "enter")
        assert "The disk is full." in screen_text(pilot.app)
        assert "Round 1" in screen_text(pilot.app)
        await press(pilot, "enter")
        assert "Round 2" in screen_text(pilot.app)
        assert tried[0] is tried[1] is tried[2]


async def test_with_too_little_room_the_game_waits():
    async with playing(seated("holdem"), size=(120, 40), pace="slow", ready=False) as pilot:
        await pilot.resize_terminal(79, 24)
        await until(pilot, lambda: "needs 80 by 24" in screen_text(pilot.app))
        await asyncio.sleep(0.1)
        before = log(pilot)
        await pilot.press("space", "q")
        await asyncio.sleep(0.8)
        assert log(pilot) == before
        await pilot.resize_terminal(80, 24)
        await until(pilot, lambda: log(pilot) != before)
        assert "needs 80" not in screen_text(pilot.app)


async def test_the_player_is_told_of_a_damaged_save(home):
    async with playing(anns_turn()):
        pass
    (home / "save.json").write_text("{", encoding="utf-8")
    async with playing() as pilot:
        assert "Your save" in screen_text(pilot.app)
        await press(pilot, "enter")
        assert pilot.app.store.save.players[0].name == "Ann"


@pytest.mark.parametrize(
    ("title", "screen"),
    [
        ("Lobby", "lobby"),
        ("History", "history"),
        ("Records", "records"),
        ("Leaderboard", "leaderboard"),
        ("Replay", "replay"),
        ("Simulator", "simulator"),
        ("Settings", "settings"),
        ("Keys", "keys"),
        ("Play Craps: classic", "classic-craps"),
        ("Play Craps: crapless", "casino-craps"),
        ("Play Five Card Draw: limit", "poker"),
    ],
)
async def test_the_palette_reaches_every_screen_and_each_has_help_in_ascii(title, screen):
    async with playing(checked_down(seated("stud", bots=1)), ascii=True) as pilot:
        app, table = pilot.app, pilot.app.screen
        next(each for each in commands(app, table) if each.title == title).callback()
        await until(
            pilot,
            lambda: type(app.screen) is places.screen_class(screen) and app.screen is not table,
        )
        await settle(pilot)
        assert screen_text(app).isascii()
        await press(pilot, "question_mark")
        assert " Help " in screen_text(app).splitlines()[0]
        assert screen_text(app).isascii()


async def test_the_palette_by_its_keys():
    async with playing(anns_turn()) as pilot:
        await pilot.press("ctrl+p", *"settings")
        await until(
            pilot,
            lambda: (
                "Theme, deck" in screen_text(pilot.app) and "Quit" not in screen_text(pilot.app)
            ),
        )
        await pilot.pause(0.3)
        await pilot.press("enter")
        await until(pilot, lambda: "Four-colour deck" in screen_text(pilot.app))


@pytest.mark.parametrize("name", ["lobby", "history", "settings", "simulator"])
async def test_a_screen_that_is_left_as_it_opens_does_no_harm(name):
    async with playing(anns_turn()) as pilot:
        places.visit(pilot.app, name)
        places.lobby(pilot.app)
        await press(pilot, "left")
        assert "Seven Card Stud" in screen_text(pilot.app)


async def test_a_click_queued_behind_leaving_a_table_does_nothing():
    async with playing(seated("craps", "casino")) as pilot:
        table = pilot.app.screen
        await press(pilot, "q")
        await table.on_picture_clicked(Picture.Clicked("bet", click=None))
        assert pilot.app.store.save.table is None
