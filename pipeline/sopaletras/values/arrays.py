"""NumPy arrays that a notebook shows as what they are."""

import io
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

import numpy as np

MAX_CELLS = 2500  # of a grid that is shown
MAX_SIDE = 900  # pixels, of a picture that is shown
ROOM = 4  # letters that any cell of a matrix can be given


class _Shown(np.ndarray):
    def __array_wrap__(
        self, array: Any, context: Any = None, is_scalar: Any = None
    ) -> Any:
        """What is computed from it is a plain array."""
        plain = np.asarray(array)
        return plain[()] if is_scalar else plain


class Matrix(_Shown):
    """M x N: each cell's text."""

    @staticmethod
    def of(rows: Sequence[Sequence[str]] | np.ndarray) -> "Matrix":
        cells = np.array([list(row) for row in rows], str)
        return cells.astype(np.result_type(cells, f"U{ROOM}")).view(Matrix)

    def _repr_html_(self) -> str | None:
        is_small_table = self.ndim == 2 and self.size <= MAX_CELLS
        return table_html(self.tolist(), {}) if is_small_table else None


class Picture(_Shown):
    """Height x width x 3, in RGB."""

    def _repr_png_(self) -> bytes | None:
        is_picture = self.size and self.dtype == np.uint8 and self.shape[2:] == (3,)
        return small_png(self) if is_picture else None


def table_html(
    rows: Sequence[Sequence[str]], styles: Mapping[tuple[int, int], str]
) -> str:
    """`styles` are for some cells, which count from 1. A huge grid gives nothing."""
    if sum(map(len, rows)) > MAX_CELLS:
        return ""
    html = "<table>"
    for row, texts in enumerate(rows, 1):
        html += "<tr>"
        for column, text in enumerate(texts, 1):
            style = f"text-align:center;padding:2px 6px;{styles.get((row, column), '')}"
            html += f'<td style="{style}">{escape(str(text))}</td>'
        html += "</tr>"
    return html + "</table>"


def small_png(pixels: np.ndarray) -> bytes:
    from PIL import Image

    picture, file = Image.fromarray(pixels), io.BytesIO()
    picture.thumbnail((MAX_SIDE, MAX_SIDE))
    picture.save(file, "PNG")
    return file.getvalue()
