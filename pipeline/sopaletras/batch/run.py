"""One run, as a stream of page results in the inputs' order.

Workers read; this process pairs, solves and draws.
"""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, nullcontext, suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from sopaletras.batch import progress as saved
from sopaletras.batch.corrections import correct
from sopaletras.batch.inputs import READINGS_FOLDER, Document, list_documents
from sopaletras.batch.ledger import jobs_that_wrote
from sopaletras.batch.outputs import Writer, names_a_file
from sopaletras.batch.protection import Protected, Replaces
from sopaletras.batch.read_folders import Origins
from sopaletras.batch.workers import Done, InProcess, PageExecutor, Pending, Pool, Task
from sopaletras.book.backs import without_backs
from sopaletras.book.pages import listed_pages, solve_pages
from sopaletras.book.repeats import GridIndex
from sopaletras.inputs.source import Source
from sopaletras.runtime.cores import usable_cores
from sopaletras.runtime.files import remove_abandoned
from sopaletras.runtime.networks import reading_version
from sopaletras.values import Notice, PageResult, Reading, SopaError
from sopaletras.values.options import DrawOptions, ReadOptions, SolveOptions

PAGE_SECONDS = 120.0
MAX_NUMBER = 1e6  # of jobs, or of seconds
NO_PUZZLE_TEXT = ("no_text_grid", "unknown_format", "control_character")


@dataclass(frozen=True)
class RunOptions:
    read: ReadOptions = field(default_factory=ReadOptions)
    solve: SolveOptions = field(default_factory=SolveOptions)
    draw: DrawOptions = field(default_factory=DrawOptions)
    pages: tuple[range, ...] | None = None
    jobs: int | None = None
    page_seconds: float | None = None
    scheduler: str | None = None
    # The caller's own, which outlive the run; no progress is saved then.
    executor: PageExecutor | None = None
    corrections: Path | None = None  # a text puzzle, or a folder of them
    debug: Path | None = None
    other_inputs: tuple[Path, ...] = ()  # such as the words' file
    # A sheet of the class's puzzle that nobody has written on.
    blank: Source | None = None
    output: Path | None = None  # that the caller writes itself, such as the key
    replaces: Replaces = "named"

    def __post_init__(self) -> None:
        for name, number in (("jobs", self.jobs), ("page timeout", self.page_seconds)):
            if number is not None and not 0 < number < MAX_NUMBER:
                raise SopaError("bad_number", name=name)


def _passed_over(reading: Reading, document: Document) -> Reading:
    """A folder of scans may hold notes.

    One that starts as a puzzle and goes wrong is still an error.
    """
    is_note = not document.is_named and document.source.named_as_text()
    is_stray = is_note and reading.notice and reading.notice.key in NO_PUZZLE_TEXT
    return (
        replace(reading, notice=Notice("stray_text"), failed=False)
        if is_stray
        else reading
    )


def _earlier_output(out: Path | None) -> Path | None:
    """The named output, if an earlier run wrote it.

    It is then no input, though a folder or a pattern holds it.
    """
    return out if out and out.is_file() and jobs_that_wrote(out) else None


def _with_digest(
    document: Document, results: Iterator[PageResult]
) -> Iterator[PageResult]:
    digest = None
    with suppress(SopaError):  # a file that has gone is reported by its pages
        digest = (
            None
            if document.problem or document.source.is_pixels
            else document.source.digest
        )
    return (replace(result, digest=digest) for result in results)


