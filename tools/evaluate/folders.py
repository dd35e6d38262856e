"""Folders of labelled pictures, as in samples/: each has a JSON file beside it."""

import json
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image

from sopaletras import PageResult
from sopaletras.inputs.files import open_colour, page_count
from sopaletras.inputs.source import Source
from tools.evaluate.builds import key_of
from tools.evaluate.scoring import Label, score_marks, score_page


@dataclass(frozen=True)
class Labelled:
    picture: Path
    record: dict[str, Any]

    @property
    def call(self) -> str:
        """Of the library. A sheet whose marks are labelled is graded."""
        is_marked = any("marked_words" in own for own in self.record["puzzles"])
        return "grade" if is_marked else "solve"

    def pages(self) -> dict[int, list[Label]]:
        """The labels of each page that has any, or none for the first."""
        pages = dict[int, list[Label]]()
        for puzzle in self.record["puzzles"]:
            pages.setdefault(puzzle.get("page", 1), []).append(Label.of(puzzle))
        return pages or {1: []}

    def score(self, results: Sequence[PageResult]) -> tuple[Counter[str], list[str]]:
        """The counts over all its labelled pages, and what went wrong."""
        if self.call == "grade":
            return score_marks(self.pages()[1][0], results[0])
        tally, faults = Counter[str](), list[str]()
        for page, labels in self.pages().items():
            result = results[min(page, len(results)) - 1]
            own, faults_here = score_page(labels, result, None, False)
            tally.update(own)
            faults += faults_here
        return tally, faults


def labelled_in(folder: Path) -> list[Labelled]:
    records = (json.loads(own.read_bytes()) for own in sorted(folder.glob("*.json")))
    return [Labelled(folder / own["file"], own) for own in records if "puzzles" in own]


def write_label(picture: Path, record: dict[str, Any]) -> None:
    text = json.dumps(record | {"file": picture.name})
    picture.with_suffix(".json").write_text(text)


def scaled(folder: Path, factor: float, cache: Path) -> Path:
    """A copy of the folder with every page at another size."""

    def write(target: Path) -> None:
        for own in labelled_in(folder):
            source = Source(str(own.picture))
            numbers = range(1, page_count(source) + 1)
            pages = [_resized(open_colour(source, at), factor) for at in numbers]
            path = target / f"{own.picture.stem}.tif"
            pages[0].save(path, append_images=pages[1:], compression="tiff_lzw")
            write_label(path, own.record)

    return _derived(folder, f"x{factor}", write, cache)


def _resized(picture: Image.Image, factor: float) -> Image.Image:
    size = (round(picture.width * factor), round(picture.height * factor))
    return picture.resize(size, Image.Resampling.LANCZOS)


def photographed(folder: Path, camera: Path, cache: Path) -> Path:
    """The `camera` is a script. It takes a labelled folder, and one to fill."""

    def write(target: Path) -> None:
        subprocess.run([sys.executable, camera, folder, target], check=True)

    return _derived(folder, key_of([camera], camera.parent), write, cache)


def _derived(
    folder: Path, way: str, write: Callable[[Path], None], cache: Path
) -> Path:
    target = cache / f"{key_of(filter(Path.is_file, folder.iterdir()), folder)}-{way}"
    if not target.exists():
        partial = target.with_name(f"{target.name}.partial")
        partial.mkdir(parents=True, exist_ok=True)
        write(partial)
        partial.rename(target)
    return target
