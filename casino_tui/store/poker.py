"""Poker as it is stored: an open table, and a finished hand."""

from typing import Annotated, Any, Literal, Self

from pydantic import model_validator

from casino_tui.engine.model import Frozen, Refusal, replaced
from casino_tui.engine.poker.entry import OwnChips, Tournament
from casino_tui.engine.poker.events import Event
from casino_tui.engine.poker.replay import replayed
from casino_tui.engine.poker.rules import Setup
from casino_tui.engine.poker.seating import Finish, Seating
from casino_tui.engine.poker.state import Hand
from casino_tui.store.on_use import stored_as
from casino_tui.store.player import MOST_CHIPS, Player
from casino_tui.store.poker_checks import check_hand, check_ring
from casino_tui.store.settings import Level
from casino_tui.store.sitting import Sitting


class Played(Frozen):
    setup: Setup
    events: tuple[Event, ...]


def _rebuilt(value: Any) -> Hand:
    if isinstance(value, Hand):
        return value
    played = Played.model_validate(value)
    return replayed(played.setup, played.events)


def _played(hand: Hand) -> Played:
    return Played.model_construct(setup=hand.setup, events=hand.log)


# A hand is stored as its events and rebuilt by the engine. That checks every card and chip of
# it, and keeps the machine's own fields out of a format that must last.
StoredHand = Annotated[Hand, stored_as(_rebuilt, _played)]


class PokerSitting(Sitting):
    kind: Literal["poker"] = "poker"
    ring: Seating
    level: Level
    hand: StoredHand | None = None
    """The hand in play or, between hands, the last one."""
    players: tuple[str | None, ...] = ()
    """The id of the person in each seat of `hand`; None for a computer player."""

    @property
    def game(self) -> str:
        return self.ring.table.rules.game

    @property
    def table_name(self) -> str:
        return self.ring.table.name

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(chair.player for chair in self.ring.taken.values() if chair.player)

    @property
    def mid_round(self) -> bool:
        return self.hand is not None and self.hand.phase != "over"

    @property
    def is_tournament(self) -> bool:
        return isinstance(self.ring.table.entry, Tournament)

    def renamed(self, player: str, name: str) -> Self:
        ring, hand = self.ring, self.hand
        chairs = (c.but(name=name) if c and c.player == player else c for c in ring.chairs)
        finishes = (f.but(name=name) if f.player == player else f for f in ring.finishes)
        if hand:
            seats = zip(hand.setup.names, self.players, strict=True)
            names = tuple(name if sitter == player else old for old, sitter in seats)
            hand = hand.but(setup=hand.setup.but(names=names))
        return self.but(ring=ring.but(chairs=tuple(chairs), finishes=tuple(finishes)), hand=hand)

    def funded(self, player: Player) -> Self:
        if self.is_tournament:
            return self
        ring, rules = self.ring, self.ring.table.rules
        index, chair = next((n, c) for n, c in ring.taken.items() if c.player == player.id)
        own = isinstance(ring.table.entry, OwnChips)
        stack = player.chips if own else min(chair.stack, player.wallet // (rules.chip or 1))
        if not self.mid_round:
            chair = chair.but(stack=stack, bought=max(0, chair.bought + stack - chair.stack))
            return self.but(ring=ring.but(chairs=replaced(ring.chairs, index, chair)))
        if stack < min(chair.stack, MOST_CHIPS):
            raise Refusal(
                f"Its '{'chips' if own else 'wallet'}' cannot be less than the "
                f"{rules.amount(chair.stack)} that {player.name} has in an unfinished hand."
            )
        return self

    @model_validator(mode="after")
    def _playable(self) -> Self:
        check_ring(self.ring)
        if self.hand:
            check_hand(self.hand, self.players, self.ring)
        return self


class PokerHand(Played):
    kind: Literal["poker"] = "poker"
    players: tuple[str | None, ...]
    """The id of the person in each seat; None for a computer player."""
    finishes: tuple[Finish, ...] = ()
    """The tournament places that this hand decided."""
    tournament: Seating | None = None
    """The tournament after this hand, so that a restored backup can carry on from it."""
