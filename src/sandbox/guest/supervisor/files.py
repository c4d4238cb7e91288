"""Reading and writing files for the server, which never opens a sandbox's paths itself."""

from __future__ import annotations

import os
import stat
import time

from supervisor.channel import CHUNK_BYTES, RefusalError, Request, send

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from supervisor.loop import Job

_KINDS = {
    stat.S_IFLNK: "a symbolic link",
    stat.S_IFDIR: "a folder",
    stat.S_IFIFO: "a named pipe",
    stat.S_IFSOCK: "a socket",
    stat.S_IFCHR: "a device",
    stat.S_IFBLK: "a device",
}
_CREATE = os.O_WRONLY | os.O_CREAT | os.O_EXCL


def open_regular(path: str, flags: int = os.O_RDONLY) -> int:
    """Checks before opening, for a clear message, and after, since the file may have been swapped."""
    _require_regular(path, os.lstat(path))
    descriptor = os.open(path, flags | os.O_NOFOLLOW | os.O_NONBLOCK)
    try:
        _require_regular(path, os.fstat(descriptor))
    except RefusalError:
        os.close(descriptor)
        raise
    return descriptor


def read(request: Request) -> Job:
    path, limit = request.arguments
    descriptor = open_regular(path)
    try:
        remaining = os.fstat(descriptor).st_size
        if remaining > int(limit):
            sizes = f"{remaining:,} bytes, over the limit of {int(limit):,}"
            raise RefusalError("too_large", f"{path} is too large: {sizes}.")
        while remaining and (chunk := os.read(descriptor, min(remaining, CHUNK_BYTES))):
            send(request.id, "data", body=chunk)
            remaining -= len(chunk)
            if remaining:
                yield
    finally:
        os.close(descriptor)


def write(request: Request) -> None:
    """As a shell's `>` would: an existing file keeps its mode."""
    (path,) = request.arguments
    if os.path.lexists(path):
        descriptor = open_regular(path, os.O_WRONLY | os.O_TRUNC)
    else:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        descriptor = os.open(path, _CREATE, 0o644)
    try:
        request.copy_body(descriptor)
    finally:
        os.close(descriptor)


def put(fill: Callable[[int], None], path: str, mode: int, modified_ms: int) -> os.stat_result:
    """Writes a file in place of whatever is there."""
    try:
        descriptor = os.open(path, _CREATE, mode)
    except OSError:
        _clear_the_way(path)
        descriptor = os.open(path, _CREATE, mode)
    try:
        fill(descriptor)
        # Dated in the past, so that even a write in this same clock tick shows as a change.
        modified = min(modified_ms * 1_000_000, time.time_ns() - 1_000_000_000)
        os.utime(descriptor, ns=(modified, modified))
        return os.fstat(descriptor)
    finally:
        os.close(descriptor)


def copy(source: str, path: str) -> os.stat_result:
    original = os.open(source, os.O_RDONLY)

    def fill(descriptor: int) -> None:
        while os.sendfile(descriptor, original, None, 1 << 30):
            pass

    try:
        return put(fill, path, 0o644, time.time_ns() // 1_000_000)
    finally:
        os.close(original)


def link(path: str, target: str) -> None:
    _clear_the_way(path)
    os.symlink(target, path)


def make_directory(request: Request) -> None:
    os.makedirs(request.arguments[0], exist_ok=True)


def remove(path: str) -> None:
    if not os.path.lexists(path):
        return
    if not stat.S_ISDIR(os.lstat(path).st_mode):
        os.unlink(path)
        return
    os.chmod(path, 0o755)
    for name in os.listdir(path):
        remove(f"{path}/{name}")
    os.rmdir(path)


def force_directory(path: str) -> None:
    """Makes a real, writable folder, in place of any file or link along the way."""
    if path == "/":
        return
    force_directory(os.path.dirname(path))
    if os.path.islink(path) or not os.path.isdir(path):
        remove(path)
        os.mkdir(path)
    elif not os.access(path, os.W_OK | os.X_OK):
        os.chmod(path, 0o755)


def _clear_the_way(path: str) -> None:
    force_directory(os.path.dirname(path))
    remove(path)


def _require_regular(path: str, status: os.stat_result) -> None:
    if not stat.S_ISREG(status.st_mode):
        raise RefusalError("not_a_file", f"{path} is {_KINDS[stat.S_IFMT(status.st_mode)]}, not a regular file.")
    # The supervisor's own entries there are open to it alone.
    if status.st_dev == _PROC_DEVICE:
        raise RefusalError("not_a_file", f"{path} is a kernel interface, not a regular file.")


_PROC_DEVICE = os.stat("/proc").st_dev
