import pytest
from hypothesis import given
from hypothesis import strategies as st

from casino_tui.engine.craps.orders import Order
from casino_tui.engine.model import Refusal
from casino_tui.formats.craps.words import completions, parse_order
from tests.engine.craps.tables import play, table

SPOTS = table().bets


@pytest.mark.parametrize(
    ("line", "spot", "cents"),
    [
        ("  PASS   Line  $1,000 ", "pass", 100000),
        ("Don’t Pass $ 5.50", "dontpass", 550),
        ("dp$5", "dontpass", 500),
        ("come 6", "come", 600),
        ("don't come odds 6 30", "odds dontcome 6", 3000),
        ("place six 12", "place 6", 1200),
        ("hard8 5", "hard 8", 500),
        ("eleven 1", "yo", 100),
        ("any 7 2", "seven", 200),
        ("C&E 2", "ce", 200),
        ("horn high yo 5", "hornhigh 11", 500),
        ("hop 5-2 1", "hop 2 5", 100),
        ("ｐａｓｓ\u00a0１０", "pass", 1000),
        ("odds pass max", "odds pass", None),
        ("Hi-Lo 2", "hilo", 200),
    ],
)
def test_bets_as_people_type_them(line, spot, cents):
    assert parse_order(line, SPOTS) == Order("bet", (spot,), cents)


def test_every_spot_reads_as_itself():
    for spot in SPOTS:
        assert parse_order(f"{spot} 6", SPOTS) == Order("bet", (spot,), 600)
        assert parse_order(f"down {spot}", SPOTS) == Order("down", (spot,))


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("plaec 6 12", "Did you mean 'place'"),
        ("dwon pass", "Did you mean 'down'"),
        ("pass", "amount is missing"),
        ("place six", "amount is missing"),
        ("odds pass", "amount is missing"),
        ("place 6", "amount is missing: it goes last, as in 'place 6 10'"),
        ("hop 2 3", "amount is missing: it goes last, as in 'hop 2 3 10'"),
        ("any 7", "amount is missing: it goes last, as in 'seven 10'"),
        ("12 place 6", "The amount goes last, as in 'place 6 10'"),
        ("$10 pass", "The amount goes last, as in 'pass 10'"),
        ("pass 10 dollars", "'dollars' is not an amount"),
        ("refill 5", "the rest of the line does not go with it"),
        ("place 12", "takes a number and then an amount"),
        ("place 7 5", "goes with 4, 5, 6, 8, 9 or 10"),
        ("place -6 5", "'place -6'"),
        ("hop 1 7 5", "two dice"),
        ("field 4 5", "takes no number"),
        ("pass -5", "negative"),
        ("pass 5.001", "two decimals"),
        ("pass five", "not an amount"),
        ("pass 1 000", "takes no number"),
        ("place 6 to", "goes after 'to'"),
        ("press 6 by", "goes after 'by'"),
        ("press place 6 12", "Put 'by' or 'to'"),
        ("regress inside 22", "Put 'by' or 'to'"),
        ("press 6 by 0", "more than zero"),
        ("pass 2x", "Only odds"),
        ("pass 1.5 units", "whole numbers"),
        ("everything to 5", "'to' sets one bet"),
        ("$22 inside", "as in 'inside \\$22'"),
        ("down", "Say which bet"),
        ("pass " + "1" * 300, "at most 200"),
    ],
)
def test_mistakes_are_explained(line, reason):
    with pytest.raises(Refusal, match=reason):
        parse_order(line, SPOTS)


@given(
    st.lists(
        st.sampled_from(
            [
                *"$-,.'6",
                "odds",
                "come",
                "hop",
                "full",
                "down",
                "²",
                "x",
                "to",
                "by",
                "press",
                "inside",
                "2u",
            ]
        )
    )
)
def test_any_line_is_read_or_refused(words):
    try:
        order = parse_order(" ".join(words), SPOTS)
    except Refusal:
        return
    assert set(order.spots) <= set(SPOTS)


@pytest.mark.parametrize(
    ("line", "suggested"),
    [
        ("of place 6", "off"),
        ("onn hardways", "on"),
        ("regres place 6", "regress"),
        ("rgress inside", "regress"),
        ("pres place 6", "press"),
        ("dnt pass 10", "dontpass"),
        ("dont cme 10", "dontcome"),
        ("outsde 40", "outside"),
        ("down evrything", "everything"),
        ("unpress place 6", None),
        ("depress place 6", None),
        ("less place 6", None),
        ("no place 6", None),
        ("not come 5", "dontcome"),
        ("no pass 5", "dontpass"),
    ],
)
def test_a_suggestion_is_never_the_opposite(line, suggested):
    with pytest.raises(Refusal) as refused:
        parse_order(line, SPOTS)
    hint = str(refused.value).partition("Did you mean ")[2].strip("'?")
    assert hint in ("", suggested) if line.startswith("no") else hint == (suggested or "")


def test_completion_goes_a_word_at_a_time():
    state, _ = play("place 6 6")
    assert completions("P", state, 0) == ["pass", "place", "press", "parlay"]
    assert completions("big ", state, 0) == ["big 6", "big 8"]
    assert completions("down place ", state, 0) == ["down place 6"]
