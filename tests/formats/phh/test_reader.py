"""Files: as people save them, with many hands, and the real ones."""

import os
import tomllib
from pathlib import Path

import pytest

from casino_tui.engine.model import Refusal
from casino_tui.formats.hand_files import LARGEST_FILE
from casino_tui.formats.recorded import BadHand
from tests.formats.phh.histories import DEALT, history, read_hands

GOOD = history(f"{DEALT}, p3 f, p1 f", players='["Zoë", "Bob", "Cy"]')


@pytest.fixture
def hands(tmp_path):
    def hands(content, name="a.phhs"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_hands(path))

    return hands


@pytest.fixture
def real():
    if not (folder := os.environ.get("CASINO_REFERENCE")):
        pytest.skip("CASINO_REFERENCE does not name the folder of real hands")
    return Path(folder) / "phh"


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "# It's a [1]\n\n" + text.replace("\n", "  # Don't\n\n\t").rstrip(),
        lambda text: text.replace('"NT"', "“NT”").replace(" = ", "\u00a0= "),
    ],
)
@pytest.mark.parametrize(("name", "text"), [("a.phh", GOOD), ("a.phhs", f"[1]\n{GOOD}[2]\n{GOOD}")])
def test_a_file_as_people_save_it_reads_as_a_clean_one(hands, saved, name, text):
    assert hands(saved(text), name) == hands(text, name)
    assert hands(text, name)[0].setup.names[0] == "Zoë"


def test_a_bad_hand_spoils_no_other_and_its_line_counts_from_the_top(hands):
    first, broken, empty, last = hands(
        f"[1]\n{GOOD}\n[2]\nvariant = 'NT\n[3]\n['last one']\n{GOOD}"
    )
    assert (first.label, last.label, last.stacks) == ("1", "last one", (99, 101, 100))
    assert broken.label == "2"
    assert "not valid TOML" in broken.error
    assert "at line 11" in hands(f"[1]\n{GOOD}\n[2]\nvariant = NT\n")[1].error
    assert empty == BadHand("3", "'variant' is missing.")


def test_only_a_heading_starts_a_hand(hands):
    extras = '_notes = """\n[2]\n"""\n_grid = [\n[3],\n[4]\n]\n[1._more]\nkey = 1\n'
    assert [hand.stacks for hand in hands(f"[1]\n{GOOD}{extras}")] == [(99, 101, 100)]


@pytest.mark.parametrize("name", ["a.phhs", "a.phh"])
@pytest.mark.parametrize("first", ["", "[1]\n"])
@pytest.mark.parametrize(
    "heading",
    ["[1.1]", "[“final”]", "[[2]]", "[final]", "[_2]", "[day.two]", "[a hand]", "[1.'x']"],
)
def test_no_hand_is_swallowed_by_the_one_before(hands, name, first, heading):
    good, bad = hands(f"{first}{GOOD}{heading}\n{history(f'{DEALT}, p3 cbr 1')}", name)
    assert good.finished
    assert bad.action == 4 or (heading == "[a hand]" and "not valid TOML" in bad.error)


def test_a_hand_inside_a_field_is_named(hands):
    [hand] = hands(f"{GOOD}more = [{{variant = 'NT', actions = []}}]\n", "a.phh")
    assert "'more' holds another hand" in hand.error


def test_files_joined_end_to_end_lose_no_hand(hands):
    read = hands(f"{GOOD}[1]\n{GOOD}[1]\n{GOOD}")
    assert [(hand.label, hand.finished) for hand in read] == [
        (None, True),
        ("1", True),
        ("1", True),
    ]


def test_a_single_hand_may_have_tables_of_its_own(hands):
    assert [hand.finished for hand in hands(f"{GOOD}[source]\nsite = 1\n", "a.phh")] == [True]


def test_many_hands_under_the_wrong_suffix_are_all_read(hands):
    assert [hand.finished for hand in hands(f"[1]\n{GOOD}[2]\n{GOOD}", "a.phh")] == [True, True]


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\r", "not a text file"),
        ("# Soon\n", "no hands"),
    ],
)
def test_a_file_with_nothing_to_read_is_refused(hands, content, why):
    with pytest.raises(Refusal, match=why):
        hands(content)


def test_an_oversized_file_is_refused_unread(tmp_path):
    with (tmp_path / "big.phhs").open("wb") as file:
        file.truncate(LARGEST_FILE + 1)
    with pytest.raises(Refusal, match="larger than 256 MB"):
        read_hands(tmp_path / "big.phhs")


def test_every_real_hand_replays_to_its_recorded_stacks(real):
    paths = [*(real / "wsop-2023").rglob("*.phh"), *(real / "pluribus").rglob("*.phh")]
    half_chips = set()
    for path in paths:
        [hand] = read_hands(path)
        recorded = tomllib.loads(path.read_text(encoding="utf-8"))["finishing_stacks"]
        assert hand.finished, path
        assert list(hand.stacks) == pytest.approx(recorded, abs=0.5), path
        if list(hand.stacks) != recorded:
            half_chips.add(f"{path.parent.name}/{path.stem}")
    assert half_chips == {"32/23", "41b/204", "60/88", "75b/76"}


def test_the_real_hand_with_comments_and_shows_before_the_river(real):
    [hand] = read_hands(real / "dwan-ivey-2009.phh")
    assert (hand.finished, hand.stacks) == (True, (572_100, 1_997_500, 1_109_500))


def test_real_hands_of_other_games_are_named(real):
    errors = [next(read_hands(path)).error for path in (real / "other-variants").glob("*.phh")]
    assert sorted(error.split()[2] for error in errors) == ["F2L3D", "PO"]


def test_a_file_with_another_ending_is_read_only_if_it_is_a_hand_history(hands):
    assert hands(GOOD, "hand.txt")[0].stacks == (99, 101, 100)
    with pytest.raises(Refusal, match=r"only a \.craps file is read as a script"):
        hands("pass 10\nroll 3 4", "evening.craps.txt")
