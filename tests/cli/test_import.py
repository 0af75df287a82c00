import json
import sqlite3
import subprocess
import sys
import time
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from casino_tui.history.imported import library_path
from casino_tui.host.new_owners import add_new_owners
from casino_tui.store.history import history_path
from casino_tui.store.store import FolderStore, read_save
from tests.formats.rooms.histories import PLAIN, numbered
from tests.store.histories import casino_of, kept, played


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    (tmp_path / "files").mkdir()
    monkeypatch.chdir(tmp_path / "files")
    Path("may.txt").write_text(numbered(1) + numbered(2), encoding="utf-8")


def counts(run, *paths, player="Ann"):
    status, out, _ = run("import", *paths, "--player", player, "--json")
    return status, *list(json.loads(out).values())[:4]


def listed(run, *args):
    lines = map(json.loads, run("imports", "--json", *args)[1].splitlines())
    return [(each["import"], each["player"], each["source"], each["hands"]) for each in lines]


def test_a_folder_is_counted_and_each_failure_is_named(run):
    with zipfile.ZipFile("june.zip", "w") as archive:
        archive.writestr("a.txt", numbered(2) + numbered(3).replace("Hold'em", "Omaha"))
        archive.writestr("b.txt", numbered(4) + numbered(5).replace("calls $5", "calls $4"))
    Path("notes.txt").write_text("Play fewer hands.", encoding="utf-8")
    assert run("import", ".", "--player", "Ann", "--json") == (
        1,
        '{"imported": 3, "duplicates": 1, "skipped": 1, "failed": 1, "passed_over": 1}\n',
        "june.zip/b.txt, hand 5, line 32: Ann calls $4, but has $5 to call.\n",
    )
    assert run("import", ".", "--player", "ann")[1] == (
        "Imported 0 hands; 4 there already, 1 skipped and 1 failed.\n"
        "Skipped 1 hand: Omaha is not played here.\n"
        "Passed over 1 file with no hand history.\n"
    )


def test_it_moves_no_balance_and_leaves_the_history_alone(run, home):
    kept(home, played(casino_of("Ann"), "holdem", "no-limit", 2))
    before = run("stats", "--json"), history_path(home).read_bytes()
    assert counts(run, "may.txt") == (0, 2, 0, 0, 0)
    assert (run("stats", "--json"), history_path(home).read_bytes()) == before


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        ("a.txt", b"", "a.txt is empty."),
        ("a.png", b"\x89PNG\0\0", "a.png is not a text file."),
        ("a.zip", b"PK\x03\x04 and no more", "a.zip cannot be unpacked: File is not a zip file."),
        ("a.txt", None, "a.txt does not exist."),
    ],
)
def test_a_file_with_no_hands_gets_one_sentence_and_makes_no_player(run, home, name, content, why):
    if content is not None:
        Path(name).write_bytes(content)
    assert run("import", name, "--player", "Ann") == (1, "", f"{why}\n")
    assert read_save(home).players == ()


def test_imports_are_listed_and_removed(run):
    Path("june.txt").write_text(numbered(3), encoding="utf-8")
    assert run("imports")[1] == "Nothing has been imported.\n"
    for path, player in (("may.txt", "Ann"), ("may.txt", "Bob"), ("june.txt", "Ann")):
        counts(run, path, player=player)
    assert listed(run, "ann") == [(1, "Ann", "may.txt", 2), (3, "Ann", "june.txt", 1)]
    assert run("imports", "Bob", "--remove", 1) == (1, "", "There is no import numbered 1.\n")
    assert run("imports", "--remove", 1)[1] == "Removed import 1, with its 2 hands.\n"
    assert [line.split()[:2] for line in run("imports")[1].splitlines()[1:]] == [
        ["Bob", "2"],
        ["Ann", "3"],
    ]
    assert counts(run, "may.txt", "june.txt") == (0, 2, 1, 0, 0)


def test_it_works_while_a_game_is_open_and_a_new_player_joins_at_the_next_launch(run, home):
    kept(home, casino_of("Ann"))
    with closing(FolderStore(home)):
        assert run("import", "may.txt", "--player", "Ann") == (0, "Imported 2 hands.\n", "")
        status, _, err = run("import", "may.txt", "--player", "Zed")
        assert (status, "when the casino is next opened" in err) == (0, True)
        assert counts(run, "may.txt", player="zed") == (0, 0, 2, 0, 0)
    with closing(FolderStore(home)) as store:
        add_new_owners(store)
        assert [each.name for each in store.save.players] == ["Ann", "Zed"]
        assert listed(run, "Zed") == [(2, "Zed", "may.txt", 2)]
        store.commit(store.save.but(players=store.save.players[:1]))
        add_new_owners(store)
        assert len(store.save.players) == 1  # Once deleted, they stay deleted.


def test_after_a_kill_importing_again_adds_just_the_rest(run, home):
    total = 1100
    Path("long.txt").write_text("".join(map(numbered, range(total))), encoding="utf-8")
    command = [sys.executable, "-m", "casino_tui", "import", "long.txt", "--player", "Ann"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None and not (
            library_path(home).exists() and any(hands for *_, hands in listed(run))
        ):
            time.sleep(0.01)
        process.kill()
    status, added, there, *_ = counts(run, "long.txt")
    assert (status, added + there, there > 0) == (0, total, True)
    assert sum(each[-1] for each in listed(run, "Ann")) == total


def test_a_newer_library_is_named_and_left_alone_and_stops_no_launch(run, home):
    counts(run, "may.txt")
    with closing(sqlite3.connect(library_path(home))) as library:
        library.execute("PRAGMA user_version = 3")
    before = library_path(home).read_bytes()
    assert "a later release" in run("import", "may.txt", "--player", "Bob")[2]
    with closing(FolderStore(home)) as store:
        add_new_owners(store)
    assert library_path(home).read_bytes() == before


def test_damage_to_the_library_is_told_of_once(run, home):
    counts(run, "may.txt")
    library_path(home).write_text(PLAIN, encoding="utf-8")
    with closing(FolderStore(home)) as store:
        add_new_owners(store)
    status, out, err = run("imports")
    assert (status, "may.txt" in out, "library.sqlite was damaged" in err) == (0, True, True)
    assert run("imports")[2] == ""
