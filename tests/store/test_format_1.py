"""Files as format 1 wrote them. They must open for good, so mend the code and never the samples."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from casino_tui.engine.craps import casino, classic
from casino_tui.engine.poker.replay import replayed
from casino_tui.store.history import read_records
from casino_tui.store.store import Store
from tests.store.steps import lines, numbers, play, reopened

SAMPLES = Path(__file__).with_name("format_1")
ROUNDS = 16
BALANCES = [("Ann", 95_00, 22, 916_20), ("李雷", 100_00, 18, 927_00), ("=1+1", 100_00, 20, 1000_00)]


@pytest.fixture
def sample(home):
    return shutil.copytree(SAMPLES, home)


def balances(save):
    return [(each.name, each.bankroll, each.chips, each.wallet) for each in save.players]


def test_the_save_opens_in_mid_hand_and_plays_on(sample):
    with closing(Store(sample)) as store:
        save = store.save
        assert (balances(save), save.rounds, store.notices) == (BALANCES, ROUNDS, [])
        assert save.table.hand.down == (("5s", "2h"), ("Jd", "Qc"), ("2s", "Th"), ("3s", "6c"))
        assert (save.table.game, save.table.hand.turn, save.table.mid_round) == ("stud", 1, True)
        play(store, 1)
        store.commit(store.save.but(table=save.aside[0], aside=()))
        play(store, 1)
    assert numbers(sample) == list(range(1, ROUNDS + 3))


@pytest.mark.parametrize("table", ["classic", "casino"])
def test_an_open_craps_table_opens_and_plays_on(home, table):
    home.mkdir()
    shutil.copy(SAMPLES / f"open-{table}-craps.json", home / "save.json")
    with closing(Store(home)) as store:
        sitting = store.save.table
        assert (sitting.table_name, sitting.mid_round, store.notices) == (table, True, [])
        play(store, 1)
    assert len(numbers(home)) == 1


def test_every_round_reads_and_replays(sample):
    records = [record for _, record in read_records(sample)]
    assert len(records) == len(lines(sample)) == ROUNDS
    assert len({(record.game, record.table) for record in records}) == 12
    for detail in (record.detail for record in records):
        if detail.kind == "poker":
            assert replayed(detail.setup, detail.events).phase == "over"
        elif detail.kind == "casino-craps":
            assert casino.steps(detail.before, detail.actions)[1] == detail.events
        else:
            state = classic.State(bankroll=detail.bankroll)
            for action in classic.actions_of(detail.game):
                state, _ = classic.step(state, action)
            assert state.bankroll == detail.bankroll + detail.net


def test_the_history_alone_gives_the_same_balances(sample, run):
    (sample / "save.json").unlink()
    assert balances(reopened(sample).save) == BALANCES[:2]
    status, out, _ = run("stats", "Ann", "--json")
    [ann] = json.loads(out)["players"]
    assert (status, sum(game["rounds"] for game in ann["games"])) == (0, ROUNDS)
