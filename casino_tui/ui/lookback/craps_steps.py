"""Craps as a row of steps, from the history or from a script."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from casino_tui.engine.craps import casino, classic
from casino_tui.engine.craps.events import Event
from casino_tui.engine.craps.table import State
from casino_tui.formats.craps.script import Played, ScriptMistake
from casino_tui.store.craps import CasinoCrapsRoll, ClassicCrapsGame
from casino_tui.store.record import Record

_ENDINGS = ("sevened_out", "game_ended")


class CasinoStep(NamedTuple):
    before: State
    events: tuple[Event, ...]
    after: State
    seat: int


class ClassicStep(NamedTuple):
    before: classic.State
    events: tuple[classic.Event, ...]
    after: classic.State
    name: str


Step = CasinoStep | ClassicStep


def recorded_steps(records: Sequence[Record], player: str) -> list[Step]:
    """A classic game's actions, or a shooter's rolls and the bets before each."""
    steps: list[Step] = []
    for record in records:
        match record.detail:
            case ClassicCrapsGame() as game:
                steps += _game_steps(game, record)
            case CasinoCrapsRoll(before=state, actions=(*bets, roll), players=players):
                for actions in filter(None, (bets, [roll])):
                    after, events = casino.steps(state, actions)
                    steps.append(CasinoStep(state, events, after, players.index(player)))
                    state = after
    return steps


def _game_steps(played: ClassicCrapsGame, record: Record) -> Iterator[Step]:
    (player,), won, side = record.closing, played.net > 0, played.game.side
    state = classic.State(
        bankroll=played.bankroll,
        wins=max(0, player.craps.wins - won),
        losses=max(0, player.craps.losses - (not won)),
        bets_for=max(0, player.craps.bets_for - (side == "for")),
        bets_against=max(0, player.craps.bets_against - (side == "against")),
    )
    for action in classic.actions_of(played.game):
        after, events = classic.step(state, action)
        yield ClassicStep(state, events, after, player.name)
        state = after


def scripted_rounds(lines: Iterable[Played]) -> Iterator[list[Step]]:
    """A script cut into games and shooters' hands. What comes before a mistake is yielded."""
    steps: list[Step] = []
    previous: State | classic.State | None = None
    try:
        for line in lines:
            step, previous = _step(previous, line), line.state
            if steps and not _is_same_table(steps[-1].after, line.state):
                yield steps
                steps = []
            if step:
                steps.append(step)
            if any(event.kind in _ENDINGS for event in line.events):
                yield steps
                steps = []
    except ScriptMistake:
        yield from filter(None, [steps])
        raise
    yield from filter(None, [steps])


def _step(before: State | classic.State | None, line: Played) -> Step | None:
    after = line.state
    if not line.events:
        return None
    if isinstance(after, classic.State):
        assert isinstance(before, classic.State)
        return ClassicStep(before, line.events, after, "")  # type: ignore[arg-type]
    before = before if isinstance(before, State) else State(rules=after.rules)
    return CasinoStep(before, line.events, after, line.seat)  # type: ignore[arg-type]


def _is_same_table(one: State | classic.State, other: State | classic.State) -> bool:
    if isinstance(one, State) and isinstance(other, State):
        return one.rules == other.rules and len(one.seats) <= len(other.seats)
    return type(one) is type(other)
