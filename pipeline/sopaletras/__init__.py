"""A word-search solver that reads paper. These names are the whole public API."""

from sopaletras.api import solve, solve_all
from sopaletras.model import PageResult, Place, Puzzle, SopaError, Suggestion, Word

__all__ = ["PageResult", "Place", "Puzzle", "SopaError", "Suggestion", "Word", "solve", "solve_all"]
