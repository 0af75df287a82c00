"""Seeded random games beside crapssim, on the bets where its rules are ours."""

from random import Random

import crapssim
import pytest
from crapssim import bet as theirs
from crapssim.rules import CraplessRules
from crapssim.strategy.tools import NullStrategy

from casino_tui.engine.craps.actions import MakeBet, TakeDown
from casino_tui.engine.craps.bet import numbers_of, word_of
from casino_tui.engine.craps.casino import legal, step
from casino_tui.engine.craps.dice import THROWS, Roll
from tests.engine.craps.tables import table

# Every payout of this stake is a whole number of cents, since crapssim does not round.
STAKE = 60
PLAIN = {
    "pass": theirs.PassLine,
    "dontpass": theirs.DontPass,
    "come": theirs.Come,
    "dontcome": theirs.DontCome,
    "place": theirs.Place,
    "buy": theirs.Buy,
    "hard": theirs.HardWay,
    "field": theirs.Field,
    "seven": theirs.Any7,
    "craps": theirs.AnyCraps,
    "two": theirs.Two,
    "three": theirs.Three,
    "yo": theirs.Yo,
    "twelve": theirs.Boxcars,
    "horn": theirs.Horn,
    "world": theirs.World,
    "ce": theirs.CAndE,
}
AT_A_NEW_SHOOTER = {"fire": theirs.Fire, "small": theirs.Small, "all": theirs.All}


def their_bet(spot, point, new_shooter):
    word, numbers = word_of(spot), numbers_of(spot)
    if word.startswith("odds"):
        return theirs.Odds(PLAIN[word.split()[1]], (*numbers, point)[0], STAKE)
    if word == "lay":
        return theirs.Lay(*numbers, STAKE, always_working=True)
    if word == "hop":
        return theirs.Hop(numbers, STAKE)
    if word == "big":
        return (theirs.Big6 if numbers == (6,) else theirs.Big8)(STAKE)
    kind = (PLAIN | AT_A_NEW_SHOOTER if new_shooter else PLAIN).get(word)
    return kind and kind(*numbers, STAKE)


@pytest.mark.parametrize("name", ["casino", "crapless"])
def test_random_games_agree(name):
    random, state = Random(name), table(rules=name, wallet=10**6)
    other = crapssim.Table(rules=CraplessRules() if name == "crapless" else None)
    other.settings |= {"vig_paid_on_win": True, "vig_rounding": "none"}
    other.settings["field_payouts"][12] = 3
    player = other.add_player(10**6, NullStrategy())
    settled = set()
    for _ in range(400):
        for spot in legal(state)[0].bets:
            bet = their_bet(spot, state.puck.point, other.new_shooter)
            if bet and not state.seats[0].wager(spot) and random.random() < 0.2:
                state, _ = step(state, MakeBet(seat=0, spot=spot, amount=STAKE * 100))
                player.add_bet(bet)
        dice = random.choice(THROWS)
        state, events = step(state, Roll(dice=dice))
        other.fixed_run([dice])
        for event in (event for event in events if event.kind == "bet_settled"):
            settled.add(word_of(event.spot))
            if event.stays_up and word_of(event.spot) != "place":
                state, _ = step(state, TakeDown(seat=0, spot=event.spot))
        assert state.seats[0].rack == round(player.bankroll * 100)
        assert state.seats[0].felt == round(player.total_bet_amount * 100)
    assert len(settled) >= 22
