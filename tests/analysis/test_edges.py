import json
import os
from fractions import Fraction
from pathlib import Path

import pytest

from casino_tui.analysis.edges import can_be_beaten, expected_cost, price
from casino_tui.engine.craps.actions import MakeBet, TakeDown
from casino_tui.engine.craps.casino import steps
from tests.engine.craps.tables import play, rules_of, table

SPOTS = {
    "dont_pass": "dontpass",
    "dont_come": "dontcome",
    "pass_odds": "odds pass",
    "dont_pass_odds": "odds dontpass",
    "come_odds": "odds come",
    "dont_come_odds": "odds dontcome",
    "any_seven": "seven",
    "any_craps": "craps",
    "eleven": "yo",
    "horn_high": "hornhigh",
    "c_and_e": "ce",
}


def rules_for(name, variant):
    rules = rules_of("casino")
    if name == "field":
        pays = {"field": rules.pays.field | {2: f"{variant[2]}:1", 12: f"{variant[-1]}:1"}}
    elif name == "fire":
        pays = {"fire": {count: f"{pay}:1" for count, pay in enumerate(variant.split("/"), 4)}}
    else:
        pays = {name: variant.replace(" to ", ":")} if " to " in variant else {}
    return rules.but(pays=rules.pays.but(**pays), commission_up_front=variant == "vig up front")


@pytest.mark.skipif("CASINO_REFERENCE" not in os.environ, reason="needs the published edges")
def test_every_published_edge():
    path = Path(os.environ["CASINO_REFERENCE"], "craps-edges.json")
    bets = json.loads(path.read_text(encoding="utf-8"))["bets"]
    assert len(bets) > 100
    for bet in bets:
        rules, word = (
            rules_for(bet["name"], bet.get("variant", "")),
            SPOTS.get(bet["name"], bet["name"]),
        )
        spot = f"{word} {bet.get('number')}".replace("-", " ")
        cost = price(rules, spot) if spot in table().bets else price(rules, word, bet.get("number"))
        assert cost.edge == Fraction(bet["edge"]), bet
        assert ";" in bet["payout"] or cost.pays == bet["payout"], bet


@pytest.mark.parametrize(
    ("name", "spot", "pays", "edge"),
    [
        ("casino", "pass", "1:1", "7/495"),
        ("casino", "dontcome", "1:1", "3/220"),
        ("casino", "odds pass", "6:5 on 6 or 8; 3:2 on 5 or 9; 2:1 on 4 or 10", "0"),
        ("casino", "lay 4", "1:2", "1/60"),
        ("casino", "small", "30:1", "139241/760760"),
        ("crapless", "pass", "1:1", "373/6930"),
        ("crapless", "place 2", "11:2", "1/14"),
    ],
)
def test_prices(name, spot, pays, edge):
    cost = price(rules_of(name), spot)
    assert (cost.pays, cost.edge) == (pays, Fraction(edge))


def test_expected_cost_counts_each_decision_that_was_paid_for():
    state, _ = play("4")
    state, made = steps(state, [MakeBet(seat=0, spot="place 6", amount=6600)])
    state, won = play("6", state)
    _, down = steps(state, [TakeDown(seat=0, spot="place 6")])
    costs = [expected_cost(state.rules, 4, events) for events in (made, won, down)]
    assert costs == [100, 100, -100]


@pytest.mark.parametrize("name", ["casino", "crapless"])
def test_a_built_in_table_cannot_be_beaten(name):
    rules = rules_of(name)
    assert not can_be_beaten(rules)
    assert min(price(rules, spot).edge for spot in ("fire", "all")) > 0


@pytest.mark.parametrize(
    ("pays", "expected"),
    [
        ({"seven": "5:1"}, False),
        ({"seven": "501:100"}, True),
        ({"all": "189:1"}, False),
        ({"all": "190:1"}, True),
        ({"fire": {1: "1:1", 4: "24:1", 5: "249:1", 6: "999:1"}}, True),
    ],
)
def test_a_table_can_be_beaten_once_a_bet_pays_more_than_is_fair(pays, expected):
    rules = rules_of("casino")
    assert can_be_beaten(rules.but(pays=rules.pays.but(**pays))) is expected
