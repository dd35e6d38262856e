"""Results from an earlier run, in place of a new one."""

import os
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from sopaletras.batch.documents import Document, list_documents
from sopaletras.batch.drawing import check_origin
from sopaletras.batch.options import RunOptions
from sopaletras.batch.outputs import Writer, names_a_file
from sopaletras.batch.protection import Protected
from sopaletras.batch.run import Run
from sopaletras.inputs.source import Source, from_path
from sopaletras.inputs.stored import holds_results, read_results
from sopaletras.values import Notice, PageResult, SopaError, say
from sopaletras.values.notices import naming


class StoredRun:
    """It stands in for a Run.

    The files that the results came from are needed only to be drawn on.
    One that is there must not have changed.
    """

    def __init__(
        self,
        results: Sequence[PageResult],
        options: RunOptions,
        original: Source | None = None,
    ) -> None:
        """`original` takes the place of the file that the results name."""
        pages = options.pages
        chosen = (
            own
            for own in results
            if not pages or any(own.page in span for span in pages)
        )
        self.groups = [list(own) for _, own in groupby(chosen, lambda own: own.source)]
        if not self.groups:
            raise SopaError("needs_results")
        if original and len(self.groups) > 1:
            raise SopaError("one_original")
        self.options = options
        names = (own[0].source for own in self.groups)
        sources = [original or from_path(name, options.password) for name in names]
        for source, group in zip(sources, self.groups, strict=True):
            if source.data is not None or os.path.isfile(source.name):
                check_origin(source, group)
        self.documents = list(map(self._as_named, sources, self.groups))
        self.page_count = sum(map(len, self.groups))
        self.one_file = len(self.groups) == 1
        self.inputs = [source.name for source in sources]
        self.passed_over = list[Path]()
        self.protected = Protected(sources, options.other_inputs, options.replaces)

    @staticmethod
    def _as_named(source: Source, results: Sequence[PageResult]) -> Document:
        path, numbers = Path(source.name), [result.page for result in results]
        return Document(
            source, Path(path.stem or "input"), path.parent, max(numbers), numbers
        )

    def pages(
        self, on_read: Callable[[], None] = lambda: None
    ) -> Generator[tuple[Document, PageResult], None, None]:
        for document, group in zip(self.documents, self.groups, strict=True):
            for result in group:
                on_read()
                yield document, replace(result, output=None, findings=None)

    def finish(self) -> None:
        """There is no saved progress."""

    def open_writer(self, *, is_named: bool = False) -> Writer:
        """For marking the files. `is_named` insists that `out` is a file."""
        draw = self.options.draw
        marker = self.options.marker(draw, self.options.solve.lang)
        if draw.format == "none":
            return Writer(self.documents, marker, self.protected, is_named=False)
        sources = [each.source for each in self.documents]
        listed, _ = list_documents(sources, None, one_folder=draw.out is not None)
        by_name = {own.source.name: own for own in listed}
        documents = []
        for named in self.documents:
            document = by_name.get(named.source.name)
            if document is None or document.problem:
                cause = document and document.problem or Notice("unknown_format")
                raise SopaError(
                    "in_file", path=named.source.name, cause=say(cause, marker.lang)
                )
            if max(named.pages) > document.page_count:
                raise SopaError("no_such_pages", count=document.page_count)
            documents.append(replace(document, pages=list(dict.fromkeys(named.pages))))
        is_named |= names_a_file(draw.out, is_one_input=self.one_file)
        return Writer(documents, marker, self.protected, is_named=is_named)

    def draw(self, writer: Writer) -> Iterator[PageResult]:
        latest = (
            {own.page: replace(own, output=None) for own in group}
            for group in self.groups
        )
        drawn = writer.write(iter(pages.values()) for pages in latest)
        return (result for _, result in drawn)


AnyRun = Run | StoredRun


def open_run(sources: Sequence[Source], options: RunOptions) -> AnyRun:
    """Files of results stand in for a run, with perhaps the file that they are of."""
    files = list(filter(holds_results, sources))
    if not files:
        return Run(sources, options)
    others = [source for source in sources if source not in files]
    if len(others) > 1:
        raise SopaError("one_original")
    results = list[PageResult]()
    for file in files:
        with naming(file.name, options.solve.lang):
            results += read_results(file)
    on_disk = (Path(own.name) for own in files if own.data is None)
    inputs = (*options.other_inputs, *on_disk)
    return StoredRun(results, replace(options, other_inputs=inputs), *others)
