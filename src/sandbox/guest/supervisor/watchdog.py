"""Keeps disk, and without a cgroup also memory and processor, within limits. Asleep when nothing runs."""

from __future__ import annotations

import os
import time

from layout import RUN
from supervisor.processes import read_proc
from supervisor.trees import walk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from supervisor.channel import Request
    from supervisor.commands import Commands
    from supervisor.loop import Job, Loop

_INTERVAL_SECONDS = 0.2
# Free space can also rise because of others, hiding our growth, so the disk is measured this often in any case.
_MEASURE_AT_LEAST_EVERY_SECONDS = 10
_CORES = len(os.sched_getaffinity(0))
_LOWEST_PRIORITY = 19


class Watchdog:
    def __init__(self, loop: Loop, commands: Commands) -> None:
        self._loop = loop
        self._commands = commands
        self._memory_limit = self._disk_limit = self._process_limit = 0
        self._awake = False
        self._disk_used = 0
        self._disk_free = _free_bytes()
        self._measured_at = time.monotonic()

    def set_limits(self, request: Request) -> None:
        self._memory_limit, self._disk_limit, self._process_limit = map(int, request.arguments)

    def wake(self) -> None:
        if not self._awake:
            self._awake = True
            self._loop.after(_INTERVAL_SECONDS, self._check)

    def _check(self) -> None:
        self._awake = False
        running = self._commands.user_processes()
        if not running:
            return
        self.wake()
        pids = [process.pid for process in running]
        if sum(process.runnable for process in running) > _CORES:
            _make_way(pids)
        if sum(process.threads for process in running) > self._process_limit:
            self._commands.stop_everything("process_limit")
        elif _over_memory(pids, self._memory_limit):
            self._commands.stop_everything("memory_limit")
        elif self._disk_may_be_over():
            self._disk_free, self._measured_at = _free_bytes(), time.monotonic()
            self._loop.queue(self._measure_disk(pids))

    def _disk_may_be_over(self) -> bool:
        overdue = time.monotonic() - self._measured_at > _MEASURE_AT_LEAST_EVERY_SECONDS
        return overdue or self._disk_used + self._disk_free - _free_bytes() > self._disk_limit

    def _measure_disk(self, pids: list[int]) -> Job:
        sizes = _deleted_but_open(pids)
        for count, (_, status) in enumerate(walk(("/tmp", "/root", "/dev/shm", RUN), frozenset(), caches=True)):
            # Even an empty file costs an inode.
            sizes[status.st_dev, status.st_ino] = max(status.st_blocks * 512, 4096)
            if count % 1000 == 0:
                yield
        before, self._disk_used = self._disk_used, sum(sizes.values())
        # Only growth is stopped: a command that frees space must be able to run.
        if self._disk_used > max(self._disk_limit, before):
            self._commands.stop_everything("disk_limit")


def _make_way(pids: list[int]) -> None:
    """Each busy process has a share of the processor, so a crowd of them would starve the server."""
    for pid in pids:
        try:
            for thread in os.listdir(f"/proc/{pid}/task"):
                os.setpriority(os.PRIO_PROCESS, int(thread), _LOWEST_PRIORITY)
        except OSError:
            continue


def _over_memory(pids: list[int], limit: int) -> bool:
    resident = {pid: _sum_of(read_proc(pid, "status"), ("RssAnon:", "RssShmem:")) for pid in pids}
    if sum(resident.values()) <= limit:
        return False
    # Forked processes share pages, which the slower figure counts once.
    shares = (_sum_of(read_proc(pid, "smaps_rollup"), ("Pss_Anon:", "Pss_Shmem:")) or resident[pid] for pid in pids)
    return sum(shares) > limit


def _sum_of(report: str, labels: tuple[str, ...]) -> int:
    return sum(int(line.split()[1]) * 1024 for line in report.split("\n") if line.startswith(labels))


def _deleted_but_open(pids: list[int]) -> dict[tuple[int, int], int]:
    sizes = {}
    for pid in pids:
        try:
            opened = [entry.stat() for entry in os.scandir(f"/proc/{pid}/fd")]
        except OSError:
            continue
        sizes.update({(file.st_dev, file.st_ino): file.st_blocks * 512 for file in opened if file.st_nlink == 0})
    return sizes


def _free_bytes() -> int:
    disk = os.statvfs("/tmp")
    return disk.f_bfree * disk.f_frsize
