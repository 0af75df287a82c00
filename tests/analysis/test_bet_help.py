import pytest

from casino_tui.analysis.bet_help import describe, improper_note, next_roll_nets
from tests.engine.craps.tables import play, table


@pytest.mark.parametrize(
    ("text", "spot", "words"),
    [
        ("place 8 12", "place 8", "Place 8 pays 7:6, so $12 wins $14. House edge 1.52%."),
        ("place 8 12", "place 8", "Wins on 8; loses on 7. Off on the come-out."),
        ("place 8 12, 4", "place 8", "Working; off on a come-out."),
        ("place 8 12, 4, off place 8", "place 8", "Turned off."),
        ("11", "pass", "Wins on 7 or 11; loses on 2, 3 or 12."),
        ("pass 5, 4", "pass", "House edge 1.41%. Wins on 4; loses on 7. Working, and locked."),
        ("6, dc 5, 4", "dontcome 4", "Your edge 33.33%."),
        ("pass 10, 6", "odds pass", "pays 6:5, so $5 wins $6. No house edge."),
        ("pass 10, 6", "odds pass", "Up to $50."),
        ("4", "dontcome", "Wins on 2 or 3; pushes on 12; loses on 7 or 11; else travels."),
        ("4, come 5, 6", "put 6", "Come 6 pays 1:1"),
        ("11", "come", "Come can be made only with a point on."),
        ("11", "hard 8", "Wins on 4-4; loses on 7 or easy 8."),
        ("11", "field", "Field pays 1:1; 2:1 on 2; 3:1 on 12. House edge 2.78%."),
        ("buy 4 20", "buy 4", "pays 2:1 less 5%, so $20 wins $39."),
    ],
)
def test_help_follows_from_the_definition(text, spot, words):
    assert words in " ".join(describe(play(text)[0], 0, spot))


def test_what_each_next_roll_would_do():
    nets = next_roll_nets(play("pass 10, 6, odds pass 50, hard 8 2")[0], 0)
    assert {total: set(net.values()) for total, net in nets.items() if any(net.values())} == {
        6: {7000},
        7: {-6200},
        8: {-200, 1800},
    }


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("place 6 24", "$24 wins $28. House edge 1.52%."),
        ("place 6 23", "$23 wins $26. House edge 3.16%."),
        ("buy 4 25", "$25 wins $49. House edge 1.33%."),
        ("dontpass 15", "House edge 1.36%."),
    ],
)
def test_where_wins_are_rounded_the_edge_is_that_of_the_stake(text, words):
    state, _ = play(text, table(rules="strip"))
    assert describe(state, 0, text.rpartition(" ")[0]).price.endswith(words)


@pytest.mark.parametrize(
    ("rules", "text", "note"),
    [
        ("strip", "place 6 24", ""),
        ("strip", "place 6 23", "$23 loses $0.83 a win to rounding: bet $18 or $24."),
        ("strip", "pass 15, 5, odds pass 15", "$15 loses $0.50 a win to rounding: bet $14 or $16."),
        (
            "casino",
            "place 6 5",
            "$5 would lose $0.83 a win where the house pays whole dollars: bet $6.",
        ),
    ],
)
def test_an_improper_bet_is_told_what_it_loses(rules, text, note):
    spot = text.split(", ")[-1].rpartition(" ")[0]
    assert improper_note(play(text, table(rules=rules))[0], 0, spot) == note
