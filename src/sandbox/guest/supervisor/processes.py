"""Finding and ending the processes of a command, however they have detached themselves."""

from __future__ import annotations

import os
import time

from layout import FORK_CALLERS

_SIGKILL = 9


class Process:
    def __init__(self, pid: int, stat: str) -> None:
        # The name sits in brackets and may itself hold brackets and spaces.
        name, _, rest = stat.partition("(")[2].rpartition(")")
        fields = rest.split()
        self.pid = pid
        self.name = name
        self.parent = int(fields[1])
        self.session = int(fields[3])
        self.threads = int(fields[17])
        self.runnable = fields[0] == "R"
        # A process whose first thread has exited looks dead while its other threads run on.
        self.dead = fields[0] in "ZX" and self.threads <= 1


def process_ids() -> set[int]:
    return {int(name) for name in os.listdir("/proc") if name.isdigit()} - {1}


def read_proc(pid: int | str, name: str) -> str:
    """Empty once the process has gone."""
    try:
        with open(f"/proc/{pid}/{name}", "rb", buffering=0) as file:
            return file.read().decode(errors="replace")
    except OSError:
        return ""


def living_processes() -> dict[int, Process]:
    """A forked script counts as a child of the `python3` that asked for it, not of the fork server."""
    listed = [Process(pid, stat) for pid in process_ids() if (stat := read_proc(pid, "stat"))]
    living = {process.pid: process for process in listed if not process.dead}
    for script, caller in _fork_callers():
        if script in living and caller in living:
            living[script].parent = caller
    return living


def eldest_ancestor(process: Process, living: dict[int, Process]) -> Process:
    seen = set()
    while process.parent in living and process.pid not in seen:
        seen.add(process.pid)
        process = living[process.parent]
    return process


def end_command(leader: int, older: set[int], other_sessions: set[int]) -> None:
    """Ends a command's tree and every orphan that appeared since it began, but for those of other commands."""

    def doomed(eldest: Process) -> bool:
        return eldest.pid == leader or not (eldest.pid in older or eldest.session in other_sessions)

    # Killing makes new orphans, and a process may fork meanwhile, so go on until none is left.
    for _ in range(200):
        living = living_processes()
        victims = [pid for pid, process in living.items() if doomed(eldest_ancestor(process, living))]
        if not victims:
            return
        for pid in victims:
            send_signal(pid, _SIGKILL)
        time.sleep(0.002)
    end_everything()


def end_everything() -> None:
    send_signal(-1, _SIGKILL)


def send_signal(pid: int, number: int) -> None:
    try:
        os.kill(pid, number)
    except OSError:
        return


def _fork_callers() -> list[tuple[int, int]]:
    try:
        return [(int(name), int(os.readlink(f"{FORK_CALLERS}/{name}"))) for name in os.listdir(FORK_CALLERS)]
    except (OSError, ValueError):
        return []
