"""Opens files in the replay viewer."""

from collections.abc import Sequence
from pathlib import Path

from casino_tui.catalog.folders import home_folder
from casino_tui.cli.launch import colourless, require_terminal
from casino_tui.engine.model import Refusal


def watch_files(paths: Sequence[Path]) -> int:
    """Returns the exit status. A bad record among good ones is told of when it is reached."""
    from casino_tui.ui.guard import run_guarded
    from casino_tui.ui.replay.file_viewer import FileViewerApp
    from casino_tui.ui.replay.files import RoundFiles
    from casino_tui.ui.replay.frames import Unreadable

    for path in paths:
        if not path.exists():
            raise Refusal(f"{path} does not exist.")
    files = RoundFiles(paths)
    if isinstance(first := files.replay(0), Unreadable) and not files.has(1):
        raise Refusal(first.reason)
    require_terminal()
    return run_guarded(FileViewerApp(home_folder(), files, colourless=colourless()), home_folder())
