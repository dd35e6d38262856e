"""The library's calls. Each keyword means what the command's flag of that name does."""

from sopaletras.api.books import check, key
from sopaletras.api.making import make
from sopaletras.api.solving import draw, grade, solve, solve_all

__all__ = ["check", "draw", "grade", "key", "make", "solve", "solve_all"]
