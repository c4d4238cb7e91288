"""Telling the server what has changed in a tree since it last asked."""

from __future__ import annotations

import os
import stat
import time

from layout import SITE_PACKAGES, VENV
from supervisor import files, home
from supervisor.channel import CHUNK_BYTES, RefusalError, Request, join_fields, send

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterator

    from supervisor.loop import Job

    Signature = tuple[int, ...]

MAX_ENTRIES = 100_000
_CACHES = frozenset({"__pycache__", ".ipynb_checkpoints", ".pytest_cache", ".mypy_cache", ".ruff_cache"})
# File times are coarse: a file written this recently could change again and look the same.
_UNSETTLED_NS = 20_000_000


def walk(roots: tuple[str, ...], skipped: frozenset[str], *, caches: bool) -> Iterator[tuple[str, os.stat_result]]:
    """Breadth first, following no links."""
    folders = [root for root in roots if not os.path.islink(root)]
    for folder in folders:
        for entry in _list_folder(folder):
            if entry.path in skipped or (not caches and entry.name in _CACHES):
                continue
            try:
                status = entry.stat(follow_symlinks=False)
            except OSError:
                continue
            if stat.S_ISDIR(status.st_mode):
                if status.st_mode & 0o500 != 0o500:
                    _unlock(entry.path, status)
                folders.append(entry.path)
            yield entry.path, status


