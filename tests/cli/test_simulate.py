import json

import pytest


def test_json(run):
    status, out, _ = run("simulate", "pass", "PASS-ODDS", "--runs", 100, "--seed", 1, "--json")
    first, second = json.loads(out)["strategies"]
    assert (status, first["name"], second["name"]) == (0, "pass", "pass-odds")
    assert (first["runs"], first["rolls"], first["busted"]) == (100, 10_000, 0.0)
    assert float(second["margin"]) > float(first["margin"]) > 0


def test_a_players_own_strategy_is_found_by_name(run, home):
    (home / "strategies").mkdir(parents=True)
    (home / "strategies" / "yo.toml").write_text('[[bet]]\nmake = "yo 5"', encoding="utf-8")
    status, out, _ = run("simulate", "yo", "--wallet", "$4", "--runs", 10)
    assert status == 0
    assert out.splitlines()[3].split()[:5] == ["yo", "$0.00", "$0.00", "100.0%", "0.0%"]


@pytest.mark.parametrize(
    ("args", "status", "words"),
    [
        ([], 2, "iron-cross"),
        (["ironcros"], 1, "Did you mean 'iron-cross'"),
        (["pass", "--runs", 0], 2, "--runs"),
        (["pass", "--wallet", "lots"], 2, "not an amount"),
        (["pass", "--table", "classic"], 1, "Classic craps"),
        (["dont-pass-odds", "--table", "crapless"], 1, "no 'dontpass' bet"),
    ],
)
def test_refusals(run, args, status, words):
    found, out, err = run("simulate", *args)
    assert (found, out, err.count("\n")) == (status, "", 1)
    assert words in err
