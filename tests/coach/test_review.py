import pickle

import numpy as np
import pytest

from casino_tui.bots.chance import Chance
from casino_tui.bots.matches.duplicate import play_deal
from casino_tui.bots.roster import find_bot
from casino_tui.coach.advice import advise
from casino_tui.coach.review import review, review_move
from casino_tui.engine.poker.view import view
from tests.engine.poker.positions import deal
from tests.engine.poker.random_play import TABLES, random_hand

TO_THE_RIVER = "p2 call, p1 check | p1 check, p2 check | p1 check, p2 check | p1 check"
CHECKS = "p1 check, p2 check, "


def verdicts(*position, seat=0, **terms):
    hand = deal(*position, **terms).check_down().hand
    return review(hand.setup, hand.log, seat)


@pytest.mark.parametrize(
    ("table", "cards", "moves", "board", "least"),
    [
        ("holdem limit", "AsKs 7c2d", f"{TO_THE_RIVER}, p2 to 4", "QsJsTs2h3c", 8),
        ("holdem no-limit", "AsKs 7c2d", f"{TO_THE_RIVER}, p2 to 198", "QsJsTs2h3c", 202),
        ("holdem no-limit", "2c3d 7c2d", f"{TO_THE_RIVER}, p2 to 198", "AsKsQsJsTs", 2),
        ("holdem no-limit", "Ac3d 7c2d", f"{TO_THE_RIVER}, p2 to 198", "KsQdJhTs4c", 2),
        ("stud classic", "AsKsQsJs2c3dTs 7c2d", CHECKS * 4 + "p1 check, p2 to 2", "", 4),
        ("draw classic", "AsKsQsJsTs", CHECKS + "p1 pat, p2 pat, p1 check, p2 to 2", "", 4),
    ],
)
def test_folding_the_best_possible_hand_on_the_last_round_is_a_mistake(
    table, cards, moves, board, least
):
    last = verdicts(table, "200 200", cards, f"{moves}, p1 fold", board=board)[-1]
    assert (last.played, last.grade) == ("Fold", "mistake")
    assert last.advised != "Fold"
    assert last.cost >= 0.98 * least


def test_a_sound_call_that_lost_is_no_mistake_and_is_judged_as_if_it_won():
    moves = "p2 to 4, p1 call" + " | p1 check, p2 to {}, p1 call" * 3

    def against(theirs):
        cards = f"Kh2d {theirs}"
        return verdicts("holdem limit", "99 99", cards, moves.format(2, 4, 4), board="Kc9s4d7hQc")

    assert against("9c9d") == against("3c2c")
    assert (against("9c9d")[-1].played, against("9c9d")[-1].is_fault) == ("Call 4", False)


def test_a_hopeless_call_that_won_is_a_mistake():
    (call,) = verdicts(
        "holdem no-limit", "200 200", "7c2d AsAh", "p2 to 200, p1 call", board="7d7h7s"
    )
    assert (call.grade, call.advised) == ("mistake", "Fold")
    assert 60 < call.cost < 120  # It wins from a fifth to a third of 400, for 198.


def test_folding_aces_and_breaking_a_flush_are_mistakes():
    (fold,) = verdicts("holdem no-limit", "200 200 200", "4c5c 4d5d AsAh", "p3 fold", seat=2)
    draw = verdicts("draw classic", "20 20", "Ah9h5h3h2h", CHECKS + "p1 discard 5h3h2h")[1]
    assert fold.grade == "mistake"
    assert (draw.grade, draw.played, draw.advised) == ("mistake", "Keep A♥ 9♥", "Stand pat")


def test_a_short_stack_can_lose_only_the_pot_that_it_is_in():
    checks = "p3 call, p1 call, p2 check" + " | p1 check, p2 check, p3 check" * 2
    moves = f"{checks} | p1 check, p2 to 100, p3 call, p1 fold"
    last = verdicts("holdem no-limit", "12 200 200", "AsKs", moves, board="QsJsTs2h3c")[-1]
    assert last.cost == pytest.approx(6 + 10 + 10, rel=0.02)


def test_expert_seldom_faults_its_own_play():
    bots = [find_bot("expert"), find_bot("medium")]
    deals = [play_deal(TABLES["draw limit"], "ab", bots, Chance(1, n))[0] for n in range(15)]
    marks = [verdict.is_fault for hand in deals for verdict in review(hand.setup, hand.log, 0)]
    assert sum(marks) <= len(marks) / 20


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.usefixtures("small_effort")
def test_every_decision_gets_a_verdict_that_can_cross_processes(table):
    hand = random_hand(TABLES[table], 1)[-1]
    decisions = [
        index
        for index, event in enumerate(hand.log)
        if event.kind in ("called", "raised", "folded", "discarded") and event.seat == 0
    ]
    with np.errstate(divide="raise", invalid="raise"):
        result = review(hand.setup, hand.log, 0)
    assert [verdict.event for verdict in result] == decisions
    assert all(verdict.cost >= 0 and verdict.error >= 0 for verdict in result)
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.usefixtures("small_effort")
def test_the_advised_move_is_never_faulted(table):
    for hand in [hand for hand in random_hand(TABLES[table], 1) if hand.phase == "bet"][:12]:
        seen = view(hand, hand.turn)
        assert review_move(seen, advise(seen).action).grade == "good"


SIX, EARLY = "200 " * 6, "2c3c 2d3d "


@pytest.mark.parametrize(
    ("cards", "moves", "seat", "grades"),
    [
        (f"{EARLY} AsAh", "p3 to 4", 2, {"good"}),
        (f"{EARLY} AsAh", "p3 fold", 2, {"mistake"}),
        (f"{EARLY} 9s3h", "p3 to 5", 2, {"inaccuracy"}),
        (f"{EARLY} Ks7h", "p3 call", 2, {"inaccuracy"}),
        (f"{EARLY} QsQh", "p3 call", 2, {"unsure", "inaccuracy"}),
        ("Ts7h", "p3 to 5, p4 fold, p5 fold, p6 fold, p1 call", 0, {"inaccuracy", "mistake"}),
        (
            "Ts7h",
            "p3 to 5, p4 fold, p5 fold, p6 fold, p1 call, p2 to 24, p3 fold, p1 call",
            0,
            {"inaccuracy", "mistake"},
        ),
        ("2c2d 9s3s", "p3 to 5, p4 call, p5 to 22, p6 fold, p1 fold, p2 call", 1, {"mistake"}),
        (f"{EARLY} 4c4d AsAh", "p3 to 5, p4 call", 3, {"good", "unsure", "inaccuracy"}),
    ],
)
def test_grades_before_the_flop(cards, moves, seat, grades):
    hand = deal("holdem no-limit", SIX, cards, moves).hand
    assert review(hand.setup, hand.log, seat)[-1].grade in grades


def test_a_gutshot_that_cold_calls_a_raise_for_most_of_its_stack_is_a_mistake():
    moves = "p3 to 5, p1 call, p2 call | p1 check, p2 to 12, p3 to 70, p1 call"
    hand = deal("holdem no-limit", "100 200 200", "Kd9c", moves, board="JsTs2h").hand
    assert review(hand.setup, hand.log, 0)[-1].grade == "mistake"


def test_a_call_with_next_to_nothing_gets_no_tick_however_small_the_pot(full_effort):
    moves = "p2 call, p1 check | p1 check, p2 check | p1 to 2, p2 call"
    hand = deal("holdem no-limit", "200 200", "AcKc 6s3d", moves, board="5dQsTsTh").hand
    assert review(hand.setup, hand.log, 1)[-1].grade != "good"


def test_an_ordinary_raise_is_no_fault_where_expert_overbets():
    moves = HEADS_UP_RIVER + "p1 check, p2 to 5, p1 to 20"
    hand = deal("holdem no-limit", "200 200", "QdJd", moves, board="6sTcAsKh3h").hand
    assert not review(hand.setup, hand.log, 0)[-1].is_fault


HEADS_UP_RIVER = "p2 to 5, p1 call | p1 check, p2 check | p1 check, p2 check | "


@pytest.mark.parametrize(
    ("cards", "moves", "seat", "grades"),
    [
        ("7c2d Th9h", "p1 check, p2 check", 1, {"good", "unsure", "inaccuracy"}),
        ("7c2d 4c3d", "p1 check, p2 check", 1, {"inaccuracy"}),
        ("7c2d AsQs", "p1 check, p2 check", 1, {"mistake"}),
        ("AsQs 7c2d", "p1 check", 0, {"good", "unsure", "inaccuracy"}),
        ("7c2d AsQs", "p1 check, p2 to 3", 1, {"good", "unsure", "inaccuracy"}),
    ],
    ids=["two pair", "no bluff", "the nuts, last", "the nuts, first", "a small bet"],
)
def test_only_a_last_check_with_the_best_hand_is_a_mistake(cards, moves, seat, grades):
    hand = deal(
        "holdem no-limit", "200 200", cards, HEADS_UP_RIVER + moves, board="Ts9s2hKs5d"
    ).hand
    assert review(hand.setup, hand.log, seat)[-1].grade in grades


def test_giving_up_a_river_that_a_bluff_would_plainly_win_is_an_inaccuracy():
    moves = (
        "p3 fold, p4 fold, p5 fold, p6 to 5, p1 fold, p2 to 21, p6 call | p2 to 32, p6 call"
        " | p2 check, p6 check | p2 check, p6 check"
    )
    cards = "2h3h AhQh 4h5h 6h7h 8h9h Tc9c"
    hand = deal("holdem no-limit", SIX, cards, moves, board="JcJd4c2d8s").hand
    check = review(hand.setup, hand.log, 5)[-1]
    assert (check.grade, "bluff" in check.reason) == ("inaccuracy", True)


def test_a_policy_by_rule_ticks_only_what_it_would_mostly_do():
    limps = "p3 call, p4 call, p5 call, p6 call, p1 call, p2 check | p1 to 6"
    for cards in ("AsTd", "9s9d", "Qh7h", "4s3d"):
        hand = deal("holdem no-limit", SIX, cards, limps, board="Th8h2s").hand
        bet = review(hand.setup, hand.log, 0)[-1]
        assert (bet.grade == "good") == (bet.expert_frequency("raise") >= 0.5)
