"""What a caller chooses for new worksheets."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from sopaletras.batch.keywords import PathLike, RunKeywords
from sopaletras.press.options import parse_paper
from sopaletras.values.notices import LANGUAGES, SopaError
from sopaletras.values.options import Given, check_choice, picked

LEVELS = ("easy", "medium", "hard")
GRID_SIDES = (4, 50)  # cells: the least and the most, of a grid that is made


Size = str | int | tuple[int, int]
Columns = str | int | Iterable[int]


class MakeKeywords(RunKeywords, total=False):
    title: str | None
    size: Size | None
    level: str
    keep_grid: bool
    pupils: PathLike | Iterable[str] | None
    name_columns: Columns
    seed: int | None
    paper: str
    force: bool


@dataclass(frozen=True)
class MakeOptions:
    title: str | None = None
    size: tuple[int, int] | None = None  # rows and columns
    level: str = "medium"
    keep_grid: bool = False
    clues: bool = False  # are printed in the words' place
    pupils: tuple[str, ...] = ()  # each gets a grid of their own
    seed: int | None = None
    paper: str = "a4"
    lang: str = "en"  # of the messages, and of a sheet whose words tell none

    def __post_init__(self) -> None:
        check_choice("level", self.level, LEVELS)
        check_choice("lang", self.lang, LANGUAGES)
        parse_paper(self.paper)
        if self.keep_grid and self.size:
            raise SopaError("keep_grid_clash")


def make_options(given: Given, pupils: Sequence[str]) -> MakeOptions:
    size = None if given.get("size") is None else parse_size(given["size"])
    return picked(MakeOptions, given, size=size, pupils=tuple(pupils))


def parse_columns(columns: Columns | None) -> list[int]:
    """From numbers, or from `2,3`."""
    if isinstance(columns, Iterable) and not isinstance(columns, str):
        columns = ",".join(map(str, columns))
    numbers = [] if columns is None else str(columns).replace(",", " ").split()
    if not all(re.fullmatch(r"[1-9]\d{0,3}", own) for own in numbers):
        raise SopaError("bad_columns")
    return list(dict.fromkeys(map(int, numbers)))


def parse_size(size: Size) -> tuple[int, int]:
    """The rows and the columns of a pair, of `10x12`, or of `12`."""
    text = str(size) if np.isscalar(size) else "x".join(map(str, np.ravel(size)))
    match = re.fullmatch(r"(\d{1,4})(?:[x×](\d{1,4}))?", text.lower().replace(" ", ""))
    sides = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
    if not GRID_SIDES[0] <= min(sides) <= max(sides) <= GRID_SIDES[1]:
        raise SopaError("bad_size", least=GRID_SIDES[0], most=GRID_SIDES[1])
    return sides
