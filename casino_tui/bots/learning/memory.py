"""What computer players remember of the others: how often each raises, overbets and folds.

Each count is kept beside what a sound player would have made of the same chances. Old evidence
fades, and a habit is believed only as far as the latest hands agree, so a feint does not last.
"""

from math import sqrt
from typing import TYPE_CHECKING, Annotated, NamedTuple

from pydantic import Field

from casino_tui.bots.learning.decisions import Decision, decisions_in
from casino_tui.bots.learning.habits import SOUND, Habits
from casino_tui.engine.model import Frozen
from casino_tui.engine.names import name_key

if TYPE_CHECKING:  # The save holds a memory, and the lobby should not load poker for it.
    from casino_tui.engine.poker.view import View

MOST_PROFILES = 60
"""Those met longest ago are forgotten."""

_SPAN = 120
"""About how many chances are remembered."""
_RECENT_SPAN = 8
_RECENT_NOISE = 0.2
"""How far the latest chances may fall short of a habit, by luck, before it is doubted."""
_TOLERANCE = 0.07
"""How far a sound player's rate may be from the rough one that is expected."""
_STANDARD_ERRORS = 1.5
_PRIOR_CHANCES = 12
"""The error is that of the player's own rate, which starts from this many sound chances."""
_LEAST_ROOM = 0.1
_MOST = 0.9
"""Nobody is trusted to have a habit every time."""

_Count = Annotated[float, Field(ge=0, le=_SPAN)]


class Tally(NamedTuple):
    chances: _Count = 0
    expected: _Count = 0
    made: _Count = 0
    recent: Annotated[float, Field(ge=-1, le=1)] = 0
    """The excess of made over expected, for each of the latest chances."""

    def noting(self, expected: float | None, made: bool) -> "Tally":
        if expected is None:
            return self
        kept = 1 - 1 / _SPAN
        counts = (old * kept + new for old, new in zip(self, (1, expected, made), strict=False))
        recent = self.recent + (made - expected - self.recent) / _RECENT_SPAN
        return Tally(*(round(min(count, _SPAN), 3) for count in (*counts, recent)))

    def departures(self) -> tuple[float, float]:
        """How much of the way from the expected rate to always, and to never, is proven."""
        if not self.chances:
            return 0, 0
        expected, excess = self.expected / self.chances, (self.made - self.expected) / self.chances
        rate = (self.made + _PRIOR_CHANCES * expected) / (self.chances + _PRIOR_CHANCES)
        doubt = _TOLERANCE + _STANDARD_ERRORS * sqrt(abs(rate * (1 - rate)) / self.chances)

        def proven(excess: float, recent: float, room: float) -> float:
            beyond = min(excess, recent + _RECENT_NOISE) - doubt
            share = beyond / max(room - _TOLERANCE, _LEAST_ROOM)
            return round(min(max(share, 0), _MOST), 1)  # So that the bots share their work.

        return proven(excess, self.recent, 1 - expected), proven(-excess, -self.recent, expected)


class Record(NamedTuple):
    raises: Tally = Tally()
    folds: Tally = Tally()
    huge_raises: Tally = Tally()
    """Nobody is dealt enough great hands to make many, however seldom they raise in all."""

    def noting(self, decision: Decision) -> "Record":
        is_huge = decision.is_huge_raise
        return Record(
            self.raises.noting(decision.sound_raises, decision.kind == "raised"),
            self.folds.noting(decision.sound_folds, decision.kind == "folded"),
            self.huge_raises.noting(None if is_huge is None else 0, bool(is_huge)),
        )

    def habits(self) -> Habits:
        (wild, passive), (timid, sticky) = self.raises.departures(), self.folds.departures()
        wild = max(wild, self.huge_raises.departures()[0])
        # Someone who folds too much has fewer hands left to raise, without being passive.
        return Habits(wild, 0 if timid else passive, sticky, timid)


class Profile(NamedTuple):
    """One player at one game."""

    first_street: Record = Record()
    later_streets: Record = Record()


class Memory(Frozen):
    profiles: dict[str, Profile] = Field(default_factory=dict, max_length=MOST_PROFILES)
    """By game and name, the most recently met last."""

    def after(self, view: "View") -> "Memory":
        """With a finished hand taken in. Only the bets are used, so anyone's view will do."""
        profiles = dict(self.profiles)
        for decision in decisions_in(view):
            key = _key(view, decision.seat)
            first, later = profiles.pop(key, Profile())
            if decision.street:
                profiles[key] = Profile(first, later.noting(decision))
            else:
                profiles[key] = Profile(first.noting(decision), later)
        return self.but(profiles=dict(list(profiles.items())[-MOST_PROFILES:]))

    def renamed(self, old: str, new: str | None) -> "Memory":
        """A player's profiles follow them to a new name. With none, they are forgotten."""
        profiles = {}
        for key, profile in self.profiles.items():
            game, _, name = key.partition(" ")
            if name == name_key(old) and new is not None:
                profiles[f"{game} {name_key(new)}"] = profile
            elif name not in (name_key(old), name_key(new or old)):
                profiles[key] = profile
        return self.but(profiles=profiles)

    def habits(self, view: "View") -> tuple[tuple[int, Habits, Habits], ...]:
        """The viewer's opponents who are not sound, with their habits early and later in a hand."""
        found = []
        for seat in range(len(view.seats)):
            first, later = (
                each.habits() for each in self.profiles.get(_key(view, seat), Profile())
            )
            if seat != view.seat and (first, later) != (SOUND, SOUND):
                found.append((seat, first, later))
        return tuple(found)


def _key(view: "View", seat: int) -> str:
    return f"{view.rules.game} {name_key(view.setup.names[seat])}"
