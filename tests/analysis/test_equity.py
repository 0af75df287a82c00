from itertools import combinations

import numpy as np
import pytest

from casino_tui.analysis.draws import drawn_to, kept
from casino_tui.analysis.equity import Matchup, equity
from casino_tui.analysis.masks import mask
from casino_tui.engine.cards import DECK, parse_cards
from casino_tui.engine.model import Refusal
from casino_tui.engine.ranking import rank

HOLDEM, STUD, DRAW = {"own": 2, "shared": 5}, {"own": 7}, {"own": 5, "draws": True}


def cards(text):
    return mask(parse_cards(text))


def matchup(game, *hands, board="", dead=""):
    return Matchup(tuple(map(cards, hands)), board=cards(board), dead=cards(dead), **game)


def test_heads_up_before_the_flop_is_exact():
    result = equity(matchup(HOLDEM, "AsKs", "QdQc"))
    assert (result.exact, result.trials, result.margins) == (True, 1_712_304, (0, 0))
    assert result.shares == pytest.approx((0.4621, 0.5379), abs=0.00005)


def test_a_board_that_plays_splits_the_pot():
    result = equity(matchup(HOLDEM, "2c3c", "2d3d", "", board="AsKsQsJsTs"))
    assert result.shares == pytest.approx([1 / 3] * 3)


def test_stud_agrees_with_the_engine_deal_by_deal():
    ours, theirs, dead = map(parse_cards, ("AhKh7h2h9c", "QsQd4c4d8s3s", "3h4h5hQh"))
    deck = [card for card in DECK if card not in ours + theirs + dead]
    points = []
    for last in deck:
        against = rank((*theirs, last)).strength
        for two in combinations([card for card in deck if card != last], 2):
            strength = rank(ours + two).strength
            points.append((strength > against) + (strength == against) / 2)
    result = equity(Matchup((mask(ours), mask(theirs)), dead=mask(dead), **STUD))
    assert result.trials == len(points)
    assert result.shares[0] == pytest.approx(sum(points) / len(points))


def test_a_flush_draw_against_a_pat_straight_has_its_live_outs():
    result = equity(matchup(DRAW, "Ah9h5h2h", "4c5d6s7c8c", dead="Kh"))
    assert result.shares[0] == pytest.approx(8 / 42)


@pytest.mark.parametrize(
    "known",
    [
        matchup(HOLDEM, "AsKs", "", board="Qs7s2d"),
        matchup(STUD, "AhKh7h2h9c", "QsQd4c4d8s"),
        matchup(DRAW, "AsAd", "KhQhJhTh"),
    ],
)
def test_sampling_agrees_with_counting_within_its_margin(known):
    counted, sampled = equity(known), equity(known, 40_000, seed=1, most_counted=0)
    assert counted.exact
    assert (sampled.exact, sampled.trials) == (False, 40_000)
    assert abs(sampled.shares[0] - counted.shares[0]) < 1.5 * sampled.margins[0] < 0.008
    assert sampled == equity(known, 40_000, seed=1, most_counted=0)


def test_a_single_trial_does_not_look_certain():
    assert equity(matchup(HOLDEM, "AsKs", ""), 1, seed=1, most_counted=0).margins[0] > 0.3


@pytest.mark.parametrize(("game", "seats"), [(HOLDEM, 10), (STUD, 8), (DRAW, 8)])
def test_unknown_hands_at_a_full_table_share_alike(game, seats):
    result = equity(matchup(game, *[""] * seats), 4000, seed=1)
    assert result.shares == pytest.approx([1 / seats] * seats, abs=0.025)


def test_an_unknown_hand_in_draw_improves():
    # A pair of twos beats half of all five-card hands, and far fewer once they have drawn.
    assert 0.2 < equity(matchup(DRAW, "2c2d3h4s6c", ""), 5000, seed=1).shares[0] < 0.35


def test_too_few_cards_are_refused():
    with pytest.raises(Refusal, match="need 5 more cards, and only 4 are left"):
        equity(Matchup((mask(DECK[:2]), mask(DECK[2:4])), dead=mask(DECK[8:]), **HOLDEM))


@pytest.mark.parametrize(
    ("hand", "keep"),
    [
        ("As2d3h4c5c", "As2d3h4c5c"),
        ("9s9d9h4c4d", "9s9d9h4c4d"),
        ("9s9d9h4cKd", "9s9d9h"),
        ("9s9c4h4dKd", "9s9c4h4d"),
        ("9s9dAs4s2s", "9s9d"),
        ("9sTdAs4s2s", "9sAs4s2s"),
        ("5s6d7h8cKd", "5s6d7h8c"),
        ("5s6d7h9cKd", "Kd"),
        ("AsQd7h4c2d", "AsQd"),
    ],
)
def test_what_a_sound_player_keeps(hand, keep):
    assert kept(np.array([cards(hand)])).tolist() == [cards(keep)]


def test_discards_come_back_only_when_the_deck_runs_out():
    last, held, discards = mask(DECK[:1]), mask(DECK[1:45]), mask(DECK[45:])
    keeps = np.full(50, mask(DECK[1:3]))
    hands = drawn_to(np.random.default_rng(1), keeps, keeps | held | discards, keeps | held)
    assert (hands & (held | last) == keeps | last).all()
    assert (np.bitwise_count(hands & discards) == 2).all()
