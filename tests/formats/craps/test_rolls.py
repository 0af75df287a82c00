import pytest

from casino_tui.engine.model import Refusal
from casino_tui.formats.craps.rolls import parse_named_roll


@pytest.mark.parametrize(
    ("typed", "dice"),
    [("3 4", (3, 4)), ("5-5", (5, 5)), ("8", (2, 6)), ("hard 8", (4, 4)), ("12", (6, 6))],
)
def test_a_roll_is_named_by_its_dice_or_its_total(typed, dice):
    assert parse_named_roll(typed.split()) == dice


@pytest.mark.parametrize(
    ("typed", "reason"), [("34", "Put a space"), ("hard 7", "no hard way"), ("7 1", "1 to 6")]
)
def test_mistakes(typed, reason):
    with pytest.raises(Refusal, match=reason):
        parse_named_roll(typed.split())
