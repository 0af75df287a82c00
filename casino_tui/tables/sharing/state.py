"""What a shared table saves, beyond its game."""

from typing import Any, Literal, Self

from pydantic import Field

from casino_tui.engine.model import Frozen
from casino_tui.engine.money import Amount

FULL_BANK_SECONDS = 60
MOST_MISSES = 2


class Member(Frozen):
    """A person at the table."""

    ready: bool = False
    sitting_out: bool = False
    leaving: bool = False
    """They go as soon as nothing of theirs is at stake. In a tournament, they may come back."""
    blind: Literal["paid", "waiting", "posting"] = "paid"
    misses: Amount = 0
    """How many times running their clock has run out."""
    bank: Amount = FULL_BANK_SECONDS
    hands_out: Amount = 0
    """How many hands running have been dealt without them."""
    top_up: Amount = 0
    """The cents that they asked for during a hand, to be added after it."""


_NEW_MEMBER = Member()


class Sharing(Frozen):
    members: dict[str, Member] = Field(default_factory=dict)
    """By player id. Anyone not here is as a new `Member`."""
    leaving_bots: tuple[str, ...] = ()
    late_bets: Amount = 0
    """How many were made since someone called for the dice."""

    def member(self, player: str) -> Member:
        return self.members.get(player) or _NEW_MEMBER

    def with_member(self, player: str, **changes: Any) -> Self:
        return self.but(members=self.members | {player: self.member(player).but(**changes)})

    def without(self, player: str) -> Self:
        return self.but(members={each: it for each, it in self.members.items() if each != player})

    def for_next_round(self) -> Self:
        members = {each: member.but(ready=False) for each, member in self.members.items()}
        return self.but(members=members, late_bets=0)
