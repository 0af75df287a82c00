"""Each key of a table file, from the file to the money."""

from fractions import Fraction

import pytest

from casino_tui.analysis.edges import price
from casino_tui.engine.craps.table import State
from casino_tui.engine.model import Refusal
from tests.engine.craps.tables import play, table

STRIP = 'like = "strip"'


@pytest.fixture
def own(tmp_path):
    def load(text):
        (tmp_path / "mine.toml").write_text(f'game = "craps"\n{text}', encoding="utf-8")
        state = table(rules=str(tmp_path / "mine.toml"), wallet=100_000)
        assert State.model_validate_json(state.model_dump_json()) == state
        return state

    return load


@pytest.mark.parametrize(
    ("keys", "text", "net"),
    [
        ("", "4, place 6 23, 6", 26.83),
        (STRIP, "4, place 6 23, 6", 26),
        (STRIP, "4, place 6 23.50, 7", -23.50),
        (STRIP, "6, buy 4 25, 4", 49),
        (STRIP, "6, buy 4 30, 4", 58),
        (STRIP, "6, buy 5 25, 5", 36),
        (STRIP, "lay 4 50, 7", 24),
        (STRIP, "horn 5, 2", 33),
        (STRIP, "hard 8 5, 7", 0),
        (STRIP, "hard 8 5, 4-4", 0),
        (STRIP, "hard 8 5, on hardways, 4-4", 45),
        (STRIP, "4, hard 8 5, 7", -5),
        ('payout_rounding = "dollar"', "6, buy 4 25, 4", 48),
        ('commission_rounding = "down"', "6, buy 4 39, 4", 77),
        ('commission_rounding = "up"', "6, buy 4 21, 4", 40),
        ('commission_rounding = "up"\nbuy_commission_up_front = true', "6, buy 4 21, 7", -23),
        ("buy_commission = 4", "6, buy 4 100, 4", 196),
        ("buy_commission = 4", "lay 4 200, 7", 95),
        ("lay_commission = 0", "lay 4 200, 7", 100),
        ("lay_commission_up_front = true", "6, lay 4 40, 4", -41),
        ("lay_commission_up_front = true", "6, buy 4 20, 7", -20),
        ("commission_up_front = true\nbuy_commission_up_front = false", "6, buy 4 20, 7", -20),
        ("bar = 2", "dontpass 10, 2", 0),
        ('bar = "2"', "dontpass 10, 12", 10),
        ("bar = 2", "4, dontcome 10, 12", 10),
        ("odds = 10", "dontpass 10, 4, odds dontpass full, 7", 110),
        ("odds = 10", "dontpass 10, 5, odds dontpass full, 7", 110),
        ("odds = 1", "4, dontcome 10, 6, odds dontcome full, 7", 20),
        ("odds = 10\nlay_odds = 6", "dontpass 10, 4, odds dontpass full, 4", -70),
        ("lay_odds.4 = 12", "dontpass 10, 4, odds dontpass full, 4", -130),
        ("lay_odds.4 = 12", "dontpass 10, 5, odds dontpass full, 5", -70),
        ("", "pass 5000, 6, odds pass full, 7", -10_000),
        ("odds_above_maximum = true", "pass 5000, 6, odds pass full, 7", -30_000),
        ('side_bets = ["small"]', "small 1, 7", -1),
    ],
)
def test_what_a_table_pays(own, keys, text, net):
    assert play(text, own(keys))[0].seats[0].wallet - 100_000_00 == round(net * 100)


@pytest.mark.parametrize(
    ("keys", "text", "reason"),
    [
        (STRIP, "pass 10", r"the least is \$15"),
        ('side_bets = ["small"]', "fire 1", "This table has no 'fire' bet"),
        ("side_bets = []", "all 1", "This table has no 'all' bet"),
        ('side_bets = ["hop"]', "", "'side_bets.0' should be 'fire', 'small', 'tall' or 'all'"),
        ("bar = 3", "", "'bar' should be 2 or 12"),
        ("payout_rounding = 1", "", "'cent' or 'dollar'"),
        ("lay_odds = 0", "", "'lay_odds' is wrong. It should be a whole number"),
        ("lay_odds.7 = 3", "", "'lay_odds' is wrong. Its keys can be"),
        ("lay_odds.4 = 0", "", "'lay_odds.4' should be"),
        ("lay_commission = 11", "", "from 0 to 10"),
    ],
)
def test_refusals(own, keys, text, reason):
    with pytest.raises(Refusal, match=reason):
        play(text, own(keys))


@pytest.mark.parametrize(
    ("keys", "spot", "edge"),
    [
        ("bar = 2", "dontpass", "3/220"),
        ("lay_commission_up_front = true", "lay 4", "1/41"),
        ("lay_commission_up_front = true", "buy 4", "1/60"),
        ("buy_commission = 0", "buy 4", "0"),
        ("", "hilo", "5/36"),
    ],
)
def test_edges_follow(own, keys, spot, edge):
    assert price(own(keys).rules, spot).edge == Fraction(edge)
