import numpy as np
import pytest

from casino_tui.bots.reading import read
from casino_tui.bots.solver import Player, solve
from casino_tui.bots.survey import RUNGS, Classes
from casino_tui.bots.tree import CALL, FOLD, grow
from casino_tui.engine.poker.actions import Raise
from tests.bots.scenes import scene
from tests.engine.poker.positions import deal

TO_THE_TURN = "p2 to 10, p1 call | p1 check, p2 check"
TO_THE_RIVER = TO_THE_TURN + " | p1 check, p2 check"


def player(shares, *ends):
    """Each class ends on the rungs given, with equal chances."""
    table = np.zeros((len(ends), 1, RUNGS), np.float32)
    for row, rungs in zip(table, ends, strict=True):
        row[0, rungs] = 1 / len(rungs)
    classes = Classes(*[None] * len(Classes._fields))._replace(ends=table)
    return Player(classes, np.array(shares), np.zeros(len(shares)))


@pytest.mark.parametrize("bet", [10, 20, 40])
def test_bluffs_and_calls_come_in_the_textbook_proportions(bet):
    """The best hand or nothing, against a hand that only beats a bluff, for a pot of 20."""
    river = deal("holdem no-limit", f"{10 + bet} {10 + bet}", "", TO_THE_RIVER).hand
    plan = solve(grow(river, bet), player([0.7, 0.3], [0], [31]), player([1.0], [15]), 200)
    bets, chances = plan.strategy
    bluffs, values = chances[bets.index(Raise(to=bet))] * [0.7, 0.3]
    answers, calls = plan.after(Raise(to=bet)).strategy

    assert values == pytest.approx(0.3, abs=0.01)
    assert bluffs / values == pytest.approx(bet / (20 + bet), abs=0.02)
    assert calls[answers.index(CALL), 0] == pytest.approx(20 / (20 + bet), abs=0.02)


def test_a_draw_calls_for_what_it_can_win_later():
    """One in four makes the best hand. The call needs 5 in 18, so only later bets repay it."""

    def folds(stack):
        turn = deal("holdem no-limit", f"{stack} {stack}", "", f"{TO_THE_TURN} | p1 to 13").hand
        plan = solve(grow(turn), player([1.0], [15]), player([1.0], [0, 1, 2, 31]), 200)
        bets, chances = plan.strategy
        return chances[bets.index(FOLD), 0]

    assert (folds(23), folds(200)) == (1, 0)


def test_on_a_real_river_a_larger_bet_is_called_less_often():
    def folds(bet):
        moves = f"{TO_THE_RIVER} | p1 to {bet}"
        reading = read(scene("holdem no-limit", "200 200", "", moves, board="Kd9s4c2hTs"))
        bets, chances = reading.strategy()
        return chances[bets.index(FOLD)] @ reading.holding(1).shares

    # Folding bet / (pot + bet) of the time leaves a bluff no gain.
    assert [folds(bet) for bet in (5, 20, 80)] == pytest.approx([0.2, 0.5, 0.8], abs=0.15)
