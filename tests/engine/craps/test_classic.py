from fractions import Fraction
from random import Random

import pytest

from casino_tui.engine.craps import classic
from casino_tui.engine.craps.classic import Double, Stake, State, legal, step
from casino_tui.engine.craps.dice import POINTS, THROWS, WAYS, Roll, call
from casino_tui.engine.model import Refusal
from tests.engine.craps.tables import dice_for


def play(side, dollars, *moves, state=None):
    state, events = step(state or State(), Stake(side=side, amount=dollars * 100))
    for move in moves:
        state, events = step(state, Double() if move == "double" else Roll(dice=dice_for(move)))
    return state, events


@pytest.mark.parametrize(
    ("rolls", "for_wins"),
    [
        *(([total], True) for total in (7, 11)),
        *(([total], False) for total in (2, 3, 12)),
        *(([point, 11, 2, 12, point], True) for point in POINTS),
        *(([point, 3, 7], False) for point in POINTS),
    ],
)
def test_one_side_wins_even_money_and_the_other_loses(rolls, for_wins):
    for side, won in (("for", for_wins), ("against", not for_wins)):
        assert play(side, 10, *rolls)[0] == State(
            bankroll=11000 if won else 9000,
            wins=int(won),
            losses=int(not won),
            bets_for=int(side == "for"),
            bets_against=int(side == "against"),
        )


def test_a_point_is_announced_once():
    assert play("for", 5, 4)[1] == (classic.Rolled(dice=(1, 3)), classic.PointSet(point=4))
    assert play("for", 5, 4, 5)[1] == (classic.Rolled(dice=(1, 4)),)


@pytest.mark.parametrize(
    ("stake", "moves", "reason"),
    [
        (60, [4], r"cannot cover twice the stake, \$120.00"),
        (10, [], "right after the point"),
        (10, [4, 5], "right after the point"),
        (10, [4, "double"], "only once"),
        (10, [7], "no bet yet"),
    ],
)
def test_doubling_is_refused(stake, moves, reason):
    state, _ = play("for", stake, *moves)
    assert not legal(state).double
    with pytest.raises(Refusal, match=reason):
        step(state, Double())


def test_doubling_and_losing_everything_ends_play_until_next_time():
    state, events = play("for", 50, 4, "double", 7)
    assert (state.bankroll, events[-1].net) == (0, -10000)
    assert legal(state) == classic.Legal(range(0), double=False, roll=False)
    assert classic.on_return(state) == State(bankroll=10000)


def test_only_a_broke_player_starts_from_scratch():
    assert classic.on_return(State(bankroll=499, wins=3, bets_for=3)) == State()
    assert classic.on_return(State(bankroll=500, wins=3)) == State(bankroll=500, wins=3)


@pytest.mark.parametrize(("cents", "reason"), [(499, "least"), (10001, "most"), (-500, "least")])
def test_stakes_out_of_range_are_refused(cents, reason):
    with pytest.raises(Refusal, match=reason):
        step(State(), Stake(side="for", amount=cents))


def test_exact_chances_and_the_worth_of_doubling():
    assert classic.chance_of_winning("for") == Fraction(244, 495)
    assert classic.chance_of_winning("against") == Fraction(251, 495)
    doubling = sum(WAYS[point] * classic.worth("against", point, 1) for point in POINTS) / 36
    assert classic.worth("against", None, 1) + doubling == Fraction(23, 165)


def test_legal_agrees_with_step_and_states_survive_json():
    random, state = Random(1), State()
    for _ in range(2000):
        state, allowed = classic.on_return(state), legal(classic.on_return(state))
        amount = random.randrange(400, state.bankroll + 100)
        action, is_legal = random.choice(
            [
                (Stake(side="against", amount=amount), amount in allowed.stakes),
                (Double(), allowed.double),
                (Roll(dice=random.choice(THROWS)), allowed.roll),
            ]
        )
        if is_legal:
            state, _ = step(state, action)
        else:
            with pytest.raises(Refusal):
                step(state, action)
        assert State.model_validate_json(state.model_dump_json()) == state


def test_calls():
    calls = [call(dice) for dice in [(4, 4), (3, 5), (5, 6), (1, 1), (2, 3)]]
    assert calls == ["Eight, hard", "Eight, easy", "Eleven, yo", "Two, aces", "Five"]
