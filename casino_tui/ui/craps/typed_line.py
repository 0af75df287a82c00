"""The line on which bets are typed."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.suggester import Suggester
from textual.widgets import Input

from casino_tui.engine.craps.table import State
from casino_tui.formats.craps.bet_names import LONGEST_LINE
from casino_tui.formats.craps.words import completions

ROLL = "roll"


class TypedLine(Input):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "complete", "On the typed line: complete the word", id="craps.complete"),
        # It cannot be remapped, since a letter here is typed.
        Binding("escape", "screen.back"),
    ]

    def __init__(self) -> None:
        super().__init__(max_length=LONGEST_LINE, compact=True, select_on_focus=False)
        self.cursor_blink = False  # Blinking would wake an idle program twice a second.
        self.suggester = _NextWord(self)
        self._bettor: tuple[State, int] | None = None

    def begin(self, state: State, seat: int, start: str) -> None:
        self._bettor = state, seat
        self.value, self.cursor_position = start, len(start)
        self.screen.set_focus(self)

    def choices(self, typed: str) -> list[str]:
        return completions(typed, *self._bettor, also=[ROLL]) if self._bettor else []

    def action_complete(self) -> None:
        if choices := self.choices(self.value):
            self.value = f"{choices[0]} "
            self.cursor_position = len(self.value)


class _NextWord(Suggester):
    def __init__(self, line: TypedLine) -> None:
        super().__init__(use_cache=False)
        self._line = line

    async def get_suggestion(self, value: str) -> str | None:
        return next((each for each in self._line.choices(value) if each.startswith(value)), None)
