"""Says what some actions did to a player's bets."""

from collections.abc import Sequence

from casino_tui.analysis.bet_help import improper_note
from casino_tui.engine.craps.actions import Action
from casino_tui.engine.craps.casino import steps
from casino_tui.engine.craps.table import State, Wager
from casino_tui.engine.money import dollars


def changes(state: State, seat: int, actions: Sequence[Action]) -> str:
    """`Place 6 $18, Place 8 to $12, Field down`."""
    before, after = state.seats[seat], steps(state, actions)[0].seats[seat]
    return ", ".join(
        f"{bet.title} {_change(was, now)}"
        for spot, bet in state.bets.items()
        if (was := before.wager(spot)) != (now := after.wager(spot))
    )


def _change(was: Wager | None, now: Wager | None) -> str:
    if now is None:
        return "down"
    stake = dollars(now.stake, brief=True)
    if was is None:
        return stake
    if was.stake != now.stake:
        return f"{'up' if now.stake > was.stake else 'down'} to {stake}"
    return "on" if now.switched_on else "off"


def confirmation(state: State, seat: int, actions: Sequence[Action]) -> tuple[str, str]:
    """What changed, and a word on the first improper bet that it leaves."""
    after, _ = steps(state, actions)
    was, spots = state.seats[seat], after.seats[seat].wagers
    notes = (
        improper_note(after, seat, each.spot)
        for each in spots
        if each.stake != was.stake(each.spot)
    )
    return f"{changes(state, seat, actions) or 'Done'}.", next(filter(None, notes), "")
