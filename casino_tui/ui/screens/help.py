"""`?`: the keys of the screen beneath, and the rules of its game."""

from collections.abc import Sequence
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from casino_tui.ui.keys import bindings_of, keys_of, spelt
from casino_tui.ui.screens.base import CasinoScreen, Section
from casino_tui.ui.screens.dialogs import Dialog
from casino_tui.ui.widgets.keybar import KeyBar, Offer

_KEY_COLUMNS = 14


class Sheet(Dialog[None]):
    """Sections of text to scroll through."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,q", "back", "Close the help", id="help.close"),
        Binding("space", "page", "Next page", id="help.page"),
    ]

    def __init__(self, title: str, sections: Sequence[Section]) -> None:
        super().__init__(title)
        self._sections = sections
        self.add_class("sheet")

    def contents(self) -> ComposeResult:
        with VerticalScroll():
            for heading, text in self._sections:
                yield Static(heading, classes="heading", markup=False)
                yield Static(text, classes="section", markup=False)
        yield (bar := KeyBar())
        more = self.offer("help.page", "Next page")
        bar.show((more, Offer("↑↓", "Scroll", "page"), self.offer("back", "Close")))

    def action_page(self) -> None:
        self.query_one(VerticalScroll).scroll_page_down(animate=False)


def key_list(screen: CasinoScreen[Any]) -> Content:
    nodes = (type(screen), *screen.KEYED_WIDGETS, type(screen.app))
    remapped, lines = screen.save.settings.keys, []
    for binding in (each for node in nodes for each in bindings_of(node).values()):
        keys = " ".join(map(spelt, keys_of(binding, remapped)))
        if binding.key_display and binding.id not in remapped:
            keys = binding.key_display
        if binding.description:
            key = Content.styled(f"{keys:<{_KEY_COLUMNS}} ", "bold $gold")
            lines.append(key + binding.description)
    return Content("\n").join(lines)
