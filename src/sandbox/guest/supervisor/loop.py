"""A small event loop: descriptors to watch, timers, and long jobs that take turns."""

from __future__ import annotations

import select
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    # A job yields wherever it may be paused, so that hashing a large file never delays a time-out.
    Job = Iterator[None]


class Loop:
    def __init__(self) -> None:
        self._poll = select.poll()
        self._watchers: dict[int, Callable[[], None]] = {}
        self._timers: list[tuple[float, Callable[[], None]]] = []
        self._jobs: list[Job] = []

    def watch(self, descriptor: int, on_ready: Callable[[], None], events: int = select.POLLIN) -> None:
        self._watchers[descriptor] = on_ready
        self._poll.register(descriptor, events)

    def unwatch(self, descriptor: int) -> None:
        if self._watchers.pop(descriptor, None):
            self._poll.unregister(descriptor)

    def after(self, seconds: float, action: Callable[[], None]) -> None:
        self._timers.append((time.monotonic() + seconds, action))

    def queue(self, job: Job) -> None:
        self._jobs.append(job)

    def run(self) -> None:
        while True:
            ready = [(fd, self._watchers[fd]) for fd, _ in self._poll.poll(self._milliseconds_to_wait())]
            for descriptor, on_ready in ready:
                # An earlier callback may have closed the descriptor, and another may have reused its number.
                if self._watchers.get(descriptor) is on_ready:
                    on_ready()
            self._fire_timers()
            self._advance_first_job()

    def _milliseconds_to_wait(self) -> float | None:
        if self._jobs:
            return 0
        if self._timers:
            return max(0, min(due for due, _ in self._timers) - time.monotonic()) * 1000
        return None

    def _fire_timers(self) -> None:
        now = time.monotonic()
        for timer in [timer for timer in self._timers if timer[0] <= now]:
            self._timers.remove(timer)
            timer[1]()

    def _advance_first_job(self) -> None:
        if self._jobs and next(self._jobs[0], "done") == "done":
            self._jobs.pop(0)
