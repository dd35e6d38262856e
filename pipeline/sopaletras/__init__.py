"""A word-search solver that reads paper. These names are the whole public API."""

from sopaletras.api import check, draw, key, solve, solve_all
from sopaletras.model import Finding, PageResult, Place, Puzzle, SopaError, Suggestion, Word

__all__ = [
    "Finding", "PageResult", "Place", "Puzzle", "SopaError", "Suggestion", "Word",
    "check", "draw", "key", "solve", "solve_all",
]  # fmt: skip
