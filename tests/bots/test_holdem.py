"""Heads-up Hold'em after the flop, as expert and the coach solve it."""

import numpy as np
import pytest

from casino_tui.analysis.masks import mask
from casino_tui.bots.solver import holdem
from casino_tui.bots.solver.holdem_menu import HoldemMenu
from casino_tui.bots.solver.tree import CALL, FOLD, grow
from casino_tui.bots.tracker import track
from casino_tui.coach.advice import advise
from casino_tui.coach.review import review_move
from casino_tui.engine.poker.actions import Raise
from tests.bots.scenes import forget, own_hand, scene
from tests.engine.poker.positions import deal

NO_LIMIT, SIX = "holdem no-limit", "200 " * 6
OPENED = "p3 fold, p4 fold, p5 fold, p6 to 5, p1 fold"
THREE_BET = f"{OPENED}, p2 to 21, p6 call"


@pytest.fixture
def solves(monkeypatch):
    """The street of each solve from now on."""
    streets, solve = [], holdem.solve_holdem

    def counted(tree, *rest):
        streets.append(tree.root.street)
        return solve(tree, *rest)

    forget()
    monkeypatch.setattr(holdem, "solve_holdem", counted)
    return streets


@pytest.mark.parametrize(
    ("cards", "moves", "board", "wanted"),
    [
        ("2c2d Kc7c", f"{THREE_BET} | p2 check, p6 to 16", "Ah8d3s", FOLD),
        ("2c2d 3c3d 4c4h 5c5d 6c6d Td9d", f"{THREE_BET} | p2 to 16", "Ts9s4d", CALL),
    ],
)
@pytest.mark.usefixtures("full_effort")
def test_a_deep_stack_is_not_shoved_where_a_whole_solve_never_does(cards, moves, board, wanted):
    seen = scene(NO_LIMIT, SIX, cards, moves, board=board)
    assert own_hand(seen)[179] < 0.05
    assert review_move(seen, wanted).grade == "good"


@pytest.mark.usefixtures("full_effort")
def test_the_nut_flush_draw_is_not_folded_on_the_turn_or_faulted_for_calling():
    moves = f"{OPENED}, p2 call | p2 check, p6 to 4, p2 call | p2 check, p6 to 17"
    seen = scene(NO_LIMIT, SIX, "2c2d Ah6c", moves, board="JhTh5c2h")
    assert own_hand(seen)["fold"] < 0.1
    assert not review_move(seen, CALL).is_fault
    assert review_move(seen, FOLD).is_fault


@pytest.mark.parametrize("stack", [40, 60, 100, 200])
@pytest.mark.parametrize("checks", range(3))
def test_there_is_a_small_bet_beside_a_large_and_an_ordinary_raise_beside_all_in(stack, checks):
    moves = "p2 to 10, p1 call | " + "p1 check, p2 check | " * checks
    nodes = grow(deal(NO_LIMIT, f"{stack} {stack}", "", moves).hand, HoldemMenu()).nodes
    small, *_, large = [bet for bet in nodes[()].bets if isinstance(bet, Raise)]
    ordinary, *others = [bet for bet in nodes[(small,)].bets if isinstance(bet, Raise)]
    assert small.to <= 8 < 15 <= large.to
    assert ordinary.to < 0.75 * (stack - 10)
    assert others == [Raise(to=stack - 10)] or stack >= 100


@pytest.mark.usefixtures("small_effort")
def test_at_limits_one_solution_serves_a_whole_run_of_raises(solves):
    raises = ", ".join(f"p{n % 2 + 1} to {2 * (n + 1)}" for n in range(9))
    track(scene("holdem limit", "200 200", "", f"p2 call, p1 check | {raises}")).policy()
    assert solves == [1]


@pytest.mark.usefixtures("small_effort")
def test_an_odd_bet_is_answered_at_its_real_price(solves):
    """The worst hand cannot gain by a call, and the best gains at least the pot."""
    for cards, least, most in (("7c2d", -13, 3), ("KsKh", 25, 200)):
        moves = "p2 to 10, p1 call | p1 check, p2 check | p1 check, p2 to 13"
        options = advise(scene(NO_LIMIT, "200 200", cards, moves, board="KdKc9s4h")).options
        assert least <= options[1].value <= most
    assert solves.count(1) == 1


@pytest.mark.usefixtures("small_effort")
@pytest.mark.parametrize("before", ["", "p1 check, p2 check |"], ids=["flop", "turn"])
def test_what_a_short_stack_cannot_call_is_no_part_of_what_it_wins(full_effort, before):
    moves = f"p2 to 10, p1 call | {before} p1 check, p2 to 490"
    seen = scene(NO_LIMIT, "30 500", "AsKs", moves, board="QsJsTs2h")
    fold, call = track(seen).policy().options(mask(seen.cards))
    assert (fold.value, call.value) == (0, pytest.approx(20 + 20, rel=0.001))


@pytest.mark.usefixtures("small_effort")
def test_each_street_starts_from_the_ranges_that_the_last_one_leaves():
    def at(moves):
        return track(
            scene(NO_LIMIT, "200 200", "", f"p2 to 5, p1 call | {moves}", board="Kd9s4c2h")
        )

    flop, turn = at("p1 check, p2 to 8"), at("p1 check, p2 to 8, p1 call")
    calls = flop.ranges[0].narrowed(flop.policy().likelihood(CALL, 18))
    assert np.allclose(turn.ranges[0].weights, calls.without(mask(["2h"])).weights, atol=1e-7)
