"""Running a home game from the table, and its extras."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from casino_tui.engine.model import Refusal
from casino_tui.engine.poker.actions import Betting, Running
from casino_tui.engine.poker.building import options_of
from casino_tui.engine.poker.machine import legal
from casino_tui.engine.poker.run_out import cards_in_sight, stages
from casino_tui.engine.poker.view import view
from casino_tui.engine.wallet import FULL_WALLET
from casino_tui.formats.catalog.poker import load_poker_table, with_typed
from casino_tui.host.table_catalog import GivenTable, PokerTerms
from casino_tui.host.worker import ThreadWorker
from casino_tui.protocol.host_controls import EndGames
from casino_tui.protocol.opening import JoinTable
from casino_tui.protocol.poker import (
    AdjustStack,
    CallBombPot,
    CallLastHand,
    ChangeTable,
    ChooseGame,
    GetChances,
    Move,
    ShowCards,
    Straddle,
)
from casino_tui.protocol.table import AddBot, ListSeats, Replenish, SitOut, SitPlayerOut, TopUp
from casino_tui.store.store import MemoryStore
from casino_tui.tables.kinds import logic_of
from tests.host.guests.evenings import an_evening
from tests.saves import reloaded, scripted

CASH = ("holdem", "no-limit")
MIX = "holdem/no-limit, stud/limit, draw/limit"
ACES_AND_KINGS = "As Ah", "Ks Kh"
BOARDS = "2c 7d 9h", "3c", "Jd", "Kd 8d 4h 5c Td"


def terms(game="holdem", name="no-limit", **typed):
    typed = {key.replace("__", "."): text for key, text in typed.items()}
    return with_typed(load_poker_table(game, name), typed)


def with_flags(table, **flags):
    return table.but(extras=table.extras.but(**flags))


async def sit_at(evening, table, *names, **options):
    """All are dealt into the first hand."""
    evening.host.catalog.add(GivenTable(PokerTerms("holdem", table)))
    evening.hosting.paused = True
    await evening.sit("holdem", table.name, *names, **options)
    evening.hosting.paused = False
    await evening.wait(0)


def worth(evening):
    table = evening.table
    return {chair.name: table.rules.worth(chair.stack) for chair in table.seating.taken.values()}


def news(evening):
    return [line.text for line in evening.hosting.chat]


def check_every_commit_opens(evening):
    for save in evening.store.commits:
        assert reloaded(save).tables == save.tables


async def all_in(evening):
    await evening.send(evening.to_act, Move("raise", 200))
    await evening.send(evening.to_act, Move("call"))


async def test_new_stakes_and_game_start_with_the_next_hand_and_keep_every_stack():
    async with an_evening() as evening:
        await sit_at(evening, terms(blinds="0.25/0.50"), "Ann", "Bob", "Cy")
        hand, stud = evening.table.hand, options_of(terms("stud", "limit"))
        await evening.ask(None, ChangeTable(evening.table_id, stud))
        assert evening.table.hand == hand
        assert news(evening) == [
            "From the next hand: Limit Stud, ante $1, bring-in $2, bets $5/$10."
        ]
        await evening.fold_out()
        before = worth(evening)
        await evening.next_hand()
        assert (evening.table.hand.setup.rules.game, worth(evening)) == ("stud", before)
        await evening.fold_out()
        played = [
            (each.game, each.table) for save in evening.store.commits for each in save.pending
        ]
        assert played == [("holdem", "no-limit"), ("stud", "home-game")]
        await evening.sit(*CASH, "Di")
        assert len(evening.table.people) == 4, "a newcomer was sent to another table"
        check_every_commit_opens(evening)


async def test_new_terms_must_seat_everyone_and_hold_back_no_more_seats():
    async with an_evening() as evening:
        await sit_at(evening, terms(), "Ann", "Bob", "Cy")
        with pytest.raises(Refusal, match="'seats' should be at least 3"):
            await evening.ask(None, ChangeTable(evening.table_id, options_of(terms(seats="2"))))
        await evening.ask(None, ChangeTable(evening.table_id, options_of(terms(seats="3"))))
        with pytest.raises(Refusal, match="seats 3, and is full"):
            await evening.send(None, AddBot())
        await evening.sit(*CASH, "Di")
        await evening.next_hand()
        assert evening.dealt_in == {"Ann", "Bob", "Cy"}


async def test_only_the_host_runs_the_table():
    async with an_evening() as evening:
        await sit_at(evening, terms(), "Ann", "Bob")
        bob = evening.id_of("Bob")
        for call in (
            CallBombPot(True),
            CallLastHand(True),
            AdjustStack(bob, 100),
            SitPlayerOut(bob),
        ):
            with pytest.raises(Refusal, match="Only the host"):
                await evening.send("Ann", call)
        with pytest.raises(Refusal, match="Only the host"):
            await evening.ask("Ann", ChangeTable(evening.table_id, options_of(terms())))


async def test_a_bomb_pot_deals_in_a_newcomer_who_still_owes_the_blind():
    async with an_evening() as evening:
        await sit_at(evening, terms(), "Ann", "Bob", "Cy")
        await evening.sit(*CASH, "Di")
        await evening.send(None, CallBombPot(on=True))
        await evening.next_hand()
        hand = evening.table.hand
        assert (hand.gathered, len(hand.board)) == ((6,) * 4, 3)
        assert evening.table.member(evening.id_of("Di")).blind == "waiting"
        await evening.next_hand()
        assert not evening.table.hand.setup.bomb_pot


@pytest.mark.parametrize(("straddle", "straddled"), [("optional", {"Cy"}), ("always", {*"ABC"})])
async def test_who_straddles(straddle, straddled):
    async with an_evening() as evening:
        await sit_at(evening, terms(straddle=straddle), "Ann", "Bob", "Cy")
        await evening.send("Cy", Straddle(evening.id_of("Cy"), on=True))
        with pytest.raises(Refusal, match="another player"):
            await evening.send("Cy", Straddle(evening.id_of("Bob"), on=True))
        seen = set()
        for _ in range(3):
            await evening.next_hand()
            setup = evening.table.hand.setup
            if (seat := setup.seat_of("straddle")) is not None:
                seen.add(setup.names[seat][0])
        assert seen == {name[0] for name in straddled}


async def test_the_last_hand_is_dealt_and_played_and_then_everyone_cashes_out():
    async with an_evening() as evening:
        await sit_at(evening, terms(), "Ann", "Bob")
        await evening.send(None, CallLastHand(on=True))
        await evening.next_hand()
        await evening.wait(1000)
        assert (evening.table.rounds, evening.table.mid_round) == (1, True)
        await evening.sit(*CASH, "Cy")
        assert len(evening.table.people) == 2
        await evening.fold_out()
        assert (await evening.status("Ann")).text == "The table closes"
        await evening.wait(20)
        assert (evening.host.save.tables, evening.host.save.escrow) == ({}, ())
        assert evening.host.save.rounds == 2


async def test_ending_the_games_lets_the_hand_be_played_out():
    async with an_evening(dealers=scripted([*ACES_AND_KINGS, *BOARDS])) as evening:
        await sit_at(evening, terms(), "Ann", "Bob")
        await evening.ask(None, EndGames())
        await evening.wait(100)
        await all_in(evening)
        await evening.wait(30)
        assert not evening.host.save.tables
        assert evening.host.save.named("Bob").wallet == FULL_WALLET + 200_00


async def test_the_host_sits_out_someone_who_stalls_and_they_may_come_back():
    async with an_evening() as evening:
        await sit_at(evening, terms(), "Ann", "Bob", "Cy")
        slow = evening.to_act
        await evening.send(None, SitPlayerOut(evening.id_of(slow)))
        await evening.wait(1)
        assert (evening.to_act != slow, news(evening)) == (True, [f"The host sits {slow} out."])
        await evening.next_hand()
        assert slow not in evening.dealt_in
        await evening.send(slow, SitOut(on=False))
        assert not evening.table.member(evening.id_of(slow)).sitting_out


async def test_an_adjustment_is_told_journalled_and_kept_out_of_a_hand():
    async with an_evening() as evening:
        await sit_at(evening, terms(), "Ann", "Bob")
        bob = evening.id_of("Bob")
        for cents, why in (
            (10**6, "not on a table"),
            (-201_00, r"only \$200"),
            (50, "whole chips"),
        ):
            with pytest.raises(Refusal, match=why):
                await evening.send(None, AdjustStack(bob, cents))
        await evening.send(None, AdjustStack(bob, 300_00))
        assert worth(evening)["Bob"] == 200_00
        await evening.fold_out()
        await evening.send(None, AdjustStack(bob, -400_00))
        assert news(evening) == [
            "The host will adjust Bob's stack by +$300 after this hand.",
            "The host adjusts Bob's stack by +$300, to $501.",
            "The host adjusts Bob's stack by -$400, to $101.",
        ]
        entries = (entry for save in evening.store.commits for entry in save.pending_entries)
        moved = [
            each for entry in entries for each in entry.transfers if each.reason == "adjustment"
        ]
        assert [each.amount for each in moved] == [300_00, -400_00]
        assert evening.host.save.player(bob).wallet == FULL_WALLET + 100
        check_every_commit_opens(evening)


async def test_an_adjustment_is_cut_to_what_the_hand_left():
    async with an_evening(dealers=scripted([*ACES_AND_KINGS, *BOARDS])) as evening:
        await sit_at(evening, terms(), "Ann", "Bob")
        await evening.send(None, AdjustStack(evening.id_of("Ann"), -50_00))
        await all_in(evening)
        assert worth(evening) == {"Ann": 0, "Bob": 400_00}


async def test_a_broke_guest_gets_back_in_whatever_the_stakes():
    async with an_evening() as evening:
        await sit_at(evening, terms(), "Ann", "Bob", "Cy")
        await evening.fold_out()
        high = options_of(terms(blinds="50/100"))
        await evening.send(None, AdjustStack(ann := evening.id_of("Ann"), -worth(evening)["Ann"]))
        await evening.ask(None, ChangeTable(evening.table_id, high))
        await evening.wait(10)
        [row] = [
            r for r in (await evening.ask("Ann", ListSeats(evening.table_id))).rows if r.is_broke
        ]
        assert row.shortfall.remedy == "Refill to $2,000"
        await evening.send("Ann", Replenish(ann))
        await evening.send("Ann", TopUp(ann))
        assert worth(evening)["Ann"] == 2000_00


@pytest.mark.parametrize(("blinds", "most"), [("5/10", 1000_00), ("0.25/0.50", 50_00)])
async def test_chips_bought_while_new_stakes_wait_are_bought_at_those_stakes(blinds, most):
    async with an_evening() as evening:
        await sit_at(evening, terms(), "Ann", "Bob", buy_in=40_00)
        await evening.ask(None, ChangeTable(evening.table_id, options_of(terms(blinds=blinds))))
        await evening.sit(*CASH, "Cy")
        await evening.fold_out()
        with pytest.raises(Refusal, match="A top-up here is"):
            await evening.send("Ann", TopUp(evening.id_of("Ann"), most))
        await evening.send("Ann", TopUp(evening.id_of("Ann")))
        assert worth(evening)["Cy"] == most
        assert most - 1_00 <= worth(evening)["Ann"] <= most
        check_every_commit_opens(evening)


async def test_a_top_up_in_a_hand_is_answered():
    async with an_evening() as evening:
        await sit_at(evening, terms(), "Ann", "Bob", buy_in=5000)
        await evening.send("Ann", TopUp(evening.id_of("Ann"), 2000))
        rows = (await evening.ask("Ann", ListSeats(evening.table_id))).rows
        assert rows[0].about == "+$20 from the next hand"


@pytest.mark.parametrize(
    ("table", "text", "most"),
    [
        ("no-limit", "No-limit Hold'em, blinds $1/$2, buy-in $40 to $200.", 200_00),
        ("tournament", "No-limit Hold'em, blinds 10/20, $50 entry, prizes $100.", None),
    ],
)
async def test_nothing_is_taken_before_the_price_is_shown(table, text, most):
    async with an_evening() as evening:
        await evening.sit("holdem", table, "Ann")
        bob, before = await evening.connect("Bob"), evening.host.save
        price = (await bob.ask(JoinTable("holdem", table, asks_first=True))).price
        assert (price.text, price.buy_in and price.buy_in.most) == (
            f"{text} At the table: Ann.",
            most,
        )
        assert evening.host.save is before
        assert text.split(", ", 1)[1][:12] in bob.lobby.tables[0].stakes


class TestRunningItTwice:
    TABLE = with_flags(terms(), run_twice=True)

    async def test_all_agree_and_a_restart_at_any_step_ends_the_same_way(self):
        async with an_evening(dealers=scripted([*ACES_AND_KINGS, *BOARDS])) as evening:
            await sit_at(evening, self.TABLE, "Ann", "Bob")
            await all_in(evening)
            asked = [evening.host.save]
            await evening.send("Bob", Move("twice"))
            asked.append(evening.host.save)
            commits = len(evening.store.commits)
            await evening.send("Ann", Move("twice"))
            assert len(evening.store.commits) == commits + 1  # No kill falls between the boards.
            asked.append(evening.host.save)
            assert worth(evening) == {"Ann": 200_00, "Bob": 200_00}
            check_every_commit_opens(evening)
            table_id, log = evening.table_id, evening.table.hand.log
        for save in asked:
            async with an_evening(
                store=MemoryStore(reloaded(save)), dealers=scripted(BOARDS)
            ) as evening:
                evening.table_id = table_id
                for name in ("Ann", "Bob"):
                    await evening.come_back(name)
                while evening.table.mid_round:
                    await evening.send(evening.to_act, Move("twice"))
                assert evening.table.hand.log == log
                assert [each.wallet for each in evening.host.save.players] == [FULL_WALLET] * 4

    @pytest.mark.parametrize(("is_away", "seconds"), [(False, 20), (True, 1)])
    async def test_silence_runs_it_once(self, is_away, seconds):
        async with an_evening() as evening:
            await sit_at(evening, self.TABLE, "Ann", "Bob")
            await all_in(evening)
            if is_away:
                await evening.drop(evening.to_act)
            await evening.wait(seconds)
            assert not evening.table.mid_round
            assert "rerun" not in [event.kind for event in evening.table.hand.log]

    async def test_a_computer_player_agrees(self):
        async with an_evening() as evening:
            await sit_at(evening, self.TABLE, "Ann", bots=1)
            while evening.table.hand.phase == "bet":
                await (
                    evening.send("Ann", Move("raise", 200))
                    if evening.to_act == "Ann"
                    else evening.wait(1)
                )
            await evening.send("Ann", Move("twice"))
            assert "rerun" in [event.kind for event in evening.table.hand.log]

    async def test_the_chances_follow_the_cards_of_both_boards(self):
        dealers = scripted([*ACES_AND_KINGS, *BOARDS])
        async with an_evening(dealers=dealers, worker=ThreadWorker()) as evening:
            await sit_at(evening, self.TABLE, "Ann", "Bob")
            assert (await evening.ask("Ann", GetChances(evening.table_id))).shares == {}
            await all_in(evening)
            for name in ("Bob", "Ann"):
                await evening.send(name, Move("twice"))
            shares = (await evening.ask("Ann", GetChances(evening.table_id))).shares
            seen = stages(view(evening.table.hand, 1))
            kings = [shares[cards_in_sight(stage)][1] for stage in seen]
        assert len(kings) == 6
        assert kings[0] == pytest.approx(0.1736, abs=0.003)
        # Two kings are left among 44 cards; then two aces among the 39 that both boards leave.
        assert (kings[2], kings[5]) == pytest.approx((2 / 44, 37 / 39))


async def test_cards_are_shown_one_by_one_until_the_next_deal_and_only_by_their_owner():
    async with an_evening(dealers=scripted(ACES_AND_KINGS)) as evening:
        await sit_at(evening, terms(), "Ann", "Bob")
        with pytest.raises(Refusal, match="once the hand is over"):
            await evening.send("Bob", ShowCards(0))
        await evening.fold_out()
        with pytest.raises(Refusal, match="only your own"):
            await evening.send("Ann", ShowCards(0))
        await evening.send("Bob", ShowCards(0, ("Ah",)))
        assert (await evening.status("Ann")).seconds == 6
        sent = bytes(dict(evening.readers)["Ann"].received)
        assert (b'"Ah"' in sent, b'"As"' in sent) == (True, False)
        check_every_commit_opens(evening)


async def test_a_classic_table_shows_no_folded_card_and_has_no_bomb_pot():
    async with an_evening() as evening:
        await evening.sit("holdem", "classic", "Ann", "Bob")
        await evening.send(evening.to_act, Move("raise", 2))
        folder, seat = evening.to_act, evening.table.hand.turn
        await evening.fold_out()
        with pytest.raises(Refusal, match="never shown"):
            await evening.send(folder, ShowCards(seat))
        with pytest.raises(Refusal, match="no bomb pots"):
            await evening.send(None, CallBombPot(on=True))


async def test_a_rotation_is_recorded_under_each_hands_own_game():
    async with an_evening() as evening:
        await sit_at(evening, terms(games=MIX, hands_a_game="1"), "Ann", "Bob")
        for _ in range(4):
            await evening.next_hand()
        games = [each.game for save in evening.store.commits for each in save.pending]
        assert games == ["holdem", "stud", "draw", "holdem"]
        check_every_commit_opens(evening)


async def test_the_button_chooses_the_game_and_silence_takes_the_next_in_turn():
    table = with_flags(terms(games=MIX, hands_a_game="1"), dealers_choice=True)
    async with an_evening() as evening:
        await sit_at(evening, table, "Ann", "Bob", "Cy")
        await evening.fold_out()
        chooser = (await evening.status("Ann")).turn
        other = next(name for name in evening.dealt_in if name != chooser)
        with pytest.raises(Refusal, match=f"{chooser}'s choice"):
            await evening.send(other, ChooseGame(2))
        await evening.send(chooser, ChooseGame(2))
        assert news(evening) == [f"{chooser} chooses Limit Draw."]
        await evening.wait(4)
        setup = evening.table.hand.setup
        assert (setup.rules.game, setup.names[-1]) == ("draw", chooser)
        await evening.fold_out()
        await evening.wait(29)
        assert not evening.table.mid_round
        await evening.wait(1)
        assert evening.table.hand.setup.rules.game == "holdem"
        check_every_commit_opens(evening)


def any_call(evening, rng):
    """Who sends it, and what. Many are refused, which must change nothing."""
    table, name = evening.table, rng.choice(["Ann", "Bob", "Cy", "Di"])
    player, luck = evening.id_of(name), rng.random()
    if luck < 0.2:
        cents = rng.randint(-60, 60) * 100
        return None, rng.choice(
            [CallBombPot(True), AdjustStack(player, cents), AddBot(), SitPlayerOut(player)]
        )
    if luck < 0.4:
        return name, rng.choice(
            [TopUp(player), SitOut(False), SitOut(False), Straddle(player, True)]
        )
    if not table.mid_round:
        return name, rng.choice([ChooseGame(rng.randrange(3)), ShowCards(rng.randrange(4))])
    match legal(table.hand):
        case Running():
            move = Move("twice")
        case Betting(most=most) if most and luck > 0.8:
            move = Move("raise", most)
        case _:
            move = rng.choice([logic_of("poker").passive_command(table), Move("call")])
    return evening.to_act if evening.to_act in evening.guests else name, move


@pytest.mark.parametrize("seed", [0])
async def test_whatever_is_called_every_save_opens_and_no_chip_is_made(seed):
    rng, kinds = Random(seed), set()
    choices = [
        with_flags(terms(straddle="optional", blinds="0.25/0.50"), run_twice=True),
        with_flags(terms(games=MIX, hands_a_game="1"), dealers_choice=True, run_twice=True),
        terms("draw", "limit"),
    ]
    async with an_evening(seed=seed + 1) as evening:
        await sit_at(evening, choices[0], "Ann", "Bob", "Cy", "Di")
        for step in range(1, 160):
            with suppress(Refusal):
                if step % 50 == 0:
                    changed = options_of(choices[(step // 50 + seed) % 3])
                    await evening.ask(None, ChangeTable(evening.table_id, changed))
                await evening.send(*any_call(evening, rng))
            await evening.wait(rng.choice([1, 1, 1, 8]))
            kinds |= {event.kind for event in evening.table.hand.log}
        won = Counter()
        for save in evening.store.commits:
            won.update({r.player: r.net for record in save.pending for r in record.results})
            stacks = {
                each: table.escrow(each) for table in save.tables.values() for each in table.people
            }
            assert {each.player: each.amount for each in save.escrow} == dict(+Counter(stacks))
            assert all(each.wallet == FULL_WALLET + won[each.id] for each in save.players)
        check_every_commit_opens(evening)
    assert evening.table.rounds >= 5
    assert {"rerun", "revealed"} & kinds
