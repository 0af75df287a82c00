"""The viewer alone, for files. It takes no lock and writes nothing, so a game can stay open."""

from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from textual.binding import Binding, BindingType

from casino_tui.engine.model import Refusal
from casino_tui.store.save import Save
from casino_tui.store.store import Store, read_save
from casino_tui.ui.app import CasinoApp
from casino_tui.ui.replay.files import RoundFiles
from casino_tui.ui.replay.screen import ReplayScreen
from casino_tui.ui.replay.sources import FileSource


class _SettingsOnlyStore(Store):
    """The casino's settings, and nothing else of it."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.save, self.notices = folder, Save(), []
        with suppress(Refusal):
            self.save = Save(settings=read_save(folder).settings)

    def commit(self, save: Save) -> None:
        self.save = save

    def close(self) -> None:
        pass


class FileViewerApp(CasinoApp):
    CSS_PATH = "../casino.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+p", "", id="palette")]

    def __init__(self, folder: Path, files: RoundFiles, *, colourless: bool = False) -> None:
        def watch(app: CasinoApp) -> None:
            app.push_screen(ReplayScreen(FileSource(files)), lambda _: app.exit())

        super().__init__(_SettingsOnlyStore(folder), first=watch, colourless=colourless)
