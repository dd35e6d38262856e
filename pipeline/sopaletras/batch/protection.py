"""Where a run may write, and who may then read it.

No output takes the place of an input, of another output or of someone's work.
None is open to people whom an input was closed to.
"""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO, Literal

from sopaletras.batch import ledger
from sopaletras.batch.ledger import NAMED, ORIGINAL, jobs_that_wrote
from sopaletras.inputs.files import needs_password
from sopaletras.inputs.source import Source
from sopaletras.report.rows import Rows, check_report_suffix, open_rows
from sopaletras.runtime.files import OWNER, readers_of, write_atomically
from sopaletras.values import SopaError

# What an output may replace: only an unchanged one of ours, as for a command; also the
# file that the caller names, as for a call; or any file, as with --force.
Replaces = Literal["ours", "named", "any"]


class Protected:
    def __init__(
        self,
        sources: Sequence[Source],
        others: Iterable[Path] = (),
        replaces: Replaces = "named",
    ) -> None:
        """`others` are inputs too, such as a list of words."""
        self._sources, self._replaces = sources, replaces
        on_disk = (Path(source.name) for source in sources if source.data is None)
        self._paths = [*on_disk, *others]
        # Known by inode, so that no link or other spelling gets one overwritten.
        self._inputs = set(filter(None, map(_identity, self._paths)))
        self._jobs = dict[str, str]()  # of each claimed output, by its real path
        self.saved = list[Path]()  # the outputs that are in place

    def claim(self, path: Path, job: str = NAMED) -> Path:
        """Refuses a name that the run may not write to.

        Whoever writes an ORIGINAL sees to it that the file there loses nothing.
        """
        if _identity(path) in self._inputs:
            raise SopaError("overwrites_input", path=str(path))
        if os.path.realpath(path) in self._jobs and path != Path(os.devnull):
            raise SopaError("same_output", path=str(path))
        self._check(path, job)
        self._jobs[os.path.realpath(path)] = job
        return path

    def claim_report(self, path: Path) -> Path:
        self.claim(path)
        check_report_suffix(path)
        return path

    def would_lose(self, path: Path) -> bool:
        """Whether the file holds work that the user has not given up."""
        is_at_stake = self._replaces != "any" and _has_content(path)
        return is_at_stake and not jobs_that_wrote(path) - {ORIGINAL}

    def _check(self, path: Path, job: str) -> None:
        is_given_up = job == NAMED and self._replaces == "named"
        if job != ORIGINAL and not is_given_up and self.would_lose(path):
            raise SopaError("not_ours", path=str(path))

    def default_stem(
        self, stems: Sequence[Path], endings: Sequence[str], job: str
    ) -> Path:
        """The stem of this job's earlier output, or else the first free one.

        It is numbered if need be.
        """
        free = list[Path]()
        numbered = (Path(f"{stems[-1]}-{number}") for number in count(2))
        for stem in chain(stems, numbered):
            paths = [Path(f"{stem}{ending}") for ending in endings]
            if any(map(self._is_passed_over, paths)):
                continue
            jobs = jobs_that_wrote(paths[0]) if _has_content(paths[0]) else set()
            if job in jobs:
                return stem
            free += [] if jobs else [stem]
            if stem not in stems and not _has_content(paths[0]):
                break
        return free[0]

    def _is_passed_over(self, path: Path) -> bool:
        """A call cannot be told to force, so it steps round someone's work."""
        is_claimed = os.path.realpath(path) in self._jobs
        return is_claimed or (self._replaces == "named" and self.would_lose(path))

    @cached_property
    def password(self) -> str | None:
        """What a PDF that is made afresh must be locked with, since an input was."""
        locked = (own for own in self._sources if own.password and needs_password(own))
        return next((source.password for source in locked), None)

    @cached_property
    def _readers(self) -> tuple[int, int | None]:
        return (OWNER, None) if self.password else readers_of(self._paths)

    @contextmanager
    def writing(self, path: Path) -> Iterator[BinaryIO]:
        """For an output that was claimed."""
        job = self._jobs[os.path.realpath(path)]
        with write_atomically(path, *self._readers) as file:
            yield file
            self._check(path, job)  # it may have been edited during a long run
            ledger.record(file, job)
        self.saved.append(path)

    @contextmanager
    def report(self, path: Path, columns: Sequence[str]) -> Iterator[Rows]:
        """A table with this header, in the format of its suffix."""
        with self.writing(self.claim_report(path)) as file:
            rows = open_rows(file, path.suffix)
            rows.write(*columns)
            yield rows
            rows.close()


def _has_content(path: Path) -> bool:
    return os.path.isfile(path) and os.path.getsize(path) > 0


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino
