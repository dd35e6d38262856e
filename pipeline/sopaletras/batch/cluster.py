"""Run the same page tasks on Dask workers.

Each task carries its page, so no disk is shared.
"""

import logging
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from sopaletras.batch.workers import Done, Pending, Task, Worker
from sopaletras.inputs.files import excerpt, page_label
from sopaletras.runtime.version import __version__
from sopaletras.values import Reading, SopaError

CONNECT_SECONDS = 15
POLL_SECONDS = 2
DESERTED_SECONDS = 60  # how long a page waits with no worker left in the cluster

_local = threading.local()


def _run_remotely(task: Task, seconds: float) -> Reading:
    """In a subprocess of the Dask worker, so that it can be stopped in time."""
    if not hasattr(_local, "worker"):
        _local.worker = Worker()
    reading: Reading = _local.worker.run(task, seconds)
    return reading


class Cluster:
    def __init__(self, address: str, seconds: float) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise SopaError("needs_extra", extra="cluster") from None
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        self._address = address
        self._seconds = seconds
        self._deserted_since = float("inf")
        try:
            self._client: Any = Client(
                address, timeout=CONNECT_SECONDS, set_as_default=False
            )  # type: ignore[no-untyped-call]
            self._client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except (OSError, ValueError):
            raise SopaError("no_cluster", address=address) from None
        self.capacity = 4 * max(self._threads(), 2)
        try:
            self._check_releases()
        except SopaError:
            self.close()
            raise

    def _check_releases(self) -> None:
        # A local function travels whole, so it runs where the package is missing.
        def release() -> str | None:
            from importlib import import_module, util

            if util.find_spec("sopaletras") is None:
                return None
            return getattr(import_module("sopaletras"), "__version__", "an earlier one")

        for worker, theirs in self._client.run(release).items():
            if theirs is None:
                raise SopaError("no_package", worker=worker)
            if theirs != __version__:
                raise SopaError(
                    "other_release", worker=worker, theirs=theirs, ours=__version__
                )

    def _threads(self) -> int:
        return sum(self._client.nthreads().values())

    def submit(self, task: Task) -> Pending:
        try:
            travelling = replace(
                task, source=excerpt(task.source, task.number), number=1, debug=None
            )
            future = self._client.submit(
                _run_remotely, travelling, self._seconds, pure=False
            )
            return _Remote(self, future, task, page_label(task.source, task.number))
        except SopaError as error:
            return Done(task.failure(error.notice.key, **error.notice.values))
        except Exception:  # Dask has many errors for a scheduler that is gone
            self.check_connected()
            return Done(task.failure("worker_died"))

    def is_deserted(self) -> bool:
        now = time.monotonic()
        self._deserted_since = (
            float("inf") if self._threads() else min(self._deserted_since, now)
        )
        return now - self._deserted_since > DESERTED_SECONDS

    def close(self) -> None:
        with suppress(Exception):  # the scheduler may be gone
            self._client.close(timeout=CONNECT_SECONDS)

    def check_connected(self) -> None:
        if self._client.status != "running":
            raise SopaError("lost_cluster", address=self._address)


@dataclass(frozen=True)
class _Remote:
    cluster: Cluster
    future: Any
    task: Task
    label: str | None  # a page that is cut out of its PDF loses this

    def result(self) -> Reading:
        try:
            while True:
                try:
                    reading: Reading = self.future.result(timeout=POLL_SECONDS)
                    is_one_sheet = sum(not part.is_strip for part in reading.parts) == 1
                    label = self.label if is_one_sheet else None
                    parts = [
                        replace(part, number=self.task.number, label=label)
                        for part in reading.parts
                    ]
                    return replace(reading.with_parts(parts), number=self.task.number)
                except TimeoutError:
                    self.cluster.check_connected()
                    if self.cluster.is_deserted():
                        raise
        # As above, and for a page that kills every worker that tries it.
        except Exception:
            self.cluster.check_connected()
            return self.task.failure("worker_died")
