"""Runs the tests on Windows Python under Wine. Takes UV, and then any arguments for pytest.

It needs `wine` and `micromamba`, and keeps all that it sets up in `.wine`.
"""

import os
import shutil
import struct
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / ".wine"
PYTHON_VERSION = "3.11"  # Later ones ask Windows about itself in a way that Wine 8 lacks.


def run(*command, **options):
    return subprocess.run(list(map(str, command)), cwd=ROOT, **{"check": True} | options)


def windows_python(uv):
    """conda-forge's build, with the locked packages and this checkout on its path."""
    python = FOLDER / "python"
    if not (python / "python.exe").exists():
        create = ("micromamba", "create", "--quiet", "--yes", "--prefix", python)
        run(*create, "--platform", "win-64", "-c", "conda-forge", f"python={PYTHON_VERSION}")
    packages, locked = python / "Lib" / "site-packages", FOLDER / "requirements.txt"
    run(uv, "export", "--quiet", "--locked", "--no-hashes", "--output-file", locked)
    target = ("--python-platform", "windows", "--python-version", PYTHON_VERSION)
    run(uv, "pip", "install", "--quiet", *target, "--target", packages, "--requirements", locked)
    (packages / "checkout.pth").write_text(f"{as_windows_path(ROOT)}\n", encoding="utf-8")
    # Wine 8 lacks the source of random bytes that Rust, and so pydantic, asks Windows for.
    stand_in = forwarding_dll(b"ProcessPrng", b"advapi32.SystemFunction036")
    (python / "bcryptprimitives.dll").write_bytes(stand_in)
    # Wine 8 loses an empty message as a pipe is polled, and a process pool would wait for it.
    pool = python / "Lib" / "concurrent" / "futures" / "process.py"
    source = pool.read_bytes().replace(b'send_bytes(b"")', b'send_bytes(b"!")')
    pool.unlink()  # It may be a link into micromamba's cache.
    pool.write_bytes(source)
    return python


def forwarding_dll(name, target):
    """A 64-bit DLL with no code, whose one export is another DLL's function."""
    page, block = 0x1000, 0x200  # What sections are aligned to in memory, and in the file.
    tables = page + 40  # The functions, their names and their ordinals follow the directory.
    texts = tables + 10
    exports = struct.pack("<12x7I", texts, 1, 1, 1, tables, tables + 4, tables + 8)
    exports += struct.pack("<IIH", texts + len(name) + 1, texts, 0) + name + b"\0" + target + b"\0"
    dos = struct.pack("<2s58xI", b"MZ", 64)
    coff = struct.pack("<4sHH12xHH", b"PE", 0x8664, 1, 240, 0x2022)
    sizes = struct.pack(
        "<H22xQIIH6xH6xII4xHH", 0x20B, 2**32, page, block, 6, 6, 2 * page, block, 3, 0x140
    )
    directories = struct.pack("<36xIII120x", 16, page, len(exports))
    section = struct.pack("<8sIIII12xI", b".edata", len(exports), page, block, block, 0x40000040)
    headers = dos + coff + sizes + directories + section
    return headers.ljust(block, b"\0") + exports.ljust(block, b"\0")


def as_windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def main(uv, *arguments):
    if missing := [tool for tool in ("wine", "micromamba") if not shutil.which(tool)]:
        sys.exit(f"This needs {' and '.join(missing)} on the path.")
    python = windows_python(uv)
    environment = os.environ | {
        "WINEPREFIX": str(FOLDER / "prefix"),
        "WINEDEBUG": "-all",
        # No debugger or add-ons, and Microsoft's C library, as Wine's lacks some of NumPy's needs.
        "WINEDLLOVERRIDES": "winedbg.exe,mscoree,mshtml=d;ucrtbase=n,b",
        "WINEPATH": as_windows_path(python / "Library" / "bin"),
    }
    if reference := environment.get("CASINO_REFERENCE"):
        environment["CASINO_REFERENCE"] = as_windows_path(Path(reference).resolve())
    # Under Wine, Python cannot use a Unix terminal or file as its own streams, but it can a pipe.
    with subprocess.Popen(
        ["wine", python / "python.exe", "-u", "-m", "pytest", *arguments],
        cwd=ROOT,
        env=environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as tests:
        while output := tests.stdout.read1():
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
    run("wineserver", "--wait", env=environment, check=False)
    return tests.returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