class Tree:
    def __init__(self, roots: tuple[str, ...], skipped: frozenset[str] = frozenset()) -> None:
        self._roots = roots
        self._skipped = skipped
        self._known: dict[str, Signature | None] = {}
        self.complete = True

    def record(self, path: str, status: os.stat_result) -> None:
        self._known[path] = _signature(status)

    def forget(self, path: str) -> None:
        self._known.pop(path, None)

    def report(self, identity: int, hash_up_to: int | None) -> Job:
        """Sends six fields for each change: kind, path, size, mode, time, and a file's MD5 or a link's target."""
        unsettled_from = time.time_ns() - _UNSETTLED_NS
        known, seen = self._known, set[str]()
        records = _Records(identity)
        for path, status in walk(self._roots, self._skipped, caches=False):
            if len(seen) == MAX_ENTRIES:
                break
            seen.add(path)
            signature = _signature(status)
            if known.get(path) != signature:
                kind, detail = yield from _describe(path, status, hash_up_to)
                records.add(kind, path, status.st_size, status.st_mode & 0o777, status.st_mtime_ns // 10**6, detail)
                known[path] = None if kind == "file" and status.st_ctime_ns >= unsettled_from else signature
            if len(seen) % 1000 == 0:
                yield
        for path in known.keys() - seen:
            del known[path]
            records.add("removed", path, 0, 0, 0, "")
        records.flush()
        self.complete = len(seen) < MAX_ENTRIES


class Trees:
    """The saved files, which a request names by an empty string, and any folder that the server scans."""

    def __init__(self, is_idle: Callable[[], bool]) -> None:
        self._is_idle = is_idle
        self._writes = 0
        self._idle_scans: dict[str, int] = {}
        self._files = Tree(("/tmp", "/root"), frozenset({VENV, "/root/workspace", "/root/.cache"}))
        self._packages = Tree((VENV,), home.SKELETON)
        self._packages_stamp: Signature | None = None
        self._folders: dict[str, Tree] = {}

    def changes(self, request: Request) -> Job:
        # Installed packages are thousands of files. pip always touches their folder, so look there first.
        stamp = _packages_stamp()
        yield from self._files.report(request.id, None)
        if stamp != self._packages_stamp or request.arguments[0] == "thorough":
            yield from self._packages.report(request.id, None)
            self._packages_stamp = stamp
        if not (self._files.complete and self._packages.complete):
            send(request.id, "incomplete")

    def expect_writes(self) -> None:
        self._writes += 1

    def scan(self, request: Request) -> Job:
        """A folder needs no walk if no process was alive at its last, and nothing has been run or written since."""
        folder, hash_up_to = request.arguments
        writes, idle = self._writes, self._is_idle()
        if self._idle_scans.get(folder) == writes:
            return
        tree = self._tree(folder, folder)
        yield from tree.report(request.id, int(hash_up_to))
        if not tree.complete:
            send(request.id, "incomplete")
        elif idle:
            self._idle_scans[folder] = writes

    def put(self, request: Request) -> None:
        name, path, mode, modified_ms = request.arguments
        self._tree(name, path).record(path, files.put(request.copy_body, path, int(mode), int(modified_ms)))

    def copy(self, request: Request) -> list[int]:
        """From a folder that the server has lent. Answers with the sizes."""
        name, source, *paths = request.arguments
        sizes = []
        for index, path in enumerate(paths):
            status = files.copy(f"{source}/{index}", path)
            self._tree(name, path).record(path, status)
            sizes.append(status.st_size)
        return sizes

    def link(self, request: Request) -> None:
        name, path, target = request.arguments
        files.link(path, target)
        self._tree(name, path).record(path, os.lstat(path))

    def folder(self, request: Request) -> None:
        name, path = request.arguments
        if os.path.islink(path) or not os.path.isdir(path):
            self.expect_writes()
        files.force_directory(path)
        if path != name:
            self._tree(name, path).record(path, os.lstat(path))

    def remove(self, request: Request) -> None:
        name, path = request.arguments
        files.remove(path)
        self._tree(name, path).forget(path)

    def _tree(self, name: str, path: str) -> Tree:
        if not name:
            return self._packages if path.startswith(f"{VENV}/") else self._files
        if name not in self._folders:
            self._folders[name] = Tree((name,))
        return self._folders[name]


class _Records:
    def __init__(self, identity: int) -> None:
        self._id = identity
        self._pending = bytearray()

    def add(self, *fields: object) -> None:
        self._pending += join_fields(fields) + b"\0"
        if len(self._pending) >= CHUNK_BYTES:
            self.flush()

    def flush(self) -> None:
        if self._pending:
            send(self._id, "data", body=bytes(self._pending))
            self._pending.clear()


def _signature(status: os.stat_result) -> Signature:
    if stat.S_ISDIR(status.st_mode):
        return ()
    return (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)


def _describe(path: str, status: os.stat_result, hash_up_to: int | None) -> Generator[None, None, tuple[str, str]]:
    if not path.isascii() and path.encode(errors="replace") != os.fsencode(path):
        return "other", ""
    if stat.S_ISDIR(status.st_mode):
        return "folder", ""
    try:
        if stat.S_ISLNK(status.st_mode):
            return "link", os.readlink(path)
        if not stat.S_ISREG(status.st_mode):
            return "other", ""
        if hash_up_to is not None and status.st_size <= hash_up_to:
            return "file", (yield from _md5(path, status.st_size))
    except (OSError, RefusalError):
        return "file", ""
    return "file", ""


def _md5(path: str, size: int) -> Generator[None, None, str]:
    import hashlib  # Loads OpenSSL, which most sandboxes never need.

    digest = hashlib.md5(usedforsecurity=False)
    descriptor = files.open_regular(path)
    try:
        while size > 0 and (chunk := os.read(descriptor, CHUNK_BYTES)):
            digest.update(chunk)
            size -= len(chunk)
            yield
    finally:
        os.close(descriptor)
    return digest.hexdigest()


def _list_folder(folder: str) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(folder))
    except OSError:
        return []


def _unlock(folder: str, status: os.stat_result) -> None:
    """A folder that cannot be listed would look empty, and its files deleted."""
    try:
        os.chmod(folder, status.st_mode | 0o500)
    except OSError:
        return


def _packages_stamp() -> Signature:
    folders = (f"{VENV}/{SITE_PACKAGES}", f"{VENV}/bin")
    return tuple(os.stat(folder).st_mtime_ns if os.path.exists(folder) else 0 for folder in folders)
