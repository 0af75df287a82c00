"""The players round a table from hand to hand: chairs, the button, buy-ins and places."""

from typing import Self

from pydantic import model_validator

from casino_tui.engine.model import Frozen, Refusal, replaced
from casino_tui.engine.money import Amount, capped
from casino_tui.engine.names import Name, name_key
from casino_tui.engine.poker.entry import Tournament
from casino_tui.engine.poker.rules import Setup
from casino_tui.engine.poker.table import Table


class Chair(Frozen):
    name: Name
    player: str | None = None
    """A person's id, or None for a computer player."""
    stack: Amount
    bought: Amount = 0
    """All the chips that they brought to this table."""
    wins: Amount = 0
    losses: Amount = 0


class Finish(Frozen):
    """Someone's place in a tournament."""

    name: Name
    player: str | None = None
    place: int
    prize: Amount


class Seating(Frozen):
    table: Table
    chairs: tuple[Chair | None, ...]
    hands: Amount = 0
    """How many have been finished."""
    marker: int | None = None
    """The chair of the latest big blind or, with no blinds, the latest dealer."""
    marked: str = ""
    """Who sat there. If they change chairs, that does not bring them the big blind again."""
    order: tuple[int, ...] = ()
    """The chair of each seat in the latest hand."""
    finishes: tuple[Finish, ...] = ()

    @model_validator(mode="after")
    def _chairs_exist(self) -> Self:
        named = (*self.order, self.marker or 0)
        if len(self.chairs) != self.table.seats or not set(named) <= set(range(len(self.chairs))):
            raise Refusal(f"The table has {self.table.seats} chairs, counted from 0.")
        return self

    @property
    def taken(self) -> dict[int, Chair]:
        return {index: chair for index, chair in enumerate(self.chairs) if chair}


def empty_seating(table: Table) -> Seating:
    return Seating(table=table, chairs=(None,) * table.seats)


def sit(seating: Seating, name: str, player: str | None, chips: int) -> Seating:
    table = seating.table
    if any(name_key(chair.name) == name_key(name) for chair in seating.taken.values()):
        raise Refusal(f"{name} is at the table already.")
    if None not in seating.chairs:
        raise Refusal(f"This table seats {table.seats}, and it is full.")
    if table.entry.has_fixed_seats and seating.order:
        raise Refusal("Nobody can join a tournament once it has started.")
    table.entry.check_top_up(0, chips, table.rules)
    if chips <= 0:
        raise Refusal(f"{name} has no chips to sit down with.")
    chair = Chair(name=name, player=player, stack=chips, bought=chips)
    return seating.but(chairs=replaced(seating.chairs, seating.chairs.index(None), chair))


def stand(seating: Seating, index: int) -> Seating:
    if seating.table.entry.has_fixed_seats:
        raise Refusal("A tournament seat is kept until its chips are gone.")
    return seating.but(chairs=replaced(seating.chairs, index, None))


def top_up_range(seating: Seating, index: int) -> tuple[int, int] | None:
    """The least and most chips that a chair may add now, if any."""
    return seating.table.entry.top_up_range(seating.taken[index].stack)


def top_up(seating: Seating, index: int, chips: int) -> Seating:
    chair, allowed = seating.taken[index], top_up_range(seating, index)
    if allowed is None:
        raise Refusal(f"{chair.name} cannot add chips now.")
    seating.table.entry.check_top_up(chair.stack, chips, seating.table.rules)
    if not allowed[0] <= chips <= allowed[1]:
        raise Refusal(f"Chips are reset to {allowed[0]}.")
    chair = chair.but(stack=chair.stack + chips, bought=capped(chair.bought + chips))
    return seating.but(chairs=replaced(seating.chairs, index, chair))


def next_hand(seating: Seating, first_button: int = 0) -> tuple[Seating, Setup]:
    """Move the button, and set up a hand. Computer players with no chips get fresh ones.

    `first_button` counts the taken chairs, and matters only for a table's first hand.
    """
    for index, chair in seating.taken.items():
        if not chair.stack:
            if chair.player is not None:
                raise Refusal(f"{chair.name} has no chips, and must get more or leave.")
            seating = top_up(seating, index, seating.table.fresh_stack)
    taken = seating.taken
    if len(taken) < 2:
        raise Refusal("Poker takes at least two players.")
    chairs = list(taken)
    marker, order, dead_small = _moved(seating, chairs[first_button:] + chairs[:first_button])
    setup = seating.table.after(seating.hands).setup(
        tuple(taken[index].name for index in order),
        tuple(taken[index].stack for index in order),
        dead_small=dead_small,
    )
    if isinstance(entry := seating.table.entry, Tournament):
        setup = setup.but(payouts=entry.prizes(len(taken) + len(seating.finishes))[: len(taken)])
    return seating.but(marker=marker, marked=taken[marker].name, order=tuple(order)), setup


def after_hand(seating: Seating, stacks: tuple[int, ...]) -> Seating:
    """Put a hand's closing stacks back in the chairs."""
    before, chairs = seating.taken, list(seating.chairs)
    for index, stack in zip(seating.order, stacks, strict=True):
        chairs[index] = before[index].but(stack=stack)
    seating = seating.but(chairs=tuple(chairs), hands=capped(seating.hands + 1))
    entry = seating.table.entry
    return _knocked_out(seating, entry, before) if isinstance(entry, Tournament) else seating


def _moved(seating: Seating, taken: list[int]) -> tuple[int, list[int], bool]:
    """The new marker, the chairs from the dealer's left, and whether the small blind is dead."""

    def after(index: int) -> list[int]:
        return sorted(taken, key=lambda other: (other - index - 1) % len(seating.chairs))

    if not any(seating.table.blinds):
        dealer = taken[0] if seating.marker is None else after(seating.marker)[0]
        return dealer, after(dealer), False
    # The big blind moves on one player, and the small blind falls on the chair that it left.
    first_small = taken[1] if len(taken) > 2 else taken[0]  # The first chair has the button.
    small = first_small if seating.marker is None else seating.marker
    big = after(small)[0]
    if seating.taken[big].name == seating.marked:
        small, big = big, after(big)[0]
    if len(taken) == 2 or small not in taken:
        return big, after(big - 1), len(taken) > 2
    return big, after(small - 1), False


def _knocked_out(seating: Seating, tournament: Tournament, before: dict[int, Chair]) -> Seating:
    """Place those with no chips, the larger opening stack first. Ties share their prizes."""
    left = [index for index, chair in seating.taken.items() if chair.stack]
    prizes = tournament.prizes(len(before) + len(seating.finishes))
    out = [chair for index, chair in before.items() if index not in left]
    finishes = list(seating.finishes)
    for index, chair in enumerate(out):
        ahead = len(left) + sum(other.stack > chair.stack for other in out)
        tied = [at for at, other in enumerate(out) if other.stack == chair.stack]
        share, odd = divmod(sum(prizes[ahead : ahead + len(tied)]), len(tied))
        prize = share + (tied.index(index) < odd)
        finishes.append(Finish(name=chair.name, player=chair.player, place=ahead + 1, prize=prize))
    if len(left) == 1:
        winner = before[left.pop()]
        finishes.append(Finish(name=winner.name, player=winner.player, place=1, prize=prizes[0]))
    chairs = tuple(chair if index in left else None for index, chair in enumerate(seating.chairs))
    return seating.but(chairs=chairs, finishes=tuple(finishes))
