"""The casino's folder, opened for play."""

from pathlib import Path

from casino_tui.engine.model import Refusal
from casino_tui.store.save import Save


class SaveFailed(Refusal):
    """The disk would not take a save. The old one is whole, and the same commit may be retried."""


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.save = read_save(folder)
        self.notices: list[str] = []

    def commit(self, save: Save) -> None:
        """Put `save` on disk, move its pending rounds to the history, and make it `self.save`."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with (self.folder / "history.jsonl").open("a", encoding="utf-8") as history:
            history.writelines(record.model_dump_json() + "\n" for record in save.pending)
        self.save = save.but(pending=())
        (self.folder / "save.json").write_text(self.save.model_dump_json(), encoding="utf-8")

    def close(self) -> None:
        pass


def read_save(folder: Path) -> Save:
    """The save as it stands, for commands that only read. Takes no lock and writes nothing."""
    path = folder / "save.json"
    return Save.model_validate_json(path.read_bytes()) if path.exists() else Save()
