"""`casino export`: the history as a file for other programs."""

from collections.abc import Callable, Iterator
from pathlib import Path

import click

from casino_tui.catalog.folders import home_folder
from casino_tui.cli.new_file import new_file
from casino_tui.cli.players import find_player, saved_casino
from casino_tui.cli.progress import progress_bar
from casino_tui.engine.model import Refusal
from casino_tui.engine.words import listed, printable, quoted
from casino_tui.store.books.entry import makes_sense
from casino_tui.store.books.export import WRITERS
from casino_tui.store.history import read_records
from casino_tui.store.record import Record
from casino_tui.store.save import Save

_CONTENTS = {".phhs": "poker hands", ".craps": "craps", ".csv": "rounds"}


@click.command("export")
@click.argument("player", required=False)
@click.option(
    "--to",
    "target",
    required=True,
    metavar="FILE",
    type=click.Path(path_type=Path, readable=False),
    help="The file to write: .phhs for poker, .craps, or .csv for a row a round.",
)
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
def command(player: str | None, target: Path, force: bool) -> None:
    """Write the history to a file, for one player or all.

    Cards that the player never saw are written as ??. With no PLAYER, a hand that several people
    played is written as an onlooker saw it.

    \b
    Examples:
      casino export Ann --to ann.phhs
      casino export Ann --to ann.craps
      casino export --to rounds.csv --force
    """
    suffix = target.suffix.lower()
    if suffix not in WRITERS:
        endings = listed(WRITERS, "or")
        raise click.UsageError(f"--to takes a {endings} file, not {quoted(target.name)}.")
    save = saved_casino()
    person = None if player is None else find_player(save, player)
    with new_file(target, force=force) as file, progress_bar("Exporting") as report:
        records = (
            record
            for record in _records(save, report)
            if person is None or any(each.player == person.id for each in record.results)
        )
        file.writelines(WRITERS[suffix](records, person))
        if not file.tell():
            who = f"{person.name} has played no" if person else "The history holds no"
            raise Refusal(f"{who} {_CONTENTS[suffix]} yet, so nothing was written.")
    click.echo(printable(f"Wrote {target}."))


def _records(save: Save, report: Callable[[int, int], None]) -> Iterator[Record]:
    """Up to the save's last round, whatever a game in another window adds meanwhile."""
    pending = {record.id for record in save.pending}
    for _, record in read_records(home_folder()):
        if record.number <= save.rounds and record.id not in pending and makes_sense(record):
            report(record.number, save.rounds)
            yield record
    yield from save.pending
