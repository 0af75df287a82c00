"""Whatever is written reads back to the same result."""

import re
import tomllib
from datetime import time

import pytest

from casino_tui.engine.poker.view import view
from casino_tui.formats.phh.writer import phh_text, phhs_entry
from tests.engine.poker.positions import deal
from tests.engine.poker.random_play import TABLES, random_hand
from tests.formats.phh.histories import read_hands, read_text

A_CARD = re.compile(r"[2-9TJQKA][cdhs]")


def test_a_hand_in_full():
    position = deal("holdem no-limit", "35 115", "AsAh KsKh", "p2 to 115, p1 call")
    setup = position.hand.setup.but(names=("Ann", "Bob"))
    assert phh_text(setup, position.hand.log, 0, hand=3, time=time(20, 15)) == (
        'variant = "NT"\n'
        "ante_trimming_status = true\n"
        "antes = [0, 0]\n"
        "blinds_or_straddles = [1, 2]\n"
        "min_bet = 2\n"
        "starting_stacks = [35, 115]\n"
        'actions = ["d dh p1 AsAh", "d dh p2 ????", "p2 cbr 115", "p1 cc", "p2 sm KsKh", '
        '"p1 sm AsAh", "d db 2c7d9h", "d db 3c", "d db Jd"]\n'
        'players = ["Ann", "Bob"]\n'
        "finishing_stacks = [70, 80]\n"
        "hand = 3\n"
        "time = 20:15:00\n"
    )


@pytest.mark.parametrize(
    ("table", "code"),
    [
        ("holdem no-limit", "NT"),
        ("holdem tournament", "NT"),
        ("holdem limit", "FT"),
        ("holdem limit, $5 chips", "FT"),
        ("stud limit", "F7S"),
        ("holdem pot-limit", "X-PT"),
        ("holdem classic", "X-ST"),
        ("holdem classic, no-limit", "X-NT"),
        ("stud classic", "X-S7S"),
        ("stud limit, no bring-in", "X-F7S"),
        ("draw classic", "X-S5D"),
        ("draw limit", "X-F5D"),
    ],
)
def test_codes(table, code):
    hand = random_hand(TABLES[table], 0)[-1]
    assert tomllib.loads(phh_text(hand.setup, hand.log))["variant"] == code


@pytest.mark.parametrize("table", TABLES)
def test_with_all_cards_a_hand_reads_back_event_for_event(table):
    for seed in range(25):
        game = random_hand(TABLES[table], seed)
        for hand in (game[-1], game[len(game) // 2]):
            back = read_text(phh_text(hand.setup, hand.log))
            assert (back.setup, back.events) == (hand.setup, hand.log)
            assert back.finished == (hand is game[-1])


@pytest.mark.parametrize("table", TABLES)
def test_as_one_seat_saw_it_a_hand_hides_the_rest_and_has_the_same_result(table):
    for seed in range(25, 50):
        hand = random_hand(TABLES[table], seed)[-1]
        seat = seed % len(hand.stacks)
        text, seen = phh_text(hand.setup, hand.log, seat), view(hand, seat)
        assert text == phh_text(hand.setup, seen.log)
        written = {card for action in tomllib.loads(text)["actions"] for card in cards_in(action)}
        assert written == set(re.findall(f'"({A_CARD.pattern})"', seen.model_dump_json()))
        assert read_text(text).events[-1] == hand.log[-1]


def cards_in(action):
    return A_CARD.findall(action.split()[-1])


def test_entries_make_a_file_whatever_the_names(tmp_path):
    hand = deal("holdem no-limit", "9 9 9 9 9").check_down().hand
    names = ('Ann "A" \\', "O'Hara # [2]", "'''", "山田", "نرگس\u200cی")
    text = phh_text(hand.setup.but(names=names), hand.log)
    (tmp_path / "a.phhs").write_text(phhs_entry(1, text) + phhs_entry(2, text), encoding="utf-8")
    read = [(each.label, each.setup.names) for each in read_hands(tmp_path / "a.phhs")]
    assert read == [("1", names), ("2", names)]


def test_a_tournaments_prizes_are_written_in_dollars_and_read_back():
    hand = deal("holdem tournament", "100 100", "AsAh KsKh", "p2 fold").hand
    text = phh_text(hand.setup.but(payouts=(6550, 3500)), hand.log)
    assert "_payouts = [65.50, 35]\n" in text
    assert read_text(text).setup.payouts == (6550, 3500)
