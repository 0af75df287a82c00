"""Craps at a shared table: everyone bets at once, and the dice give warning."""

from contextlib import suppress

from casino_tui.engine.craps.casino import steps
from casino_tui.engine.craps.limits import MOST_SEATS
from casino_tui.engine.model import Refusal
from casino_tui.engine.words import listed
from casino_tui.protocol.casino_craps import PlaceBets, RollDice, UndoBets
from casino_tui.protocol.table import Command
from casino_tui.tables.casino_craps import bets, seats
from casino_tui.tables.casino_craps.state import CasinoCrapsTable
from casino_tui.tables.classic_craps.state import ClassicCrapsTable
from casino_tui.tables.logic import HOUSE, Actor, Change, Context, logic_of
from casino_tui.tables.sharing.rules import (
    HOUSE_SECONDS,
    Attendance,
    SharedRules,
    TimeOut,
    Wait,
    member_of,
    missed,
    own_people,
    sharing_of,
    turn_of,
    with_members,
)
from casino_tui.tables.state import TableState

_Change = Change[CasinoCrapsTable]

WARNING_SECONDS = 5
"""Longer than a screen takes to show the roll before."""
_LATE_BET_SECONDS = 2
_MOST_LATE_BETS = 5
AWAY_SECONDS = 60
"""How long the dice wait for someone who has dropped with bets on the felt."""


class _Roll(Command):
    away: tuple[str, ...]


class SharedCasinoCraps(SharedRules[CasinoCrapsTable]):
    def wait(self, table: CasinoCrapsTable, attendance: Attendance) -> Wait:
        if not table.staying:
            return _rolling_out(table)
        here = [each for each in table.staying if each in attendance.present]
        ready = [each for each in here if member_of(table, each).ready]
        shooter = table.people[table.before.shooter]
        if shooter in here and shooter not in ready and not member_of(table, shooter).sitting_out:
            # A shooter whom nobody is waiting for may take their time.
            name = _name(table, shooter)
            if not ready:
                return Wait("players", f"{name} has the dice")
            return turn_of(table, shooter, name, attendance)._replace(text=f"{name} to roll")
        if not ready:
            return Wait("players", "The shooter is not playing, so anyone may roll")
        return _dice_called(table, here, ready)

    def has_room(self, table: CasinoCrapsTable, people: int) -> bool:
        return len(table.people) + people <= MOST_SEATS

    def unseat(self, table: CasinoCrapsTable, player: str, context: Context) -> _Change | None:
        if len(table.people) == 1:
            cleared, _ = steps(table.state, bets.take_downs(table, 0))
            return None if cleared.seats[0].wagers else Change(table)
        with suppress(Refusal):
            return seats.stand(table, HOUSE, _name(table, player))
        return None

    def readied(self, table: CasinoCrapsTable, players: list[str]) -> CasinoCrapsTable:
        return with_members(table, players, ready=True, sitting_out=False, misses=0)

    def play(
        self, table: CasinoCrapsTable, actor: Actor, command: Command, context: Context
    ) -> _Change:
        match command:
            case _Roll(away=away):
                downs = [d for each in away for d in bets.take_downs(table, table.seat_of(each))]
                table = with_members(table, away, sitting_out=True)
                table = table.but(sharing=sharing_of(table).for_next_round())
                return bets.roll(table, context.dealer, downs)
            case RollDice():
                return Change(self.readied(table, own_people(table, actor)))
            case TimeOut(player=player):
                return Change(with_members(missed(table, player), [player], ready=True))
            case PlaceBets(player=player) | UndoBets(player=player) if player in table.people:
                sharing = sharing_of(table).with_member(player, ready=False, sitting_out=False)
                is_called = any(member.ready for member in sharing.members.values())
                table = table.but(
                    sharing=sharing.but(late_bets=sharing.late_bets + 1 if is_called else 0)
                )
        return super().play(table, actor, command, context)


class SharedClassicCraps(SharedRules[ClassicCrapsTable]):
    """One person plays, and the others may watch."""

    def wait(self, table: ClassicCrapsTable, attendance: Attendance) -> Wait:
        return Wait("players") if table.staying else _rolling_out(table)

    def has_room(self, table: ClassicCrapsTable, people: int) -> bool:
        return False

    def unseat(
        self, table: ClassicCrapsTable, player: str, context: Context
    ) -> Change[ClassicCrapsTable] | None:
        return None if table.mid_round else Change(table)


def _dice_called(table: CasinoCrapsTable, here: list[str], ready: list[str]) -> Wait:
    away = tuple(each for each in table.people if each not in here)
    dropped = [
        _name(table, each)
        for each in table.staying
        if each in away
        and table.state.seats[table.seat_of(each)].wagers
        and not member_of(table, each).sitting_out
    ]
    if dropped:
        return Wait("house", f"The dice wait for {listed(dropped)}", AWAY_SECONDS, _Roll(away))
    if all(each in ready or _is_only_watching(table, each) for each in here):
        return Wait("dice", seconds=0, command=_Roll(away))
    late = min(sharing_of(table).late_bets, _MOST_LATE_BETS)
    seconds = WARNING_SECONDS + _LATE_BET_SECONDS * late
    return Wait("dice", "Last bets! The dice roll", seconds, _Roll(away))


def _is_only_watching(table: CasinoCrapsTable, player: str) -> bool:
    has_bets = bool(table.state.seats[table.seat_of(player)].wagers)
    return member_of(table, player).sitting_out and not has_bets


def _rolling_out(table: TableState) -> Wait:
    return Wait("house", seconds=HOUSE_SECONDS, command=logic_of(table.kind).passive_command(table))


def _name(table: CasinoCrapsTable, player: str) -> str:
    return table.before.seats[table.seat_of(player)].name
