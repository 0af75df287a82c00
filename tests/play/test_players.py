import pytest

from casino_tui.engine.model import Refusal
from casino_tui.play import players, tables
from casino_tui.store.save import MOST_PLAYERS, Save
from tests.play.saves import checked_down, seated, with_players


def test_a_new_player_starts_with_all_three_balances_and_is_picked():
    save = players.create(Save(), "  Ann ")
    [ann] = save.players
    assert (ann.name, ann.bankroll, ann.chips, ann.wallet) == ("Ann", 10_000, 20, 100_000)
    assert save.party == (ann.id,)


@pytest.mark.parametrize("again", ["josé", " JOSÉ ", "Jose\u0301"])
def test_names_that_differ_only_in_form_are_one_player(again):
    save = with_players("José")
    assert players.gather(save, [again]).players == save.players
    with pytest.raises(Refusal, match="already a player called José"):
        players.create(save, again)
    with pytest.raises(Refusal, match="José is named twice"):
        players.gather(save, ["José", again])


def test_renaming_follows_the_player_to_the_open_table():
    save = seated("holdem", names=("Ann", "Bob"))
    renamed = players.rename(save, save.party[0], "ANN")
    assert sorted(renamed.table.hand.setup.names) == ["ANN", "Bob"]
    assert [chair.name for chair in renamed.table.ring.taken.values()] == ["ANN", "Bob"]
    with pytest.raises(Refusal, match="already"):
        players.rename(save, save.party[0], "bob")


def test_a_seated_player_cannot_be_deleted():
    save = seated("draw")
    with pytest.raises(Refusal, match="must leave the open table"):
        players.delete(save, save.party[0])


def test_the_computer_takes_over_a_deleted_players_tournament_seat():
    save = tables.close(checked_down(seated("holdem", "tournament", ("Ann", "Bob"))))
    ann, bob = save.party
    save = players.delete(save, ann)
    assert save.aside[0].people == (bob,)
    assert len(save.aside[0].ring.taken) == 2
    assert players.delete(save, bob).aside == ()


def test_the_number_of_players_is_limited():
    save = with_players(*(f"P{n}" for n in range(MOST_PLAYERS)))
    with pytest.raises(Refusal, match="at most 200"):
        players.create(save, "One more")


def test_a_refill_is_counted_and_only_for_a_wallet_that_needs_it():
    save = with_players("Ann", wallet=3999)
    ann = players.refill(save, save.party[0], 4000).players[0]
    assert (ann.wallet, ann.refills) == (100_000, 1)
    with pytest.raises(Refusal):
        players.refill(save, save.party[0], 3999)
