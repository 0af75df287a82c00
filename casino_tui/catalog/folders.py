"""Where the built-in data and a player's own files are."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """`data/`: inside the package when installed from a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "_data"
    return installed if installed.is_dir() else package.parent / "data"


def home_folder() -> Path:
    """The folder of the save, the history, and the player's own tables and strategies."""
    chosen = os.environ.get("CASINO_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("casino-tui", appauthor=False)
