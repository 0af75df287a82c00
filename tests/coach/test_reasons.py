"""No reason contradicts its spot. The spot is read from the view here, and not from `Facts`."""

from random import Random

import pytest

from casino_tui.bots.solver.tree import CALL, FOLD
from casino_tui.coach.advice import advise
from casino_tui.coach.reasons import facts_of, why_bet
from casino_tui.engine.poker.actions import Raise
from casino_tui.engine.poker.machine import step
from casino_tui.engine.poker.sizing import share_needed
from casino_tui.engine.poker.view import view
from tests.bots.scenes import scene
from tests.engine.poker.random_play import TABLES, random_hand


def claims(hand, bet, chance, needed, outs):
    """For words that a reason may hold, whether they are true."""
    seen = view(hand, hand.turn)
    after_call, _ = step(hand, CALL)
    round_goes_on = after_call.phase == "bet" and after_call.street == hand.street
    more_cards = hand.street < len(seen.rules.streets) - 1
    others_have_chips = any(seen.seats[seat].stack for seat in seen.live if seat != seen.seat)
    can_bet_later = (
        more_cards and others_have_chips and seen.seats[seen.seat].stack > seen.legal.call
    )
    is_unopened = not any(event.kind in ("called", "raised") for event in seen.log)
    return {
        "draw a bet": round_goes_on and bet == CALL,
        "to the raiser": round_goes_on and any(event.kind == "raised" for event in seen.log),
        "can still raise": round_goes_on,
        "those behind": round_goes_on,
        "to open": is_unopened,
        "later": can_bet_later,
        "still to come": can_bet_later,
        "still has chances": more_cards,
        " outs": outs > 0,
        "prizes": bool(seen.payouts),
        "more than your share": chance > 1 / len(seen.live),
        "probably ahead": chance > 0.5,
        "seldom win": chance < 0.5,
        "pays enough": needed is not None and chance >= needed,
        "price looks fair": needed is not None and chance >= needed,
        "too seldom": needed is not None and chance < needed,
        "a little high": needed is not None and chance < needed,
        "lowest upcard": seen.legal.bring_in,
        "costs nothing": not seen.legal.call,
    }


@pytest.mark.parametrize("table", TABLES)
def test_no_reason_contradicts_its_spot(table):
    rng = Random(table)
    hands = [hand for seed in range(8) for hand in random_hand(TABLES[table], seed)]
    for hand in [hand for hand in hands if hand.phase == "bet"][:150]:
        seen = view(hand, hand.turn)
        can, needed = seen.legal, share_needed(seen, seen.legal)
        bets = [CALL, *[FOLD] * (needed is not None), *[Raise(to=can.least or 0)] * bool(can.least)]
        bet, chance, outs = rng.choice(bets), rng.random(), rng.choice([0, 9])
        reason = why_bet(facts_of(hand, chance, needed, outs), bet, is_all_in=False)
        truths = claims(hand, bet, chance, needed, outs)
        assert [words for words, true in truths.items() if words in reason and not true] == []
        assert (len(reason) < 85, reason.count(".")) == (True, 1)


def test_first_in_the_reason_is_position_and_no_price_is_quoted():
    advice = advise(scene("holdem no-limit", "200 " * 6, "2c3c 2d3d AsQd"))
    assert advice.reason == "The hand is good enough to open with 5 players still to act."
    assert advice.needed is None


def test_third_street_has_no_outs():
    assert advise(scene("stud classic", "20 20", "Kd9c2h 3c4c5d")).outs == ()
