"""Bets whose size depends on the rack or on earlier bets: the most, full odds, the same again."""

from collections.abc import Iterable

from casino_tui.engine.craps.actions import MakeBet
from casino_tui.engine.craps.casino import step
from casino_tui.engine.craps.legality import amounts, closed, least_to_add, objection
from casino_tui.engine.craps.table import State
from casino_tui.engine.model import Refusal


def the_most(state: State, seat: int, spot: str) -> MakeBet:
    """As much more as the table allows and the rack can cover."""
    span = amounts(state, seat, spot)
    least = least_to_add(state, state.seats[seat], state.bets[spot])
    action = MakeBet(seat=seat, spot=spot, amount=span[-1] if span else least)
    if reason := objection(state, action):
        raise Refusal(reason)
    return action


def full_odds(state: State, seat: int, spots: Iterable[str] | None = None) -> tuple[MakeBet, ...]:
    """The most odds on the given odds spots, or else behind every flat bet."""
    player = state.seats[seat]
    open_spots = [
        spot
        for spot in (state.bets if spots is None else spots)
        if state.bets[spot].behind and not closed(state, player, state.bets[spot])
    ]
    if not open_spots:
        raise Refusal("Odds need a flat bet with a point: a pass, don't pass, come or don't come.")
    actions = []
    for spot in open_spots:
        if amounts(state, seat, spot):
            actions.append(the_most(state, seat, spot))
            state, _ = step(state, actions[-1])
    # With nothing to add, asking once more raises the reason why.
    return tuple(actions) or (the_most(state, seat, open_spots[0]),)


def repeat(state: State, seat: int, stakes: dict[str, int]) -> tuple[MakeBet, ...]:
    """Bring each spot back up to an earlier stake, where it is open and has less."""
    actions = []
    for spot, stake in sorted(stakes.items(), key=lambda each: bool(state.bets[each[0]].behind)):
        player, bet = state.seats[seat], state.bets[spot]
        short = stake - player.stake(bet.home)
        if short > 0 and not closed(state, player, bet):
            if bet.behind and (span := amounts(state, seat, spot)):
                short = min(short, span[-1])  # The limit on odds changes with the point.
            actions.append(MakeBet(seat=seat, spot=spot, amount=short))
            state, _ = step(state, actions[-1])
    if not actions:
        raise Refusal("There is nothing to repeat: your last bets are up, or cannot be made now.")
    return tuple(actions)
