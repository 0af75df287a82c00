import json


def test_every_bet_has_its_payout_and_exact_edge(run):
    status, out, _ = run("odds", "craps")
    assert status == 0
    assert "place 6 1.52% 1/66 7:6" in [" ".join(line.split()) for line in out.splitlines()]


def test_classic_craps_can_be_beaten(run):
    bets = json.loads(run("odds", "craps", "--table", "classic", "--json")[1])["bets"]
    assert [bet["edge"] for bet in bets] == ["7/495", "-7/495"]
