"""Running commands: no terminal, no input, and an end that is the process's exit and nothing else."""

from __future__ import annotations

import os

from layout import FORK_SOCKET, GUEST, PYTHON, RUN
from supervisor import home, processes
from supervisor.channel import CHUNK_BYTES, RefusalError, Request, send, write_all

TYPE_CHECKING = False
if TYPE_CHECKING:
    from supervisor.loop import Loop

_LONGEST_ARGUMENT = 120_000
_SIGTERM = 15
# Python ignores SIGPIPE and SIGXFSZ, and children would inherit that.
_SIGNALS_TO_RESET = (13, 25)


class Stream:
    """One output of a command: passed on as it comes, and kept whole in a file once it is long."""

    def __init__(self, loop: Loop, identity: int, name: str, keep_bytes: int, log_prefix: str) -> None:
        self._loop = loop
        self._id = identity
        self._name = name
        self._keep_bytes = keep_bytes
        self._log_path = f"{log_prefix}.{name}.txt"
        self._unlogged = b""
        self._log: int | None = None
        self._closed = False
        self._finished = False
        self.logged = True
        self._reader, self.writer = os.pipe()
        os.set_blocking(self._reader, False)
        loop.watch(self._reader, self._on_readable)

    def finish(self) -> None:
        """Passes on what is waiting. What a background process prints later is read and dropped."""
        for _ in range(8):
            if not self._pump():
                break
        self._finished = True
        if self._log is not None:
            os.close(self._log)

    def _on_readable(self) -> None:
        self._pump()

    def _pump(self) -> bool:
        if self._closed:
            return False
        try:
            chunk = os.read(self._reader, CHUNK_BYTES)
        except BlockingIOError:
            return False
        if not chunk:
            self._closed = True
            self._loop.unwatch(self._reader)
            os.close(self._reader)
        elif not self._finished:
            send(self._id, self._name, body=chunk)
            self._keep(chunk)
        return bool(chunk)

    def _keep(self, chunk: bytes) -> None:
        if not self.logged:
            return
        self._unlogged += chunk
        if self._log is None and len(self._unlogged) <= self._keep_bytes:
            return
        try:
            if self._log is None:
                os.makedirs(os.path.dirname(self._log_path), exist_ok=True)
                self._log = os.open(self._log_path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o644)
            write_all(self._log, self._unlogged)
        except OSError:
            self.logged = False
        self._unlogged = b""


class Command:
    def __init__(self, identity: int, streams: tuple[Stream, Stream]) -> None:
        self.id = identity
        self.streams = streams
        self.older = processes.process_ids()
        self.ending = "exited"


class Commands:
    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._environment: dict[str, str] = {}
        self._running: dict[int, Command] = {}
        self._sessions: set[int] = set()
        self._fork_server: int | None = None

    def set_environment(self, request: Request) -> None:
        pairs = (entry.partition("=") for entry in request.arguments)
        self._environment = {name: value for name, _, value in pairs}

    def run(self, request: Request) -> None:
        language, cwd, keep_bytes, log_prefix = request.arguments
        home.repair()
        os.makedirs(cwd, exist_ok=True)
        os.chdir(cwd)
        arguments, source = _invocation(language, request.body())
        stdout, stderr = (Stream(self._loop, request.id, n, int(keep_bytes), log_prefix) for n in ("stdout", "stderr"))
        command = Command(request.id, (stdout, stderr))
        try:
            self._running[self._spawn(arguments, (source, stdout.writer, stderr.writer))] = command
        finally:
            for descriptor in (source, stdout.writer, stderr.writer):
                os.close(descriptor)
            os.chdir("/")

    def stop(self, request: Request) -> None:
        identity, ending = request.arguments
        for pid, command in self._running.items():
            if command.id == int(identity):
                command.ending = ending
                processes.end_command(pid, command.older, self._sessions - {pid})

    def stop_everything(self, ending: str) -> None:
        for command in self._running.values():
            command.ending = ending
        processes.end_everything()

    def warm(self, _: Request) -> None:
        if self._fork_server is None:
            start = f"import sys; sys.path[0] = {GUEST!r}; from forkserver.server import main; main()"
            nothing = os.open(os.devnull, os.O_RDWR)
            try:
                self._fork_server = self._spawn([PYTHON, "-c", start], (nothing, nothing, nothing))
            finally:
                os.close(nothing)

    def cool(self, _: Request) -> None:
        if self._fork_server is not None:
            processes.send_signal(self._fork_server, _SIGTERM)

    def reap(self) -> None:
        """Collects every child that has exited, adopted orphans included."""
        while True:
            try:
                pid, status = os.waitpid(-1, os.WNOHANG)
            except ChildProcessError:
                return
            if pid == 0:
                return
            self._on_exit(pid, os.waitstatus_to_exitcode(status))

    def is_idle(self) -> bool:
        """The dead count until they are reaped, so a process cannot hide by forking and exiting."""
        stats = {pid: processes.read_proc(pid, "stat") for pid in processes.process_ids()}
        return all(stat and processes.Process(pid, stat).session == self._fork_server for pid, stat in stats.items())

    def user_processes(self) -> list[processes.Process]:
        """Everything but the fork server and its spare."""
        living = processes.living_processes()
        return [process for process in living.values() if process.session != self._fork_server]

    def list_background(self, request: Request) -> None:
        running = {process.pid: process for process in self.user_processes()}
        for eldest in {processes.eldest_ancestor(process, running) for process in running.values()}:
            # A forked script that has lost its caller is already on its way out.
            if eldest.parent != self._fork_server:
                command_line = processes.read_proc(eldest.pid, "cmdline").replace("\0", " ").strip()
                send(request.id, "process", command_line[:200] or eldest.name)

    def _on_exit(self, pid: int, code: int) -> None:
        if pid == self._fork_server:
            self._fork_server = None
            home.remove(FORK_SOCKET)
        if command := self._running.pop(pid, None):
            for stream in command.streams:
                stream.finish()
            logged = (int(stream.logged) for stream in command.streams)
            send(command.id, "ok", code if code >= 0 else 128 - code, command.ending, *logged)

    def _spawn(self, arguments: list[str], stdio: tuple[int, int, int]) -> int:
        actions = [(os.POSIX_SPAWN_DUP2, descriptor, number) for number, descriptor in enumerate(stdio)]
        try:
            pid = os.posix_spawn(
                arguments[0],
                arguments,
                self._environment,
                file_actions=actions,
                setsid=True,
                setsigdef=_SIGNALS_TO_RESET,
            )
        except BlockingIOError:
            # Not even `kill` could start, so the only way out is to clear the table.
            self.stop_everything("process_limit")
            raise RefusalError("refused", "Too many processes were running, so all were ended. Try again.") from None
        self._sessions.add(pid)
        return pid


def _invocation(language: str, source: bytes) -> tuple[list[str], int]:
    """The program to start and its standard input."""
    if language == "python":
        return [f"{RUN}/bin/python3", "-"], _in_memory(source)
    if b"\0" in source:
        raise RefusalError("refused", "A command cannot contain a NUL character.")
    if len(source) > _LONGEST_ARGUMENT:
        return ["/bin/bash", "-c", 'eval "$(cat)" </dev/null'], _in_memory(source)
    return ["/bin/bash", "-c", os.fsdecode(source)], os.open(os.devnull, os.O_RDONLY)


def _in_memory(content: bytes) -> int:
    descriptor = os.memfd_create("source")
    write_all(descriptor, content)
    os.lseek(descriptor, 0, os.SEEK_SET)
    return descriptor
