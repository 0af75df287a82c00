"""The app: it holds the store and the settings, and leaves the rest to its screens."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, Concatenate, NamedTuple, ParamSpec

from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.events import Event, InputEvent, Key, Paste
from textual.filter import LineFilter
from textual.screen import Screen

from casino_tui.store.save import Save
from casino_tui.store.settings import Look, Pace, Settings
from casino_tui.store.store import SaveFailed, Store
from casino_tui.ui import places
from casino_tui.ui.gate import Presses
from casino_tui.ui.plain import AsciiFilter
from casino_tui.ui.screens.dialogs import Choice, Question
from casino_tui.ui.themes import theme

Args = ParamSpec("Args")

LEAST_WIDTH, LEAST_HEIGHT = 80, 24
_TEMPOS: dict[Pace, float] = {"instant": 0, "fast": 0.45, "normal": 1, "slow": 1.8}
_QUIT_KEYS = ("ctrl+c", "ctrl+q")
_GLANCE_SECONDS = 0.2


class Flags(NamedTuple):
    """Settings from the command line, for this run only."""

    pace: Pace | None = None
    ascii: bool = False


class CasinoApp(App[None]):
    TITLE = "Casino"
    CSS_PATH = "casino.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (116, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (38, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+p", "command_palette", "Go to any screen", id="palette", priority=True),
        Binding(",".join(_QUIT_KEYS), "quit", "Quit; all is saved", id="quit", priority=True),
    ]

    def __init__(
        self,
        store: Store,
        flags: Flags | None = None,
        first: Callable[["CasinoApp"], None] = places.start,
        *,
        colourless: bool = False,
    ) -> None:
        """`first` opens the first screen. `colourless` is for `NO_COLOR`."""
        self.store, self.flags, self.presses = store, flags or Flags(), Presses()
        self._first, self._ascii, self._saving = first, AsciiFilter(), asyncio.Lock()
        super().__init__(ansi_color=colourless or None)
        self._apply_settings()

    def on_mount(self) -> None:
        if self.store.notices:
            news = "\n\n".join(self.store.notices)
            question = Question("Your save", news, [Choice("enter", "Go on", "")], back=None)
            self.push_screen(question, lambda _: self._first(self))
        else:
            self._first(self)

    async def change(
        self, step: Callable[Concatenate[Save, Args], Save], *args: Args.args, **kwargs: Args.kwargs
    ) -> None:
        """Commit `step(save, ...)`. If the disk refuses, the game waits here until a retry works.

        The step runs once, so a retry keeps the same dice. Call this from a worker.
        """
        async with self._saving:
            save = step(self.store.save, *args, **kwargs)
            while True:
                try:
                    return self.store.commit(save)
                except SaveFailed as failure:
                    text = f"{failure}\n\nThe game is paused, and the last save is whole."
                    retry = [Choice("enter", "Try again", "retry")]
                    if not await self.push_screen_wait(Question("Not saved", text, retry, "Quit")):
                        self.exit(return_code=1)
                        await asyncio.Future()  # The caller must not go on to show the step.

    def adjust(self, then: Callable[[], object], **changes: Any) -> None:
        """Change and remember some settings, and call `then` once they apply."""

        async def run() -> None:
            await self.change(lambda save: save.but(settings=save.settings.but(**changes)))
            self._apply_settings()
            then()

        # What is chosen here outranks what was given on the command line.
        self.flags = Flags(**{k: v for k, v in self.flags._asdict().items() if k not in changes})
        self.screen.run_worker(run())

    @property
    def settings(self) -> Settings:
        """The remembered settings, under any flags."""
        flags = {name: value for name, value in self.flags._asdict().items() if value}
        return self.store.save.settings.but(**flags)

    @property
    def tempo(self) -> float:
        """How long pauses last, against the normal pace."""
        return _TEMPOS[self.settings.pace]

    @property
    def motion(self) -> bool:
        return self.animation_level != "none" and not self.settings.reduced_motion

    @property
    def has_room(self) -> bool:
        return self.size.width >= LEAST_WIDTH and self.size.height >= LEAST_HEIGHT

    @property
    def size_classes(self) -> list[str]:
        axes = zip((self.HORIZONTAL_BREAKPOINTS, self.VERTICAL_BREAKPOINTS), self.size, strict=True)
        return [max(each for each in points if each[0] <= length)[1] for points, length in axes]

    async def in_sight(self, screen: Screen[Any]) -> None:
        """Wait until the player can see `screen`."""
        await asyncio.sleep(0)
        while not (screen.is_active and self.has_room):
            await asyncio.sleep(_GLANCE_SECONDS)

    async def on_event(self, event: Event) -> None:
        if isinstance(event, InputEvent | Paste) and not event.is_forwarded:
            if not self.has_room and not (isinstance(event, Key) and event.key in _QUIT_KEYS):
                return
            if isinstance(event, Key):
                self.presses.recent.append(event)
        await super().on_event(event)

    def on_key(self, event: Key) -> None:
        # This runs just before the key's binding, which may be well after the key arrived.
        self.presses.current = event
        if not self.screen.is_mounted:  # It was meant for the screen before, and this one is empty.
            event.prevent_default()

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, self._ascii] if self._ascii.enabled else filters

    def action_command_palette(self) -> None:
        from casino_tui.ui.palette import Palette

        if not isinstance(self.screen, Palette):
            self.push_screen(Palette(id="--command-palette"))

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        from casino_tui.ui.palette import commands

        return commands(self, screen)

    def _apply_settings(self) -> None:
        settings = self.settings
        colours = self.console.color_system
        few_colours = self.no_color or colours in ("standard", "windows")
        look: Look = "terminal" if few_colours else settings.theme
        chosen = theme(look, four_colour=settings.four_colour, only_256=colours == "256")
        self.register_theme(chosen)
        if self.is_running or chosen.ansi:
            self.theme = chosen.name
        else:  # Nothing has been styled yet, so there is nothing to restyle.
            self.set_reactive(App.theme, chosen.name)
            self.stylesheet.set_variables(self.get_css_variables())
        self.set_keymap(settings.keys)
        if self._ascii.enabled != settings.ascii:
            self._ascii.enabled = settings.ascii
            if self.is_running:
                self.refresh_css(animate=False)
