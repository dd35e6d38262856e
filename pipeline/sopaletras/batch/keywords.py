"""Every option of a run, by its keyword. A flag or a form's field has the same name.

The defaults are those of `values.options`, and `options.run_options` hands each option
to the stage that it bears on.
"""

import os
from collections.abc import Iterable, Sequence
from typing import TypedDict

import numpy as np

from sopaletras.values.options import Ocr, Pages, Region

PathLike = str | os.PathLike[str]
Words = str | Iterable[str] | os.PathLike[str]  # a path is to a list, or its picture


class CommonKeywords(TypedDict, total=False):
    password: str | None
    lang: str


class DetectKeywords(CommonKeywords, total=False):
    region: Region | None
    sheets: int | None
    pages: Pages | None


class OcrKeywords(TypedDict, total=False):
    ocr: str | Ocr
    alphabet: str


class ReadingKeywords(DetectKeywords, OcrKeywords, total=False):
    grid: PathLike | np.ndarray | Sequence[Sequence[str]] | None
    paths: str
    discover: bool
    vocabulary: PathLike | None
    clues: bool
    model: PathLike | None


class DrawKeywords(CommonKeywords, total=False):
    format: str | None
    style: str
    hint: bool
    numbers: bool
    flat: bool
    only_pages: bool
    remaining: bool


class RunKeywords(ReadingKeywords, total=False):
    jobs: int | None
    page_timeout: float | None
    scheduler: str | None


class SolveKeywords(ReadingKeywords, DrawKeywords):
    """Of one source, which the calling process reads."""


class SolveAllKeywords(RunKeywords, DrawKeywords):
    """Of many sources, which workers read."""
