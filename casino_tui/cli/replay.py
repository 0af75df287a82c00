"""`casino replay`: watch recorded play, or check it against the rules."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

from casino_tui.catalog.craps import check_script
from casino_tui.cli.progress import progress_bar
from casino_tui.cli.watch import watch_files
from casino_tui.engine.model import Refusal
from casino_tui.engine.money import decimal
from casino_tui.engine.words import counted, printable
from casino_tui.formats.craps.script import ScriptMistake
from casino_tui.formats.hand_files import hand_texts, read_hand
from casino_tui.formats.recorded import BadHand, RecordedHand

Verdict = dict[str, Any]
"""One record's line of JSON."""

_STEPS_A_FILE = 1000


@click.command("replay")
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False))
@click.option("--check", is_flag=True, help="Check every record by the rules, with no screen.")
@click.option("--json", "as_json", is_flag=True, help="Check, and print a line of JSON a record.")
def command(files: tuple[str, ...], check: bool, as_json: bool) -> int:
    """Watch or check poker hands and craps scripts.

    FILES are .phh and .phhs hand histories, and .craps scripts. A check goes on past a bad
    record, and exits with 1 if there was any.

    \b
    Examples:
      casino replay final-table.phhs
      casino replay --check hand.phh session.craps
      casino replay --json match.phhs
    """
    if as_json:
        return _print_json(files)
    if check:
        return _print_words(files)
    return watch_files([Path(file) for file in files])


def _print_json(files: tuple[str, ...]) -> int:
    records = bad = 0
    # Lines that scroll past on a terminal show the progress themselves, and would break a bar.
    with nullcontext(None) if sys.stdout.isatty() else progress_bar("Checking") as report:
        for verdict in _verdicts(files, report):
            click.echo(json.dumps(verdict, default=float))
            records, bad = records + 1, bad + (not verdict["ok"])
    if bad:
        raise Refusal(_tally(bad, records))
    return 0


def _print_words(files: tuple[str, ...]) -> int:
    records = bad = 0
    legal: dict[str, tuple[int, Verdict]] = {}  # By file: how many, and the last of them.
    with progress_bar("Checking") as report:
        for verdict in _verdicts(files, report):
            records, source = records + 1, verdict["source"]
            if verdict["ok"]:
                legal[source] = legal.get(source, (0,))[0] + 1, verdict
            else:
                bad += 1
                click.echo(printable(_complaint(verdict)), file=sys.stderr)
    for source, (count, verdict) in legal.items():
        result = counted(count, "legal hand") if "hand" in verdict else _result(verdict)
        click.echo(printable(f"{source}: {result}"))
    if bad and records > 1:
        raise Refusal(_tally(bad, records))
    return bad


def _verdicts(
    files: tuple[str, ...], report: Callable[[int, int], None] | None
) -> Iterator[Verdict]:
    for done, file in enumerate(files):
        for share, verdict in _checked(Path(file)):
            if report:
                report(int((done + share) * _STEPS_A_FILE), len(files) * _STEPS_A_FILE)
            yield {"source": file} | verdict


def _checked(path: Path) -> Iterator[tuple[float, Verdict]]:
    """Each record's verdict, with the share of the file that is done."""
    try:
        if path.suffix.lower() == ".craps":
            rack, felt = check_script(path)
            yield 1, {"ok": True, "rack": decimal(rack), "felt": decimal(felt)}
        else:
            for text in hand_texts(path):
                yield text.progress, _hand_verdict(read_hand(text))
    except ScriptMistake as mistake:
        yield 1, {"ok": False, "line": mistake.line, "error": str(mistake)}
    except Refusal as refusal:
        yield 1, {"ok": False, "error": str(refusal)}


def _hand_verdict(hand: RecordedHand | BadHand) -> Verdict:
    which = {} if hand.label is None else {"hand": hand.label}
    if isinstance(hand, RecordedHand):
        return which | {"ok": True, "finished": hand.finished, "stacks": hand.stacks}
    where = {} if hand.action is None else {"action": hand.action}
    return which | {"ok": False} | where | {"error": hand.error}


def _result(verdict: Verdict) -> str:
    if "rack" in verdict:
        return f"legal; rack {verdict['rack']}, felt {verdict['felt']}"
    stacks = ", ".join("unknown" if stack is None else str(stack) for stack in verdict["stacks"])
    return f"legal{'' if verdict['finished'] else ' as far as it goes'}; stacks {stacks}"


def _complaint(verdict: Verdict) -> str:
    source, error = verdict["source"], str(verdict["error"])
    if error.startswith(f"{Path(source)} "):
        return error
    places = [f"{key} {verdict[key]}" for key in ("hand", "action", "line") if key in verdict]
    return f"{', '.join([source, *places])}: {error}"


def _tally(bad: int, records: int) -> str:
    return f"Illegal or unreadable: {bad:,} of {counted(records, 'record')}."
