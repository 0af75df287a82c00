"""A live table of casino craps."""

from collections.abc import Iterable
from itertools import chain

from casino_tui.bots.chance import Chance
from casino_tui.engine.craps.actions import Action, Refill
from casino_tui.engine.craps.casino import step, steps
from casino_tui.engine.craps.dice import Roll
from casino_tui.engine.craps.table import Seat
from casino_tui.engine.model import Refusal
from casino_tui.play import players
from casino_tui.play.rounds import booked
from casino_tui.store.craps import MOST_MOVES, CasinoCrapsRoll, CasinoCrapsSitting, Visitor
from casino_tui.store.record import Result
from casino_tui.store.save import Save


def sitting_of(save: Save) -> CasinoCrapsSitting:
    assert isinstance(save.table, CasinoCrapsSitting), "no casino craps table is open"
    return save.table


def move(save: Save, actions: Iterable[Action]) -> Save:
    """Make, take down or switch some bets, or refill a wallet: all of it or none."""
    sitting, made = sitting_of(save), tuple(actions)
    if len(sitting.moves) >= MOST_MOVES:
        raise Refusal(f"That is {MOST_MOVES} changes since the last roll. Roll, or undo some.")
    steps(sitting.state, made)
    for action in made:
        if isinstance(action, Refill):
            save = players.refill(save, sitting.people[action.seat], sitting.before.rules.minimum)
    return save.but(table=sitting.but(moves=(*sitting.moves, made)))


def move_to_undo(sitting: CasinoCrapsSitting, seat: int) -> int | None:
    """The index of a player's latest move since the last roll. A refill stays."""
    for index, (action, *_) in reversed(list(enumerate(sitting.moves))):
        if getattr(action, "seat", None) == seat:
            return None if isinstance(action, Refill) else index
    return None


def undo(save: Save, seat: int) -> Save:
    sitting = sitting_of(save)
    index = move_to_undo(sitting, seat)
    if index is None:
        raise Refusal("There is nothing to undo since the last roll.")
    return save.but(table=sitting.but(moves=sitting.moves[:index] + sitting.moves[index + 1 :]))


def roll(save: Save) -> Save:
    sitting = sitting_of(save)
    thrown = Roll(dice=Chance(sitting.seed, save.rounds).dice(0))
    bet, betting = steps(sitting.before, chain(*sitting.moves))
    after, rolling = step(bet, thrown)
    seats = list(zip(sitting.visitors, bet.seats, after.seats, strict=True))
    paid = (save.player(visitor.player).but(wallet=now.wallet) for visitor, _, now in seats)
    table = sitting.but(
        visitors=tuple(_remembered(*each) for each in seats),
        before=after,
        moves=(),
        last_roll=rolling,
    )
    detail = CasinoCrapsRoll(
        players=sitting.people,
        before=sitting.before,
        actions=(*chain(*sitting.moves), thrown),
        events=betting + rolling,
    )
    results = [_result(visitor.player, now.wallet - was.wallet) for visitor, was, now in seats]
    return booked(save.with_players(*paid).but(table=table), table, "wallet", results, detail)


def _remembered(visitor: Visitor, was: Seat, now: Seat) -> Visitor:
    stakes = {wager.spot: wager.stake for wager in was.wagers}
    has_lost_chips = any(now.wager(spot) is None for spot in stakes)
    return visitor.but(
        won=visitor.won + now.wallet - was.wallet,
        last_bets=stakes if has_lost_chips else visitor.last_bets,
    )


def _result(player: str, net: int) -> Result:
    return Result(player=player, outcome="win" if net > 0 else "loss" if net else "push", net=net)
