"""A word-search solver that reads paper. These names are the whole public API."""

from sopaletras.api.classroom import grade, make
from sopaletras.api.grids import detect, read
from sopaletras.api.press import check, key
from sopaletras.api.solving import draw, solve, solve_all
from sopaletras.runtime.version import __version__
from sopaletras.stages.grids import Grid
from sopaletras.values import (
    Finding,
    PageResult,
    Place,
    Puzzle,
    Sheet,
    SopaError,
    Suggestion,
    Word,
)

__all__ = [
    "Finding",
    "Grid",
    "PageResult",
    "Place",
    "Puzzle",
    "Sheet",
    "SopaError",
    "Suggestion",
    "Word",
    "__version__",
    "check",
    "detect",
    "draw",
    "grade",
    "key",
    "make",
    "read",
    "solve",
    "solve_all",
]
