"""Every word of the typed line, from the words to the chips."""

import pytest

from casino_tui.engine.craps.stakes import proper_chip
from casino_tui.engine.model import Refusal
from tests.engine.craps.tables import play, table


def stakes(text, **terms):
    seat = play(text, table(**terms))[0].seats[0]
    return ", ".join(
        f"{each.spot} {each.stake / 100:g}{' off' if each.switched_on is False else ''}"
        for each in seat.wagers
    )


@pytest.mark.parametrize(
    ("text", "felt"),
    [
        ("place 6 to 18", "place 6 18"),
        ("place 6 30, off 6, place 6 to 18", "place 6 18 off"),
        ("place 6 30, place 6 to 0", ""),
        ("place 6 6, press 6 to 30", "place 6 30"),
        ("inside 66, down 5, inside to 22", "place 5 5, place 6 6, place 8 6, place 9 5"),
        ("outside 40", "place 10 10, place 4 10, place 5 10, place 9 10"),
        ("hardways to 2", "hard 10 2, hard 4 2, hard 6 2, hard 8 2"),
        ("place 6 2 units, pass 3u", "pass 15, place 6 12"),
        ("place 6 12, press place 6 by 6", "place 6 18"),
        ("place 6 12, place 5 5, press place by 1 unit", "place 5 10, place 6 18"),
        ("place 6 6, place 9 5, press inside by 44", "place 6 18, place 9 15"),
        ("place 6 30, regress place 6 by 6", "place 6 24"),
        ("place 6 30, regress place 6 by 30", ""),
        ("place 6 30, regress place 6", "place 6 12"),
        ("place 6 18, place 5 5, place 9 25, regress", "place 5 5, place 6 6, place 9 10"),
        ("dontpass 20, 4, odds dontpass 120, dontpass to 10", "dontpass 10, odds dontpass 60"),
        ("inside 22, buy 4 20, hard 6 1, down place", "buy 4 20, hard 6 1"),
        ("across 32, down inside", "place 10 5, place 4 5"),
        ("across 32, buy 4 20, down outside", "place 6 6, place 8 6"),
        ("place 6 6, buy 4 20, lay 9 30, off across", "buy 4 20 off, lay 9 30, place 6 6 off"),
        ("hard 4 1, hard 8 2, yo 1, press hardways", "hard 4 2, hard 8 4, yo 1"),
        ("pass 10, 4, odds pass 20, come 5, 6, odds come 6 5, down odds", "come 6 5, pass 10"),
        ("pass 10, fire 1, 4, odds pass 20, field 5, down everything", "fire 1, pass 10"),
        ("dontpass 10, 4, odds dontpass 20, down everything", ""),
        ("pass 5, 4, place 6 6, field 5, off everything", "field 5, pass 5, place 6 6 off"),
        ("place 6 6, off everything, on everything", "place 6 6"),
        ("pass 5, 4, odds pass 15, yo 1, press everything", "odds pass 15, pass 5, yo 2"),
        ("pass 10, 4, odds pass 30, odds pass 2x", "odds pass 20, pass 10"),
        ("dontpass 10, 4, odds dontpass 2x", "dontpass 10, odds dontpass 40"),
        ("6, dc 10, 9, odds dontcome 9 2x", "dontcome 9 10, odds dontcome 9 30"),
        ("pass 5, 4, put 6 5, odds 2x", "come 6 5, odds come 6 10, odds pass 10, pass 5"),
        ("hard 8 5, 4-4, parlay hard 8", "hard 8 50"),
        ("pass 10, 7, parlay pass", "pass 20"),
        ("field 5, 12, field 5, parlay field", "field 20"),
        ("field 5, yo 1, two 1, 11, parlay everything", "field 10, yo 16"),
    ],
)
def test_a_call_leaves_these_bets(text, felt):
    assert stakes(text) == felt


@pytest.mark.parametrize(
    ("text", "felt"),
    [
        ("inside", "place 5 15, place 6 18, place 8 18, place 9 15"),
        ("inside 88", "place 5 20, place 6 24, place 8 24, place 9 20"),
        ("place 8 1 unit", "place 8 18"),
        ("place 8 30, regress 8", "place 8 18"),
    ],
)
def test_sizes_follow_a_15_dollar_minimum(text, felt):
    assert stakes(text, rules="strip") == felt


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("pass 10, 4, pass to 5", "locked"),
        ("pass 10, 4, regress pass", "locked"),
        ("place 6 12, place 6 to 3", r"the least is \$5"),
        ("place 6 12, regress 6 by 20", r"the least is \$5"),
        ("place 6 12, place 6 to 12", "there already"),
        ("place 6 6, regress 6", "as low as a proper bet goes"),
        ("pass 10, 4, odds pass 4x", r"the most is \$30"),
        ("4, odds pass 2x", "need a flat bet"),
        ("outside 42", r"try \$40 or \$60"),
        ("pass 10, 4, down everything", "no bet that can be taken down"),
        ("off hardways", "no hardway that can be turned off"),
        ("inside 660, press inside", "the rack holds"),
        ("place 6 6, down all", "Did you mean 'down everything'"),
        ("field 5, 5, parlay field", "did not win on the last roll"),
        ("field 5, 4, 4, parlay field", "did not win on the last roll"),
    ],
)
def test_refusals(text, reason):
    with pytest.raises(Refusal, match=reason):
        play(text)


@pytest.mark.parametrize(("total", "net"), [(2, 29), (12, 29), (3, -2)])
def test_hilo_is_half_on_the_2_and_half_on_the_12(total, net):
    assert play(f"hilo 2, {total}")[0].seats[0].wallet == (1000 + net) * 100


def test_a_regress_returns_its_share_of_a_commission_paid_up_front():
    state, _ = play("buy 4 40, regress buy 4", table(commission_up_front=True))
    assert (state.seats[0].rack, state.seats[0].felt) == (979_00, 21_00)


@pytest.mark.parametrize(
    ("text", "terms", "spot", "chip", "added"),
    [
        ("11", {}, "place 6", 5, 6),
        ("11", {}, "place 6", 25, 30),
        ("place 6 7", {}, "place 6", 1, 5),
        ("11", {}, "pass", 1, 5),
        ("11", {}, "horn", 1, 4),
        ("11", {"rules": "strip"}, "place 8", 15, 18),
        ("pass 5, 5", {}, "odds pass", 5, 6),
        ("dontpass 5, 6", {}, "odds dontpass", 5, 6),
        ("11", {"wallet": 5}, "place 6", 5, 5),
        ("11", {"minimum": 25}, "place 6", 0.25, 0.30),
    ],
)
def test_a_chip_is_made_up_to_a_proper_bet(text, terms, spot, chip, added):
    state, _ = play(text, table(**terms))
    assert proper_chip(state, 0, spot, round(chip * 100)) == round(added * 100)
