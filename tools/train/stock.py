"""The printed pages that every model learns from. Each is photographed in many ways."""

import pickle
from dataclasses import dataclass
from pathlib import Path

from numpy.random import Generator

from tools.synth.layout.page import Page
from tools.synth.texts.words import weighted

UNSEEN_EVERY = 16  # for so many pages, one more is printed in fonts that are held out
SCALE = 1.5  # pixels for one of CSS, where pieces are cut from a page


@dataclass(frozen=True)
class Stock:
    folder: Path
    counts: dict[str, int]  # of each kind

    def path(self, kind: str, number: int, *, unseen: bool) -> Path:
        return self.folder / f"{kind}-{'unseen-' * unseen}{number}.pickle"

    def count(self, kind: str, *, unseen: bool) -> int:
        return self.counts[kind] // UNSEEN_EVERY + 1 if unseen else self.counts[kind]

    def paths(self, kind: str, *, unseen: bool) -> list[Path]:
        numbers = range(self.count(kind, unseen=unseen))
        return [self.path(kind, number, unseen=unseen) for number in numbers]

    def any(
        self, rng: Generator, odds: dict[str, float], *, unseen: bool = False
    ) -> Page:
        kind = weighted(rng, odds)
        number = rng.integers(self.count(kind, unseen=unseen))
        return pickle.loads(self.path(kind, number, unseen=unseen).read_bytes())


def keep(value: object, path: Path) -> None:
    """Whole or not at all, since a run may be stopped."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".partial").write_bytes(pickle.dumps(value))
    path.with_suffix(".partial").replace(path)
