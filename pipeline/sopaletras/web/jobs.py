"""Work that is done for one request, off the event loop.

It stops when its client leaves or its time is up.
"""

import asyncio
import threading
import time
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import TypeVar

from starlette.requests import Request

from sopaletras.batch.workers import WARMING, Pool, Task
from sopaletras.runtime.stopping import STOP_CHECK
from sopaletras.values import Reading, SopaError

Result = TypeVar("Result")

POLL_SECONDS = 0.05
REQUEST_SECONDS = 900.0


class Job:
    """Also its run's executor. With others at work, it reads one page at a time."""

    def __init__(self, jobs: "Jobs") -> None:
        self._jobs = jobs
        self._deadline = time.monotonic() + REQUEST_SECONDS
        self._stopped = threading.Event()
        self._futures: list[Future[Reading]] = []

    @property
    def capacity(self) -> int:
        return self._jobs.workers if len(self._jobs.running) == 1 else 1

    def submit(self, task: Task) -> "_Page":
        self.check()
        running = [future for future in self._futures if not future.done()]
        self._futures = [*running, self._jobs.pool.submit(task, self._stopped)]
        return _Page(self, self._futures[-1])

    def check(self) -> None:
        if self._stopped.is_set() or time.monotonic() > self._deadline:
            raise SopaError("request_too_long", minutes=round(REQUEST_SECONDS / 60))

    def close(self) -> None:
        self._stopped.set()
        for future in self._futures:
            # Its worker is being killed, so have another ready.
            if not future.cancel() and not future.done():
                future.add_done_callback(lambda _: self._jobs.warm_one())
        self._futures = []

    def _stoppable(self, work: Callable[[], Result]) -> Result:
        STOP_CHECK.set(self.check)
        return work()

    async def run(self, work: Callable[[], Result]) -> Result:
        done = asyncio.get_running_loop().run_in_executor(
            self._jobs.threads, self._stoppable, work
        )
        # Nobody may be waiting.
        done.add_done_callback(lambda future: future.cancelled() or future.exception())
        while not (await asyncio.wait([done], timeout=POLL_SECONDS))[0]:
            self.check()
        return done.result()

    async def each(self, items: Iterator[Result]) -> AsyncIterator[Result]:
        while (item := await self.run(lambda: next(items, None))) is not None:
            yield item


@dataclass(frozen=True)
class _Page:
    job: Job
    future: Future[Reading]

    def result(self) -> Reading:
        while not wait([self.future], POLL_SECONDS).done:
            self.job.check()
        self.job.check()
        return self.future.result()


class Jobs:
    def __init__(self, workers: int, threads: int, page_seconds: float) -> None:
        self.workers = workers
        self.pool = Pool(workers, page_seconds)
        self.threads = ThreadPoolExecutor(threads)
        self.running: set[Job] = set()

    def warm_one(self) -> None:
        with suppress(RuntimeError):  # the server is stopping
            self.pool.submit(WARMING)

    @asynccontextmanager
    async def serving(
        self, request: Request, job: Job | None = None
    ) -> AsyncIterator[Job]:
        """The body must have been read, so that only the client's leaving is left."""
        own = job or Job(self)

        async def watch() -> None:
            while (await request.receive())["type"] != "http.disconnect":
                pass
            own.close()

        watcher = asyncio.create_task(watch())
        self.running.add(own)
        try:
            yield own
        finally:
            watcher.cancel()
            own.close()
            self.running.discard(own)

    def close(self) -> None:
        for job in list(self.running):
            job.close()
        self.pool.close()
        self.threads.shutdown(wait=False, cancel_futures=True)
