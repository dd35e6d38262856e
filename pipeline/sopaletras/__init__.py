"""A word-search solver that reads paper. These names are the whole public API."""

from sopaletras.api.classroom import grade, make
from sopaletras.api.press import check, key
from sopaletras.api.solving import draw, solve, solve_all
from sopaletras.runtime.version import __version__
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
    "PageResult",
    "Place",
    "Puzzle",
    "Sheet",
    "SopaError",
    "Suggestion",
    "Word",
    "__version__",
    "check",
    "draw",
    "grade",
    "key",
    "make",
    "solve",
    "solve_all",
]
