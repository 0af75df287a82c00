"""Installs the wheel and the git URL outside the checkout, and plays each. Takes UV [PYTHON]."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]

# Run by the installed Python, where neither the checkout nor the test tools can be imported.
PLAY = """
import asyncio
import casino_tui
from casino_tui.catalog.folders import home_folder
from casino_tui.host.host import Host
from casino_tui.host.local_connection import LocalConnection
from casino_tui.protocol.opening import OpenTable
from casino_tui.store.store import FolderStore
from casino_tui.ui.app import CasinoApp, start_at
from casino_tui.ui.base_app import Flags

assert "site-packages" in casino_tui.__file__, casino_tui.__file__

async def play(game, table, keys):
    host = Host(FolderStore(home_folder()))
    start = start_at(OpenTable(game, table, level="expert", seed=1), ["Ann"])
    rounds, app = host.save.rounds, CasinoApp(LocalConnection(host), Flags("instant"), start)
    async with app.run_test() as pilot, asyncio.timeout(60):
        while host.save.rounds == rounds:
            for key in keys:
                await pilot.pause(0.1)
                await pilot.press(key)
        if game == "holdem":
            assert host.bot_worker.pid, "the computer players had no process of their own"
            for name in ("history", "records", "simulator", "settings", "lobby"):
                app.routes.visit(name)
                await pilot.pause(0.2)

asyncio.run(play("craps", "classic", ["space"]))
asyncio.run(play("holdem", "classic", ["c"]))
"""


def main(uv, python=sys.executable):
    uv = os.path.abspath(shutil.which(uv))  # noqa: PTH100
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)

        def run(*command, **extra):
            subprocess.run(list(map(str, command)), cwd=folder, check=True, env=os.environ | extra)

        run(uv, "build", "--quiet", "--wheel", "--out-dir", folder, ROOT)
        sources = {"wheel": next(folder.glob("*.whl")), "git": f"git+{ROOT.as_uri()}"}
        for name, source in sources.items():
            tools = folder / name / ("Scripts" if os.name == "nt" else "bin")
            run(uv, "venv", "--quiet", "--python", python, folder / name)
            run(uv, "pip", "install", "--quiet", "--python", folder / name, source)
            home = str(folder / f"{name}-home")
            run(tools / "python", "-c", PLAY, CASINO_HOME=home)
            run(tools / "casino", "stats", "--json", CASINO_HOME=home)
            print(f"The {name} installs and plays.")


if __name__ == "__main__":
    main(*sys.argv[1:])
