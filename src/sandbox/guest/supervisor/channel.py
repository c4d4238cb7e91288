"""Frames to and from the server: an id, two lengths, NUL-separated fields, then a body. See ../../channel.ts."""

import os

CHUNK_BYTES = 256 * 1024
_HEADER_BYTES = 12


class RefusalError(Exception):
    """A request that cannot be met, with a code from sandbox-error.ts."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Request:
    def __init__(self, identity: int, fields: list[str], body_bytes: int) -> None:
        self.id = identity
        self.operation = fields[0]
        self.arguments = fields[1:]
        self._unread = body_bytes

    def body(self) -> bytes:
        size, self._unread = self._unread, 0
        return _read_exactly(size)

    def copy_body(self, descriptor: int) -> None:
        """Streams the body into a file, so that a large one is never held in memory."""
        while self._unread:
            write_all(descriptor, self._next_chunk())

    def discard_body(self) -> None:
        while self._unread:
            self._next_chunk()

    def _next_chunk(self) -> bytes:
        chunk = _read_some(min(self._unread, CHUNK_BYTES))
        self._unread -= len(chunk)
        return chunk


def receive() -> Request:
    header = _read_exactly(_HEADER_BYTES)
    text = _read_exactly(int.from_bytes(header[4:8], "big"))
    return Request(int.from_bytes(header[:4], "big"), text.decode().split("\0"), int.from_bytes(header[8:], "big"))


def send(identity: int, *fields: object, body: bytes = b"") -> None:
    text = join_fields(fields)
    header = identity.to_bytes(4, "big") + len(text).to_bytes(4, "big") + len(body).to_bytes(4, "big")
    write_all(1, header + text + body)


def join_fields(fields: tuple[object, ...]) -> bytes:
    return "\0".join(map(str, fields)).encode(errors="replace")


def write_all(descriptor: int, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[os.write(descriptor, rest) :]


def _read_some(size: int) -> bytes:
    chunk = os.read(0, size)
    if not chunk:
        # The server is gone. When process 1 exits, the kernel ends every other process of the sandbox.
        os._exit(0)
    return chunk


def _read_exactly(size: int) -> bytes:
    data = b""
    while len(data) < size:
        data += _read_some(size - len(data))
    return data
