"""A progress bar for long commands."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress as Bar

from casino_tui.protocol.message import Progress


@contextmanager
def progress_bar(label: str, *, prints_lines: bool = False) -> Iterator[Progress]:
    """Yield `report(done, total)`. The bar is drawn on stderr, and only on a terminal.

    Lines that scroll past there show the progress themselves, and would break a bar.
    """
    console = Console(stderr=True)
    is_hidden = not console.is_terminal or (prints_lines and sys.stdout.isatty())
    with Bar(console=console, transient=True, disable=is_hidden, redirect_stdout=False) as progress:
        task = progress.add_task(label, total=None)
        yield lambda done, total: progress.update(task, completed=done, total=total)
