import pytest

from casino_tui.engine.model import Refusal
from casino_tui.play import players, tables
from tests.play.saves import checked_down, plan, played, seated


def test_an_unfinished_table_resumes_only_for_the_same_game_table_and_players():
    save = seated("holdem", names=("Ann", "Bob"))
    assert tables.resumes(players.gather(save, ["bob", "ANN"]), plan("holdem", seed=None, bots=3))
    assert not tables.resumes(save, plan("stud"))
    assert not tables.resumes(save, plan("holdem", "limit"))
    assert not tables.resumes(players.gather(save, ["Ann"]), plan("holdem"))


@pytest.mark.parametrize(
    ("options", "resumes"),
    [
        ({}, True),
        ({"bots": 2}, True),
        ({"bots": 3}, False),
        ({"seed": 2}, False),
        ({"level": "hard"}, False),
    ],
)
def test_between_rounds_other_options_make_a_new_table(options, resumes):
    assert tables.resumes(checked_down(seated("draw", bots=2)), plan("draw", **options)) == resumes


def test_a_table_cannot_be_closed_in_mid_round():
    with pytest.raises(Refusal, match="must be finished first"):
        tables.open_table(seated("draw"), plan("stud"))


def test_settling_checks_when_it_is_free_and_otherwise_folds():
    save = seated("holdem", names=("Ann", "Bob"))
    assert "fold" not in tables.settle(save).table.hand.log[-1].outcomes
    assert tables.settle(played(save, "2")).table.hand.log[-1].outcomes == ("win", "fold")


def test_a_tournament_is_set_aside_and_taken_up_again_without_a_second_fee():
    before = checked_down(seated("holdem", "tournament", bots=3))
    elsewhere = checked_down(tables.open_table(before, plan("draw")))
    back = tables.open_table(elsewhere, plan("holdem", "tournament"))
    assert (back.table, back.aside) == (before.table, ())
    assert back.players[0].wallet == 95_000
