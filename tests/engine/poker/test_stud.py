"""Casino Stud: ante 1, bring-in 2, bets 5 and 10."""

import pytest

from casino_tui.engine.model import Refusal
from casino_tui.engine.poker import events as e
from tests.engine.poker.positions import deal

P2_LOW = "AsAh9c KsKh3d QsQh8d"
TO_FOURTH = "p2 bring, p3 call, p1 call |"


def stud(stacks, cards, moves="", **terms):
    return deal("stud limit", stacks, cards, moves, **terms)


@pytest.mark.parametrize(
    ("upcards", "low"), [("9c 3d 8d", 2), ("Ac Kd 9s", 3), ("4d 4s 4c", 3), ("4h 4s Ac", 1)]
)
def test_the_lowest_upcard_brings_in_or_completes(upcards, low):
    downs = ("2s2h", "5s5h", "6s6h")
    cards = " ".join(map(str.__add__, downs, upcards.split()))
    assert stud("99 99 99", cards).offer == f"p{low}: bring in 2, complete 5"


def test_the_lowest_upcard_may_not_fold():
    with pytest.raises(Refusal, match="p2 may not fold: the lowest upcard must open"):
        stud("99 99 99", P2_LOW, "p2 fold")


def test_if_the_low_card_is_all_in_from_the_ante_the_next_starts_and_may_fold():
    assert stud("99 1 99", P2_LOW).offer == "p3: fold, bring in 2, complete 5"


def test_a_short_bring_in_does_not_lower_the_call():
    position = stud("99 2 99", P2_LOW, rules={"bring_in": 3})
    assert position.offer == "p2: bring in 1"
    assert position.then("p2 bring").offer == "p3: fold, call 3, complete 5"


def test_a_bring_in_that_is_only_called_gets_no_second_turn():
    assert stud("99 99 99", P2_LOW, TO_FOURTH).hand.street == 1


def test_completing_is_the_bet_so_four_raises_follow_it():
    position = stud("99 99 99", P2_LOW, "p2 bring, p3 to 5, p1 call")
    assert position.offer == "p2: fold, call 3, raise 10"
    assert position.then("p2 to 10, p3 to 15, p1 to 20").offer == "p2: fold, call 10, raise 25"
    assert position.then("p2 to 25").offer == "p3: fold, call 10"


@pytest.mark.parametrize(
    ("cards", "openers"),
    [
        ("2s2h9cAd 5s5h3dKd 6s6h8dQd", "p1"),
        ("2s2h9cAd 5s5h3d3c 6s6h8dKd", "p2"),
        ("2s2h9cAc 5s5h3dKd 6s6h9sAs", "p1"),
        ("2s2hAcAdKcKd 5s5h3d3c4h3h 6s6h8d9dTdJd", "p1 p1 p2"),
        ("2s2hAcAdAh7c 5s5h3d3c3h3s 6s6h8d9dTdJd", "p1 p1 p2"),
        ("2s2h9cAd4c7h 5s5h3dKd4h7s 6s6h8d9dTdJd", "p1 p1 p1"),
    ],
    ids=["high card", "pair", "tie", "trips", "quads", "four to a straight flush is nothing"],
)
def test_the_best_exposed_hand_opens_later(cards, openers):
    position = stud("99 99 99", cards, TO_FOURTH)
    for opener in openers.split():
        assert position.offer.startswith(opener)
        for _ in range(3):
            position.then(f"p{position.can.seat + 1} check")


def test_when_the_best_exposed_hand_is_all_in_the_next_to_its_left_opens():
    position = stud("99 3 99", "2s2h9cAd 5s5h3d3c 6s6h8dKd", TO_FOURTH)
    assert position.offer.startswith("p3")


def test_bets_are_small_on_fourth_street_and_big_from_fifth():
    position = stud("99 99 99", "2s2h9cAd4c 5s5h3dKd4h 6s6h8dQd4s", TO_FOURTH)
    assert position.offer == "p1: fold, check, bet 5"
    assert position.then("p1 check, p2 check, p3 check").offer == "p1: fold, check, bet 10"


@pytest.mark.parametrize(
    ("moves", "offer"),
    [
        ("", "p2: fold, check, bet 5 or 10"),
        ("p2 check", "p3: fold, check, bet 5 or 10"),
        ("p2 fold", "p3: fold, check, bet 5 or 10"),
        ("p2 to 5", "p3: fold, call 5, raise 10 or 15"),
        ("p2 to 10", "p3: fold, call 10, raise 20"),
        ("p2 to 5, p3 to 15", "p1: fold, call 15, raise 25"),
    ],
)
def test_an_open_pair_allows_either_size_until_a_big_one_is_used(moves, offer):
    assert stud("99 99 99", "2s2h9cAd 5s5h3d3c 6s6h8dKd", TO_FOURTH + moves).offer == offer


def test_an_open_pair_allows_nothing_between_the_sizes():
    with pytest.raises(Refusal, match="5 or 10, not 7"):
        stud("99 99 99", "2s2h9cAd 5s5h3d3c 6s6h8dKd", f"{TO_FOURTH} p2 to 7")


def test_the_odd_chip_goes_to_the_highest_card_by_suit():
    position = stud("99 99 99", "AcKcQc9d7d3h2h AsKsQs9h7h3d2d 4c5c6c8dTdJhKh").check_down()
    assert position.events("awarded") == [e.Awarded(winners=(1, 0), shares=(5, 4))]


def test_eight_who_all_stay_share_a_last_card_which_counts():
    cards = "AsKsQsJs2c3d 9c9d9h2d2h3c 4c4d5c5d6c6d 4h4s5h5s6h6s"
    cards += " 7c7d8c8dJcJd 7h7s8h8sQcQd KcKdAcAd3h3s TcTdJhQhKh2s"
    position = stud("99 " * 8, cards, board="Ts").check_down()
    assert [len(position.hand.holding(seat)) for seat in range(8)] == [6] * 8
    assert position.hand.board == ("Ts",)
    assert position.outcomes == "win" + " loss" * 7


def test_folded_cards_are_never_dealt_again():
    position = stud("99 " * 8, "")
    while position.hand.street < 3:
        position.then(f"p{position.can.seat + 1} call")
    position.then(f"p{position.can.seat + 1} fold").check_down()
    assert (len(position.hand.live), len(position.hand.board)) == (7, 1)
