"""The casino's folder, opened for play or only read."""

from collections.abc import Callable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Protocol

from casino_tui.engine.model import Refusal
from casino_tui.store import backups, disk, history
from casino_tui.store.consistency import consistent
from casino_tui.store.limits import TOO_MUCH, holds_too_much
from casino_tui.store.lock import FolderLock
from casino_tui.store.logins import LoginsFile
from casino_tui.store.migrations import FORMAT
from casino_tui.store.personal import (
    encoded_personal,
    personal_path,
    read_personal,
    with_change_counted,
)
from casino_tui.store.recovery import find_save, recovery_notices
from casino_tui.store.save import Save
from casino_tui.store.save_file import Damaged, encoded, save_path


class SaveFailed(Refusal):
    """The disk would not take a save. The one on it is whole, and the commit may be retried."""


class Store(Protocol):
    save: Save
    notices: list[str]
    """What was mended on opening, to tell the player."""

    @property
    def folder(self) -> Path | None:
        """Where the history is, if there is one."""

    def commit(self, save: Save) -> None:
        """Keep `save`, move its pending lines to the journal, and make it `self.save`."""

    def close(self) -> None: ...


class MemoryStore:
    """Keeps nothing once it is closed, and no history: for looking at files, and for practice."""

    folder = None

    def __init__(self, save: Save) -> None:
        self.save = save
        self.notices: list[str] = []

    def commit(self, save: Save) -> None:
        self.save = save.without_pending()

    def close(self) -> None:
        pass


class FolderStore:
    """Holds the folder's lock until it is closed, and mends on opening whatever it can."""

    save: Save
    notices: list[str]

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._logins = LoginsFile(folder)
        self._checkpointed = False
        self._doubted = False
        """The lock was lost, and the save file has not been found unchanged since."""
        self._owed: set[str] = set()
        """The ids of journal lines whose commit failed. They may be on disk, so they must stand."""
        self._stale_pending = False
        self._on_disk: set[bytes] = set()
        """What the save file may hold, if nobody else has written it."""
        self._personal = b""
        """What `personal.json` holds."""
        try:
            disk.make_folder(folder)
            self._lock = FolderLock(folder)
            try:
                self._recover()
            except BaseException:
                self._lock.close()
                raise
        except OSError as error:
            raise Refusal(f"The casino cannot use {folder}: {_reason(error)}.") from None

    def commit(self, save: Save) -> None:
        lines = {each.id for each in save.pending} | {each.id for each in save.pending_entries}
        if not self._owed <= lines:
            raise SaveFailed("The last round is not saved yet, and nothing can come before it.")
        self._owed, self._stale_pending = lines, False
        try:
            self.save = self._written(save)
        except OSError as error:
            raise SaveFailed(
                f"The game cannot be saved in {self.folder}: {_reason(error)}."
            ) from None
        # The file still lists them as pending. That is harmless, and the next write clears it.
        self._owed, self._stale_pending = set(), bool(lines)

    def close(self) -> None:
        with closing(self._lock), suppress(SaveFailed):
            if self._stale_pending:
                self.commit(self.save)

    def _written(self, save: Save) -> Save:
        """Each of these steps can be taken twice, so a retry starts from the first."""
        disk.make_folder(self.folder)
        self._check_lock()
        save = with_change_counted(self.save, self._logins.kept(save))
        data = encoded(save)
        if holds_too_much(data):  # It would be refused at the next launch.
            raise SaveFailed(f"The game cannot be saved: it would hold {TOO_MUCH}.")
        self._on_disk.add(data)
        disk.replace(save_path(self.folder), data)
        self._on_disk = {data}
        history.rounds_file(self.folder).append(save.pending)
        history.entries_file(self.folder).append(save.pending_entries)
        if (personal := encoded_personal(save)) != self._personal:
            disk.replace(personal_path(self.folder), personal)
            self._personal = personal
        disk.make_folder(backups.backup_paths(self.folder)[0].parent)
        if not self._checkpointed or backups.needs_checkpoint(self.save, save):
            backups.checkpoint(self.folder, data)
            self._checkpointed = True
        backups.mirror(self.folder, data)
        return save.without_pending()

    def _check_lock(self) -> None:
        """With the lock's file deleted, a second window can open. Only one may go on writing."""
        if self._lock.is_held and not self._doubted:
            return
        self._doubted, self._personal = True, b""
        try:
            if not self._lock.is_held:
                self._lock.retake()
        except Refusal as refusal:
            raise SaveFailed(str(refusal)) from None
        if self._read_file() not in (None, *self._on_disk):
            raise SaveFailed(
                "The casino has been played in another window since this one last saved. "
                "Quit here and open it again, to go on from where that window left off."
            )
        self._doubted = False

    def _read_file(self) -> bytes | None:
        try:
            return save_path(self.folder).read_bytes()
        except FileNotFoundError:
            return None

    def _recover(self) -> None:
        found = find_save(self.folder)
        self._on_disk = {self._read_file() or b""}
        bad_file = self._keep_copy("save.damaged.{}.json") if found.damage else None
        if found.format < FORMAT:
            self._keep_copy(f"save.format-{found.format}.{{}}.json")
        is_latest = not found.source and found.caught_up is None
        self.save, lost_logins = self._logins.recovered(found.save, is_latest=is_latest)
        self.notices = recovery_notices(found, self.folder, bad_file) + lost_logins
        self._check_personal()
        if self.notices or found.format < FORMAT or self._is_behind():
            self.commit(self.save)
        disk.make_private(save_path(self.folder))
        disk.make_private(history.history_path(self.folder))
        disk.make_private(history.transfers_path(self.folder))
        disk.make_private(personal_path(self.folder))

    def _is_behind(self) -> bool:
        """Some file lacks what the save holds."""
        save = self.save
        lacks_personal = bool(save.players) and self._personal != encoded_personal(save)
        lacks_lines = bool(save.pending or save.pending_entries)
        return lacks_lines or lacks_personal or self._logins.is_behind(save)

    def _check_personal(self) -> None:
        path, expected = personal_path(self.folder), encoded_personal(self.save)
        if _holds(path, expected):
            self._personal = expected
            return
        try:
            personal = read_personal(self.folder)
        except Damaged as damage:
            self.notices.append(f"{path} was damaged, and has been made again. {damage}")
            return
        if personal and personal["personal_changes"] > self.save.personal_changes:
            self.save = consistent(self.save.but(**personal))
            self.notices.append(
                f"The save was behind {path}, whose ratings, notes and settings were kept."
            )

    def _keep_copy(self, pattern: str) -> Path:
        """Copy the save file to the first free name, unless an earlier try left that copy.

        A copy, so that if the next write fails, the next opening finds things as they were.
        """
        data = self._read_file() or b""
        paths = (self.folder / pattern.format(number) for number in count(1))
        path = next(each for each in paths if not each.exists() or _holds(each, data))
        disk.replace(path, data)
        return path


def read_save(folder: Path, warn: Callable[[str], None] | None = None) -> Save:
    """The save as opening would find it, for commands that only read. No lock, and no write.

    `warn` hears of any damage. The save's pending lines are just those that the journal lacks.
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
    if found.losses and warn:
        warn(" ".join(found.losses))
    return found.save


def _reason(error: OSError) -> str:
    if isinstance(error, FileExistsError):
        return f"{error.filename} is not a folder"
    return (error.strerror or str(error)).lower()


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data
