"""A recorded round as the viewer shows it: a row of frames, with the review of each."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from casino_tui.coach.backroom import Backroom
from casino_tui.ui.screens.base import Section
from casino_tui.ui.widgets.picture import Picture


class Line(NamedTuple):
    text: str
    ink: str = ""
    frame: int | None = None
    """Where a click on it goes."""


class Frame(NamedTuple):
    felt: type[Picture[Any]]
    scene: object
    status: str
    talk: tuple[Line, ...]
    """What has just happened, and the review of what comes next."""
    log: tuple[Line, ...] = ()
    review: tuple[Line, ...] = ()
    """Of the whole round."""


class Film:
    title = "Replay"
    details: tuple[str, ...] = ()
    length = 0
    progress: float | None = None
    """How far the review has got. None once it is done."""
    is_open = False
    """Any seat may be followed, as the record is nobody's own."""

    def frame(self, index: int) -> Frame:
        raise NotImplementedError

    @property
    def decisions(self) -> dict[int, bool]:
        """The frames that come just before a reviewed decision, and whether it was a mistake."""
        return {}

    @property
    def mistakes(self) -> list[int]:
        return [frame for frame, mistake in self.decisions.items() if mistake]

    async def judge(self, backroom: Backroom) -> None:
        """Review the decisions, unless that is done."""

    async def study(self, backroom: Backroom, changed: Callable[[], object]) -> None:
        """`judge`, and work out whatever else is shown. `changed` is called as it comes in."""

    def follow(self, name: str | None = None) -> str:
        """In an open record, turn to the player of that name, or else the next. Returns whom."""
        return ""

    def guide(self) -> Sequence[Section]:
        return ()


class Blank(Film):
    """A record that cannot be shown."""

    def __init__(self, reason: str, details: tuple[str, ...] = ()) -> None:
        self.reason, self.details = reason, details
