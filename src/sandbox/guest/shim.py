"""Stands in for `python3` while the fork server is up: hands it the script, or becomes the real interpreter.

Every import here delays every script, so it uses the C halves of os, signal and socket.
"""

import _socket
import marshal
import posix
import sys

from layout import FORK_SOCKET, PRELOADED, PYTHON

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
else:
    import _signal as signal

_FORWARDED = (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM, signal.SIGUSR1, signal.SIGUSR2)
_FILE_TYPE, _REGULAR, _PIPE = 0o170000, 0o100000, 0o010000


def main() -> None:
    arguments = sys.argv[1:]
    source = _read_source(arguments) if _has_plain_descriptors() else b""
    if any(name.partition(".")[0].encode() in source for name in PRELOADED):
        _run_forked(arguments, source)
    posix.execv(PYTHON, [PYTHON, *arguments])


def _has_plain_descriptors() -> bool:
    """Only the standard three travel to the fork server. The fourth is this listing's own."""
    return sorted(posix.listdir("/proc/self/fd")) == ["0", "1", "2", "3"] and not any(map(posix.isatty, (0, 1, 2)))


def _read_source(arguments: list[str]) -> bytes:
    """Empty for anything but `python3 -`, `python3 -c` and `python3 FILE`."""
    first = arguments[0] if arguments else "-"
    try:
        if first == "-":
            return _peek_at_stdin()
        if first == "-c":
            return arguments[1].encode(errors="surrogateescape")
        if not first.startswith("-") and posix.stat(first).st_mode & _FILE_TYPE == _REGULAR:
            with open(first, "rb") as file:
                return file.read()
    except (OSError, IndexError):
        pass
    return b""


def _peek_at_stdin() -> bytes:
    """Reads it all and puts a copy in its place, for the real interpreter to read if it comes to that."""
    if posix.fstat(0).st_mode & _FILE_TYPE not in (_REGULAR, _PIPE):
        return b""
    source = sys.stdin.buffer.read()
    with open(posix.memfd_create("stdin"), "w+b") as copy:
        copy.write(source)
        copy.seek(0)
        posix.dup2(copy.fileno(), 0)
    return source


def _run_forked(arguments: list[str], source: bytes) -> None:
    """Returns only if the script has not started."""
    connection = _socket.socket(_socket.AF_UNIX)
    try:
        connection.connect(FORK_SOCKET)
        _send_script(connection, arguments, source)
        worker = _receive_number(connection)
    except OSError:
        return
    if not worker:
        return
    for number in _FORWARDED:
        signal.signal(number, lambda received, _: posix.kill(worker, received))
    try:
        # Nothing runs until this is sent, so a script is never started both forked and cold.
        connection.send(b"!")
        code = _receive_number(connection)
    except OSError:
        code = None
    _exit_like(-signal.SIGKILL if code is None else code)


def _send_script(connection: _socket.socket, arguments: list[str], source: bytes) -> None:
    script = marshal.dumps((posix.getpid(), arguments, source, posix.environ, posix.getcwd()))
    descriptors = b"".join(number.to_bytes(4, sys.byteorder) for number in (0, 1, 2))
    connection.sendmsg([len(script).to_bytes(4, "big")], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, descriptors)])
    connection.sendall(script)


def _receive_number(connection: _socket.socket) -> "int | None":
    data = connection.recv(4)
    return int.from_bytes(data, "big", signed=True) if data else None


def _exit_like(code: int) -> None:
    """A negative code is the signal that ended the script."""
    if code < 0:
        if code != -signal.SIGKILL:
            signal.signal(-code, signal.SIG_DFL)
        posix.kill(posix.getpid(), -code)
    posix._exit(code)
