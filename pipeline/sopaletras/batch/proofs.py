"""Proof-read a run."""

from collections.abc import Callable, Collection, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from sopaletras.batch.run import Run, RunOptions
from sopaletras.batch.stored import StoredRun
from sopaletras.book.proof.accepted import Accepted
from sopaletras.book.proof.books import proofread
from sopaletras.book.proof.findings import KINDS, Proofreader
from sopaletras.values import PageResult, SopaError
from sopaletras.values.options import check_choice


def for_proofs(options: RunOptions) -> RunOptions:
    """The printed solutions are read like a pupil's sheet."""
    return replace(options, read=replace(options.read, pen=True))


def annotated_path(run: Run | StoredRun, out: Path) -> Path:
    first = run.documents[0]
    if not (run.one_file and (first.problem or first.source.kind() == "pdf")):
        raise SopaError("out_needs_pdf")
    return run.protected.claim(out)


class Proof:
    """The results of a run, with the findings that are wanted and new."""

    def __init__(
        self,
        run: Run | StoredRun,
        reader: Proofreader,
        kinds: Collection[str],
        accepted: Accepted,
    ) -> None:
        for kind in kinds:
            check_choice("kinds", kind, KINDS)
        self._run, self._reader, self._kinds, self._accepted = (
            run,
            reader,
            kinds or KINDS,
            accepted,
        )
        self.accepted_count = 0

    def results(
        self, on_read: Callable[[], None] = lambda: None
    ) -> Iterator[PageResult]:
        with closing(self._run.pages(on_read)) as pages:
            for result in proofread((result for _, result in pages), self._reader):
                wanted = [
                    finding
                    for finding in result.findings or ()
                    if finding.kind in self._kinds
                ]
                new = tuple(
                    finding
                    for finding in wanted
                    if not self._accepted.takes(result, finding)
                )
                self.accepted_count += len(wanted) - len(new)
                yield replace(result, findings=new)
