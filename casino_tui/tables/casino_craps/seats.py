"""Joining and leaving a casino craps table, between rolls."""

from typing import TypeVar

from casino_tui.accounts.transfers import Accounts, Transfer
from casino_tui.engine.craps.actions import Join
from casino_tui.engine.craps.casino import step, steps
from casino_tui.engine.craps.events import SevenedOut
from casino_tui.engine.craps.limits import LARGEST_RACK
from casino_tui.engine.model import Frozen, Refusal
from casino_tui.engine.money import dollars
from casino_tui.engine.words import listed
from casino_tui.protocol.table import SeatList, SeatRow
from casino_tui.tables.casino_craps.bets import take_downs
from casino_tui.tables.casino_craps.state import Bettor, CasinoCrapsTable
from casino_tui.tables.logic import Actor, Change

_Item = TypeVar("_Item", bound=Frozen)


def join(table: CasinoCrapsTable, player_id: str, accounts: Accounts) -> Change[CasinoCrapsTable]:
    """The player brings all of their wallet that is free, up to the largest rack."""
    player = accounts.player(player_id)
    rack = min(accounts.available(player_id, "wallet"), LARGEST_RACK)
    state, _ = step(table.before, Join(name=player.name, wallet=rack))
    if player.wallet and not rack:
        raise Refusal(f"All of {player.name}'s wallet is on another table.")
    table = table.but(before=state, bettors=(*table.bettors, Bettor(player=player_id)))
    return Change(table, (Transfer(player_id, "wallet", "buy-in", rack),))


def stand(table: CasinoCrapsTable, actor: Actor, name: str) -> Change[CasinoCrapsTable]:
    """Their bets come down, and the dice pass on if they had them. A locked bet keeps them."""
    names = [seat.name for seat in table.before.seats]
    if name not in names:
        raise Refusal("That player is not at this table.")
    gone = names.index(name)
    actor.check_plays_for(table.people[gone])
    if len(names) == 1:
        raise Refusal(f"{name} is the last player here. Seat another first, or leave the table.")
    seat = steps(table.state, take_downs(table, gone))[0].seats[gone]
    if seat.wagers:
        locked = listed(table.state.bets[wager.spot].title for wager in seat.wagers)
        raise Refusal(f"{name} must stay until the dice decide: {locked}.")
    transfer = Transfer(table.people[gone], "wallet", "cash-out", seat.wallet)
    return Change(_without_seat(table, gone), (transfer,))


def seat_list(table: CasinoCrapsTable, actor: Actor, accounts: Accounts) -> SeatList:
    seated = [
        SeatRow(seat.name, player, is_seated=True, has=dollars(seat.wallet))
        for player, seat in zip(table.people, table.state.seats, strict=True)
    ]
    away = [
        SeatRow(player.name, player.id, is_seated=False, has=dollars(player.wallet))
        for player in accounts.players
        if actor.plays_for(player.id) and player.id not in table.people
    ]
    return SeatList((*seated, *away))


def _without_seat(table: CasinoCrapsTable, gone: int) -> CasinoCrapsTable:
    """Seats are numbered, so everything that names a later one must move up."""
    seats = table.before.seats[:gone] + table.before.seats[gone + 1 :]

    def moved_up(seat: int) -> int:
        return (seat - 1 if seat > gone else seat) % len(seats)

    def of_others(items: tuple[_Item, ...]) -> tuple[_Item, ...]:
        kept: list[_Item] = []
        for item in items:
            seat = getattr(item, "seat", None)
            if isinstance(item, SevenedOut):
                kept.append(item.but(next_shooter=moved_up(item.next_shooter)))
            elif seat != gone:
                kept.append(item if seat is None else item.but(seat=moved_up(seat)))
        return tuple(kept)

    return table.but(
        bettors=table.bettors[:gone] + table.bettors[gone + 1 :],
        before=table.before.but(seats=seats, shooter=moved_up(table.before.shooter)),
        moves=tuple(filter(None, map(of_others, table.moves))),
        last_roll=of_others(table.last_roll),
    )
