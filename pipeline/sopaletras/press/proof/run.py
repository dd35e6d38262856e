"""Proof-read a run."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from sopaletras.batch.options import RunOptions, listed_words
from sopaletras.batch.stored import AnyRun
from sopaletras.press.proof.accepted import Accepted
from sopaletras.press.proof.books import proofread
from sopaletras.press.proof.findings import KINDS, Proofreader
from sopaletras.press.proof.notes import annotate_pdf
from sopaletras.press.proof.rude_words import MIN_LETTERS, rude_words
from sopaletras.values import PageResult, SopaError
from sopaletras.values.notices import naming
from sopaletras.values.options import Given, check_choice


def for_proofs(options: RunOptions) -> RunOptions:
    """The printed solutions are read like a pupil's sheet."""
    return replace(options, read=replace(options.read, pen=True))


class Proof:
    """The results of a run, with the findings that are wanted and new."""

    def __init__(self, run: AnyRun, given: Given) -> None:
        self._run = run
        self._reader = _proofreader(given, run.options.solve.lang)
        self._kinds = _kinds(given.get("kinds", ())) or KINDS
        path = given.get("accepted")
        with naming(path, run.options.solve.lang):
            self.accepted = Accepted(
                path and Path(path), may_be_new=bool(given.get("accept"))
            )
        self.accepted_count = 0
        if run.options.out:
            first = run.documents[0]
            if not (run.one_file and (first.problem or first.source.kind() == "pdf")):
                raise SopaError("out_needs_pdf")
            run.protected.claim(run.options.out)

    def annotate(self, results: Sequence[PageResult]) -> None:
        """Write a copy of the book with these findings in it, if one was asked for."""
        run = self._run
        if run.options.out and not run.documents[0].problem:
            annotate_pdf(
                run.documents[0].source, results, run.options.out, run.protected
            )

    def results(
        self, on_read: Callable[[], None] = lambda: None
    ) -> Iterator[PageResult]:
        with closing(self._run.pages(on_read)) as pages:
            for result in proofread((result for _, result in pages), self._reader):
                every = result.findings or ()
                wanted = [finding for finding in every if finding.kind in self._kinds]
                new = tuple(
                    own for own in wanted if not self.accepted.takes(result, own)
                )
                self.accepted_count += len(wanted) - len(new)
                yield replace(result, findings=new)


def _proofreader(given: Given, lang: str) -> Proofreader:
    added = listed_words(given.get("rude", ()), lang)
    allowed = listed_words(given.get("allow", ()), lang)
    least = given.get("min_letters", MIN_LETTERS)
    return Proofreader(rude_words(added, allowed, least), lang)


def _kinds(kinds: str | Iterable[str]) -> list[str]:
    kinds = kinds.replace(",", " ").split() if isinstance(kinds, str) else list(kinds)
    for kind in kinds:
        check_choice("kinds", kind, KINDS)
    return kinds
