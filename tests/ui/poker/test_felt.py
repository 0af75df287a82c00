"""What the felt draws, without an app."""

import pytest

from casino_tui.accounts.bet_sizes import tidy_sizes
from casino_tui.engine.cards import faces
from casino_tui.engine.model import Refusal
from casino_tui.engine.poker.view import view
from casino_tui.protocol.poker import Move
from casino_tui.ui.art.canvas import Canvas
from casino_tui.ui.poker.felt import draw_felt
from casino_tui.ui.poker.layout import layout
from casino_tui.ui.poker.scene import FeltScene, SeatLabel, cards_of, effective_stack, most_cards
from casino_tui.ui.poker.table_shape import backdrop
from tests.saves import (
    checked_down,
    played,
    scripted,
    seated,
    sent,
    stacked,
    table_of,
    with_players,
)


def seen(save, seat=0):
    return view(table_of(save).hand, seat)


def drawn(scene, size=(80, 17)):
    draw_felt(canvas := Canvas(*size), scene)
    return canvas


def text(scene):
    return "\n".join("".join(row[0]) for row in drawn(scene).rows)


@pytest.mark.parametrize("size", [(90, 34), (87, 32), (156, 49)])
@pytest.mark.parametrize(
    ("game", "table", "most"),
    [("draw", "classic", 8), ("stud", "limit", 8), ("holdem", "limit", 10)],
)
def test_nothing_sits_on_the_rail(size, game, table, most):
    for players in range(2, most + 1):
        end = seen(checked_down(seated(game, table, bots=players - 1)))
        for labels in ((), (SeatLabel(120, "25/18/2.5", "tricky", "a note"),) * players):
            canvas = drawn(FeltScene(end, 0, labels=labels), size)
            felt = layout(canvas.region.size, players, most_cards(end), labelled=bool(labels))
            bare = backdrop(canvas.region.size, felt.corner)
            for ours, empty in zip(canvas.rows, bare.rows, strict=True):
                off_felt = [x for x, paper in enumerate(empty[2]) if paper != "$felt"]
                assert all((ours[0][x], ours[2][x]) == (empty[0][x], empty[2][x]) for x in off_felt)


def test_a_hand_is_sorted_and_at_the_showdown_the_five_that_play_come_first():
    save = stacked(with_players("Ann", "Bob"), "stud", "classic", "2c Ah 9d", "Kc Kd 3s")
    later = scripted(["9s", "4d", "5h", "Jc", "2d", "8c", "7s", "Th"])
    end = sent(save, *[Move("call")] * 10, dealers=later)
    hands = (cards_of(seen(each), 0) for each in (save, end))
    assert [faces(tuple(held.card for held in hand)) for hand in hands] == [
        "A♥ 2♣ 9♦",
        "9♠ 9♦ 2♦ 2♣ A♥ 7♠ 5♥",
    ]


def test_folded_cards_are_shown_to_their_owner_and_upcards_to_all():
    cards = "Qc Jh 2d", "Kc Kd 9s", "Ac Ad 8h"
    save = played(stacked(with_players("Ann", "Bob", "Cy"), "stud", "limit", *cards), "c f")
    others = text(FeltScene(seen(save, 0), 0, shows_folded_upcards=True))
    assert "9♠" in others
    assert "K" not in others
    assert "9♠" not in text(FeltScene(seen(save, 0), 0))
    assert text(FeltScene(seen(save, 1), 1)).count("K") == 2
    assert "K" not in text(FeltScene(seen(save, None), 1, shows_folded_upcards=True))


def test_the_effective_stack_is_against_the_deepest_opponent_still_in():
    save = with_players("Ann", "Bob", "Cy")
    save = save.with_players(save.named("Cy").but(wallet=5_000))
    save = seated("holdem", "no-limit", save=save)
    assert effective_stack(seen(save, 2), 2) == 200
    assert effective_stack(seen(played(save, "6 f"), 2), 2) == 44


@pytest.mark.parametrize("typed", ["2.5x 33% pot", " 2,5 X, 33 %,POT ", "2.5×\t33%\u00a0Pot"])
def test_sizes_are_read_as_people_type_them(typed):
    assert tidy_sizes(typed) == "2.5x 33% pot"


@pytest.mark.parametrize("typed", ["", "0x", "1/0", "3", "1e9x", "2x " * 6])
def test_what_is_no_size_is_refused(typed):
    with pytest.raises(Refusal, match="size"):
        tidy_sizes(typed)
