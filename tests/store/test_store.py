import subprocess
import sys
from contextlib import closing

import pytest

from casino_tui.engine.model import Refusal
from casino_tui.engine.money import MOST_CENTS
from casino_tui.play import players
from casino_tui.store.player import MOST_CHIPS
from casino_tui.store.save import Save
from casino_tui.store.store import Store, read_save
from tests.store.steps import (
    TABLES,
    company,
    contents,
    ending_round,
    numbers,
    play,
    played,
    reopened,
)

HOLD_THE_LOCK = """
import pathlib, sys
from casino_tui.store.store import Store
store = Store(pathlib.Path(sys.argv[1]))
print("open", flush=True)
sys.stdin.read()
"""


@pytest.mark.parametrize(("game", "table"), TABLES)
def test_every_step_comes_back_exactly(home, game, table):
    played(home, 0, game=game, table=table, names=company(game, table))
    with closing(Store(home)) as store:
        while store.save.rounds < 2:
            play(store, 0, then_steps=1)
            assert read_save(home) == store.save
    assert reopened(home).save == store.save
    assert numbers(home) == [1, 2]


def test_a_new_casino_is_empty_and_reading_it_makes_no_folder(home):
    assert read_save(home) == Save()
    assert not home.exists()
    store = reopened(home)
    assert (store.save, store.notices) == (Save(), [])


def test_a_round_committed_twice_is_recorded_once(home):
    played(home, 1)
    with closing(Store(home)) as store:
        ended = ending_round(store.save)
        store.commit(ended)
        store.commit(ended)
        store.commit(ending_round(store.save))
    assert numbers(home) == [1, 2, 3]
    assert b'"pending": []' in (home / "save.json").read_bytes()


def test_a_second_window_changes_nothing_and_a_killed_one_blocks_nobody(home):
    save = played(home)
    before = contents(home)
    command = [sys.executable, "-c", HOLD_THE_LOCK, home]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        assert first.stdout.readline().strip() == b"open"
        with pytest.raises(Refusal, match="open elsewhere"):
            Store(home)
        assert read_save(home) == save
        first.kill()
    assert contents(home) == before
    assert reopened(home).save == save


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_only_the_owner_can_read_anything_even_after_an_editor(home):
    played(home)
    (home / "save.json").write_bytes(b"{")
    reopened(home)
    (home / "save.json").chmod(0o644)
    (home / "history.jsonl").chmod(0o666)
    reopened(home)
    assert {path.stat().st_mode & 0o077 for path in (home, *home.rglob("*"))} == {0}


@pytest.mark.parametrize(
    "name", ["Bob[/]", "[b]Jo\\", "李雷", "../x", "=1+1", "Zoe\u0301", "a\u3000b"]
)
def test_a_name_is_saved_as_typed(home, name):
    played(home, 1, names=(name, "Ann"))
    assert reopened(home).save.players[0].name == name
    assert {path.name for path in home.parent.iterdir()} == {home.name}


def test_winnings_stop_at_the_limit_so_the_save_still_opens(home):
    with closing(Store(home)) as store:
        save = players.create(store.save, "Ann")
        store.commit(save.with_players(save.players[0].but(chips=10**16, wallet=10**16)))
    store = reopened(home)
    [ann] = store.save.players
    assert (ann.chips, ann.wallet, store.notices) == (MOST_CHIPS, MOST_CENTS, [])


def test_a_file_in_place_of_the_folder_is_refused(home):
    home.write_bytes(b"x")
    with pytest.raises(Refusal, match="is not a folder"):
        Store(home)


def test_opening_a_save_builds_no_schema_that_it_does_not_need(home):
    with closing(Store(home)) as store:
        store.commit(players.create(store.save, "Ann"))
    script = (
        "import pathlib, sys; from casino_tui.store import poker, record, store;"
        "store.Store(pathlib.Path(sys.argv[1]));"
        "print(record.Record.__pydantic_complete__, poker.PokerSitting.__pydantic_complete__,"
        "'numpy' in sys.modules)"
    )
    said = subprocess.check_output([sys.executable, "-c", script, home])
    assert said.split() == [b"False"] * 3
