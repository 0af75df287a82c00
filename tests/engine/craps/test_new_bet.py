"""A bet is a definition alone: the machine, the typed line, the help and the edge all follow."""

from fractions import Fraction

from casino_tui.analysis.bet_help import describe
from casino_tui.analysis.edges import price
from casino_tui.engine.craps import layout
from casino_tui.engine.craps.bet import LOSE, Bet, Mark, Pay
from tests.engine.craps.tables import play, table


def repeater(rules):
    """Two 2s before a 7."""

    def decide(throw):
        if throw.total == 2:
            return Pay(Fraction(40)) if throw.marks else Mark((2,))
        return LOSE if throw.total == 7 else None

    yield Bet("repeater 2", "Repeater 2", decide, small=True)


def test_a_new_bet_needs_only_its_definition(monkeypatch):
    monkeypatch.setattr(layout, "DEFINITIONS", [*layout.DEFINITIONS, repeater])
    assert play("repeater 2 1, 2, 5, 2")[0].seats[0].rack == 104000
    assert play("repeater 2 1, 2, 7")[0].seats[0].rack == 99900
    assert price(table().rules, "repeater 2").edge == 1 - Fraction(41, 49)
    assert describe(table(), 0, "repeater 2") == (
        "Repeater 2 pays 40:1, so $1 wins $40. House edge 16.33%.",
        "Loses on 7.",
    )
