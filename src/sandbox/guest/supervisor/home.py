"""The chat's own Python environment, layered over the snapshot, and the launchers that lead to it."""

import os
import sys

from layout import FORK_CALLERS, FORK_SOCKET, GUEST, PYTHON, RUN, SITE_PACKAGES, SNAPSHOT, VENV

_INTERPRETER = os.path.realpath(sys.executable)
_CHART_CACHE = "/root/.cache/matplotlib"

_FILES = {
    f"{VENV}/pyvenv.cfg": f"home = {os.path.dirname(_INTERPRETER)}\ninclude-system-site-packages = false\n",
    # These come after the environment's own folder, so that `pip install` can shadow a snapshot package.
    f"{VENV}/{SITE_PACKAGES}/underwright.pth": (
        f"import site; site.addsitedir('{SNAPSHOT}/{SITE_PACKAGES}')\n{GUEST}/library\nimport underwright_defaults\n"
    ),
}
_LINKS = {PYTHON: _INTERPRETER, f"{VENV}/bin/python": "python3", f"{VENV}/lib64": "lib"}
# Made afresh in every sandbox, and so never saved.
SKELETON = frozenset({*_FILES, *_LINKS})

_PYTHON_LAUNCHER = f"""#!/bin/sh
[ -S {FORK_SOCKET} ] || exec {PYTHON} "$@"
exec {_INTERPRETER} -IS -c 'import sys; sys.path.insert(0, "{GUEST}"); import shim; shim.main()' "$@"
"""
_PIP_LAUNCHER = f'#!/bin/sh\nexec {PYTHON} -m pip "$@"\n'


def create() -> None:
    os.mkdir(FORK_CALLERS)
    os.mkdir(f"{RUN}/bin")
    for name in ("python", "python3"):
        _write(f"{RUN}/bin/{name}", _PYTHON_LAUNCHER, 0o755)
    for name in ("pip", "pip3"):
        _write(f"{RUN}/bin/{name}", _PIP_LAUNCHER, 0o755)
    _link_font_cache()
    repair()


def repair() -> None:
    """Puts back whatever is missing, so that Python still runs after `rm -rf ~`."""
    for path in SKELETON:
        if os.path.lexists(path):
            continue
        try:
            os.makedirs(os.path.dirname(path), exist_ok=True)
            if path in _LINKS:
                os.symlink(_LINKS[path], path)
            else:
                _write(path, _FILES[path], 0o644)
        except OSError:
            # The shell must still start, since only a command can clear what is in the way.
            return


def remove(path: str) -> None:
    try:
        os.unlink(path)
    except OSError:
        return


def _link_font_cache() -> None:
    built = f"{SNAPSHOT}/matplotlib"
    if os.path.isdir(built):
        os.makedirs(_CHART_CACHE)
        for name in os.listdir(built):
            os.symlink(f"{built}/{name}", f"{_CHART_CACHE}/{name}")


def _write(path: str, text: str, mode: int) -> None:
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
    try:
        os.write(descriptor, text.encode())
    finally:
        os.close(descriptor)
