"""What every screen has: the save, help, key hints, the gate, and a plea for room."""

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, TypeVar, cast

from textual import on
from textual.binding import BindingType
from textual.content import Content
from textual.css.query import NoMatches
from textual.dom import DOMNode
from textual.events import Event, Resize
from textual.screen import Screen
from textual.widgets import Static

from casino_tui.store.save import Save
from casino_tui.ui.gate import Gate
from casino_tui.ui.keys import HELP, bindings_of, hint
from casino_tui.ui.widgets.keybar import Offer
from casino_tui.ui.widgets.picture import Picture

if TYPE_CHECKING:
    from casino_tui.ui.app import CasinoApp

Result = TypeVar("Result")
Section = tuple[str, Content | str]
"""A heading of the help, and its text."""


class CasinoScreen(Screen[Result]):
    BINDINGS: ClassVar[list[BindingType]] = [HELP]
    KEYED_WIDGETS: ClassVar[tuple[type[DOMNode], ...]] = ()
    """Widgets whose own bindings belong in this screen's help."""

    def __init__(self) -> None:
        super().__init__()
        self.gate = Gate(self.casino.presses)
        # Left to itself, Textual would parse every stylesheet again on meeting this screen's, and
        # restyle the screen once it knew its size. Together that is a tenth of a launch.
        for path in self.css_path:
            if not self.app.stylesheet.has_source(str(path)):
                self.app.stylesheet.read(path)
        self.add_class(*self.casino.size_classes, update=False)

    @property
    def casino(self) -> "CasinoApp":
        return cast("CasinoApp", self.app)

    @property
    def save(self) -> Save:
        return self.casino.store.save

    @property
    def is_open(self) -> bool:
        """False once the screen has been left, though messages may still be queued for it."""
        return self.is_attached and self in self.app.screen_stack

    def offer(self, binding_id: str, label: str, owner: DOMNode | None = None) -> Offer:
        """A choice for a key bar, under whichever key the player has for that binding."""
        binding = bindings_of(type(owner or self))[binding_id]
        return Offer(hint(binding, self.save.settings.keys), label, binding.action)

    def offers(self, labels: Mapping[str, str], owner: DOMNode | None = None) -> tuple[Offer, ...]:
        return tuple(self.offer(binding_id, label, owner) for binding_id, label in labels.items())

    def help_sections(self) -> Sequence[Section]:
        """What `?` shows besides this screen's keys."""
        return ()

    def unused_bindings(self) -> Collection[str]:
        """The ids of bindings that do nothing as things stand, to leave out of the help."""
        return ()

    def action_help(self) -> None:
        from casino_tui.ui.screens.help import help_for

        self.app.push_screen(help_for(self))

    def action_back(self) -> None:
        if self.is_active:  # A held key can ask again before the screen has gone.
            self.workers.cancel_node(self)
            self.dismiss()

    async def on_picture_clicked(self, message: Picture.Clicked) -> None:
        if not self.is_active:  # The click was queued behind a key that left this screen.
            return
        self.casino.presses.current = message.click
        owner = self.focused if self.focused and type(self.focused) in self.KEYED_WIDGETS else self
        if not await self.app.run_action(message.action, owner) and owner is not self:
            await self.app.run_action(message.action, self)

    async def on_event(self, event: Event) -> None:
        try:
            await super().on_event(event)
        except NoMatches:
            # A screen that is closed as it opens still gets its events, but not its widgets.
            if self.is_open:
                raise

    def on_screen_suspend(self) -> None:
        self.gate.close()

    def on_screen_resume(self) -> None:
        self._mind_room()
        self.call_after_refresh(self._attend_if_on_top)

    def _attend_if_on_top(self) -> None:
        if self.is_attached and self.is_active:
            self.attend()

    def attend(self) -> None:
        """Called when the screen is drawn and on top, at first and after each interruption."""
        self.gate.open()

    @on(Resize)
    def _mind_room(self) -> None:
        notices = self.query("#room")
        if not self.casino.has_room:
            if not notices:
                self.mount(Static("The casino needs 80 by 24.\nMake the window larger.", id="room"))
        elif notices:
            notices.remove()
