"""The players round a table from hand to hand: chairs, the button, buy-ins and places."""

from bisect import bisect_right
from collections.abc import Collection
from math import ceil, floor, gcd
from typing import Self

from pydantic import model_validator

from casino_tui.engine.model import Frozen, Refusal, replaced
from casino_tui.engine.money import Amount, capped
from casino_tui.engine.names import Name, name_key
from casino_tui.engine.poker import levels, rotation
from casino_tui.engine.poker.entry import Cash, Tournament
from casino_tui.engine.poker.levels import LevelClock
from casino_tui.engine.poker.rotation import Rotation
from casino_tui.engine.poker.rules import Setup, unwritten
from casino_tui.engine.poker.table import NO_FLOP, Table


class Chair(Frozen):
    name: Name
    player: str | None = None
    """A person's id, or None for a computer player."""
    stack: Amount
    bought: int = 0
    """All the chips that they brought to this table, less any that the host took off it."""
    wins: Amount = 0
    losses: Amount = 0
    rebuys: Amount = unwritten(0)
    last_stack: Amount = unwritten(0)
    """In a tournament, what they began their last hand with, once they have nothing."""


class Finish(Frozen):
    """Someone's place in a tournament."""

    name: Name
    player: str | None = None
    place: int
    prize: Amount
    rebuys: Amount = unwritten(0)
    by_deal: bool = unwritten(False)
    out_at: tuple[Amount, Amount] | None = unwritten(None)
    """While the place is provisional: their last hand's number, and what they began it with."""

    @property
    def is_final(self) -> bool:
        return self.out_at is None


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
    rotation: Rotation | None = unwritten(None)
    """In a mix of games."""
    is_bomb_called: bool = unwritten(False)
    """The next hand that can be a bomb pot is one."""
    clock: LevelClock = unwritten(LevelClock.model_construct())

    @model_validator(mode="after")
    def _chairs_exist(self) -> Self:
        named = (*self.order, self.marker or 0)
        if len(self.chairs) != self.table.seats or not set(named) <= set(range(len(self.chairs))):
            raise Refusal(f"The table has {self.table.seats} chairs, counted from 0.")
        if self.rotation and self.rotation.game >= len(self.table.games):
            raise Refusal("The game being played is not one of the table's games.")
        return self

    @property
    def current(self) -> Table:
        """The table as it is being dealt: this level of a tournament, and this game of a mix."""
        return self.at_level(self.level_of(self.hands + 1))

    def at_level(self, level: int) -> Table:
        table = self.table.at_level(level)
        return rotation.as_dealt(table, self.rotation.game) if self.rotation else table

    @property
    def taken(self) -> dict[int, Chair]:
        return {index: chair for index, chair in enumerate(self.chairs) if chair}

    @property
    def tournament(self) -> Tournament | None:
        return self.table.entry if isinstance(self.table.entry, Tournament) else None

    @property
    def has_started(self) -> bool:
        """It is a tournament, and its first hand has been dealt."""
        return bool(self.tournament and self.order)

    @property
    def is_under_way(self) -> bool:
        return self.has_started and bool(self.taken)

    @property
    def is_over(self) -> bool:
        """It was a tournament, and everyone has a place."""
        return bool(self.finishes) and not self.taken

    @property
    def takes_entries(self) -> bool:
        if not (self.tournament and self.has_started):
            return True
        has_people = any(chair.player for chair in self.taken.values())
        return has_people and self.level_due < self.tournament.late_levels

    @property
    def busted(self) -> dict[int, Chair]:
        """In a tournament, the chairs of those who have no chips and may yet rebuy."""
        return {at: c for at, c in self.taken.items() if not c.stack} if self.tournament else {}

    @property
    def fee(self) -> int:
        return self.tournament.fee if self.tournament else 0

    @property
    def prizes(self) -> tuple[int, ...]:
        """With the field as it stands, in cents, from first place down."""
        return self.prizes_with(0)

    def prizes_with(self, newcomers: int) -> tuple[int, ...]:
        entrants = max(2, len(self.taken) + len(self.finishes) + newcomers)
        return self.tournament.prizes(entrants, self.rebuys) if self.tournament else ()

    @property
    def rebuys(self) -> int:
        return sum(c.rebuys for c in self.taken.values()) + sum(f.rebuys for f in self.finishes)

    @property
    def level_due(self) -> int:
        """That of a hand dealt now. Levels count from 0."""
        return levels.level_due(self.tournament, self.clock, self.hands) if self.tournament else 0

    def level_of(self, hand_number: int) -> int:
        """That of the latest hand, whose number counts from 1."""
        hands_a_level = self.tournament and self.tournament.hands_a_level
        return max(0, hand_number - 1) // hands_a_level if hands_a_level else self.clock.level

    @property
    def is_break_due(self) -> bool:
        tournament = self.tournament if self.taken else None
        return bool(tournament and levels.is_break_due(tournament, self.clock, self.hands))

    def seconds_left(self, *, mid_hand: bool) -> int | None:
        """Of a tournament's break or level, if either is being timed."""
        if not (self.tournament and self.is_under_way):
            return None
        return levels.seconds_left(self.tournament, self.clock, self.hands, mid_hand=mid_hand)

    def later(self, seconds: int, *, mid_hand: bool) -> Self:
        if not (tournament := self.tournament):
            return self
        return self.but(
            clock=levels.later(tournament, self.clock, self.hands, seconds, mid_hand=mid_hand)
        )


