"""Results from an earlier run, in place of a new one."""

import os
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from sopaletras.batch.drawing import check_origin, with_name_lines
from sopaletras.batch.inputs import Document, list_documents
from sopaletras.batch.outputs import Writer, names_a_file
from sopaletras.batch.protection import Protected, Replaces
from sopaletras.inputs.source import Source, from_path
from sopaletras.inputs.stored import holds_results, read_results
from sopaletras.values import Notice, PageResult, SopaError, say
from sopaletras.values.options import DrawOptions


class StoredRun:
    """It stands in for a Run.

    The files that the results came from are needed only to be drawn on.
    One that is there must not have changed.
    """

    def __init__(
        self,
        results: Sequence[PageResult],
        inputs: Sequence[Source],
        original: Source | None,
        password: str | None,
        pages: Sequence[range] | None = None,
        replaces: Replaces = "named",
    ) -> None:
        """`inputs` are the files of results.

        `original` takes the place of the file that they name.
        """
        chosen = (
            own
            for own in results
            if not pages or any(own.page in span for span in pages)
        )
        self._groups = [
            list(group) for _, group in groupby(chosen, lambda result: result.source)
        ]
        if not self._groups:
            raise SopaError("needs_results")
        if original and len(self._groups) > 1:
            raise SopaError("one_original")
        self._sources = [
            original or from_path(group[0].source, password) for group in self._groups
        ]
        for source, group in zip(self._sources, self._groups, strict=True):
            if source.data is not None or os.path.isfile(source.name):
                check_origin(source, group)
        self.documents = list(map(self._as_named, self._sources, self._groups))
        self.page_count = sum(map(len, self._groups))
        self.one_file = len(self._groups) == 1
        self.inputs = [source.name for source in self._sources]
        self.passed_over = list[Path]()
        self.protected = Protected([*inputs, *self._sources], replaces=replaces)

    @staticmethod
    def _as_named(source: Source, results: Sequence[PageResult]) -> Document:
        path, numbers = Path(source.name), [result.page for result in results]
        return Document(
            source, Path(path.stem or "input"), path.parent, max(numbers), numbers
        )

    def pages(
        self, on_read: Callable[[], None] = lambda: None
    ) -> Generator[tuple[Document, PageResult], None, None]:
        for document, group in zip(self.documents, self._groups, strict=True):
            for result in group:
                on_read()
                yield document, replace(result, output=None, findings=None)

    def finish(self) -> None:
        """There is no saved progress."""

    def writer_of(
        self, options: DrawOptions, lang: str, *, is_named: bool = False
    ) -> Writer:
        """For marking the files. `is_named` insists that `options.out` is a file."""
        if options.format == "none":
            return Writer(self.documents, options, self.protected, lang, is_named=False)
        listed, _ = list_documents(
            self._sources, None, one_folder=options.out is not None
        )
        documents = []
        for source, group in zip(self._sources, self._groups, strict=True):
            document = next(
                (own for own in listed if own.source.name == source.name), None
            )
            if document is None or document.problem:
                cause = (
                    document.problem
                    if document and document.problem
                    else Notice("unknown_format")
                )
                raise SopaError("in_file", path=source.name, cause=say(cause, lang))
            if max(result.page for result in group) > document.page_count:
                raise SopaError("no_such_pages", count=document.page_count)
            documents.append(
                replace(
                    document, pages=list(dict.fromkeys(result.page for result in group))
                )
            )
        is_named |= names_a_file(options.out, is_one_input=self.one_file)
        return Writer(documents, options, self.protected, lang, is_named=is_named)

    def with_name_lines(self) -> "StoredRun":
        """Cut each sheet's name line out of its file again, where that is
        still there.
        """
        for source, group in zip(self._sources, self._groups, strict=True):
            with suppress(SopaError):
                group[:] = [with_name_lines(source, result) for result in group]
        return self

    def draw(self, writer: Writer) -> Iterator[PageResult]:
        latest = (
            {own.page: replace(own, output=None) for own in group}
            for group in self._groups
        )
        return (
            result
            for _, result in writer.write(iter(pages.values()) for pages in latest)
        )


def stored_run(
    sources: Sequence[Source],
    pages: Sequence[range] | None,
    lang: str,
    replaces: Replaces = "named",
) -> StoredRun | None:
    """None where none of the sources is a file of results.

    One other may be given: the file that they are of.
    """
    files = [source for source in sources if holds_results(source)]
    if not files:
        return None
    others, results = (
        [source for source in sources if source not in files],
        list[PageResult](),
    )
    if len(others) > 1:
        raise SopaError("one_original")
    for file in files:
        try:
            results += read_results(file)
        except SopaError as error:
            raise SopaError(
                "in_file", path=file.name, cause=say(error.notice, lang)
            ) from None
    return StoredRun(
        results, files, next(iter(others), None), files[0].password, pages, replaces
    )
