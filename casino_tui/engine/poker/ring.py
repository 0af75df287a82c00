"""The players round a table from hand to hand: chairs, the button, buy-ins and places."""

from typing import Self

from pydantic import model_validator

from casino_tui.engine.model import Frozen, Refusal, replaced
from casino_tui.engine.money import Amount
from casino_tui.engine.names import Name, name_key
from casino_tui.engine.poker.rules import Setup
from casino_tui.engine.poker.table import Cash, Table, Tournament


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


class Ring(Frozen):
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


def empty_ring(table: Table) -> Ring:
    return Ring(table=table, chairs=(None,) * table.seats)


def sit(ring: Ring, name: str, player: str | None, chips: int) -> Ring:
    table = ring.table
    if any(name_key(chair.name) == name_key(name) for chair in ring.taken.values()):
        raise Refusal(f"{name} is at the table already.")
    if None not in ring.chairs:
        raise Refusal(f"This table seats {table.seats}, and it is full.")
    if isinstance(table.entry, Tournament) and ring.order:
        raise Refusal("Nobody can join a tournament once it has started.")
    if isinstance(table.entry, Cash):
        _check_buy_in(table, table.entry, 0, chips)
    if chips <= 0:
        raise Refusal(f"{name} has no chips to sit down with.")
    chair = Chair(name=name, player=player, stack=chips, bought=chips)
    return ring.but(chairs=replaced(ring.chairs, ring.chairs.index(None), chair))


def stand(ring: Ring, index: int) -> Ring:
    if isinstance(ring.table.entry, Tournament):
        raise Refusal("A tournament seat is kept until its chips are gone.")
    return ring.but(chairs=replaced(ring.chairs, index, None))


def top_up_range(ring: Ring, index: int) -> tuple[int, int] | None:
    """The least and most chips that a chair may add now, if any."""
    stack, table = ring.taken[index].stack, ring.table
    if isinstance(table.entry, Cash):
        return _buy_in_range(table.entry, stack) if stack < table.entry.most else None
    if stack or isinstance(table.entry, Tournament):
        return None
    return table.fresh_stack, table.fresh_stack


def top_up(ring: Ring, index: int, chips: int) -> Ring:
    chair, allowed = ring.taken[index], top_up_range(ring, index)
    if allowed is None:
        raise Refusal(f"{chair.name} cannot add chips now.")
    if isinstance(ring.table.entry, Cash):
        _check_buy_in(ring.table, ring.table.entry, chair.stack, chips)
    elif chips != allowed[0]:
        raise Refusal(f"Chips are reset to {allowed[0]}.")
    chair = chair.but(stack=chair.stack + chips, bought=chair.bought + chips)
    return ring.but(chairs=replaced(ring.chairs, index, chair))


def next_hand(ring: Ring) -> tuple[Ring, Setup]:
    """Move the button, and set up a hand. Computer players with no chips get fresh ones."""
    for index, chair in ring.taken.items():
        if not chair.stack:
            if chair.player is not None:
                raise Refusal(f"{chair.name} has no chips, and must get more or leave.")
            ring = top_up(ring, index, ring.table.fresh_stack)
    taken = ring.taken
    if len(taken) < 2:
        raise Refusal("Poker takes at least two players.")
    marker, order, dead_small = _moved(ring, list(taken))
    setup = ring.table.after(ring.hands).setup(
        tuple(taken[index].name for index in order),
        tuple(taken[index].stack for index in order),
        dead_small=dead_small,
    )
    return ring.but(marker=marker, marked=taken[marker].name, order=tuple(order)), setup


def after_hand(ring: Ring, stacks: tuple[int, ...]) -> Ring:
    """Put a hand's closing stacks back in the chairs."""
    before, chairs = ring.taken, list(ring.chairs)
    for index, stack in zip(ring.order, stacks, strict=True):
        chairs[index] = before[index].but(stack=stack)
    ring = ring.but(chairs=tuple(chairs), hands=ring.hands + 1)
    entry = ring.table.entry
    return _knocked_out(ring, entry, before) if isinstance(entry, Tournament) else ring


def _moved(ring: Ring, taken: list[int]) -> tuple[int, list[int], bool]:
    """The new marker, the chairs from the dealer's left, and whether the small blind is dead."""

    def after(index: int) -> list[int]:
        return sorted(taken, key=lambda other: (other - index - 1) % len(ring.chairs))

    if not any(ring.table.blinds):
        dealer = taken[0] if ring.marker is None else after(ring.marker)[0]
        return dealer, after(dealer), False
    # The big blind moves on one player, and the small blind falls on the chair that it left.
    first_small = taken[1] if len(taken) > 2 else taken[0]  # The first chair has the button.
    small = first_small if ring.marker is None else ring.marker
    big = after(small)[0]
    if ring.taken[big].name == ring.marked:
        small, big = big, after(big)[0]
    if len(taken) == 2 or small not in taken:
        return big, after(big - 1), len(taken) > 2
    return big, after(small - 1), False


def _knocked_out(ring: Ring, tournament: Tournament, before: dict[int, Chair]) -> Ring:
    """Place those with no chips, the larger opening stack first. Ties share their prizes."""
    left = [index for index, chair in ring.taken.items() if chair.stack]
    prizes = tournament.prizes(len(before) + len(ring.finishes))
    out = [chair for index, chair in before.items() if index not in left]
    finishes = list(ring.finishes)
    for index, chair in enumerate(out):
        ahead = len(left) + sum(other.stack > chair.stack for other in out)
        tied = [at for at, other in enumerate(out) if other.stack == chair.stack]
        share, odd = divmod(sum(prizes[ahead : ahead + len(tied)]), len(tied))
        prize = share + (tied.index(index) < odd)
        finishes.append(Finish(name=chair.name, player=chair.player, place=ahead + 1, prize=prize))
    if len(left) == 1:
        winner = before[left.pop()]
        finishes.append(Finish(name=winner.name, player=winner.player, place=1, prize=prizes[0]))
    chairs = tuple(chair if index in left else None for index, chair in enumerate(ring.chairs))
    return ring.but(chairs=chairs, finishes=tuple(finishes))


def _buy_in_range(cash: Cash, stack: int) -> tuple[int, int]:
    return 1 if stack else cash.least, cash.most - stack


def _check_buy_in(table: Table, cash: Cash, stack: int, chips: int) -> None:
    least, most = _buy_in_range(cash, stack)
    if not least <= chips <= most:
        amount = table.rules.amount
        raise Refusal(
            f"{'A top-up' if stack else 'The buy-in'} here is {amount(least)} to {amount(most)}, "
            f"not {amount(chips)}."
        )
