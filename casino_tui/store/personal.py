"""`personal.json`: a second copy of what a person cannot make again, and no round tells of."""

from pathlib import Path
from typing import Any

from casino_tui.engine.money import capped
from casino_tui.store.save import Save
from casino_tui.store.save_file import Damaged, load_part

KEPT_TWICE = {"settings", "guests", "drills", "daily", "tour", "personal_changes"}
"""The fields of the save that it holds. Settings include the notes and the remapped keys."""


def personal_path(folder: Path) -> Path:
    return folder / "personal.json"


def encoded_personal(save: Save) -> bytes:
    return save.model_dump_json(include={"format", *KEPT_TWICE}).encode("utf-8") + b"\n"


def read_personal(folder: Path) -> dict[str, Any] | None:
    """The fields, or None if there is no such file. Raises `Damaged`."""
    if (part := load_part(personal_path(folder))) is None:
        return None
    if not {"settings", "guests"} <= part.model_fields_set:
        raise Damaged("'settings' or 'guests' is missing.")
    return {field: getattr(part, field) for field in KEPT_TWICE}


def with_change_counted(before: Save, after: Save) -> Save:
    """No such change is in the journal, so only the count shows a save to be from before one."""
    is_changed = any(getattr(before, field) != getattr(after, field) for field in KEPT_TWICE)
    return after.but(personal_changes=capped(before.personal_changes + 1)) if is_changed else after
