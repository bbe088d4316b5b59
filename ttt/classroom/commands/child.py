"""Run a student's file in this child process, as the referee's requests ask."""

import os
import queue
import sys
import threading
from contextlib import suppress

from ttt.classroom.limits import MEMORY_MEGABYTES
from ttt.classroom.runner.runner import Runner


def _limit_memory() -> None:
    """Limit this process's memory. Linux enforces it, macOS ignores it, and Windows lacks it."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # A lower limit is in force already.
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_MEGABYTES * 2**20,) * 2)


def main() -> None:
    _limit_memory()
    # The pipes move to other descriptors, so that the student's reads and writes miss them.
    with open(os.dup(0), "rb") as incoming, open(os.dup(1), "wb") as outgoing:
        nowhere = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1, 2):
            os.dup2(nowhere, descriptor)
        requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()

        def listen() -> None:
            """Queue the requests, and exit when the referee does, even in an endless loop."""
            for line in incoming:
                requests.put(line)
            os._exit(0)

        def send(reply: str) -> None:
            outgoing.write(reply.encode() + b"\n")
            outgoing.flush()

        threading.Thread(target=listen, daemon=True).start()
        try:
            runner = Runner(send)
            while True:
                runner.handle(requests.get().decode())
        finally:
            os._exit(1)  # Closing `incoming` would wait for the thread.
