import pytest

from casino_tui.catalog.craps import built_in_rules, load_craps_table
from casino_tui.engine.model import Refusal
from casino_tui.formats.craps.script import script_result
from casino_tui.formats.craps.writer import CasinoRoll, write_script
from casino_tui.play import players
from casino_tui.play.craps import casino, classic, tables
from casino_tui.store.agreement import in_agreement
from casino_tui.store.save import Save
from tests.ui.craps.tables import bet, seated


def reloaded(save):
    return in_agreement(Save.model_validate_json(save.model_dump_json()))


def test_a_classic_game_is_one_record_and_pays_the_bankroll():
    save = classic.bet_and_roll(seated("classic"), "against", 750)
    assert save.table.mid_round
    assert (save.players[0].bankroll, save.pending) == (10000, ())
    save = tables.settle(reloaded(classic.double(save)))
    (record,), (ann,) = reloaded(save).pending, save.players
    assert abs(record.results[0].net) == 1500
    assert ann.bankroll == 10000 + record.results[0].net
    assert (ann.craps.bets_against, ann.craps_side, ann.craps_stake) == (1, "against", 750)


def test_a_fresh_start_clears_the_counts():
    save = tables.settle(classic.bet_and_roll(seated("classic"), "for", 500))
    save = classic.start_afresh(save.with_players(save.players[0].but(bankroll=499)))
    assert (save.players[0].bankroll, set(dict(save.players[0].craps).values())) == (10000, {0})


@pytest.mark.parametrize(("table", "people"), [("classic", 2), ("casino", 9), ("casino", 0)])
def test_the_wrong_company_is_refused(table, people):
    with pytest.raises(Refusal, match="player"):
        tables.check_company(load_craps_table(table), people)


def test_undo_takes_back_only_that_players_moves_since_the_last_roll():
    save = bet(bet(seated("casino", "Ann", "Bob"), "pass 5", "inside"), "field 5", seat=1)
    save = casino.undo(reloaded(save), 0)
    assert [seat.felt for seat in save.table.state.seats] == [500, 500]
    with pytest.raises(Refusal, match="nothing to undo"):
        casino.undo(casino.roll(save), 0)


def test_a_refill_is_counted_and_cannot_be_undone():
    save = reloaded(bet(seated("casino", wallet=300), "yo 1", "refill"))
    assert (save.players[0].wallet, save.players[0].refills) == (100000, 1)
    with pytest.raises(Refusal, match="nothing to undo"):
        casino.undo(save, 0)


@pytest.mark.parametrize("seed", range(4))
def test_settling_clears_the_felt_and_the_records_replay_to_the_wallet(seed):
    save = bet(seated("casino", "Ann", "Bob", seed=seed), "pass 10", "dp 5", "fire 1", "place 6 6")
    save = casino.roll(bet(save, "all 1", seat=1))
    save = reloaded(tables.settle(save))
    assert not save.table.mid_round
    rolls = [CasinoRoll(each.detail.before, each.detail.actions, 0) for each in save.pending]
    rules = built_in_rules()
    result = script_result("\n".join(write_script(rolls, rules)), rules.get)
    won = sum(record.results[0].net for record in save.pending)
    assert sum(result) == save.players[0].wallet == 100000 + won


def test_the_table_follows_a_rename_and_an_edited_wallet():
    save = bet(seated("casino"), "pass 10")
    save = players.rename(save, save.party[0], "Anna")
    seat = reloaded(save.with_players(save.players[0].but(wallet=5000))).table.state.seats[0]
    assert (seat.name, seat.rack, seat.felt) == ("Anna", 4000, 1000)
    with pytest.raises(Refusal, match=r"'wallet' cannot be less than the \$10.00"):
        reloaded(save.with_players(save.players[0].but(wallet=5)))
