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
from casino_tui.play import players, tables
from casino_tui.store.store import Store
from casino_tui.ui import places
from casino_tui.ui.app import CasinoApp, Flags

assert "site-packages" in casino_tui.__file__, casino_tui.__file__

async def play(game, table, keys):
    store = Store(home_folder())
    plan = tables.Plan(game, tables.load_table(game, table), level="expert", seed=1)
    store.commit(tables.open_table(players.gather(tables.settle(store.save), ["Ann"]), plan))
    rounds, app = store.save.rounds, CasinoApp(store, Flags("instant"))
    async with app.run_test() as pilot, asyncio.timeout(60):
        while store.save.rounds == rounds:
            for key in keys:
                await pilot.pause(0.1)
                await pilot.press(key)
        if game == "holdem":
            for name in ("history", "records", "simulator", "settings", "lobby"):
                places.visit(app, name)
                await pilot.pause(0.2)
    store.close()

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
