"""One window at a time. The system holds the lock, and drops it however its process ends.

This is all that the casino needs of a locking library, and importing one adds 8% to a launch.
"""

import errno
import os
import sys
from io import FileIO
from pathlib import Path

from casino_tui.engine.model import Refusal
from casino_tui.store import disk

if sys.platform == "win32":
    import msvcrt

    def _take(descriptor: int) -> None:
        # The locked byte may lie past the end of the file.
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _take(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


class FolderLock:
    """The folder is ours until this is closed, or until someone deletes the lock's file."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "lock"
        self._file = _locked(self._path)

    @property
    def is_held(self) -> bool:
        try:
            return os.path.samestat(os.fstat(self._file.fileno()), self._path.stat())
        except FileNotFoundError:
            return False

    def retake(self) -> None:
        file = _locked(self._path)
        self._file.close()
        self._file = file

    def close(self) -> None:
        self._file.close()


def _locked(path: Path) -> FileIO:
    file = disk.open_private(path, "r+")
    try:
        _take(file.fileno())
    except OSError as error:
        file.close()
        if error.errno in (errno.EAGAIN, errno.EACCES):
            raise Refusal(
                "The casino is open elsewhere, in another window: quit it there first."
            ) from None
        raise
    return file
