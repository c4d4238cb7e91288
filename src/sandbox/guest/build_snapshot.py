"""Fills the snapshot folder with the packages named as arguments. Each line printed is progress for a person."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from layout import GUEST, PRELOADED, SITE_PACKAGES, SNAPSHOT

PYTHON = f"{SNAPSHOT}/bin/python3"
PACKAGES = Path(SNAPSHOT, SITE_PACKAGES)
FONTS = PACKAGES / "matplotlib/mpl-data/fonts/ttf"
FONT_CACHE = Path(SNAPSHOT, "matplotlib")


def run(*command: str) -> None:
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode:
        sys.exit(result.stderr or result.stdout)


def install(packages: list[str]) -> None:
    command = [PYTHON, "-m", "pip", "install", "--no-compile", "--no-cache-dir", "--prefer-binary", "--", *packages]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as pip:
        for line in pip.stdout or ():
            if name := re.match(r"Collecting ([\w.-]+)", line):
                print(f"Downloading {name[1]}")
            elif line.startswith("Installing collected"):
                print("Installing the packages")
    if pip.returncode:
        sys.exit(pip.returncode)


def add_fonts() -> None:
    """Takes only the font files and their licences out of wheels that are pinned by hash."""
    if any(FONTS.glob("NotoSansCJK*")):
        return
    with tempfile.TemporaryDirectory() as folder:
        download = [PYTHON, "-m", "pip", "download", "--no-deps", "--only-binary", ":all:", "--dest", folder]
        # A mirror that lacks them costs some scripts on charts, not the whole sandbox.
        subprocess.run([*download, "--requirement", f"{GUEST}/fonts.txt"], capture_output=True, check=False)
        for wheel in Path(folder).glob("*.whl"):
            with zipfile.ZipFile(wheel) as archive:
                for name in archive.namelist():
                    if name.endswith((".otf", ".ttf")):
                        (FONTS / Path(name).name).write_bytes(archive.read(name))
                    elif name.endswith("licenses/LICENSE"):
                        (FONTS / f"LICENSE_{wheel.stem}").write_bytes(archive.read(name))


def main() -> None:
    if not os.path.exists(PYTHON):
        print("Creating the Python environment")
        run(os.path.realpath(sys.executable), "-m", "venv", SNAPSHOT)
    install(sys.argv[1:])
    print("Adding fonts")
    add_fonts()
    print("Compiling the packages")
    # Some packages ship files that are not meant to compile, so the exit code says nothing.
    compile_all = [PYTHON, "-m", "compileall", "-qq", "-j", str(min(os.cpu_count() or 1, 4)), "-x", "/tests/"]
    subprocess.run([*compile_all, str(PACKAGES)], capture_output=True, check=False)
    print("Checking the packages")
    shutil.rmtree(FONT_CACHE, ignore_errors=True)
    os.environ["MPLCONFIGDIR"] = str(FONT_CACHE)
    run(PYTHON, "-c", f"import {', '.join(name for name in PRELOADED if name != 'underwright')}")


if __name__ == "__main__":
    main()
