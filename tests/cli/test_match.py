import json
import sys

import pytest

from tests.formats.phh.histories import read_hands

OWN_BOTS = """
from casino_tui.api import Call, Fold, Raise

class Folder:
    def decide(self, view, luck):
        return Fold()

class Greedy:
    def decide(self, view, luck):
        return Raise(to=1000)

class Broken:
    def decide(self, view, luck):
        return 1 / 0

folder = Folder()
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    (tmp_path / "own_bots.py").write_text(OWN_BOTS, encoding="utf-8")
    yield tmp_path
    sys.modules.pop("own_bots", None)


@pytest.mark.parametrize("spec", ["own_bots:Folder", "own_bots:folder"])
def test_always_folding_loses_750(run, spec):
    status, out, _ = run("match", "holdem", spec, "raise", "--table=limit", "--hands=10", "--json")
    assert status == 0
    assert json.loads(out) == {
        "hands": 10,
        "bots": [
            {"name": spec, "mbb": -750, "margin": 0},
            {"name": "raise", "mbb": 750, "margin": 0},
        ],
    }


def test_a_seed_replays_the_match(run):
    def match(seed):
        return run("match", "draw", "Otto", "EASY", "random", "--hands=10", "--seed", seed)

    status, out, _ = match(1)
    assert status == 0
    assert "12 hands, seed 1" in out
    assert "In thousandths of the ante a hand" in out
    assert match(1) == (status, out, "") != match(2)


def test_an_export_names_the_players_shows_every_card_and_adds_up(run, folder):
    args = ("match", "stud", "medium", "random", "--table=limit", "--hands=8", "--json")
    _, out, _ = run(*args, "--export", "m.phhs")
    hands = list(read_hands(folder / "m.phhs"))
    won = sum(hand.stacks[hand.setup.names.index("medium")] - 500 for hand in hands)
    assert len(hands) == 8
    assert json.loads(out)["bots"][0]["mbb"] == 1000 * won / 8
    assert "??" not in (before := (folder / "m.phhs").read_text(encoding="utf-8"))

    assert run(*args, "--export", "m.phhs")[::2] == (
        1,
        "m.phhs exists already. Add --force to replace it.\n",
    )
    assert run("match", "stud", "call", "own_bots:Broken", "--export", "m.phhs", "--force")[0] == 1
    assert (folder / "m.phhs").read_text(encoding="utf-8") == before
    assert not list(folder.glob(".*"))
    assert run(*args, "--export", "m.phhs", "--force")[0] == 0


@pytest.mark.parametrize(
    ("args", "status", "words"),
    [
        ("holdem expert", 2, "needs 2 to 10 bots, not 1"),
        ("stud" + " call" * 8, 2, "needs 2 to 7 bots, not 8"),
        ("holdem exprt call", 2, "Did you mean 'expert'?"),
        ("holdme call call", 2, "Did you mean 'holdem'?"),
        ("craps call call", 2, "use casino simulate"),
        ("holdem call call --hands 0", 2, "--hands"),
        ("holdem call call --export m.csv", 2, "should end in .phhs"),
        ("holdem call call --export nowhere/m.phhs", 1, "m.phhs cannot be written"),
        ("holdem call call --table limmit", 1, "Did you mean 'limit'?"),
        ("holdem call nowhere:Bot", 1, "No module named 'nowhere'"),
        ("holdem call own_bots:Missing", 1, "has no attribute 'Missing'"),
        ("holdem call math:pi", 1, "it has no method decide"),
        ("holdem call own_bots:Broken", 1, "'own_bots:Broken' failed (ZeroDivisionError"),
        ("holdem call own_bots:Greedy", 1, "'own_bots:Greedy' chose Raise("),
    ],
)
def test_what_stops_a_match_is_said_in_a_line(run, args, status, words):
    result, out, err = run("match", *args.split())
    assert (result, out, err.count("\n")) == (status, "", 1)
    assert words in err
