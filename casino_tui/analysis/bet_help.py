"""What the table says about a craps bet, all of it drawn from the bet's definition."""

from fractions import Fraction
from functools import lru_cache
from math import floor
from typing import NamedTuple

from casino_tui.analysis.edges import percent, price
from casino_tui.engine.craps.bet import Bet, Pay, Throw, Travel
from casino_tui.engine.craps.casino import step
from casino_tui.engine.craps.dice import DISTINCT_THROWS, THROWS, TOTALS, Dice, Roll
from casino_tui.engine.craps.legality import closed, maximum
from casino_tui.engine.craps.stakes import proper_above, proper_below, proper_coin, winning_ratios
from casino_tui.engine.craps.table import State, Wager
from casino_tui.engine.money import DOLLAR, dollars
from casino_tui.engine.words import listed

_THROWS_OF = {total: [each for each in DISTINCT_THROWS if sum(each) == total] for total in TOTALS}


class BetHelp(NamedTuple):
    price: str
    """Its payout and its edge."""
    standing: str
    """What the next roll can do to it, and whether it is working."""


def describe(state: State, seat: int, spot: str) -> BetHelp:
    bet = state.bets[spot]
    wager = state.seats[seat].wager(bet.home)
    bet = state.bets[bet.home] if wager else bet
    return BetHelp(_price_text(state, bet, wager), _standing(state, seat, bet, wager))


def _price_text(state: State, bet: Bet, wager: Wager | None) -> str:
    # The edge is the one at which the bet is made. Only odds are made with the point known.
    cost = price(state.rules, bet.spot, state.puck.point if bet.behind else None)
    text = f"{bet.title} pays {cost.pays}"
    if bet.commission.share:
        text += f" less {bet.commission.percent}"
    edge = cost.edge
    if len(cost.payouts) == 1:
        (ratio,) = cost.payouts
        stake = wager.stake if wager else proper_above(state, bet, 0)
        win = bet.net(Pay(ratio), stake, state.rules.payout_step)
        text += f", so {dollars(stake, brief=True)} wins {dollars(win, brief=True)}"
        if state.rules.rounding_sign:
            edge = _edge_after_rounding(bet, edge, Pay(ratio), stake, win)
    if edge < 0:
        return f"{text}. Your edge {percent(-edge)}."
    return f"{text}. {f'House edge {percent(edge)}' if edge else 'No house edge'}."


def _edge_after_rounding(bet: Bet, edge: Fraction, pay: Pay, stake: int, win: int) -> Fraction:
    """For a bet with one payout. One that can push pays even money, and is left as it is."""
    put_up, gain = 1 + bet.fee_rate, bet.gain(pay)
    if pay.ratio == 1 and not bet.commission.share:
        return edge
    chance = put_up * (1 - edge) / (gain + put_up)
    at_risk = stake + bet.fee(stake)
    return 1 - chance * (win + at_risk) / at_risk


def improper_note(state: State, seat: int, spot: str) -> str:
    """What a stake loses to rounding, and the proper bets beside it. Empty if it is proper."""
    bet = state.bets[state.bets[spot].home]
    stake, ratios = state.seats[seat].stake(bet.spot), winning_ratios(bet, state.puck.point)
    short = [ratio for ratio in ratios if stake * ratio % proper_coin(state.rules)]
    if not short:
        return ""
    exact, step = stake * short[0], state.rules.payout_step
    lost = dollars(floor(exact % DOLLAR))
    if step > 1:
        loss = f"loses {lost} a win to rounding"
    elif proper_coin(state.rules) > 1:
        loss = f"would lose {lost} a win where the house pays whole dollars"
    else:
        loss = "loses part of a cent a win to rounding"
    nearby = {proper_below(state, bet, stake), proper_above(state, bet, stake)}
    proper = [each for each in sorted(nearby) if each <= maximum(state, state.seats[seat], bet)]
    advice = (
        f": bet {listed((dollars(each, brief=True) for each in proper), 'or')}" if proper else ""
    )
    return f"{dollars(stake, brief=True)} {loss}{advice}."


def _standing(state: State, seat: int, bet: Bet, wager: Wager | None) -> str:
    player = state.seats[seat]
    if wager is None and (reason := closed(state, player, bet)):
        return reason
    sentences = [_next_roll(state, bet, wager)]
    if bet.behind:
        sentences.append(f"Up to {dollars(maximum(state, player, bet), brief=True)}.")
    if wager and wager.switched_on is not None:
        sentences.append("Turned on: always working." if wager.switched_on else "Turned off.")
    elif bet.off_on_come_out:
        is_on = wager and state.is_working(wager)
        sentences.append("Working; off on a come-out." if is_on else "Off on the come-out.")
    elif wager:
        is_locked = not bet.taken_down.is_open(state.puck)
        sentences.append("Working, and locked." if is_locked else "Working.")
    return " ".join(filter(None, sentences))


def _next_roll(state: State, bet: Bet, wager: Wager | None) -> str:
    """`Wins on 4-4; loses on 7 or easy 8.`"""
    fates: dict[str, list[Dice]] = {"wins": [], "pushes": [], "loses": [], "travels": []}
    for dice in DISTINCT_THROWS:
        verdict = bet.decide(Throw(dice, sum(dice), state.puck.point, wager.marks if wager else ()))
        if isinstance(verdict, Pay):
            fate = "wins" if verdict.ratio > 0 else "loses" if verdict.ratio < 0 else "pushes"
            fates[fate].append(dice)
        elif isinstance(verdict, Travel):
            fates["travels"].append(dice)
    *first, last = [fate for fate in fates if fates[fate]] or [""]
    clauses = [f"{fate} on {_throws_text(fates[fate])}" for fate in first]
    if sum(map(len, fates.values())) == len(DISTINCT_THROWS):
        clauses.append(f"else {last}")
    elif last:
        clauses.append(f"{last} on {_throws_text(fates[last])}")
    return "; ".join(clauses).capitalize() + "." if clauses else ""


def _throws_text(throws: list[Dice]) -> str:
    return listed((name for total in TOTALS for name in _names(total, throws)), "or")


def _names(total: int, throws: list[Dice]) -> list[str]:
    chosen = [dice for dice in _THROWS_OF[total] if dice in throws]
    if chosen == _THROWS_OF[total]:
        return [str(total)]
    if chosen and chosen == [dice for dice in _THROWS_OF[total] if dice[0] != dice[1]]:
        return [f"easy {total}"]
    return [f"{low}-{high}" for low, high in chosen]


def next_roll_nets(state: State, seat: int) -> dict[int, dict[Dice, int]]:
    """For each total, what the player would gain by each way of rolling it."""
    nets = _nets(state.but(seats=(state.seats[seat],), shooter=0))
    return {total: {dice: nets[dice] for dice in throws} for total, throws in _THROWS_OF.items()}


def mean_next_roll(state: State, seat: int) -> Fraction:
    nets = _nets(state.but(seats=(state.seats[seat],), shooter=0))
    return Fraction(sum(nets[dice] * ways for dice, ways in DISTINCT_THROWS.items()), len(THROWS))


@lru_cache(maxsize=2)
def _nets(alone: State) -> dict[Dice, int]:
    wallet = alone.seats[0].wallet
    return {
        dice: step(alone, Roll(dice=dice))[0].seats[0].wallet - wallet for dice in DISTINCT_THROWS
    }
