"""Small questions, asked over another screen."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, NamedTuple, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.events import Key
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from casino_tui.engine.model import Refusal
from casino_tui.ui.keys import BACK, spelt
from casino_tui.ui.screens.base import CasinoScreen
from casino_tui.ui.widgets.keybar import KeyBar, Offer

Answer = TypeVar("Answer")

_LONGEST_TYPED = 200


class Dialog(CasinoScreen[Answer | None], ModalScreen[Answer | None], Generic[Answer]):
    """A titled box. Going back answers None."""

    BINDINGS: ClassVar[list[BindingType]] = [BACK]

    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = title

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = Content(self._title)
            yield from self.contents()

    def contents(self) -> ComposeResult:
        raise NotImplementedError

    def answer(self, answer: Answer) -> None:
        if self.is_active:
            self.dismiss(answer)


class Choice(NamedTuple):
    key: str
    label: str
    answer: str


class Question(Dialog[str]):
    """Some text, and a key for each answer."""

    def __init__(
        self,
        title: str,
        text: Content | str,
        choices: Sequence[Choice],
        back: str | None = "Cancel",
    ) -> None:
        super().__init__(title)
        self._text, self._choices, self._back = text, choices, back

    def contents(self) -> ComposeResult:
        yield Static(self._text, markup=False)
        yield (bar := KeyBar(classes="choices"))
        offers = [Offer(spelt(key), label, f"choose({key!r})") for key, label, _ in self._choices]
        bar.show((*offers, self.offer("back", self._back)) if self._back else tuple(offers))

    def on_key(self, event: Key) -> None:
        if any(choice.key == event.key for choice in self._choices):
            event.stop()
            self.casino.presses.current = event
            self.action_choose(event.key)

    def action_choose(self, key: str) -> None:
        if self.gate.admits():
            self.answer(next(choice.answer for choice in self._choices if choice.key == key))


class Typed(Dialog[Answer]):
    """A line to type. `read` turns it into the answer, or refuses it and the dialog stays."""

    # With no id it cannot be remapped, as the player's own key for going back may be a letter.
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "back", priority=True)]

    def __init__(
        self, title: str, text: str, read: Callable[[str], Answer], value: str = ""
    ) -> None:
        super().__init__(title)
        self._text, self._read, self._value = text, read, value

    def contents(self) -> ComposeResult:
        yield Static(self._text, markup=False)
        yield (line := Input(self._value, max_length=_LONGEST_TYPED, compact=True))
        line.cursor_blink = False  # Blinking would wake an idle program twice a second.
        yield Static(classes="refusal", markup=False)
        yield (bar := KeyBar(classes="choices"))
        bar.show((Offer("enter", "OK", "submit"), Offer("esc", "Cancel", "back")))

    def on_input_submitted(self) -> None:
        self.action_submit()

    def action_submit(self) -> None:
        try:
            self.answer(self._read(self.query_one(Input).value))
        except Refusal as refusal:
            self.query_one(".refusal", Static).update(str(refusal))
