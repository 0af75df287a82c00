"""What is written reads back to the same result, here and in pokerkit."""

import re
from datetime import UTC, datetime

import pokerkit
import pytest

from casino_tui.engine.poker.view import view
from casino_tui.formats.amounts import Chip
from casino_tui.formats.rooms.writer import Details, TournamentDetails, can_write, room_text
from tests.engine.poker.positions import deal
from tests.engine.poker.random_play import TABLES, random_hand
from tests.formats.rooms.histories import read_all

DETAILS = Details(12, datetime(2025, 1, 2, 3, 4, 5, tzinfo=UTC), "no-limit")
A_CARD = r"[2-9TJQKA][cdhs]"
LEFT_OUT = [name for name in TABLES if re.search("classic|spread|no bring-in", name)]


def test_a_hand_in_full():
    hand = deal("holdem no-limit", "35 115", "AsAh KsKh", "p2 to 115, p1 call").hand
    text = room_text(hand.setup.but(names=("Ann", "Bob")), hand.log, 0, DETAILS)
    assert text.replace(" [2025/01/01 22:04:05 ET]", "").strip().split("\n") == [
        "PokerStars Hand #12:  Hold'em No Limit (1/2) - 2025/01/02 03:04:05 UTC",
        "Table 'no-limit' 2-max (Play Money) Seat #2 is the button",
        "Seat 1: Ann (35 in chips)",
        "Seat 2: Bob (115 in chips)",
        "Bob: posts small blind 1",
        "Ann: posts big blind 2",
        "*** HOLE CARDS ***",
        "Dealt to Ann [As Ah]",
        "Bob: raises 113 to 115 and is all-in",
        "Ann: calls 33 and is all-in",
        "Uncalled bet (80) returned to Bob",
        "*** FLOP *** [2c 7d 9h]",
        "*** TURN *** [2c 7d 9h] [3c]",
        "*** RIVER *** [2c 7d 9h 3c] [Jd]",
        "*** SHOW DOWN ***",
        "Bob: shows [Ks Kh] (pair of kings)",
        "Ann: shows [As Ah] (pair of aces)",
        "Ann collected 70 from pot",
        "*** SUMMARY ***",
        "Total pot 70 | Rake 0",
        "Board [2c 7d 9h 3c Jd]",
        "Seat 1: Ann (big blind) showed [As Ah] and won (70) with pair of aces",
        "Seat 2: Bob (button) (small blind) showed [Ks Kh] and lost with pair of kings",
    ]


def test_a_tournament_is_named_with_its_level():
    hand = deal("holdem tournament", "900 900", moves="p2 fold").hand
    details = DETAILS._replace(tournament=TournamentDetails(7, 50_00, 14))
    text = room_text(hand.setup, hand.log, 0, details)
    assert "#12: Tournament #7, 50+0 Hold'em No Limit - Level XIV (10/20) - " in text
    assert read_all(text)[0].origin.tournament


@pytest.mark.parametrize("table", LEFT_OUT)
def test_tables_that_the_format_cannot_express(table):
    assert not can_write(random_hand(TABLES[table], 0)[-1].setup)


@pytest.mark.parametrize("table", [name for name in TABLES if name not in LEFT_OUT])
def test_a_hand_reads_back_to_the_same_result_with_only_the_cards_that_were_seen(table):
    for seed in range(25):
        hand = random_hand(TABLES[table], seed)[-1]
        seat = seed % len(hand.stacks) if seed % 5 else None
        assert can_write(hand.setup)
        text = room_text(hand.setup, hand.log, seat, DETAILS)
        [back] = read_all(text)
        assert back.stacks == tuple(map(Chip(hand.setup.rules.chip or 100).value, hand.stacks))
        assert (back.setup.names, back.hero, back.warnings) == (hand.setup.names, seat, ())
        written = set(re.findall(rf"(?<=[\[ ]){A_CARD}(?=[\] ])", text))
        assert written == set(re.findall(f'"({A_CARD})"', view(hand, seat).model_dump_json()))


def test_a_name_cannot_forge_a_line():
    names = ("Bob: folds", "Bob_ folds", "*** FLOP ***", "Seat 1", "A collected 9", 'B\nC said, "')
    hand = deal("holdem no-limit", "9 9 9 9 9 9").check_down().hand
    plain = room_text(hand.setup, hand.log, 0, DETAILS)
    forged = room_text(hand.setup.but(names=names), hand.log, 0, DETAILS._replace(table="a'\nb"))
    [back] = read_all(forged)
    assert (back.stacks, len(set(back.setup.names))) == (hand.stacks, len(names))
    for mark in ("\n", ":", "***", "Seat ", " collected ", "folds\n", "'"):
        assert forged.count(mark) == plain.count(mark)


@pytest.mark.filterwarnings("ignore:.*:UserWarning")
def test_pokerkit_reads_our_no_limit_hands():
    """Deep enough that its rules for short blinds are ours. It gives odd chips in its own way."""
    hands = [random_hand(TABLES["holdem no-limit"], seed)[-1] for seed in range(60)]
    deep = [hand for hand in hands if min(hand.setup.stacks) > 2]
    text = "".join(room_text(hand.setup, hand.log, 0, DETAILS) for hand in deep)
    theirs = list(pokerkit.HandHistory.from_pokerstars(text, error_status=True))
    assert len(theirs) == len(deep) > 15
    for hand, record in zip(deep, theirs, strict=True):
        assert tuple(record)[-1].stacks == pytest.approx(list(hand.stacks), abs=1)
