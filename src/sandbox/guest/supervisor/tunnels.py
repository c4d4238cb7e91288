"""Carries connections from the sandbox's proxy port to the server's proxy. See ../../network/tunnels.ts.

Each side sends one piece and waits for a `more`, so a slow reader holds up only its own connection.
"""

from __future__ import annotations

import _socket
import select

from supervisor.channel import CHUNK_BYTES, Request, send

TYPE_CHECKING = False
if TYPE_CHECKING:
    from supervisor.loop import Loop


class Tunnel:
    def __init__(self, loop: Loop, number: int, descriptor: int) -> None:
        self._loop = loop
        self._number = number
        self._socket = _socket.socket(fileno=descriptor)
        self._socket.setblocking(False)
        self._may_read = True
        self._unwritten = b""
        self._update()

    def resume(self) -> None:
        self._may_read = True
        self._update()

    def write(self, data: bytes) -> None:
        self._unwritten += data
        self._update()

    def close(self) -> None:
        self._loop.unwatch(self._socket.fileno())
        self._socket.close()

    def _on_ready(self) -> None:
        try:
            if self._unwritten:
                self._write_some()
            if self._may_read:
                self._read_some()
        except BlockingIOError:
            pass
        except OSError:
            self._may_read, self._unwritten = False, b""
            send(0, "broken", self._number)
        self._update()

    def _write_some(self) -> None:
        try:
            self._unwritten = self._unwritten[self._socket.send(self._unwritten) :]
        except BlockingIOError:
            return
        if not self._unwritten:
            send(0, "more", self._number)

    def _read_some(self) -> None:
        data = self._socket.recv(CHUNK_BYTES)
        self._may_read = False
        send(0, "data" if data else "end", self._number, body=data)

    def _update(self) -> None:
        events = (select.POLLIN if self._may_read else 0) | (select.POLLOUT if self._unwritten else 0)
        if events:
            self._loop.watch(self._socket.fileno(), self._on_ready, events)
        else:
            self._loop.unwatch(self._socket.fileno())


class Tunnels:
    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._open: dict[int, Tunnel] = {}
        self._count = 0
        self._listener = _socket.socket()

    def listen(self, request: Request) -> None:
        self._listener.bind(("127.0.0.1", int(request.arguments[0])))
        self._listener.listen(128)
        self._listener.setblocking(False)
        self._loop.watch(self._listener.fileno(), self._accept)

    def handle(self, request: Request) -> None:
        action, number = request.arguments
        tunnel = self._open.get(int(number))
        if tunnel is None:
            return
        if action == "data":
            tunnel.write(request.body())
        elif action == "more":
            tunnel.resume()
        else:
            self._open.pop(int(number)).close()

    def _accept(self) -> None:
        try:
            descriptor, _ = self._listener._accept()  # type: ignore[attr-defined]  # What socket.accept calls.
        except OSError:
            return
        self._count += 1
        self._open[self._count] = Tunnel(self._loop, self._count, descriptor)
        send(0, "open", self._count)
