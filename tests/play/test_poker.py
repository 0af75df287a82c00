import pytest

from casino_tui.engine.model import Refusal
from casino_tui.play import players
from casino_tui.play.poker import hands, seats
from casino_tui.store.save import Save
from tests.play.saves import checked_down, played, seated, stacked, with_players

BOARD = "3c 8d 9h", "Js", "2d"


def records(save):
    return [(p.chips, p.poker.wins, p.poker.losses, p.poker.folds) for p in save.players]


def test_a_classic_round_moves_chips_and_records():
    # Cy deals, so Ann opens.
    hole = "2c 4d 6h 8s Tc", "As Ah Ad Ks Kh", "3c 5d 7h 9s Jc"
    save = stacked(with_players("Cy", "Ann", "Bob"), "draw", "classic", *hole)
    assert records(played(save, "2 3")) == [(20, 0, 0, 0)] * 3
    save = played(save, "2 3 f c - - c c")
    assert records(save) == [(19, 0, 0, 1), (16, 0, 1, 0), (25, 1, 0, 0)]
    [record] = save.pending
    assert [(result.outcome, result.net) for result in record.results] == [
        ("loss", -4),
        ("win", 5),
        ("fold", -1),
    ]
    assert record.seeded


def test_computer_players_have_no_saved_record():
    save = checked_down(seated("holdem", bots=3))
    assert [player.name for player in save.players] == ["Ann"]
    assert len(save.pending[0].results) == 1
    assert sum(chair.wins + chair.losses for chair in save.table.ring.taken.values()) == 4


def test_a_cash_hand_moves_the_wallet_and_not_the_classic_record():
    save = played(seated("holdem", "no-limit", ("Ann", "Bob")), "f")
    assert [player.wallet for player in save.players] == [99_900, 100_100]
    assert records(save) == [(20, 0, 0, 0)] * 2


@pytest.mark.parametrize(
    ("wallet", "buy_in", "stack"), [(100_000, None, 200), (7_550, None, 75), (100_000, 60, 60)]
)
def test_the_buy_in_is_what_was_asked_or_as_much_as_can_be(wallet, buy_in, stack):
    save = seated("holdem", "limit", save=with_players("Ann", wallet=wallet), buy_in=buy_in)
    assert save.table.ring.chairs[0].stack == stack


def test_nobody_buys_chips_that_their_wallet_cannot_cover():
    poor = with_players("Ann", "Bob", wallet=5_000)
    with pytest.raises(Refusal, match=r"Ann has \$50.00, and that takes \$60.00"):
        seated("holdem", "limit", save=poor, buy_in=60)
    save = played(seated("holdem", "limit", save=poor, buy_in=40), "f")
    assert seats.top_up_range(save, 0) == (1, 10)
    assert seats.top_up(save, 0, 10).table.ring.chairs[0].stack == 49
    with pytest.raises(Refusal):
        seats.top_up(save, 0, 11)


def test_seats_change_only_between_hands():
    save = seated("stud", names=("Ann", "Bob"))
    with pytest.raises(Refusal, match="between hands"):
        seats.leave(save, 0)
    save = players.create(seats.leave(checked_down(save), 0), "Cy")
    save = seats.join(save, save.named("Cy").id)
    assert sorted(hands.deal(save).table.hand.setup.names) == ["Bob", "Cy"]
    assert set(save.party) == set(save.table.people)


def test_a_player_with_no_chips_resets_before_the_next_deal():
    save = checked_down(
        stacked(with_players("Ann", "Bob", chips=1), "holdem", "classic", "As Ah", "7c 2h", *BOARD)
    )
    with pytest.raises(Refusal, match="Ann has no chips"):
        hands.deal(save)
    save = seats.top_up(save, 0, 20)
    assert save.named("Ann").chips == 20
    assert hands.deal(save).table.hand.setup.stacks == (20, 2)


def test_a_tournament_takes_its_fee_and_pays_its_prize():
    save = stacked(with_players("Ann", "Bob"), "holdem", "tournament", "As Ah", "7c 2h")
    assert [player.wallet for player in save.players] == [95_000, 95_000]
    save = played(save, "1500 c")
    places = {finish.name: finish.place for finish in save.table.ring.finishes}
    assert {player.wallet: places[player.name] for player in save.players} == {
        105_000: 1,
        95_000: 2,
    }


def test_a_bot_never_takes_a_players_name():
    names = [chair.name for chair in seated("holdem", bots=9).table.ring.taken.values()]
    save = players.gather(with_players(*names), ["Ann"])
    others = [chair.name for chair in seated("holdem", save=save, bots=9).table.ring.taken.values()]
    assert set(names) & set(others) == {"Ann"}
    assert len(set(others)) == 10


@pytest.mark.parametrize("game", ["draw", "stud", "holdem"])
def test_a_seed_gives_the_same_game_across_restarts(game):
    def logs(restart):
        save = seated(game, bots=3, seed=7)
        for _ in range(3):
            save = hands.deal(hands.play_out(restart(save)))
        return [record.detail.events for record in save.pending]

    straight = logs(lambda save: save)
    assert straight == logs(lambda save: Save.model_validate_json(save.model_dump_json()))
    assert len(set(straight)) == 3


def test_unseeded_deals_differ():
    assert len({seated("draw", seed=None).table.hand.down for _ in range(3)}) == 3
