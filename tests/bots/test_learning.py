import subprocess
import sys
from functools import cache
from random import Random

import numpy as np
import pytest
from pydantic import ValidationError

from casino_tui.bots.chance import Chance
from casino_tui.bots.learning.habits import SOUND, Habits
from casino_tui.bots.learning.memory import MOST_PROFILES, Memory
from casino_tui.bots.loop import play_on
from casino_tui.bots.players.range_bot import Expert
from casino_tui.bots.players.style import Style
from casino_tui.bots.ranges.buckets import shares_of
from casino_tui.bots.roster import find_bot, opponent
from casino_tui.bots.tracker import Approach, track
from casino_tui.engine.poker.machine import start
from casino_tui.engine.poker.view import view
from tests.bots.scenes import own_hand, scene, tally
from tests.engine.poker.positions import deal
from tests.engine.poker.random_play import TABLES, random_setup

NO_LIMIT = "holdem no-limit"
TO_THE_RIVER = "p2 to 5, p1 call" + " | p1 check, p2 check" * 2
HANDS = {
    "maniac": "p2 to 5, p1 to 15, p2 call" + " | p1 to 5, p2 call" * 3,
    "station": "p2 to 5, p1 call" + " | p1 check, p2 to 8, p1 call" * 3,
    "rock": "p2 to 5, p1 fold",
    "caller": "p2 to 5, p1 call",
    "3-bettor": "p2 to 5, p1 to 18, p2 fold",
    "shover": "p2 to 5, p1 to 200, p2 fold",
}
"""How p1 plays every hand."""


@cache
def finished(style):
    return view(deal(NO_LIMIT, "200 200", "", HANDS[style]).check_down().hand)


def after(style, hands, memory=None):
    memory = memory or Memory()
    for _ in range(hands):
        memory = memory.after(finished(style))
    return memory


def habits_of_p1(memory):
    found = {seat: habits for seat, *habits in memory.habits(scene(NO_LIMIT, "200 200"))}
    return found.get(0, [SOUND, SOUND])


def against(habits, seat=0):
    return Approach(habits=((seat, habits, habits),))


def test_habits_are_believed_as_the_evidence_grows():
    wildness = [habits_of_p1(after("maniac", hands))[0].wild for hands in (0, 1, 5, 40)]
    assert wildness[0] == 0
    assert wildness == sorted(wildness)
    assert wildness[1] <= 0.3 < 0.8 <= wildness[-1] < 1
    assert habits_of_p1(after("station", 40))[1].sticky >= 0.7
    assert habits_of_p1(after("rock", 40))[0].timid >= 0.7


@pytest.mark.parametrize(("raiser", "wild"), [("3-bettor", 0), ("shover", 0.1)])
def test_huge_raises_are_wild_at_a_rate_that_is_sound_for_usual_ones(raiser, wild):
    memory = Memory()
    for style in ("rock", "caller", "caller", raiser) * 40:
        memory = memory.after(finished(style))
    assert habits_of_p1(memory)[0].wild == wild


def test_a_feint_is_dropped_within_a_few_hands():
    first, later = habits_of_p1(after("station", 15, after("maniac", 200)))
    assert (first.wild <= 0.1, later.wild) == (True, 0)


def test_a_player_is_known_by_name_and_game_but_not_to_themselves():
    memory, seen = after("maniac", 40), scene(NO_LIMIT, "200 200 200")
    moved = seen.but(setup=seen.setup.but(names=("Ann", "P1", "Bob")))
    assert [seat for seat, *_ in memory.habits(moved)] == [1]
    assert memory.habits(moved.but(seat=1)) == memory.habits(scene("stud limit", "99 99")) == ()


def test_a_memory_is_bounded_and_survives_json():
    memory, seen = after("maniac", 300), finished("rock")
    assert Memory.model_validate_json(memory.model_dump_json()) == memory
    for number in range(MOST_PROFILES):
        memory = memory.after(seen.but(setup=seen.setup.but(names=(f"Guest {number}", "p2"))))
    assert len(memory.profiles) == MOST_PROFILES
    assert "holdem p2" in memory.profiles
    assert "holdem p1" not in memory.profiles
    assert len(memory.model_dump_json()) < 10_000
    with pytest.raises(ValidationError):
        Memory.model_validate_json('{"profiles": {"holdem a": [[[-1, 0, 0, 0]]]}}')


