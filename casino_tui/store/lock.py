"""One window at a time. The system holds the lock, and drops it however its process ends.

This is all that the casino needs of a locking library, and importing one adds 8% to a launch.
"""

import errno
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


def lock(folder: Path) -> FileIO:
    """The folder is ours until the returned file is closed."""
    file = disk.open_private(folder / "lock", "r+")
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
