"""Installs the wheel and the git URL outside the checkout, and tries each. Takes UV [PYTHON]."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]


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
            run(tools / "python", "-P", ROOT / "tests" / "installed.py", CASINO_HOME=home)
            run(tools / "casino", "stats", "--json", CASINO_HOME=home)
            print(f"The {name} installs, plays, trains and hosts.")


if __name__ == "__main__":
    main(*sys.argv[1:])
