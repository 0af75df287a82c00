import json

import pytest


def test_two_hands_are_counted_exactly(run):
    assert json.loads(run("odds", "holdem", "AsKs", "QdQc", "--json")[1]) == {
        "exact": True,
        "trials": 1712304,
        "hands": [{"cards": "AsKs", "equity": 0.4621}, {"cards": "QdQc", "equity": 0.5379}],
    }


@pytest.mark.parametrize("typed", ["ah th", "Ah10h", "A♥,10♥", " AH TH "])
def test_cards_are_read_as_people_type_them(run, typed):
    assert run("odds", "TexasHoldEm", typed, "9c9d", "--board", "9h 8h 2c 3d")[1].splitlines() == [
        "A♥ 10♥   15.91%",
        "9♣ 9♦    84.09%",
        "Exact, over 44 deals. A split pot counts as its share.",
    ]


def test_trials_force_sampling_and_a_seed_repeats_it(run):
    args = ("odds", "holdem", "AsAd", "--opponents=1", "--trials=20000", "--seed=-4", "--json")
    result = json.loads(run(*args)[1])
    aces, unknown = result["hands"]
    assert (result["exact"], result["trials"], unknown["cards"]) == (False, 20000, "????")
    assert abs(aces["equity"] - 0.852) < 1.5 * aces["margin"] < 0.01
    assert run(*args) == run(*args)


def test_dead_cards_count_in_stud(run):
    def flush_draw(*dead):
        out = run("odds", "stud", "Ah9h5h2hKc7d", "3c4d5s6c7sJdQd", "--json", *dead)[1]
        return json.loads(out)["hands"][0]["equity"]

    assert flush_draw() == round(9 / 39, 4)
    assert flush_draw("--dead", "3h4h6h") == round(6 / 36, 4)


def test_in_draw_the_cards_given_are_kept(run):
    out = run("odds", "draw", "Ah9h5h2h", "4c5d6s7c8c")[1]
    assert "A♥ 9♥ 5♥ 2♥, draws 1" in out
    assert "stands pat" in out
    assert f"{9 / 43:.2%}" in out


def test_craps_has_its_own_options(run):
    assert "373/6930" in run("odds", "Craps", "--table", "crapless")[1]
    assert "casino odds craps [OPTIONS]" in run("odds", "craps", "--help")[1]


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ("holdem AsKs", "Give two hands or more"),
        ("holdem AsKs AsQd", "The A♠ is given 2 times"),
        ("holdem AsKs QdQc --dead Qc", "The Q♣ is given 2 times"),
        ("holdem AsKsQs QdQc", "at most 2 cards"),
        ("holdem As Ks Qd Qc", "As is one card"),
        ("holdem AsKs QdQc --board 2c 3c 4c", "3c is one card"),
        ("holdem AsKx QdQc", "is not a card"),
        ("holdem AsKs QdQc --board 2c3c4c5c6c7c", "at most 5 cards on the board"),
        ("stud AsKs QdQc --board 2c", "has no board"),
        ("holdem AsKs QdQc --opponents 9", "at most 10 hands"),
        ("stud AsKs --opponents 8", "more cards, and only 50 are left"),
        ("draw AsKs --opponents 9", "more cards, and only"),
        ("holdem AsKs QdQc --trials 0", "--trials"),
        ("omaha AsKs QdQc", "no game called 'omaha'"),
    ],
)
def test_a_question_that_cannot_be_answered_gets_one_sentence(run, args, words):
    status, out, err = run("odds", *args.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert words in err
