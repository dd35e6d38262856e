"""A printed band that lies a cell along from its word.

A pupil's mark may be that far off, and a printer's may not.
"""

from collections.abc import Sequence

import numpy as np

from sopaletras.values import Cell, Word
from sopaletras.values.pen import Trace, cell_traces, link_traces

SHOWN = 0.6  # the probability from which a band is on a cell
BARE = 0.3  # and that under which it is not
MIN_LETTERS = 3  # of a word whose band is checked


def shifted_start(word: Word, words: Sequence[Word], pen: np.ndarray) -> Cell | None:
    """Where the word's band starts, if it leaves one end bare and passes the other."""
    if word.bent or word.others or len(word.cells) < MIN_LETTERS:
        return None
    others = (other.cells for other in words if other is not word)
    explained = {
        trace
        for cells in others
        for trace in (*link_traces(cells), *cell_traces(cells))
    }
    for cells in (word.cells, word.cells[::-1]):
        beyond = (2 * cells[-1][0] - cells[-2][0], 2 * cells[-1][1] - cells[-2][1])
        if not (0 < beyond[0] <= pen.shape[0] and 0 < beyond[1] <= pen.shape[1]):
            continue
        is_bare = _shown(pen, cells[1], cells[0], explained) < BARE
        if is_bare and _shown(pen, cells[-1], beyond, explained) > SHOWN:
            return cells[1] if cells == word.cells else beyond
    return None


def _shown(pen: np.ndarray, inner: Cell, outer: Cell, explained: set[Trace]) -> float:
    """The probability that a mark, and no other word's, joins these two cells."""
    traces = (*link_traces((inner, outer)), *cell_traces([outer]))
    return sum(float(pen[trace]) for trace in traces if trace not in explained)
