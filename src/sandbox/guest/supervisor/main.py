"""Answers the server's requests. Each gets an `ok` or an `error`, unless its id is 0."""

from __future__ import annotations

import errno
import os

from supervisor import files, home
from supervisor.channel import RefusalError, Request, receive, send
from supervisor.commands import Commands
from supervisor.confine import confine
from supervisor.loop import Loop
from supervisor.trees import Trees
from supervisor.tunnels import Tunnels
from supervisor.watchdog import Watchdog

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from collections.abc import Callable

    from supervisor.loop import Job
else:
    import _signal as signal

_WRITING = frozenset({"run", "write", "make_directory", "put", "copy", "link", "remove"})


class Supervisor:
    def __init__(self) -> None:
        self._loop = Loop()
        self._commands = Commands(self._loop)
        self._watchdog = Watchdog(self._loop, self._commands)
        self._trees = trees = Trees(self._commands.is_idle)
        tunnels = Tunnels(self._loop)
        self._immediate: dict[str, Callable[[Request], list[int] | None]] = {
            "confine": confine,
            "limits": self._watchdog.set_limits,
            "environment": self._commands.set_environment,
            "listen": tunnels.listen,
            "tunnel": tunnels.handle,
            "stop": self._commands.stop,
            "warm": self._commands.warm,
            "cool": self._commands.cool,
            "background": self._commands.list_background,
            "write": files.write,
            "make_directory": files.make_directory,
            "put": trees.put,
            "copy": trees.copy,
            "link": trees.link,
            "folder": trees.folder,
            "remove": trees.remove,
        }
        self._long: dict[str, Callable[[Request], Job]] = {
            "read": files.read,
            "changes": trees.changes,
            "scan": trees.scan,
        }

    def serve(self) -> None:
        self._reap_on_child_exit()
        self._loop.watch(0, self._on_request)
        self._loop.run()

    def _on_request(self) -> None:
        request = receive()
        try:
            self._dispatch(request)
        except (RefusalError, OSError, ValueError, RecursionError) as error:
            _refuse(request, error)
        request.discard_body()

    def _dispatch(self, request: Request) -> None:
        if request.operation in _WRITING:
            self._trees.expect_writes()
        if request.operation == "run":
            self._commands.run(request)
            self._watchdog.wake()
        elif request.operation in self._long:
            self._loop.queue(_answered(request, self._long[request.operation](request)))
        else:
            answer = self._immediate[request.operation](request)
            if request.id:
                send(request.id, "ok", *(answer or ()))

    def _reap_on_child_exit(self) -> None:
        reader, writer = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)

        def on_signal() -> None:
            os.read(reader, 4096)
            self._commands.reap()

        # Process 1 receives only the signals it handles, so no command can kill or stop it.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.set_wakeup_fd(writer, warn_on_full_buffer=False)
        self._loop.watch(reader, on_signal)


def _answered(request: Request, job: Job) -> Job:
    try:
        yield from job
    except (RefusalError, OSError) as error:
        _refuse(request, error)
    else:
        send(request.id, "ok")


def _refuse(request: Request, error: Exception) -> None:
    if isinstance(error, RefusalError):
        code, message = error.code, str(error)
    elif isinstance(error, OSError):
        code = "not_found" if error.errno == errno.ENOENT else "refused"
        message = f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    else:
        code, message = "refused", str(error)
    if request.id:
        send(request.id, "error", code, message)


def main() -> None:
    if os.getpid() != 1:
        # Ending "everything" must never reach beyond a sandbox.
        raise SystemExit("The supervisor runs only as process 1 of a sandbox.")
    # Whatever started the server may have left it descriptors, and bubblewrap passes them on.
    for name in os.listdir("/proc/self/fd"):
        if int(name) > 2:
            os.closerange(int(name), int(name) + 1)
    os.umask(0o022)
    home.create()
    Supervisor().serve()
