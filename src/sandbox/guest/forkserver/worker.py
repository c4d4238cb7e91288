"""A forked copy of the server, which runs one script as `__main__` and exits as the interpreter would."""

from __future__ import annotations

import atexit
import builtins
import contextlib
import ctypes
import gc
import importlib
import importlib.machinery
import io
import os
import select
import signal
import socket
import sys
import threading
from types import CodeType, ModuleType
from typing import NoReturn, TextIO

from forkserver import preload
from forkserver.script import Script, compile_if_safe, receive_script
from layout import FORK_CALLERS

_FAILED_TO_FLUSH = 120
# Scripts that follow one another closely should not wait behind a rehearsal.
_IDLE_SECONDS = 0.1
_BUFFERED = frozenset({io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom})
_C_LIBRARY = ctypes.CDLL(None)


def send_number(connection: socket.socket, number: int) -> None:
    with contextlib.suppress(OSError):
        connection.send(number.to_bytes(4, "big", signed=True))


def work(server: socket.socket) -> NoReturn:
    """Waits for the server to pass on a connection. Whatever goes wrong before the script starts, it runs cold."""
    # Python reseeds `random` after a fork, but NumPy's old global generator would repeat itself.
    sys.modules["numpy.random"].seed()
    if not select.select([server], [], [], _IDLE_SECONDS)[0]:
        # Time to spare: copy now the pages that a script would write to, and reopen the fonts that a fork closes.
        preload.rehearse()
    _, descriptors, _, _ = socket.recv_fds(server, 1, 1)
    if not descriptors:
        os._exit(0)
    shim = socket.socket(fileno=descriptors[0])
    shim.set_inheritable(False)
    script = receive_script(shim)
    code = compile_if_safe(script)
    if code is None:
        os._exit(0)
    _become(script)
    send_number(shim, os.getpid())
    if not shim.recv(1):
        os._exit(0)
    server.send(b"!")
    server.close()
    pid, loaded = os.getpid(), set(sys.modules)
    status = _shut_down(_execute(code), loaded)
    # A child that the script forked comes this way too.
    if os.getpid() == pid:
        _report_early(shim, status)
    if status < 0:
        signal.signal(-status, signal.SIG_DFL)
        os.kill(os.getpid(), -status)
    os._exit(status)


def _report_early(shim: socket.socket, status: int) -> None:
    """The kernel takes a while to free this much memory. With its files closed, nobody need wait for that."""
    for descriptor in {int(name) for name in os.listdir("/proc/self/fd")} - {shim.fileno()}:
        with contextlib.suppress(OSError):
            os.close(descriptor)
    send_number(shim, status)


def _become(script: Script) -> None:
    os.symlink(str(script.caller), f"{FORK_CALLERS}/{os.getpid()}")
    os.setsid()
    os.chdir(script.cwd)
    os.environb.clear()
    os.environb.update(script.environment)
    for number, descriptor in enumerate(script.stdio):
        os.dup2(descriptor, number)
        os.close(descriptor)
    _reopen_standard_streams()
    sys.argv = script.argv
    sys.orig_argv = [sys.executable, *script.arguments]
    sys.path[0] = script.import_folder
    importlib.invalidate_caches()
    sys.modules["__main__"] = _main_module(script)


def _reopen_standard_streams() -> None:
    """The old objects remember what the server's descriptors were, such as seekable."""

    def reopen(old: TextIO, mode: str) -> TextIO:
        raw = io.FileIO(old.fileno(), mode, closefd=False)
        raw.name = old.name
        # Output is unbuffered, as PYTHONUNBUFFERED makes it for a fresh interpreter.
        binary = io.BufferedReader(raw) if mode == "r" else raw
        stream = io.TextIOWrapper(binary, old.encoding, old.errors, "\n", write_through=True)
        vars(stream)["mode"] = mode
        return stream

    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = reopen(getattr(sys, name), mode)
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)


def _main_module(script: Script) -> ModuleType:
    module = ModuleType("__main__")
    names = vars(module)
    names.update(__loader__=importlib.machinery.BuiltinImporter, __annotations__={}, __builtins__=builtins)
    if script.filename != "<string>":
        names.update(__file__=script.filename, __cached__=None)
    if script.is_file:
        names.update(__loader__=importlib.machinery.SourceFileLoader("__main__", script.filename))
    return module


def _execute(code: CodeType) -> int:
    """A negative result is a signal to die by."""
    if code.co_filename == "<stdin>":
        os.lseek(0, 0, os.SEEK_END)
    try:
        exec(code, vars(sys.modules["__main__"]))
    except SystemExit as request:
        if request.code is None or isinstance(request.code, int):
            return (request.code or 0) & 0xFF
        print(request.code, file=sys.stderr)
        return 1
    except BaseException as error:
        # The first frame is this function's.
        error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error, error.__traceback__)
        return -signal.SIGINT if isinstance(error, KeyboardInterrupt) else 1
    return 0


def _shut_down(status: int, loaded: set[str]) -> int:
    """The visible steps of the interpreter's exit, without the long one of taking the libraries apart."""
    vars(threading)["_shutdown"]()
    atexit._run_exitfuncs()
    # A file that is garbage in a cycle may be closed before its buffer is written, so flush first.
    _flush_open_files()
    for name in ("__main__", *(sys.modules.keys() - loaded)):
        sys.modules.pop(name, None)
    gc.collect()
    # Destructors may have written more.
    _flush_open_files()
    try:
        for stream in (sys.stdout, sys.stderr):
            if stream is not None and not stream.closed:
                stream.flush()
    except (OSError, AttributeError):
        status = _FAILED_TO_FLUSH
    _C_LIBRARY.fflush(None)
    return status


def _flush_open_files() -> None:
    # The libraries' own objects are frozen, so this lists only what the script made.
    for file in [candidate for candidate in gc.get_objects() if type(candidate) in _BUFFERED]:
        with contextlib.suppress(OSError, ValueError):
            file.flush()