def empty_seating(table: Table) -> Seating:
    return Seating(table=table, chairs=(None,) * table.seats)


def sit(seating: Seating, name: str, player: str | None, chips: int) -> Seating:
    table = seating.table
    if any(name_key(chair.name) == name_key(name) for chair in seating.taken.values()):
        raise Refusal(f"{name} is at the table already.")
    if None not in seating.chairs:
        raise Refusal(f"This table seats {table.seats}, and it is full.")
    if not seating.takes_entries:
        is_late = seating.tournament and seating.tournament.late_levels
        raise Refusal(
            "Late entry is over."
            if is_late
            else "Nobody can join a tournament once it has started."
        )
    if any(name_key(finish.name) == name_key(name) for finish in seating.finishes):
        raise Refusal(f"{name} is out of this tournament, and cannot enter it again.")
    table.entry.check_top_up(0, chips, table.rules)
    if chips <= 0:
        raise Refusal(f"{name} has no chips to sit down with.")
    chair = Chair(name=name, player=player, stack=chips, bought=chips)
    return seating.but(
        chairs=replaced(seating.chairs, seating.chairs.index(None), chair),
        finishes=tuple(finish.but(place=finish.place + 1) for finish in seating.finishes),
    )


def stand(seating: Seating, index: int) -> Seating:
    if seating.has_started:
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


