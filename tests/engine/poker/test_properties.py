"""What holds at every step of seeded random hands, at every kind of table."""

import re
from functools import cache

import pytest

from casino_tui.engine.cards import DECK
from casino_tui.engine.model import Refusal
from casino_tui.engine.poker.actions import (
    Betting,
    Call,
    Deal,
    Dealing,
    Discard,
    Drawing,
    Fold,
    Muck,
    Raise,
    Show,
    Showing,
)
from casino_tui.engine.poker.machine import legal, step
from casino_tui.engine.poker.replay import replayed, states
from casino_tui.engine.poker.state import Hand
from casino_tui.engine.poker.view import view
from casino_tui.engine.ranking import rank
from tests.engine.poker.random_play import TABLES, random_hand

HANDS = 40
FEW = 8
A_CARD = re.compile(r'"([2-9TJQKA][cdhs])"')

every_table = pytest.mark.parametrize("table", TABLES)


@cache
def games(table):
    return [random_hand(TABLES[table], f"{table} {seed}") for seed in range(HANDS)]


def steps(table, count=HANDS):
    return [hand for game in games(table)[:count] for hand in game]


def allowed(hand, action):
    try:
        step(hand, action)
    except Refusal:
        return False
    return True


def test_the_hands_reach_the_corners():
    ends = [game[-1] for table in TABLES for game in games(table)]
    assert {"reshuffled", "mucked", "returned"} <= {e.kind for hand in ends for e in hand.log}
    assert any(hand.board and hand.setup.rules.game == "stud" for hand in ends)
    assert any(sum(event.kind == "awarded" for event in hand.log) > 3 for hand in ends)


@every_table
def test_chips_are_conserved(table):
    for hand in steps(table):
        chips = hand.stacks + hand.bets + hand.gathered
        assert sum(chips) == sum(hand.setup.stacks)
        assert min(chips) >= 0


@every_table
def test_every_hand_ends_with_an_empty_pot_and_a_winner(table):
    for *_, hand in games(table):
        assert hand.log[-1].stacks == hand.stacks
        assert sum(hand.stacks) == sum(hand.setup.stacks)
        assert "win" in hand.log[-1].outcomes


@every_table
def test_each_chip_goes_to_a_best_hand_among_those_who_matched_it(table):
    for *_, hand in games(table):
        if hand.mucked:
            continue
        staked = [0] * len(hand.stacks)
        for event in hand.log:
            if event.kind in ("posted", "called", "raised"):
                staked[event.seat] += event.paid
        strength = {seat: rank(hand.holding(seat) + hand.board).strength for seat in hand.live}
        fair = [stack - chips for stack, chips in zip(hand.setup.stacks, staked, strict=True)]
        for layer in range(max(staked)):
            payers = [seat for seat, chips in enumerate(staked) if chips > layer]
            claims = {seat: strength[seat] for seat in payers if seat in strength}
            takers = [seat for seat in claims if claims[seat] == max(claims.values())]
            for seat in takers:
                fair[seat] += len(payers) / len(takers)
        odd_chips = sum(len(e.winners) > 1 for e in hand.log if e.kind == "awarded")
        assert list(hand.stacks) == pytest.approx(fair, abs=odd_chips + 1e-6)


@every_table
def test_no_card_is_in_two_places(table):
    for hand in steps(table):
        held = [card for seat in hand.live for card in hand.holding(seat)]
        cards = [*held, *hand.board, *hand.deck]
        assert len(cards) == len(set(cards))
    for *_, hand in games(table):
        dealt = [card for e in hand.log if e.kind == "dealt" for card in e.down + e.up]
        if not any(event.kind == "reshuffled" for event in hand.log):
            assert sorted([*dealt, *hand.board, *hand.deck]) == sorted(DECK)
        for seat in hand.live:
            assert not set(hand.discards[seat]) & set(hand.down[seat])


@every_table
def test_a_view_and_its_events_name_only_cards_that_the_viewer_saw(table):
    for hand in steps(table, FEW):
        public = {*hand.board, *(card for up in hand.up for card in up)}
        public |= {card for seat in hand.shown for card in hand.down[seat]}
        for seat in (None, hand.turn):
            own = () if seat is None else hand.holding(seat) + hand.discards[seat]
            assert set(A_CARD.findall(view(hand, seat).model_dump_json())) == {*public, *own}


@every_table
def test_no_hand_is_shown_while_anyone_has_a_bet_or_a_draw_to_decide(table):
    for hand in steps(table):
        assert not (hand.shown and isinstance(legal(hand), Betting | Drawing))


@every_table
def test_the_view_agrees_with_the_state(table):
    for hand in steps(table, FEW):
        seen = view(hand, hand.turn)
        chips = [(seat.stack, seat.bet, seat.gathered) for seat in seen.seats]
        assert chips == list(zip(hand.stacks, hand.bets, hand.gathered, strict=True))
        assert (tuple(seen.live), seen.board, seen.street) == (hand.live, hand.board, hand.street)
        assert seen.legal == (None if isinstance(legal(hand), Dealing) else legal(hand))
        for index in hand.live:
            seat = seen.seats[index]
            assert len(seat.down + seat.up) + seat.hidden == len(hand.holding(index))


@every_table
def test_a_state_survives_json_at_every_step(table):
    for hand in steps(table, FEW):
        loaded = Hand.model_validate_json(hand.model_dump_json())
        assert loaded == hand
        assert legal(loaded) == legal(hand)


@every_table
def test_legal_agrees_with_step(table):
    for hand in steps(table, 2 * FEW):
        can = legal(hand)
        betting = isinstance(can, Betting)
        assert allowed(hand, Call()) == betting
        assert allowed(hand, Fold()) == (betting and can.may_fold)
        assert allowed(hand, Discard()) == isinstance(can, Drawing)
        assert allowed(hand, Show()) == allowed(hand, Muck()) == isinstance(can, Showing)
        assert allowed(hand, Deal(cards=hand.deck[:1])) == isinstance(can, Dealing)
        if betting:
            all_in = hand.bets[can.seat] + hand.stacks[can.seat]
            edges = {0, max(hand.bets), all_in, can.least or 0, can.most or 0}
            for to in {edge + off for edge in edges for off in (-1, 0, 1)}:
                assert allowed(hand, Raise(to=to)) == can.allows(to)
                assert not can.allows(to) or max(hand.bets) < to <= all_in
            assert not allowed(hand, Call(seat=(can.seat + 1) % len(hand.stacks)))


@every_table
def test_the_events_replay_to_the_same_states(table):
    for game in games(table)[: 2 * FEW]:
        assert list(states(game[0].setup, game[-1].log)) == game
        assert replayed(game[0].setup, game[-1].log) == game[-1]


def test_a_record_that_the_rules_would_not_produce_is_refused():
    hand = games("holdem limit")[0][-1]
    forged = (*hand.log[:-1], hand.log[-1].but(stacks=(1,) * len(hand.stacks)))
    with pytest.raises(Refusal, match=f"Event {len(forged) - 1} does not follow"):
        replayed(hand.setup, forged)
