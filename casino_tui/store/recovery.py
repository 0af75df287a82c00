"""Works out the true state of a casino from whatever its folder holds. Writes nothing."""

from pathlib import Path
from typing import NamedTuple

from casino_tui.engine.words import counted
from casino_tui.store import history
from casino_tui.store.backups import backup_paths
from casino_tui.store.migrations import FORMAT
from casino_tui.store.save import Save
from casino_tui.store.save_file import Damaged, load, save_path


class Found(NamedTuple):
    save: Save
    damage: str | None = None
    """What is wrong with the save file, if it is there and cannot be used."""
    source: str | None = None
    """What stands in for the save file, such as `the newest good backup`."""
    caught_up: int = 0
    """How many rounds were taken from the history."""
    format: int = FORMAT
    """That of the save file."""


def find_save(folder: Path) -> Found:
    # The history first. A game in another window saves a round before it appends it, so
    # in this order a save never seems to be behind.
    recorded = history.last_number(folder)
    try:
        loaded, damage = load(save_path(folder)), None
    except Damaged as error:
        loaded, damage = None, str(error)
    if loaded:
        found = Found(loaded.save, format=loaded.format)
    elif backup := _newest_backup(folder):
        found = Found(backup, damage, "the newest good backup")
    else:
        found = Found(Save(), damage, "the history" if recorded else None)
    save, records_after = found.save, history.records_after
    if not loaded and (highest := history.highest_number(folder)) > recorded:
        recorded, records_after = highest, history.every_record_after
    if recorded <= save.rounds:
        return found._replace(save=save.but(pending=history.unrecorded(folder, save.pending)))

    # Imported here because hardly any launch needs it.
    from casino_tui.store.roll_forward import rolled_forward

    current = rolled_forward(save, records_after(folder, save.rounds))
    return found._replace(save=current.but(rounds=recorded), caught_up=recorded - save.rounds)


def recovery_notices(found: Found, folder: Path, bad_file: Path | None) -> list[str]:
    """What to tell the player, given where a damaged save now is."""
    sentences = []
    if found.damage:
        moved = f" It was set aside as {bad_file}." if bad_file else ""
        sentences.append(f"{save_path(folder)} is damaged. {found.damage}{moved}")
    elif found.source:
        sentences.append(f"{save_path(folder)} was missing.")
    if found.source:
        sentences.append(f"The casino was restored from {found.source}.")
    elif found.damage:
        sentences.append("There is no backup or history, so the casino starts afresh.")
    if found.caught_up:
        sentences.append(
            f"It was brought up to date with {counted(found.caught_up, 'round')} from the history, "
            "and any chips on a table went back to their players."
            if found.source
            else f"The save was {counted(found.caught_up, 'round')} behind the history, and was "
            "brought up to date. Any chips on a table went back to their players."
        )
    return [" ".join(sentences)] if sentences else []


def _newest_backup(folder: Path) -> Save | None:
    for path in backup_paths(folder):
        try:
            if loaded := load(path):
                return loaded.save
        except Damaged:
            continue
    return None
