"""The last roll in full, for when the table has no room to tell it all."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from casino_tui.ui.craps.calls import Said
from casino_tui.ui.screens.dialogs import Dialog
from casino_tui.ui.widgets.keybar import KeyBar


class LastRoll(Dialog[None]):
    def __init__(self, sentences: Sequence[Said]) -> None:
        super().__init__("The last roll")
        self._sentences = sentences or [Said("The dice have not been rolled yet.")]

    def contents(self) -> ComposeResult:
        with VerticalScroll():
            yield Static(Content("\n").join(Content.styled(*said) for said in self._sentences))
        yield (bar := KeyBar(classes="choices"))
        bar.show((self.key_hint("back", "Close"),))