def test_remembering_needs_no_numpy():
    modules = "sys, casino_tui.bots.learning.memory, casino_tui.bots.loop"
    code = f"import {modules}; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(
    ("baseline", "habit"), [("raise", "wild"), ("call", "sticky"), ("call", "passive")]
)
@pytest.mark.parametrize("table", ["stud limit", "draw classic"])
def test_the_baselines_are_seen_for_what_they_are(table, baseline, habit):
    setup, memory = deal(table, "99 99").hand.setup, Memory()
    for number in range(40):
        bots = {0: find_bot(baseline), 1: find_bot("random")}
        *_, hand = play_on(start(setup), bots, Chance(1, number))
        memory = memory.after(view(hand))
    assert getattr(memory.habits(view(hand, 1))[0][2], habit) >= 0.5


def test_it_calls_down_a_maniac(full_effort):
    moves = "p2 to 5, p1 to 20, p2 call | p1 to 16, p2 call | p1 to 29, p2 call | p1 to 135"
    seen = scene(NO_LIMIT, "200 200", "2c3c AhJh", moves, board="Kd9s4c7h2d")
    assert own_hand(seen)["fold"] > 0.99
    assert own_hand(seen, against(Habits(wild=0.9)))["call"] > 0.99


@pytest.mark.parametrize("players", [2, 5])
def test_it_stops_bluffing_a_calling_station(players):
    """Five players are too many to solve, so that is by rule."""
    order = [*range(3, players + 1), 1, 2] if players > 2 else [2, 1]
    checks = [f"p{player} check" for player in range(1, players + 1)]
    moves = ", ".join([*(f"p{player} call" for player in order), *(checks * 3)[:-1]])
    seen = scene(NO_LIMIT, "200 " * players, "", moves, board="Kd9s4c2hTs")

    def bluffs(approach):
        tracker = track(seen, approach._replace(effort=0.3))
        policy = tracker.policy()
        weak = shares_of(policy.buckets, tracker.ranges[seen.seat]) * (policy.buckets.power < 0.3)
        return policy.frequencies[1:].sum(axis=0) @ weak / weak.sum()

    assert bluffs(against(Habits(sticky=0.9))) < bluffs(Approach()) / 4


def test_it_steals_from_a_rock():
    seen = scene(NO_LIMIT, "200 200", "2c3c 7s2d")
    assert tally(opponent("Vera", "expert"), seen) == {"Fold": 20}
    assert tally(opponent("Vera", "expert", after("rock", 40)), seen) == {"Raise": 20}


def test_an_expert_learns_by_observing():
    expert = find_bot("expert")
    expert.observe(finished("rock"))
    assert expert.memory == after("rock", 1) != find_bot("expert").memory


class Opinionated(Expert):
    """Believes something different, and possibly absurd, of every seat."""

    def approach(self, view):
        rng = Random(view.seat)
        habits = [Habits(*(rng.choice([0, 0.3, 0.9]) for _ in Habits._fields)) for _ in view.seats]
        return Approach(habits=tuple((seat, each, each) for seat, each in enumerate(habits)))

    def decide(self, view, luck):
        if view.legal and hasattr(view.legal, "call"):
            policy = track(view, self.approach(view)).policy()
            assert np.allclose(policy.frequencies.sum(axis=0), 1)
            assert np.isfinite(policy.values).all()
        return super().decide(view, luck)


def play_with_habits_and_prizes(table, seed):
    rng = Random(seed)
    setup = random_setup(TABLES[table], rng)
    setup = setup.but(payouts=rng.choice([(), (50, 30, 20), (1, 1), (100,)])[: len(setup.stacks)])
    others = [Opinionated(Style()), find_bot("random"), find_bot("call"), find_bot("raise")]
    bots = {seat: rng.choice(others) for seat in range(len(setup.stacks))} | {0: others[0]}
    with np.errstate(divide="raise", invalid="raise", over="raise"):
        *_, hand = play_on(start(setup), bots, Chance(seed))
    return hand


@pytest.mark.usefixtures("small_effort")
@pytest.mark.parametrize("table", TABLES)
def test_expert_has_a_policy_whatever_the_habits_and_prizes(table):
    hand = play_with_habits_and_prizes(table, seed=1)
    memory = Memory().after(view(hand))
    assert Memory.model_validate_json(memory.model_dump_json()) == memory != Memory()
