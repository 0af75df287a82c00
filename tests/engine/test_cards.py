import pytest

from casino_tui.engine.cards import DECK, ORDER, faces, parse_cards
from casino_tui.engine.model import Refusal


def test_the_deck_rises_by_rank_and_then_by_suit():
    assert len(set(DECK)) == 52
    assert sorted(["As", "2s", "Kc", "2h", "2c", "2d"], key=ORDER.get) == [*DECK[:4], "Kc", "As"]
    assert DECK[:4] == ("2c", "2d", "2h", "2s")


@pytest.mark.parametrize(
    "typed", ["AsTh", "as th", "AS10H", " A♠, 10♥ ", "A♤T♡", "A♠\ufe0fT♥\ufe0f", "As\u00a0Th"]
)
def test_cards_as_people_type_them(typed):
    assert parse_cards(typed) == ("As", "Th")


def test_unknown_cards_and_none():
    assert parse_cards("??Ad ??") == ("??", "Ad", "??")
    assert parse_cards(" ") == ()


@pytest.mark.parametrize("typed", ["A", "1h", "Ax", "sA", "As?", "A?", "11h", "As\x1b"])
def test_anything_else_is_refused_with_an_example(typed):
    with pytest.raises(Refusal, match=r"is not a card.*such as As") as refusal:
        parse_cards(typed)
    assert str(refusal.value).isprintable()


def test_more_cards_than_a_deck_are_refused():
    with pytest.raises(Refusal, match="more cards than a deck"):
        parse_cards("As" * 1_000_000)


def test_faces():
    assert faces(("Th", "As", "??")) == "10♥ A♠ ??"
