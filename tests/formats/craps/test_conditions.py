import pytest

from casino_tui.formats.craps.conditions import parse_conditions
from tests.engine.craps.tables import play


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("point on and point is 4 or 10", True),
        ("Point is not 4", False),
        ("fewer than 2 come bets", True),
        ("fewer than 1 come", False),
        ("fewer than 1 put", False),
    ],
)
def test_conditions_with_a_point_of_4_and_one_put_bet(text, holds):
    state, _ = play("4, put 6 10")
    assert all(each(state) for each in parse_conditions(text, state)) == holds
