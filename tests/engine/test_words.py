from casino_tui.engine.words import counted, did_you_mean, listed, ordinal, printable, quoted


def test_lists():
    assert [listed("ABC"[:count]) for count in range(4)] == ["", "A", "A and B", "A, B and C"]
    assert listed([1, 2], "or") == "1 or 2"


def test_counts():
    assert [counted(count, "chip") for count in (0, 1, 1500)] == [
        "0 chips",
        "1 chip",
        "1,500 chips",
    ]
    assert counted(2, "loss", "losses") == "2 losses"


def test_ordinals():
    assert " ".join(map(ordinal, (1, 2, 3, 4, 11, 12, 13, 21, 112))) == (
        "1st 2nd 3rd 4th 11th 12th 13th 21st 112th"
    )


def test_someones_text_is_made_safe_and_short():
    assert printable("a\x1b[2J\nb\u202e山") == "a [2J b 山"
    assert quoted("\a" + "x" * 99) == f"' {'x' * 39}...'"


def test_a_near_miss_gets_a_suggestion():
    assert did_you_mean("HOLDM", ["draw", "holdem"]) == " Did you mean 'holdem'?"
    assert did_you_mean("bingo", ["draw", "holdem"]) == ""
