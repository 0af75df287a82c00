import pytest

from casino_tui.engine.model import Refusal
from casino_tui.engine.names import checked_name, name_key


@pytest.mark.parametrize(
    "name", ["Ann", "Bob[/]", "=1+1", "O'Hara", "山" * 10, "می\u200cنا", "x" * 20]
)
def test_a_name_is_kept_as_typed_less_its_outer_spaces(name):
    assert checked_name(f"  {name} ") == name


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("", "empty"),
        ("  ", "empty"),
        ("\u200d", "empty"),
        ("x" * 21, "20 columns"),
        ("山" * 11, "20 columns"),
        ("e" + "\u0301" * 500, "20 columns"),
        ("A\x1b[2J", "U\\+001B"),
        ("A\nB", "U\\+000A"),
        ("A\u202eB", "U\\+202E"),
        ("A\udc80", "U\\+DC80"),
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_a_name_that_cannot_be_drawn_is_refused(name, why):
    with pytest.raises(Refusal, match=why):
        checked_name(name)


@pytest.mark.parametrize(
    ("one", "other"), [("Ann", " ANN "), ("Zoë", "zoe\u0308"), ("Straße", "STRASSE"), ("Ａ", "a")]
)
def test_case_spaces_and_normal_form_make_no_new_player(one, other):
    assert name_key(one) == name_key(other)


def test_an_accent_does():
    assert name_key("Zoë") != name_key("Zoe")
