"""The casino's folder, opened for play or only read."""

from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from casino_tui.engine.model import Refusal
from casino_tui.store import backups, disk, history
from casino_tui.store.lock import lock
from casino_tui.store.recovery import account, find_save
from casino_tui.store.save import Save
from casino_tui.store.save_file import encoded, save_path


class SaveFailed(Refusal):
    """The disk would not take a save. The one on it is whole, and the commit may be retried."""


class Store:
    """Holds the folder's lock until it is closed, and mends on opening whatever it can."""

    save: Save
    notices: list[str]
    """What was mended, to tell the player."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._checkpointed = False
        self._owed: set[str] = set()
        """The ids of rounds whose commit failed. They may be on disk, so they must stand."""
        self._stale_pending = False
        try:
            disk.make_folder(folder)
            self._lock = lock(folder)
            try:
                self._recover()
            except BaseException:
                self._lock.close()
                raise
        except OSError as error:
            raise Refusal(f"The casino cannot use {folder}: {_reason(error)}.") from None

    def commit(self, save: Save) -> None:
        """Put `save` on disk, move its pending rounds to the history, and make it `self.save`."""
        rounds = {record.id for record in save.pending}
        if not self._owed <= rounds:
            raise SaveFailed("The last round is not saved yet, and nothing can come before it.")
        self._owed, self._stale_pending = rounds, False
        try:
            self.save = self._written(save)
        except OSError as error:
            raise SaveFailed(
                f"The game cannot be saved in {self.folder}: {_reason(error)}."
            ) from None
        # The file still lists them as pending. That is harmless, and the next write clears it.
        self._owed, self._stale_pending = set(), bool(rounds)

    def close(self) -> None:
        if self._stale_pending:
            with suppress(SaveFailed):
                self.commit(self.save)
        self._stale_pending = False
        self._lock.close()

    def _written(self, save: Save) -> Save:
        """Each of these steps can be taken twice, so a retry starts from the first."""
        disk.make_folder(self.folder)
        data = encoded(save)
        disk.replace(save_path(self.folder), data)
        if save.pending:
            history.append_records(self.folder, save.pending)
        disk.make_folder(backups.backup_paths(self.folder)[0].parent)
        if not self._checkpointed or backups.needs_checkpoint(self.save, save):
            backups.checkpoint(self.folder, data)
            self._checkpointed = True
        backups.mirror(self.folder, data)
        return save.but(pending=())

    def _recover(self) -> None:
        found = find_save(self.folder)
        bad_file = self._set_aside() if found.damage else None
        self.save = found.save
        self.notices = account(found, self.folder, bad_file)
        if self.notices or self.save.pending:
            self.commit(self.save)
        disk.make_private(save_path(self.folder))
        disk.make_private(history.history_path(self.folder))

    def _set_aside(self) -> Path:
        paths = (self.folder / f"save.damaged.{number}.json" for number in count(1))
        free = next(path for path in paths if not path.exists())
        # A copy, so that if the next write fails, the next opening still tells of the damage.
        disk.replace(free, save_path(self.folder).read_bytes())
        return free


def read_save(folder: Path, warn: Callable[[str], None] | None = None) -> Save:
    """The save as opening would find it, for commands that only read. No lock, and no write.

    `warn` hears of any damage. The save's `pending` is just the rounds that the history lacks.
    """
    try:
        found = find_save(folder)
    except OSError as error:
        raise Refusal(
            f"The casino cannot read {error.filename or folder}: {_reason(error)}."
        ) from None
    if found.damage:
        problem = f"{save_path(folder)} is damaged. {found.damage}"
        if not found.source:
            raise Refusal(problem)
        if warn:
            warn(f"{problem} This is from {found.source}.")
    elif found.source and warn:
        warn(f"{save_path(folder)} is missing. This is from {found.source}.")
    return found.save


def _reason(error: OSError) -> str:
    if isinstance(error, FileExistsError):
        return f"{error.filename} is not a folder"
    return (error.strerror or str(error)).lower()