def with_table(seating: Seating, table: Table) -> Seating:
    """Other stakes, another game or other extras, between hands. Seats and stacks are kept."""
    old, taken = seating.table, seating.taken
    if table.entry.kind != old.entry.kind:
        raise Refusal("A table cannot change what it is played for. Open another.")
    if old.entry.has_fixed_seats and (seating.order or table.entry != old.entry):
        raise Refusal("A tournament cannot be changed once it has begun, nor its terms once paid.")
    if len(taken) > table.seats:
        raise Refusal(f"'seats' should be at least {len(taken)}, as so many are sitting here.")
    chip = table.rules.chip_face
    if any(chair.stack * old.rules.chip_face % chip for chair in taken.values()):
        table = table.in_chips_of(chip := gcd(chip, old.rules.chip_face))  # No stack is rounded.
    # Empty chairs go or come at the end, so everyone keeps their neighbours.
    kept = list(range(max(old.seats, table.seats)))
    while len(kept) > table.seats:
        kept.remove(max(index for index in kept if index not in taken))

    def moved(index: int) -> int:
        """A chair that has gone counts as the one before it."""
        return (bisect_right(kept, index) - 1) % len(kept)

    def recounted(chair: Chair) -> Chair:
        stack, bought = (each * old.rules.chip_face // chip for each in (chair.stack, chair.bought))
        return chair.but(stack=stack, bought=capped(bought))

    return seating.but(
        table=table,
        chairs=tuple([recounted(taken[index]) if index in taken else None for index in kept]),
        marker=None if seating.marker is None else moved(seating.marker),
        order=tuple(map(moved, seating.order)),
        rotation=seating.rotation if table.extras.games == old.extras.games else None,
    )


def with_buy_in_of(seating: Seating, table: Table) -> Seating:
    """Chips that are bought during a hand are for the next, so its table's limits hold at once."""
    now = seating.table
    if not isinstance(entry := table.entry, Cash):
        return seating
    least, most = (
        each * table.rules.chip_face / now.rules.chip_face for each in (entry.least, entry.most)
    )
    entry = Cash(least=ceil(least), most=max(ceil(least), floor(most)))
    return seating.but(table=now.but(entry=entry))


def call_bomb_pot(seating: Seating) -> Seating:
    if not any(each.takes_bomb_pots for each in seating.table.games or [seating.table]):
        raise Refusal(NO_FLOP)
    return seating.but(is_bomb_called=True)


def games_to_choose(seating: Seating) -> list[int]:
    """At dealer's choice, when a choice is due: the places in `table.games` to choose from."""
    table, players = seating.table, len(seating.taken)
    is_due = table.extras.dealers_choice and rotation.is_due(table, seating.rotation, players)
    return rotation.playable(table, players) if is_due and players > 1 else []


def next_button(seating: Seating, first_button: int = 0) -> int:
    """The chair that deals the next hand, and so chooses its game."""
    return _moved(seating, first_button)[1][-1]


def choose_game(seating: Seating, game: int) -> Seating:
    """If nobody chooses, `next_hand` takes the games in turn."""
    if game not in games_to_choose(seating):
        raise Refusal("That game cannot be chosen now.")
    return seating.but(rotation=rotation.begun(seating.table, game, len(seating.taken)))


def next_hand(
    seating: Seating, first_button: int = 0, straddlers: Collection[int] = ()
) -> tuple[Seating, Setup]:
    """Move the button, and set up a hand. Computer players with no chips get fresh ones.

    `first_button` counts the taken chairs, and matters only for a table's first hand.
    `straddlers` are the chairs that would like to straddle.
    """
    for index, chair in seating.taken.items():
        if not chair.stack:
            if chair.player is not None:
                raise Refusal(f"{chair.name} has no chips, and must get more or leave.")
            seating = top_up(seating, index, seating.table.fresh_stack)
    taken = seating.taken
    if len(taken) < 2:
        raise Refusal("Poker takes at least two players.")
    seating = seating.but(
        rotation=rotation.for_next_hand(seating.table, seating.rotation, len(taken))
    )
    if tournament := seating.tournament:
        seating = seating.but(clock=levels.for_next_hand(tournament, seating.clock, seating.hands))
    table = seating.current
    marker, order, dead_small = _moved(seating, first_button)
    names = tuple(taken[index].name for index in order)
    stacks = tuple(taken[index].stack for index in order)
    if table.is_bomb_pot(seating.hands + 1) or (seating.is_bomb_called and table.takes_bomb_pots):
        seating, setup = seating.but(is_bomb_called=False), table.bomb_pot(names, stacks)
    else:
        seats = [seat for seat, index in enumerate(order) if index in straddlers]
        setup = table.setup(names, stacks, dead_small=dead_small, straddlers=seats)
    # The blinds wait out a bomb pot, so that nobody misses theirs, unless no hand has any.
    if not setup.bomb_pot or table.extras.bomb_pot.every == 1:
        seating = seating.but(marker=marker, marked=taken[marker].name)
    if tournament:
        setup = setup.but(payouts=seating.prizes[: len(taken)])
    return seating.but(order=tuple(order)), setup


def after_hand(seating: Seating, stacks: tuple[int, ...]) -> Seating:
    """Put a hand's closing stacks back in the chairs. `places` sees to any knock-outs."""
    before, chairs = seating.taken, list(seating.chairs)
    for index, stack in zip(seating.order, stacks, strict=True):
        last_stack = before[index].stack if seating.tournament and not stack else 0
        chairs[index] = before[index].but(stack=stack, last_stack=last_stack)
    return seating.but(chairs=tuple(chairs), hands=capped(seating.hands + 1))


def _moved(seating: Seating, first_button: int) -> tuple[int, list[int], bool]:
    """The new marker, the chairs from the dealer's left, and whether the small blind is dead."""
    chairs = list(seating.taken)
    taken = chairs[first_button:] + chairs[:first_button]

    def after(index: int) -> list[int]:
        return sorted(taken, key=lambda other: (other - index - 1) % len(seating.chairs))

    if not any(any(table.blinds) for table in (seating.table, *seating.table.games)):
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
