"""Have a run's pages read: by workers, or from the progress that a broken run saved."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import replace
from itertools import islice
from pathlib import Path

from sopaletras.batch.documents import Document
from sopaletras.batch.options import RunOptions
from sopaletras.batch.progress import Progress, default_folder
from sopaletras.batch.workers import Done, InProcess, PageExecutor, Pending, Pool, Task
from sopaletras.runtime.cores import usable_cores
from sopaletras.runtime.networks import reading_version
from sopaletras.values import Notice, Reading, SopaError

PAGE_SECONDS = 120.0
NO_PUZZLE_TEXT = ("no_text_grid", "unknown_format", "control_character")

Started = tuple[Pending, Progress | None]  # a page, and where to save its reading


class Readings:
    def __init__(self, documents: Sequence[Document], options: RunOptions) -> None:
        self._documents, self._options = documents, options
        self._stores = list[Progress]()
        self.page_count = sum(len(document.pages) for document in documents)
        self.kept_in: Path | None = None  # a folder in which they outlive the run

    def executor(self) -> AbstractContextManager[PageExecutor]:
        options = self._options
        seconds = options.page_timeout or PAGE_SECONDS
        if options.executor:
            return nullcontext(options.executor)
        if options.scheduler:
            from sopaletras.batch.cluster import Cluster

            return closing(Cluster(options.scheduler, seconds))
        if self.page_count == 1 and options.page_timeout is None:
            return nullcontext(InProcess())
        jobs = min(options.jobs or usable_cores(), max(self.page_count, 1))
        return closing(Pool(jobs, seconds))

    def stream(
        self, executor: PageExecutor, on_read: Callable[[], None]
    ) -> Iterator[Reading]:
        """In order. Only so many pages are under way at once, so memory stays flat."""
        started = (
            page for own in self._documents for page in self._start(own, executor)
        )
        under_way = deque(islice(started, executor.capacity))
        while under_way:
            pending, store = under_way.popleft()
            reading = pending.result()
            if store:
                store.save(reading)
            on_read()
            yield reading
            under_way += islice(started, max(executor.capacity - len(under_way), 0))

    def discard(self) -> None:
        for store in self._stores if not self.kept_in else ():
            store.discard()

    def _start(self, document: Document, executor: PageExecutor) -> Iterator[Started]:
        options, problem, store = self._options, document.problem, None
        try:
            store = self._store(document)
        except SopaError as error:  # the file has gone since it was listed
            problem = error.notice
        has_neighbours = document.page_count * len(self._documents) > 1
        read = replace(options.read, in_book=options.read.in_book or has_neighbours)
        for number in document.pages:
            debug = options.debug and options.debug / f"{document.name}.p{number:03}"
            task = Task(document.source, number, read, debug)
            if problem:
                yield Done(Reading(number, notice=problem, failed=True)), None
            elif document.kind == "text":
                yield Done(_passed_over(task.run(), document)), None
            elif store and (saved := store.load(number)) and self._is_usable(saved):
                yield Done(saved), None
            else:
                yield executor.submit(task), store

    def _is_usable(self, reading: Reading) -> bool:
        """A corrected reading is kept, whichever networks made it."""
        is_corrected = bool(self.kept_in and self._options.grid)
        return is_corrected or reading.models == reading_version()

    def _store(self, document: Document) -> Progress | None:
        options = self._options
        is_wanted = self.kept_in or (self.page_count > 1 and not options.executor)
        if not is_wanted or options.debug or document.kind in (None, "text"):
            return None
        store = Progress(
            self.kept_in or default_folder(), document.source, options.read
        )
        self._stores.append(store)
        return store


def _passed_over(reading: Reading, document: Document) -> Reading:
    """A folder of scans may hold notes.

    One that starts as a puzzle and goes wrong is still an error.
    """
    is_note = not document.is_named and document.source.named_as_text()
    is_stray = is_note and reading.notice and reading.notice.key in NO_PUZZLE_TEXT
    if not is_stray:
        return reading
    return replace(reading, notice=Notice("stray_text"), failed=False)
