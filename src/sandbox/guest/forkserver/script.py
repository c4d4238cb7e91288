"""A script as the shim sent it, and whether a fork would run it just as a fresh interpreter does."""

from __future__ import annotations

import marshal
import os
import re
import socket
import sys
import warnings
from dataclasses import dataclass
from types import CodeType

# Read once, when the interpreter or a library starts.
_START_UP_VARIABLE = re.compile(
    rb"PYTHON|LD_|LC_|LANG|TZ|HOME$|TMP|TEMP|XDG_|MPL|MATPLOTLIB|NPY_|NUMPY|PANDAS|SCIPY|OPENBLAS|OMP_|MKL_|OPENPYXL"
)
# A script that might change how the libraries load, or notice that they are loaded.
_MEDDLING = re.compile(rb"environ|putenv|sys\.(?:path|modules|meta_path)|\bpip\b|importlib|_getframe|print_stack")
_PROCESS_STATE = re.compile(r"^(?:Umask|Cpus_allowed|SigBlk):.*|^Max .*", re.MULTILINE)
_CHART_SETTINGS = ("matplotlibrc", "/root/.cache/matplotlib/stylelib")


@dataclass
class Script:
    caller: int
    arguments: list[str]
    source: bytes
    environment: dict[bytes, bytes]
    cwd: str
    stdio: list[int]

    @property
    def argv(self) -> list[str]:
        if self.arguments[:1] == ["-c"]:
            return ["-c", *self.arguments[2:]]
        return self.arguments or [""]

    @property
    def is_file(self) -> bool:
        return self.argv[0] not in ("", "-", "-c")

    @property
    def filename(self) -> str:
        if self.is_file:
            return os.path.join(self.cwd, self.argv[0])
        return "<string>" if self.argv[0] == "-c" else "<stdin>"

    @property
    def import_folder(self) -> str:
        return os.path.dirname(os.path.realpath(self.filename)) if self.is_file else ""


def receive_script(connection: socket.socket) -> Script:
    header, stdio, _, _ = socket.recv_fds(connection, 4, 3)
    content = connection.recv(int.from_bytes(header, "big"), socket.MSG_WAITALL)
    caller, arguments, source, environment, cwd = marshal.loads(content)
    return Script(caller, arguments, source, environment, cwd, stdio)


def compile_if_safe(script: Script) -> CodeType | None:
    """None leaves the script to a fresh interpreter, which also words any syntax error or warning."""
    if _MEDDLING.search(script.source) or not _same_surroundings(script) or _shadows_a_library(script):
        return None
    # From 3.13 a traceback quotes the text of `-c`, which only the interpreter itself can arrange.
    if script.argv[0] == "-c" and sys.version_info >= (3, 13):
        return None
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        try:
            return compile(script.source, script.filename, "exec", dont_inherit=True)
        except (SyntaxError, ValueError, Warning, RecursionError):
            return None


def _same_surroundings(script: Script) -> bool:
    names = filter(_START_UP_VARIABLE.match, script.environment.keys() | os.environb.keys())
    return (
        all(script.environment.get(name) == os.environb.get(name) for name in names)
        and _process_state(script.caller) == _process_state(os.getpid())
        and not any(os.path.exists(os.path.join(script.cwd, path)) for path in _CHART_SETTINGS)
    )


def _process_state(pid: int) -> tuple[int, list[str]]:
    with open(f"/proc/{pid}/status") as status, open(f"/proc/{pid}/limits") as limits:
        return os.getpriority(os.PRIO_PROCESS, pid), _PROCESS_STATE.findall(status.read() + limits.read())


def _shadows_a_library(script: Script) -> bool:
    folder = script.import_folder or script.cwd
    return any(
        name.endswith((".py", ".pyc", ".so")) or os.path.exists(f"{folder}/{name}/__init__.py")
        for name in os.listdir(folder)
        if name.partition(".")[0] in sys.modules
    )
