"""The first release's expert, loaded from git under another name."""

import atexit
import io
import shutil
import subprocess
import sys
import tarfile
import tempfile
from functools import cache
from importlib import import_module
from pathlib import Path

from pydantic import BaseModel

RELEASE = "d6e2ce9"
PACKAGE = "released_casino"


@cache
def module(name):
    _unpack()
    return import_module(f"{PACKAGE}.{name}")


def translated(value):
    """A setup or a move as the release's own classes, less any field that it did not have."""
    if isinstance(value, tuple):
        return tuple(map(translated, value))
    if not isinstance(value, BaseModel):
        return value
    name = type(value).__name__
    kind = getattr(module("engine.poker.actions"), name, None)
    kind = kind or getattr(module("engine.poker.rules"), name)
    return kind(**{field: translated(getattr(value, field)) for field in kind.model_fields})


@cache
def _unpack():
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    command = ["git", "-C", Path(__file__).parents[3], "archive", RELEASE, "casino_tui"]
    archive = subprocess.run(command, check=True, capture_output=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    for path in (folder / "casino_tui").rename(folder / PACKAGE).rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        path.write_text(source.replace("casino_tui", PACKAGE), encoding="utf-8")
    sys.path.append(str(folder))
