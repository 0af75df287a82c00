"""A file that a command writes for the user."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from casino_tui.catalog.folders import typed_path
from casino_tui.engine.model import Refusal
from casino_tui.store import disk


@contextmanager
def new_file(typed: Path, *, force: bool) -> Iterator[TextIO]:
    """The file appears whole or not at all, so a failure leaves an older one as it was."""
    path = typed_path(typed)
    draft = None
    try:
        _check_free(path, force=force)
        real = path.resolve()
        draft = real.with_name(f".casino-{secrets.token_hex(4)}")
        with draft.open("x", encoding="utf-8", newline="") as file:
            yield file
        _check_free(path, force=force)  # Something may have been put there meanwhile.
        disk.rename(draft, real)
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {(error.strerror or '').lower()}.") from None
    finally:
        if draft:
            with suppress(OSError):
                draft.unlink()


def _check_free(path: Path, *, force: bool) -> None:
    if (path.exists() or path.is_symlink()) and not path.is_file():
        raise Refusal(f"{path} is there already, and is not a file.")
    if path.exists() and not force:
        raise Refusal(f"{path} exists already. Add --force to replace it.")
