"""What a player tells the dealer, spelled out as the actions that it means."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import Literal, NamedTuple

from casino_tui.engine.craps import shorthands
from casino_tui.engine.craps.actions import Action, MakeBet, Reduce, Refill, Switch, TakeDown
from casino_tui.engine.craps.bet import Bet, numbers_of
from casino_tui.engine.craps.casino import step
from casino_tui.engine.craps.events import BetSettled, Event
from casino_tui.engine.craps.groups import NUMBER_GROUPS
from casino_tui.engine.craps.legality import closed, maximum, objection
from casino_tui.engine.craps.stakes import proper_above, proper_below, spread, winning_ratios
from casino_tui.engine.craps.table import State
from casino_tui.engine.model import Refusal
from casino_tui.engine.money import MOST_CENTS

DEEP_RACK = MOST_CENTS // 100
"""Covers any bets, for asking what the table allows whatever the player can afford."""


@dataclass(frozen=True)
class Units:
    """So many times the least proper bet that is at least the table's minimum and `least`."""

    count: int
    least: int = 0


@dataclass(frozen=True)
class Times:
    """Odds as a multiple of their flat bet. Laid odds are to win that multiple."""

    multiple: Fraction


Size = int | Units | Times | None
"""Cents, or a size that depends on the table. None leaves it to the verb: full odds, double."""
Verb = Literal["bet", "set", "press", "regress", "parlay", "down", "off", "on", "refill"]


class Order(NamedTuple):
    """A call, understood but not yet tried against the table."""

    verb: Verb
    spots: tuple[str, ...] = ()
    amount: Size = None
    group: str = ""
    """The word that named the spots, if it names several."""


class AlreadySo(Refusal):
    """The order asks for the stakes that are there."""


_DONE = {
    "bet": "made",
    "set": "changed",
    "press": "pressed",
    "regress": "regressed",
    "parlay": "parlayed",
    "down": "taken down",
    "off": "turned off",
    "on": "turned on",
}


def actions_of(
    order: Order, state: State, seat: int, last_roll: Sequence[Event] = ()
) -> tuple[Action, ...]:
    """`last_roll` holds the wins that can be parlayed."""
    if order.verb == "refill":
        return (Refill(seat=seat),)
    is_made = order.verb in ("bet", "set")
    if is_made and order.amount is None and order.group not in NUMBER_GROUPS:
        if order.group:
            return shorthands.full_odds(state, seat, order.spots)
        return (shorthands.the_most(state, seat, order.spots[0]),)
    actions, is_already_so = [], False
    for spot in order.spots:
        if order.group and not _can_touch(order, state, seat, spot, last_roll):
            continue
        if action := _action(order, state, seat, spot, last_roll):
            state, _ = step(state, action)
            actions.append(action)
        else:
            is_already_so = True
    if actions:
        return tuple(actions)
    if is_already_so and order.verb != "regress":
        raise AlreadySo("That is what is there already.")
    if not order.group:
        raise Refusal(f"{state.bets[order.spots[0]].title} is as low as a proper bet goes.")
    kind = {"everything": "bet", "hardways": "hardway"}.get(order.group, f"{order.group} bet")
    raise Refusal(f"There is no {kind} that can be {_DONE[order.verb]}.")


def _can_touch(
    order: Order, state: State, seat: int, spot: str, last_roll: Sequence[Event]
) -> bool:
    """Whether a group call reaches a spot. Money is no part of it: a short rack refuses it all."""
    if order.verb in ("bet", "set"):
        bet = state.bets[spot]
        return not (bet.behind and closed(state, state.seats[seat], bet))
    if not (
        last_win(state.bets[spot], seat, last_roll)
        if order.verb == "parlay"
        else _is_up(state, seat, spot)
    ):
        return False
    action = _action(order, state, seat, spot, last_roll)
    return action is None or objection(state.with_seat(seat, rack=DEEP_RACK), action) is None


def _is_up(state: State, seat: int, spot: str) -> bool:
    return state.seats[seat].wager(state.bets[spot].home) is not None


def _action(
    order: Order, state: State, seat: int, spot: str, last_roll: Sequence[Event]
) -> Action | None:
    bet = state.bets[spot]
    if order.verb not in ("bet", "set", "parlay") and not _is_up(state, seat, spot):
        hint = f" Did you mean '{order.verb} everything'?" if spot == "all" else ""
        raise Refusal(f"There is nothing on {bet.title}.{hint}")
    if order.verb == "down":
        return TakeDown(seat=seat, spot=spot)
    if order.verb in ("on", "off"):
        return Switch(seat=seat, spot=spot, on=order.verb == "on")
    if order.verb == "bet" and not isinstance(order.amount, Times):
        return MakeBet(seat=seat, spot=spot, amount=cents_on(order, state, seat, spot))
    return set_stake(state, seat, spot, new_stake(order, state, seat, spot, last_roll))


def set_stake(state: State, seat: int, spot: str, stake: int) -> Action | None:
    """The action that brings a spot to a stake, or None if it is there."""
    change = stake - state.seats[seat].stake(state.bets[spot].home)
    if change == 0:
        return None
    if change > 0:
        return MakeBet(seat=seat, spot=spot, amount=change)
    return Reduce(seat=seat, spot=spot, amount=-change) if stake else TakeDown(seat=seat, spot=spot)


def new_stake(order: Order, state: State, seat: int, spot: str, last_roll: Sequence[Event]) -> int:
    """The stake that an order asks for on one spot, whatever the limits and the rack."""
    bet = state.bets[spot]
    stake = state.seats[seat].stake(bet.home)
    if order.verb == "parlay":
        if not (win := last_win(bet, seat, last_roll)):
            raise Refusal(f"{bet.title} did not win on the last roll, so it cannot be parlayed.")
        return max(stake, bet.most_for(win.amount + win.net))
    if order.verb == "press":
        return stake + (stake if order.amount is None else cents_on(order, state, seat, spot))
    if order.verb != "regress":
        return cents_on(order, state, seat, spot)
    if order.amount is None:
        return min(stake, proper_below(state, bet, stake // 2))
    return stake - cents_on(order, state, seat, spot)


def cents_on(order: Order, state: State, seat: int, spot: str) -> int:
    """What an order's amount comes to on one of its spots."""
    player, bet, amount = state.seats[seat], state.bets[spot], order.amount
    if isinstance(amount, Units):
        return amount.count * proper_above(state, bet, max(amount.least, state.rules.minimum))
    if isinstance(amount, Times):
        assert bet.behind
        if reason := closed(state, player, bet):
            raise Refusal(reason)
        (ratio,) = winning_ratios(bet, state.puck.point)
        return ceil(player.stake(bet.behind.spot) * amount.multiple / min(ratio, Fraction(1)))
    if order.group in NUMBER_GROUPS and amount != 0:
        numbers = [each for each in state.rules.points if each in NUMBER_GROUPS[order.group]]
        return spread(state.rules, numbers, amount)[numbers_of(spot)[0]]
    return maximum(state, player, bet) if amount is None else amount


def last_win(bet: Bet, seat: int, last_roll: Sequence[Event]) -> BetSettled | None:
    wins = (each for each in last_roll if isinstance(each, BetSettled) and each.outcome == "won")
    return next((win for win in wins if (win.seat, win.spot) == (seat, bet.home)), None)
