"""Worker processes that read pages.

One that hangs or dies is replaced, and costs its own page at most.
"""

import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from sopaletras.inputs.source import Source
from sopaletras.runtime.cores import THREAD_VARIABLES
from sopaletras.stages.files import read_page
from sopaletras.values import Notice, Reading
from sopaletras.values.options import ReadOptions

# One white pixel.
BLANK_GIF = b"GIF89a\1\0\1\0\x80\0\0\xff\xff\xff\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"
POLL_SECONDS = 0.05
ATTEMPTS = 2  # a worker may have been killed from outside, through no fault of the page


@dataclass(frozen=True)
class Task:
    source: Source
    number: int
    options: ReadOptions
    debug: Path | None = None

    def run(self) -> Reading:
        return read_page(self.source, self.number, self.options, self.debug)

    def failure(self, key: str, **values: str | int) -> Reading:
        return Reading(self.number, notice=Notice(key, values), failed=True)


WARMING = Task(Source("blank", BLANK_GIF), 1, ReadOptions())


class Pending(Protocol):
    def result(self) -> Reading: ...


class PageExecutor(Protocol):
    """Anything that runs tasks. `capacity` is how many are worth having under way."""

    @property
    def capacity(self) -> int: ...

    def submit(self, task: Task) -> Pending: ...

    def close(self) -> None: ...


@dataclass(frozen=True)
class Done:
    reading: Reading

    def result(self) -> Reading:
        return self.reading


class InProcess:
    capacity = 1

    def submit(self, task: Task) -> Pending:
        return Done(task.run())

    def close(self) -> None:
        """There is nothing to stop."""


class Worker:
    """A plain subprocess, since multiprocessing reruns the caller's main module."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._retired = False
        self._lock = threading.Lock()

    def run(
        self, task: Task, seconds: float, abandoned: threading.Event | None = None
    ) -> Reading:
        """The process is killed once the time is up, or the task is `abandoned`."""
        for _ in range(ATTEMPTS):
            process = self._started()
            if process is None or process.stdin is None or process.stdout is None:
                break
            watch = _Watch(process, seconds, abandoned or threading.Event())
            try:
                pickle.dump(task, process.stdin)
                process.stdin.flush()
                reading: Reading = pickle.load(process.stdout)
                return reading
            except (EOFError, OSError, ValueError, pickle.UnpicklingError):
                self._stop()
                if watch.has_killed:
                    return task.failure("timed_out", seconds=f"{seconds:g}")
            finally:
                watch.end()
        return task.failure("worker_died")

    def _started(self) -> "subprocess.Popen[bytes] | None":
        with self._lock:
            if self._process is None and not self._retired:
                self._process = subprocess.Popen(
                    [
                        sys.executable,
                        "-P",
                        "-c",
                        f"import {__name__} as workers; workers.serve()",
                    ],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    env=os.environ | dict.fromkeys(THREAD_VARIABLES, "1"),
                    start_new_session=True,  # Ctrl-C is the parent's to handle
                )
            return self._process

    def _stop(self) -> None:
        with self._lock:
            process, self._process = self._process, None
        if process:
            process.kill()
            with suppress(OSError), process:
                pass  # leaving the block closes its pipes and reaps it

    def retire(self) -> None:
        self._retired = True
        self._stop()


class _Watch:
    def __init__(
        self,
        process: "subprocess.Popen[bytes]",
        seconds: float,
        abandoned: threading.Event,
    ) -> None:
        self.has_killed = False
        self._ended = threading.Event()
        self._thread = threading.Thread(
            target=self._watch, args=(process, time.monotonic() + seconds, abandoned)
        )
        self._thread.start()

    def _watch(
        self,
        process: "subprocess.Popen[bytes]",
        deadline: float,
        abandoned: threading.Event,
    ) -> None:
        while not self._ended.wait(POLL_SECONDS):
            if abandoned.is_set() or time.monotonic() > deadline:
                self.has_killed = True
                process.kill()
                return

    def end(self) -> None:
        self._ended.set()
        self._thread.join()


class Pool:
    def __init__(self, jobs: int, seconds: float) -> None:
        # Enough that a slow page does not idle the other workers.
        self.capacity = 4 * jobs
        self._seconds = seconds
        self._workers = [Worker() for _ in range(jobs)]
        self._idle: queue.LifoQueue[Worker] = queue.LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(jobs)

    def submit(
        self, task: Task, abandoned: threading.Event | None = None
    ) -> "Future[Reading]":
        return self._threads.submit(self._run, task, abandoned)

    def warm_up(self) -> None:
        """Start every worker, so that the first pages do not wait for imports."""
        for _ in self._workers:
            self.submit(WARMING)

    def _run(self, task: Task, abandoned: threading.Event | None) -> Reading:
        worker = self._idle.get()
        try:
            return worker.run(task, self._seconds, abandoned)
        finally:
            self._idle.put(worker)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.retire()
        self._threads.shutdown()


def serve() -> None:
    """The worker's loop.

    It ends when the parent's pipe closes, as it does on kill -9 too.
    """
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # nothing that a library prints may reach the pipe
    with suppress(EOFError, BrokenPipeError):
        while True:
            pickle.dump(pickle.load(sys.stdin.buffer).run(), replies)
            replies.flush()
