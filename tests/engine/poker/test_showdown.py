"""Pots and the showdown at the casino tables."""

import pytest

from casino_tui.engine.model import Refusal
from casino_tui.engine.poker import events as e
from casino_tui.engine.poker.actions import Deal, Showing
from casino_tui.engine.poker.machine import start, step
from tests.engine.poker.positions import Position, deal, setup_at

RANKED = "AsAh KsKh QsQh"
CHECKS = "p1 check, p2 check, p3 check |"
TO_THE_RIVER = f"p3 call, p1 call, p2 check | {CHECKS} {CHECKS}"
ROYAL = "Ac Kc Qc Jc Tc"


def no_limit(stacks, cards=RANKED, moves="", **terms):
    return deal("holdem no-limit", stacks, cards, moves, **terms)


def test_a_side_pot():
    position = no_limit("20 100 120", moves="p3 to 20, p1 call, p2 call | p2 to 30, p3 call")
    assert position.check_down().stacks == "60 110 70"


def test_side_pots_that_split():
    position = no_limit("10 30 60 110", "AsAh KsKh KdKc QsQh")
    assert position.then("p3 to 60, p4 call, p1 call, p2 call").stacks == "40 30 90 50"


def test_what_nobody_could_match_comes_back_and_is_no_win():
    position = no_limit("35 115", moves="p2 to 115, p1 call")
    assert (position.stacks, position.outcomes) == ("70 80", "win loss")
    assert position.events("returned") == [e.Returned(seat=1, amount=80)]
    assert position.events("awarded") == [e.Awarded(winners=(0,), shares=(70,))]


def test_the_odd_chip_goes_clockwise_from_the_button():
    position = no_limit("100 100 100", moves="p3 call, p1 fold, p2 check", board=ROYAL)
    assert position.check_down().stacks == "99 101 100"


def test_pots_are_split_one_by_one():
    cards = "AsKh AhKs 4s5h 4h5s 4d5d"
    position = no_limit("99 99 3 5 99", cards, board="Ac 7d 9h Qc Jd")
    position.then("p3 to 3, p4 to 5, p5 call, p1 call, p2 call | p1 to 3, p2 call, p5 call")
    position.check_down()
    assert [award.shares for award in position.events("awarded")] == [(8, 7), (4, 4), (5, 4)]


def test_folded_chips_make_no_pot_of_their_own():
    position = no_limit("99 99 99 99", "2s3h 4s5h 6s7h 8s9d", board=ROYAL)
    position.then("p3 to 5, p4 call, p1 fold, p2 call | p2 to 4, p3 call, p4 fold").check_down()
    assert position.events("awarded") == [e.Awarded(winners=(1, 2), shares=(12, 12))]


@pytest.mark.parametrize(("dead", "stacks"), [(False, "3 18 15"), (True, "11 10 15")])
def test_a_short_ante_wins_only_its_share_unless_antes_are_dead(dead, stacks):
    setup = setup_at("holdem classic", "1 15 20", ante=5).but(dead_antes=dead)
    assert Position(setup, RANKED).check_down().stacks == stacks


@pytest.mark.parametrize(
    ("river", "order"),
    [
        (CHECKS, [0, 1, 2]),
        ("p1 check, p2 to 2, p3 call, p1 call", [1, 2, 0]),
        ("p1 to 2, p2 call, p3 to 4, p1 call, p2 call", [2, 0, 1]),
    ],
)
def test_the_last_to_bet_or_raise_shows_first_else_the_first_to_act(river, order):
    position = no_limit("99 99 99", moves=TO_THE_RIVER + river).check_down()
    assert [event.seat for event in position.events("shown")] == order


def test_a_bet_in_an_earlier_round_does_not_change_the_order():
    position = no_limit("99 99 99", moves="p3 to 9, p1 call, p2 call").check_down()
    assert [event.seat for event in position.events("shown")] == [0, 1, 2]


def test_a_player_who_is_all_in_was_not_the_first_to_act():
    position = no_limit("2 99 99", moves="p3 call, p1 call, p2 check").check_down()
    assert [event.seat for event in position.events("shown")] == [1, 2, 0]


def test_a_beaten_hand_may_muck_and_has_lost():
    position = no_limit("99 99 99", "KsKh QsQh AsAh", f"{TO_THE_RIVER} {CHECKS} p1 show")
    assert position.can == Showing(seat=1, beaten=True)
    assert position.then("p2 muck").can == Showing(seat=2, beaten=False)
    assert position.then("p3 show").outcomes == "loss loss win"
    assert [event.seat for event in position.events("shown")] == [0, 2]


def test_a_hand_that_can_still_win_a_side_pot_is_not_beaten():
    position = no_limit("99 99 8", "KsKh QsQh AsAh", TO_THE_RIVER)
    position.then("p1 to 20, p2 call, p3 call, p3 show")
    assert position.can == Showing(seat=0, beaten=False)


def test_mucking_the_best_hand_gives_up_the_pot():
    position = no_limit("99 99 99", moves=f"{TO_THE_RIVER} {CHECKS} p1 muck, p2 show, p3 show")
    assert position.stacks == "97 103 97"


def test_the_last_to_muck_keeps_a_side_pot_that_nobody_else_can_win():
    position = no_limit("99 99 8", moves=TO_THE_RIVER)
    assert position.then("p1 to 20, p2 call, p3 call, p1 muck, p2 muck").stacks == "77 105 24"


def test_a_lone_winner_does_not_show():
    position = no_limit("99 99 99", moves="p3 to 6, p1 fold, p2 fold")
    assert (position.stacks, position.outcomes) == ("98 97 102", "fold fold win")
    assert position.events("shown") == []


def test_all_in_hands_are_turned_up_before_the_remaining_cards():
    position = no_limit("50 99", moves="p2 call, p1 check | p1 to 48, p2 call")
    kinds = " ".join(event.kind for event in position.hand.log)
    assert kinds.endswith("gathered shown shown street board street board awarded ended")


def test_an_all_in_hand_stays_down_while_others_can_still_bet():
    assert no_limit("10 99 99", moves="p3 to 10, p1 call, p2 call").events("shown") == []


def test_all_in_at_draw_the_hands_stay_down_until_the_draw_is_over():
    position = deal("draw limit", "2 2", moves="p2 call, p1 pat")
    assert position.events("shown") == []
    assert len(position.then("p2 pat").events("shown")) == 2


@pytest.mark.parametrize(
    ("cards", "why"),
    [("AsKd", "The A♠ has been dealt"), ("Kd", "every card"), ("KdKcKh", "cannot show")],
)
def test_unknown_cards_must_be_shown_as_cards_that_nobody_else_has(cards, why):
    position = no_limit("99 99 99", "AsAh ???? QsQh", TO_THE_RIVER + CHECKS)
    with pytest.raises(Refusal, match=why):
        position.then(f"p2 show {cards}")


@pytest.mark.parametrize(
    ("action", "why"),
    [
        (Deal(cards=("As", "As")), "The A♠ has been dealt already"),
        (Deal(cards=("As", "Ks", "Qs")), "p1 is due 2 cards now, not 3"),
        (Deal(cards=()), "not 0"),
        (Deal(to="board", cards=("As",)), "The board is due no cards"),
    ],
)
def test_a_wrong_deal_is_refused(action, why):
    with pytest.raises(Refusal, match=why):
        step(start(setup_at("holdem no-limit", "99 99")), action)
