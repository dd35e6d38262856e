"""Where a run may write, and who may then read it.

No output takes the place of an input, of another output or of a file that is not ours.
None is open to people whom an input was closed to.
"""

import os
import stat
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import chain, count, takewhile
from pathlib import Path
from typing import BinaryIO

from sopaletras.batch.signatures import job_that_wrote
from sopaletras.inputs.files import needs_password
from sopaletras.inputs.source import Source
from sopaletras.report.rows import Rows, check_report_suffix, open_rows
from sopaletras.runtime.files import EVERYONE, OWNER, write_atomically
from sopaletras.values import SopaError


class Protected:
    def __init__(
        self,
        sources: Sequence[Source],
        others: Iterable[Path] = (),
        *,
        force: bool = True,
    ) -> None:
        """`others` are inputs too, such as a list of words.

        `force` lets an output replace a stranger's file.
        """
        self._sources, self._force = sources, force
        paths = [
            *(Path(source.name) for source in sources if source.data is None),
            *others,
        ]
        # Known by inode, so that no link or other spelling of a name gets one
        # overwritten.
        self._inputs = {identity for path in paths if (identity := _identity(path))}
        self._password = next(
            (source.password for source in sources if source.password), None
        )
        self._claimed = set[str]()
        self.saved = list[Path]()  # the outputs that are in place

    def claim(self, path: Path, *, is_edited: bool = False) -> Path:
        """Refuses a name that the run may not write to.

        A file that `is_edited` loses nothing, and may be anyone's.
        """
        if _identity(path) in self._inputs:
            raise SopaError("overwrites_input", path=str(path))
        if os.path.realpath(path) in self._claimed and path != Path(os.devnull):
            raise SopaError("same_output", path=str(path))
        if (
            not (self._force or is_edited)
            and _has_content(path)
            and not job_that_wrote(path, self._password)
        ):
            raise SopaError("not_ours", path=str(path))
        self._claimed.add(os.path.realpath(path))
        return path

    def claim_report(self, path: Path) -> Path:
        self.claim(path)
        check_report_suffix(path)
        return path

    def default_stem(self, stems: Sequence[Path], ending: str, job: str) -> Path:
        """The stem of this job's earlier output or else the first that no other job
        has, numbered if need be.
        """
        numbered = (Path(f"{stems[-1]}-{number}") for number in count(2))
        in_use = takewhile(lambda stem: _has_content(Path(f"{stem}{ending}")), numbered)
        jobs = {
            stem: self._job_at(Path(f"{stem}{ending}")) for stem in chain(stems, in_use)
        }
        own = (stem for stem, theirs in jobs.items() if theirs == job)
        free = (
            stem
            for stem in chain(stems, (Path(f"{stems[-1]}-{at}") for at in count(2)))
            if not jobs.get(stem)
        )
        return next(chain(own, free))

    def _job_at(self, path: Path) -> str | None:
        if os.path.realpath(path) in self._claimed:
            return "this run's"
        return job_that_wrote(path, self._password) if _has_content(path) else None

    @cached_property
    def password(self) -> str | None:
        """What a PDF that is made afresh must be locked with, since an input was."""
        return (
            self._password
            if self._password and any(map(needs_password, self._sources))
            else None
        )

    @cached_property
    def _readers(self) -> int:
        """The permission bits that all the inputs grant."""
        granted = OWNER if self.password else EVERYONE
        for source in (source for source in self._sources if source.data is None):
            with suppress(OSError, ValueError):
                mode = os.stat(source.name).st_mode
                granted &= EVERYONE if mode & stat.S_IROTH else ~stat.S_IRWXO
                granted &= EVERYONE if mode & stat.S_IRGRP else ~stat.S_IRWXG
        return granted

    @contextmanager
    def writing(self, path: Path) -> Iterator[BinaryIO]:
        """For an output that was claimed."""
        with write_atomically(path, self._readers) as file:
            yield file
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
