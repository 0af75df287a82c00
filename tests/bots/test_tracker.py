from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import pytest

from casino_tui.analysis.evaluator import categories, evaluate
from casino_tui.analysis.masks import mask
from casino_tui.bots import tracker
from casino_tui.bots.roster import find_bot
from casino_tui.bots.tracker import Tracker, track
from casino_tui.engine.cards import parse_cards
from casino_tui.engine.poker.view import view
from casino_tui.engine.ranking import Category
from tests.bots.scenes import forget, scene
from tests.engine.poker.random_play import TABLES, random_hand


def chance_of(category, seen, seat):
    """That a seat has this hand or better now, as the viewer reads it."""
    held = track(seen).ranges[seat]
    made = categories(evaluate(held.hands | mask(seen.board + seen.seats[seat].up)))
    return held.weights @ (made >= category)


def test_raises_narrow_a_range():
    def pairs(moves):
        return chance_of(Category.PAIR, scene("holdem limit", "200 200 200 200", "", moves), 2)

    assert pairs("") == pytest.approx(3 / 51)
    assert (
        pairs("") < pairs("p3 to 4") / 2 < pairs("p3 to 4, p4 to 6, p1 fold, p2 fold, p3 to 8") / 3
    )


def test_the_number_of_cards_drawn_narrows_a_range():
    def after(draw):
        return scene("draw classic", "20 20", "2c3c4c5c7c", f"p1 to 2, p2 call, p1 {draw}")

    assert chance_of(Category.STRAIGHT, after("pat"), 0) > 0.6
    assert chance_of(Category.STRAIGHT, after("discard 2c3c4c"), 0) < 0.03
    assert chance_of(Category.TWO_PAIR, after("discard 2c"), 0) > 0.35
    assert chance_of(Category.TWO_PAIR, after("discard 2c3c4c5c"), 0) < 0.2


def test_upcards_narrow_a_range_even_once_they_are_folded():
    seen = scene("stud limit", "99 99 99", "4d5d2c 8s9sKh 4s5sKd", "p1 bring, p2 fold, p3 to 5")
    hands = track(seen).ranges[2].hands
    assert not (hands & mask(parse_cards("2cKhKd"))).any()
    assert len(hands) == 49 * 48 // 2


@pytest.mark.usefixtures("small_effort")
def test_no_run_of_raises_rules_a_hand_out():
    war = ", ".join(f"p{2 - raises % 2} to {raises}" for raises in range(1, 60))
    weights = track(scene("holdem classic", "99 99", "", war)).ranges[0].weights
    assert weights.min() > 0


@pytest.mark.parametrize("table", ["holdem no-limit", "stud classic", "draw limit"])
@pytest.mark.usefixtures("small_effort")
def test_a_decision_does_not_depend_on_what_was_read_before_or_meanwhile(table):
    hands = [hand for seed in range(3) for hand in random_hand(TABLES[table], seed)]
    views = [view(hand, hand.turn) for hand in hands if hand.phase in ("bet", "draw")][::5][:10]

    def strategy(seen):
        action = find_bot("expert").decide(seen, Random(1))
        return action, np.concatenate([r.weights for r in track(seen).ranges.values()]).tobytes()

    afresh = [forget() or strategy(seen) for seen in views]
    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(strategy, views[::-1])) == afresh[::-1]


def test_many_tables_share_one_process_without_reading_a_hand_twice(monkeypatch):
    def at(table, moves):
        return scene("holdem limit", f"{99 + table} 99", "", moves)

    for table in range(12):
        track(at(table, "p2 to 4"))
    steps, after = [], Tracker.after
    monkeypatch.setattr(Tracker, "after", lambda *args: steps.append(args) or after(*args))
    for table in range(12):
        track(at(table, "p2 to 4, p1 to 6"))
    assert len(steps) == 12


def test_only_the_latest_decisions_are_kept():
    for stack in range(50, 150):
        track(scene("holdem limit", f"{stack} 99"))
    assert len(tracker._latest) == tracker._MOST_KEPT
