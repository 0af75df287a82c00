"""The one field in which an amount is typed: a stake, a raise or a buy-in."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.events import Key
from textual.message import Message
from textual.widgets import Input

from casino_tui.ui.base_app import BaseApp

IN_DIGITS = "Type the amount in digits, such as 5 or 7.50."
_CHARACTERS = "0123456789.,$-"
_LONGEST = 18


class AmountField(Input, inherit_bindings=False):
    """It takes only what an amount is written with, and leaves other keys to their bindings.

    Left and right are not its own either, as they change the amount.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("backspace", "delete_left", show=False),
        Binding("delete", "delete_right", show=False),
        Binding("home,ctrl+a", "home", show=False),
        Binding("end,ctrl+e", "end", show=False),
        Binding("ctrl+u,ctrl+w", "delete_left_all", show=False),
    ]

    class StrayKey(Message):
        """A letter was typed that is no key here, as in `five`."""

        def __init__(self, character: str) -> None:
            super().__init__()
            self.character = character

    def __init__(self, value: str = "") -> None:
        super().__init__(value, restrict=f"[{_CHARACTERS}]*", max_length=_LONGEST, compact=True)
        self.cursor_blink = False  # Blinking would wake an idle program twice a second.

    def suggest(self, value: str) -> None:
        """Show an amount that the next digit will replace."""
        with self.prevent(Input.Changed):
            self.value = value
        self.select_all()

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return character is not None and character in _CHARACTERS

    async def on_key(self, event: Key) -> None:
        if not event.is_printable or self.check_consume_key(event.key, event.character):
            return
        event.stop()
        event.prevent_default()  # A stock field would swallow it.
        if active := self.screen.active_bindings.get(event.key):
            assert isinstance(self.app, BaseApp)
            self.app.presses.current = event
            await self.app.run_action(active.binding.action, active.node)
        else:
            self.post_message(self.StrayKey(event.character or ""))
