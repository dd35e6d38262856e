"""One run, as a stream of page results in the inputs' order.

Workers detect and read. This process solves and draws.
"""

import os
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from sopaletras.batch.book.backs import without_backs
from sopaletras.batch.corrections import Corrections
from sopaletras.batch.documents import Document, list_documents
from sopaletras.batch.ledger import jobs_that_wrote
from sopaletras.batch.options import RunOptions
from sopaletras.batch.outputs import Writer, names_a_file
from sopaletras.batch.progress import tidy_up
from sopaletras.batch.protection import Protected
from sopaletras.batch.readings import Readings
from sopaletras.inputs.source import Source
from sopaletras.runtime.files import remove_abandoned
from sopaletras.values import PageResult, Reading, SopaError


class Run:
    def __init__(self, sources: Sequence[Source], options: RunOptions) -> None:
        """It names its outputs now, and refuses any that is not free."""
        tidy_up()
        self.options = options
        sources = self._list(sources)
        self.inputs = [source.name for source in sources]
        self.one_file = len(sources) == 1 and not sources[0].is_folder
        self.readings = Readings(self.documents, options)
        self.page_count = self.readings.page_count
        self._corrections = None
        if options.grid:
            self._corrections = Corrections(
                options.grid, self.documents, options.solve.lang
            )
            self.readings.kept_in = self._corrections.readings_folder
        files = [each.source for each in self.documents]
        self.protected = Protected(files, options.other_inputs, options.replaces)
        marker = options.marker(options.draw, options.solve.lang)
        is_named = names_a_file(options.draw.out, is_one_input=self.one_file)
        self.writer = Writer(self.documents, marker, self.protected, is_named=is_named)
        self._has_failed = False

    def _list(self, sources: Sequence[Source]) -> Sequence[Source]:
        """What an earlier run wrote to `out` is no input, though a pattern names it."""
        options, out = self.options, self.options.out
        skipped = [*options.other_inputs, *filter(None, [options.debug])]
        if out and out.is_file() and jobs_that_wrote(out):
            skipped.append(out)
            if len(sources) > 1:
                earlier = os.path.realpath(out)
                sources = [
                    own for own in sources if os.path.realpath(own.name) != earlier
                ]
        self.documents, self.passed_over = list_documents(
            sources, options.pages, skipped, one_folder=bool(out)
        )
        return sources

    def __iter__(self) -> Iterator[PageResult]:
        yield from (result for _, result in self.pages())
        self.finish()

    def pages(
        self, on_read: Callable[[], None] = lambda: None
    ) -> Generator[tuple[Document, PageResult], None, None]:
        """`on_read` is called for each page, perhaps long before its result."""
        for folder in self.writer.folders if not self.options.executor else ():
            remove_abandoned(folder)
        with self.readings.executor() as executor:
            stream = without_backs(self.readings.stream(executor, on_read))
            read = (
                (each.source.name, self._share(stream, each)) for each in self.documents
            )
            solved = self.options.solver(read, self.options.solve)
            drawn = self.writer.write(map(_with_digest, self.documents, solved))
            for document, result in drawn:
                self._has_failed |= result.status == "error" and not document.problem
                yield document, result

    def finish(self) -> None:
        """Drop the saved progress. This is for when every output is in place."""
        if not self._has_failed:
            self.readings.discard()

    def _share(
        self, stream: Iterator[Reading], document: Document
    ) -> Iterator[Reading]:
        """The document's own readings, with the user's corrections."""
        corrections = self._corrections
        for reading in islice(stream, len(document.pages)):
            yield corrections.apply(reading, document) if corrections else reading


def _with_digest(
    document: Document, results: Iterator[PageResult]
) -> Iterator[PageResult]:
    digest = None
    if not (document.problem or document.source.is_pixels):
        with suppress(SopaError):  # a file that has gone is reported by its pages
            digest = document.source.digest
    return (replace(result, digest=digest) for result in results)