class Run:
    def __init__(self, sources: Sequence[Source], options: RunOptions) -> None:
        self._options = options
        saved.tidy_up()
        out = options.draw.out
        others = [
            *options.other_inputs,
            *([options.corrections] if options.corrections else []),
        ]
        others += (
            [Path(options.blank.name)]
            if options.blank and options.blank.data is None
            else []
        )
        earlier = _earlier_output(options.output or out)
        if earlier and len(sources) > 1:
            sources = [
                source
                for source in sources
                if os.path.realpath(source.name) != os.path.realpath(earlier)
            ]
        skipped = [*others, *filter(None, (options.debug, earlier))]
        self.documents, self.passed_over = list_documents(
            sources, options.pages, skipped, one_folder=bool(out or options.output)
        )
        self.page_count = sum(len(document.pages) for document in self.documents)
        self.protected = Protected(
            [each.source for each in self.documents], others, options.replaces
        )
        self.inputs = [source.name for source in sources]
        self.one_file = len(sources) == 1 and not (
            sources[0].data is None and os.path.isdir(sources[0].name)
        )
        self._kept: Path | None = None
        self._origins = Origins(options.corrections) if options.corrections else None
        if (
            self._origins
            and options.corrections
            and (options.corrections / READINGS_FOLDER).is_dir()
        ):
            self._kept = options.corrections / READINGS_FOLDER
            self._origins.check(self.documents)
        self._stores: list[saved.Progress] = []
        self._has_failed = False
        is_named = names_a_file(out, is_one_input=self.one_file)
        self.writer = Writer(
            self.documents,
            options.draw,
            self.protected,
            options.solve.lang,
            is_named=is_named,
        )

    def keep_readings_in(self, folder: Path) -> None:
        self._kept = folder / READINGS_FOLDER

    def __iter__(self) -> Iterator[PageResult]:
        yield from (result for _, result in self.pages())
        self.finish()

    def pages(
        self, on_read: Callable[[], None] = lambda: None
    ) -> Generator[tuple[Document, PageResult], None, None]:
        """`on_read` is called for each page that has been read, which may be long
        before its result comes.
        """
        options = self._options
        for folder in self.writer.folders if not options.executor else ():
            remove_abandoned(folder)
        with (
            nullcontext(options.executor)
            if options.executor
            else closing(self._open_executor()) as executor
        ):
            stream = without_backs(self._readings(executor, on_read))
            solved = (
                self._graded(stream)
                if options.draw.show == "grades"
                else self._solved(stream)
            )
            for document, result in self.writer.write(
                map(_with_digest, self.documents, solved)
            ):
                self._has_failed |= result.status == "error" and not document.problem
                yield document, result

    def finish(self) -> None:
        """Drop the saved progress. This is for when every output is in place."""
        if not self._has_failed and not self._kept:
            for store in self._stores:
                store.discard()

    def _solved(self, stream: Iterator[Reading]) -> Iterator[Iterator[PageResult]]:
        earlier = GridIndex()
        for document in self.documents:
            yield solve_pages(
                document.source.name,
                self._own(stream, document),
                self._options.solve,
                earlier,
            )

    def _graded(self, stream: Iterator[Reading]) -> Iterator[Iterator[PageResult]]:
        from sopaletras.batch.blanks import read_blank
        from sopaletras.book.pile.copies import Blank
        from sopaletras.book.pile.grading import Pile

        options, source = self._options.solve, self._options.blank
        blank = read_blank(source, self._options.read, options) if source else Blank()
        documents = [
            list(listed_pages(each.source.name, self._own(stream, each), options, None))
            for each in self.documents
        ]
        pile = Pile(
            [page for pages in documents for page in pages], blank, options.lang
        )
        return (map(pile.result, pages) for pages in documents)

    def _own(self, stream: Iterator[Reading], document: Document) -> Iterator[Reading]:
        """The document's share of the readings, with the user's corrections."""
        readings, path = islice(stream, len(document.pages)), self._options.corrections
        if not (path and self._origins):
            return readings
        return (
            correct(own, document, path, self._origins, self._options.solve.lang)
            for own in readings
        )

    def _open_executor(self) -> PageExecutor:
        options = self._options
        seconds = options.page_seconds or PAGE_SECONDS
        if options.scheduler:
            from sopaletras.batch.cluster import Cluster

            return Cluster(options.scheduler, seconds)
        if self.page_count == 1 and options.page_seconds is None:
            return InProcess()
        return Pool(
            min(options.jobs or usable_cores(), max(self.page_count, 1)), seconds
        )

    def _readings(
        self, executor: PageExecutor, on_read: Callable[[], None]
    ) -> Iterator[Reading]:
        """A bounded number of pages is under way at once, so memory stays flat."""
        under_way: deque[tuple[Pending, saved.Progress | None]] = deque()
        started = self._start(executor)
        while True:
            under_way.extend(
                islice(started, max(executor.capacity - len(under_way), 0))
            )
            if not under_way:
                return
            pending, store = under_way.popleft()
            reading = pending.result()
            if store:
                store.save(reading)
            on_read()
            yield reading

    def _start(
        self, executor: PageExecutor
    ) -> Iterator[tuple[Pending, saved.Progress | None]]:
        options = self._options
        for document in self.documents:
            try:
                is_text = not document.problem and document.source.kind() == "text"
                store = None if document.problem or is_text else self._store(document)
            except SopaError as error:  # the file has gone since it was listed
                yield from (
                    (Done(Reading(n, notice=error.notice, failed=True)), None)
                    for n in document.pages
                )
                continue
            for number in document.pages:
                debug = (
                    options.debug and options.debug / f"{document.name}.p{number:03}"
                )
                task = Task(
                    document.source,
                    number,
                    options.read,
                    document.page_count > 1,
                    debug,
                )
                if document.problem:
                    yield (
                        Done(Reading(number, notice=document.problem, failed=True)),
                        None,
                    )
                elif is_text:
                    yield Done(_passed_over(task.run(), document)), None
                elif (
                    store
                    and (reading := store.load(number))
                    and self._is_usable(reading)
                ):
                    yield Done(reading), None
                else:
                    yield executor.submit(task), store

    def _is_usable(self, reading: Reading) -> bool:
        """Corrections were made to the reading that lies beside them, whichever
        networks made it.
        """
        return reading.models == reading_version() or bool(
            self._kept and self._options.corrections
        )

    def _store(self, document: Document) -> saved.Progress | None:
        options = self._options
        if options.debug or not (
            self._kept or (self.page_count > 1 and not options.executor)
        ):
            return None
        self._stores.append(
            saved.Progress(
                self._kept or saved.default_folder(), document.source, options.read
            )
        )
        return self._stores[-1]
