"""Accepts scripts, gives each to a worker, and tells the shim how it ended."""

from __future__ import annotations

import contextlib
import os
import select
import signal
import socket
import sys
from dataclasses import dataclass

from forkserver import preload, worker
from layout import FORK_CALLERS, FORK_SOCKET


@dataclass
class Worker:
    pid: int
    control: socket.socket
    shim: socket.socket | None = None


class ForkServer:
    def __init__(self, installation: preload.Installation) -> None:
        self._installation = installation
        self._listener = socket.socket(socket.AF_UNIX)
        self._signals, self._signal_writer = socket.socketpair()
        self._poll = select.poll()
        self._busy: dict[int, Worker] = {}
        self._spare: Worker | None = None
        self._retiring = False
        self._stale = False

    def serve(self) -> None:
        self._listen()
        while self._busy or not (self._retiring or self._stale):
            if not self._busy and self._spare is None:
                self._spare = self._fork()
            for descriptor, _ in self._poll.poll():
                self._on_ready(descriptor)
        os.unlink(FORK_SOCKET)
        if self._stale and not self._retiring:
            os.execv(sys.executable, sys.orig_argv)
        os._exit(0)

    def _listen(self) -> None:
        self._signal_writer.setblocking(False)
        signal.set_wakeup_fd(self._signal_writer.fileno(), warn_on_full_buffer=False)
        for number in (signal.SIGCHLD, signal.SIGTERM):
            signal.signal(number, lambda *_: None)
        self._listener.bind(FORK_SOCKET)
        self._listener.listen(64)
        self._poll.register(self._listener, select.POLLIN)
        self._poll.register(self._signals, select.POLLIN)

    def _on_ready(self, descriptor: int) -> None:
        if descriptor == self._listener.fileno():
            self._accept()
        elif descriptor == self._signals.fileno():
            self._retiring |= signal.SIGTERM in self._signals.recv(4096)
            self._reap()
        else:
            self._end_abandoned(descriptor)

    def _accept(self) -> None:
        """Closing the connection unanswered makes the shim run the script cold."""
        shim, _ = self._listener.accept()
        self._stale = self._stale or self._installation.has_changed()
        if self._stale or self._retiring:
            shim.close()
            return
        chosen, self._spare = self._spare or self._fork(shim), None
        chosen.shim = shim
        self._busy[chosen.pid] = chosen
        # No events asked for: only a hang-up is reported.
        self._poll.register(shim, 0)
        with contextlib.suppress(OSError):
            socket.send_fds(chosen.control, [b"!"], [shim.fileno()])

    def _end_abandoned(self, descriptor: int) -> None:
        for busy in self._busy.values():
            if busy.shim and busy.shim.fileno() == descriptor:
                self._poll.unregister(descriptor)
                os.kill(busy.pid, signal.SIGKILL)

    def _reap(self) -> None:
        with contextlib.suppress(ChildProcessError):
            while (result := os.waitpid(-1, os.WNOHANG))[0]:
                pid, status = result
                if self._spare and self._spare.pid == pid:
                    self._spare.control.close()
                    self._spare = None
                elif finished := self._busy.pop(pid, None):
                    self._report(finished, os.waitstatus_to_exitcode(status))

    def _report(self, finished: Worker, code: int) -> None:
        with contextlib.suppress(OSError):
            os.unlink(f"{FORK_CALLERS}/{finished.pid}")
        if finished.shim:
            with contextlib.suppress(OSError):
                if finished.control.recv(1, socket.MSG_DONTWAIT):
                    worker.send_number(finished.shim, code)
            with contextlib.suppress(KeyError):
                self._poll.unregister(finished.shim)
            finished.shim.close()
        finished.control.close()

    def _fork(self, *unshared: socket.socket) -> Worker:
        ours, theirs = socket.socketpair()
        if pid := os.fork():
            theirs.close()
            return Worker(pid, ours)
        try:
            signal.set_wakeup_fd(-1)
            for number in (signal.SIGCHLD, signal.SIGTERM):
                signal.signal(number, signal.SIG_DFL)
            others = [end for busy in self._busy.values() for end in (busy.control, busy.shim) if end]
            for inherited in (ours, self._listener, self._signals, self._signal_writer, *others, *unshared):
                inherited.close()
            worker.work(theirs)
        finally:
            os._exit(1)


def main() -> None:
    installation = preload.Installation()
    preload.load()
    installation.note_loaded_modules()
    # A script's own `layout.py` must not be mistaken for ours.
    for name in [name for name in sys.modules if name.partition(".")[0] in ("layout", "forkserver")]:
        del sys.modules[name]
    ForkServer(installation).serve()
