"""Books a finished round, whatever its game."""

from collections.abc import Sequence
from datetime import UTC, datetime
from uuid import uuid4

from casino_tui.store.record import Detail, Purse, Record, Result
from casino_tui.store.save import Save
from casino_tui.store.sitting import Sitting


def booked(
    save: Save, sitting: Sitting, purse: Purse, results: Sequence[Result], detail: Detail
) -> Save:
    """Add a round to those pending. The players in `save` must have been paid already."""
    record = Record(
        id=uuid4().hex,
        number=save.rounds + 1,
        time=datetime.now(UTC).replace(microsecond=0),
        game=sitting.game,
        table=sitting.table_name,
        purse=purse,
        seeded=sitting.seed is not None,
        results=tuple(results),
        closing=tuple(save.player(result.player) for result in results),
        detail=detail,
    )
    return save.but(rounds=record.number, pending=(*save.pending, record))
