"""What all shared tables have in common. Time comes in, and goes out, as numbers of seconds."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from pkgutil import resolve_name
from typing import Any, Generic, Literal, NamedTuple

from casino_tui.engine.model import Refusal
from casino_tui.protocol.sharing import PostBlind, Ready, SitOut, Standing
from casino_tui.protocol.table import AddBot, Command, Join, Replenish, Stand, TopUp
from casino_tui.tables.logic import Actor, Change, Context, State, check_in_time, logic_of
from casino_tui.tables.sharing.state import MOST_MISSES, Member, Sharing
from casino_tui.tables.state import TableState

_RULES = {
    "poker": "casino_tui.tables.sharing.poker:SharedPoker",
    "classic-craps": "casino_tui.tables.sharing.craps:SharedClassicCraps",
    "casino-craps": "casino_tui.tables.sharing.craps:SharedCasinoCraps",
}

SEAT_COMMANDS = (Join, Stand, TopUp, Replenish, AddBot, SitOut, PostBlind)
"""They answer no decision, so they are never late."""
HOUSE_SECONDS = 0.3
"""Between the moves that the house makes for someone, so that the others can follow them."""
_RETURN_SECONDS = 120
"""Added to the clock of a player who has not been back since the host started."""


class Attendance(NamedTuple):
    present: frozenset[str] = frozenset()
    """The players who have the table on their screens."""
    seen: frozenset[str] = frozenset()
    """Those who have had, since the host started."""
    clock: int | None = None


class Wait(NamedTuple):
    """What a table is waiting for, and what the house does if that takes too long."""

    reason: Literal["players", "turn", "computer", "house", "deal", "dice"]
    text: str = ""
    seconds: float | None = None
    """From when this reason arose. None is for ever."""
    command: Command | None = None
    player: str | None = None
    bank: int = 0


class TimeOut(Command):
    player: str


class SpendBank(Command):
    player: str
    seconds: int


class SharedRules(ABC, Generic[State]):
    @abstractmethod
    def wait(self, table: State, attendance: Attendance) -> Wait: ...

    @abstractmethod
    def has_room(self, table: State, people: int) -> bool: ...

    @abstractmethod
    def unseat(self, table: State, player: str, context: Context) -> Change[State] | None:
        """None while they have something at stake. The last person's table is to be closed."""

    def standing(self, table: State, player: str) -> Standing:
        member = member_of(table, player)
        return "leaving" if member.leaving else "out" if member.sitting_out else "playing"

    def apply(
        self, table: State, actor: Actor, command: Command, context: Context
    ) -> Change[State]:
        match command:
            case SitOut(on=on):
                own = own_people(table, actor)
                return Change(with_members(table, own, sitting_out=on, misses=0, ready=False))
            case Ready():
                own = own_people(table, actor)
                is_in_time = command.decision == table.decision
                return Change(self.readied(table, own) if is_in_time else table)
            case SpendBank(player=player, seconds=seconds):
                bank = max(0, member_of(table, player).bank - seconds)
                return Change(with_members(table, [player], bank=bank))
            case Stand(name=name) if person := _person_named(table, name, context):
                actor.check_plays_for(person)
                return Change(with_members(table, [person], leaving=True))
        if not isinstance(command, SEAT_COMMANDS):
            check_in_time(table, actor, command)
        return self.play(table, actor, command, context)

    def readied(self, table: State, players: list[str]) -> State:
        return with_members(table, players, ready=True)

    def play(self, table: State, actor: Actor, command: Command, context: Context) -> Change[State]:
        """Any other command. It is as at an unshared table, unless a game says otherwise."""
        return logic_of(table.kind).apply(table, actor, command, context)


def rules_of(table: TableState) -> SharedRules[Any]:
    rules: SharedRules[Any] = resolve_name(_RULES[table.kind])()
    return rules


def sharing_of(table: TableState) -> Sharing:
    assert table.sharing, "this table is not shared"
    return table.sharing


def member_of(table: TableState, player: str) -> Member:
    return sharing_of(table).member(player)


def with_members(table: State, players: Iterable[str], **changes: Any) -> State:
    """The same table if nothing changes, so that nothing need be saved."""
    sharing = sharing_of(table)
    for player in players:
        if any(getattr(sharing.member(player), key) != value for key, value in changes.items()):
            sharing = sharing.with_member(player, **changes)
    return table if sharing is table.sharing else table.but(sharing=sharing)


def own_people(table: TableState, actor: Actor) -> list[str]:
    if not (own := [player for player in table.people if player in actor.players]):
        raise Refusal("You are only watching this table.")
    return own


def turn_of(table: TableState, player: str, name: str, attendance: Attendance) -> Wait:
    """The clock stands still while nobody is at the table."""
    text = f"{name} to act" if player in attendance.present else f"Waiting for {name}, who is away"
    if attendance.clock is None or not attendance.present:
        return Wait("turn", text, player=player)
    bank = member_of(table, player).bank
    seconds = attendance.clock + bank + (0 if player in attendance.seen else _RETURN_SECONDS)
    return Wait("turn", text, seconds, TimeOut(player), player, bank)


def missed(table: State, player: str) -> State:
    member = member_of(table, player)
    is_out = member.sitting_out or member.misses + 1 >= MOST_MISSES
    return with_members(table, [player], misses=member.misses + 1, bank=0, sitting_out=is_out)


def _person_named(table: TableState, name: str, context: Context) -> str | None:
    return next((each for each in table.people if context.accounts.player(each).name == name), None)
