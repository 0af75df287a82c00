import pytest
from hypothesis import given
from hypothesis import strategies as st

from casino_tui.engine.model import Refusal
from casino_tui.engine.money import MOST_CENTS, decimal, dollars, parse_dollars


@pytest.mark.parametrize(
    ("typed", "cents"),
    [("5.50", 550), ("$7", 700), (" $ 1,000.5 ", 100_050), (".25", 25), ("5.", 500), ("7$", 700)],
)
def test_amounts_as_people_type_them(typed, cents):
    assert parse_dollars(typed) == cents


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("-5", "negative"),
        ("$-5", "negative"),
        ("5.001", "two decimals"),
        ("9" * 20, "at most"),
        *[(typed, "not an amount") for typed in ("five", "", ".", "1e3", "5,50", "nan", "9" * 99)],
    ],
)
def test_anything_else_is_refused_with_its_reason(typed, why):
    with pytest.raises(Refusal, match=why):
        parse_dollars(typed)


@given(st.integers(0, MOST_CENTS))
def test_what_is_written_reads_back(cents):
    for text in (decimal(cents), dollars(cents), dollars(cents, brief=True)):
        assert parse_dollars(text) == cents


def test_signs():
    assert [decimal(-5), dollars(-123_450)] == ["-0.05", "-$1,234.50"]
    assert [dollars(cents, signed=True, brief=True) for cents in (500, 0, -1)] == [
        *("+$5", "$0", "-$0.01")
    ]
