import pytest

from casino_tui.engine.model import Refusal
from casino_tui.host import players
from casino_tui.store.save import MOST_PLAYERS, Save
from tests.saves import checked_down, left, reloaded, seated, table_of, with_players


def test_a_new_player_starts_with_all_three_balances_and_is_picked():
    save = players.create(Save(), "  Ann ")
    [ann] = save.players
    assert (ann.name, ann.bankroll, ann.chips, ann.wallet) == ("Ann", 10_000, 20, 100_000)
    assert save.party == (ann.id,)


@pytest.mark.parametrize("again", ["josé", " JOSÉ ", "Jose\u0301"])
def test_names_that_differ_only_in_form_are_one_player(again):
    save = with_players("José")
    assert players.pick(save, [again]).players == save.players
    with pytest.raises(Refusal, match="already a player called José"):
        players.create(save, again)
    with pytest.raises(Refusal, match="José is named twice"):
        players.pick(save, ["José", again])


def test_renaming_follows_the_player_to_the_open_table():
    save = seated("holdem", names=("Ann", "Bob"))
    renamed = players.rename(save, save.party[0], "ANN")
    assert sorted(table_of(renamed).hand.setup.names) == ["ANN", "Bob"]
    assert [chair.name for chair in table_of(renamed).seating.taken.values()] == ["ANN", "Bob"]
    with pytest.raises(Refusal, match="already"):
        players.rename(save, save.party[0], "bob")


def test_a_seated_player_cannot_be_deleted():
    save = seated("draw")
    with pytest.raises(Refusal, match="must leave the open table"):
        players.delete(save, save.party[0])


def test_the_computer_takes_over_a_deleted_players_tournament_seat():
    save = left(checked_down(seated("holdem", "tournament", ("Ann", "Bob"))))
    ann, bob = save.party
    save = players.delete(save, ann)
    [table] = save.tables.values()
    assert (table.people, table.seated) == ((bob,), 2)
    assert players.delete(save, bob).tables == {}


def test_the_number_of_players_is_limited():
    save = with_players(*(f"P{n}" for n in range(MOST_PLAYERS)))
    with pytest.raises(Refusal, match="at most 200"):
        players.create(save, "One more")


@pytest.mark.parametrize("how", ["renamed", "edited"])
def test_a_computer_player_gives_up_its_name_to_a_person(how):
    save = seated("holdem", bots=1)
    ann, bot = table_of(save).seating.taken.values()
    if how == "renamed":
        save = players.rename(save, ann.player, bot.name.upper())
    else:
        save = reloaded(save.with_players(save.players[0].but(name=bot.name.upper())))
    table = table_of(save)
    assert [chair.name for chair in table.seating.taken.values()] == [bot.name.upper(), "Bot 1"]
    assert set(table.hand.setup.names) == {bot.name.upper(), "Bot 1"}


def test_the_keyboard_cannot_play_for_a_guest():
    save = players.create_guest(with_players("Ann"), "Gus")
    assert players.actor_for(save, None).players == {save.named("Ann").id}
    with pytest.raises(Refusal, match="Gus is a guest"):
        players.pick(save, ["gus"])
