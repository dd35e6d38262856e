"""A list under the picture, of the words that it does not print as they are.

Each gets a box there, and is then marked as any printed entry is.
"""

import math
from dataclasses import replace

import numpy as np

from sopaletras.overlay.colours import WHITE, Colour
from sopaletras.overlay.marks import BLACK, WHOLE, Mark, ShownWord, shown_of
from sopaletras.values import PageResult, Word
from sopaletras.values.letters import capitals
from sopaletras.values.options import DrawOptions

MAX_WORDS = 150  # of a puzzle. Of a longer list, only those that were found are given.
MAX_LETTERS = 36
TYPE_SIZE = 0.02  # a capital's height, in the page's width
# These are in a capital's height. The gap has room for a number or a cross.
LEADING, GAP, MARGIN = 2.1, 3.2, 1.6
UNIT_BOX = np.array([(0, -1), (1, -1), (1, 0), (0, 0)])


def with_legend(
    result: PageResult, options: DrawOptions
) -> tuple[PageResult, list[Mark]]:
    """The result on a page that is longer by its legend, and the legend's own print."""
    width, top = result.width or 0, result.height or 0
    size, foot, puzzles, marks = TYPE_SIZE * width, top, [], []
    for puzzle in result.puzzles:
        words = list(puzzle.words)
        texts = _texts(words, options) if puzzle.centres else {}
        outlines = [size * _outline(text) for text in texts.values()]
        starts = _starts(outlines, size, width) + (0, foot)
        for at, outline, start in zip(texts, outlines, starts, strict=True):
            corners = start + UNIT_BOX * (outline[:, 0].max(), size)
            box = tuple((x, y) for x, y in corners.tolist())
            words[at] = replace(words[at], box=box, clue=None, note=None)
            marks.append(_printed(start + outline, BLACK))
        foot = starts[:, 1].max() + MARGIN * size if texts else foot
        puzzles.append(replace(puzzle, words=tuple(words)))
    if not marks:
        return result, []
    foot = math.ceil(foot)
    ground = _printed(UNIT_BOX * (width, foot - top) + (0, foot), WHITE)
    return replace(result, height=foot, puzzles=tuple(puzzles)), [ground, *marks]


def _printed(outline: np.ndarray, colour: Colour) -> Mark:
    return Mark(outline, colour, 0, filled=False, solid=True, is_print=True)


def _texts(words: list[Word], options: DrawOptions) -> dict[int, str]:
    """By their places in the list. An answer that is not shown goes by its clue."""
    texts = {}
    for at, word in enumerate(words):
        is_corrected = isinstance(word, ShownWord) and word.is_corrected
        if (not word.box or is_corrected) and (word.found or len(words) <= MAX_WORDS):
            is_told = word.found and shown_of(word, options) == WHOLE
            text = capitals(word.word if is_told else word.clue or word.word)
            texts[at] = (
                text[: MAX_LETTERS - 1] + "…" if len(text) > MAX_LETTERS else text
            )
    return dict(list(texts.items())[:MAX_WORDS])


def _outline(text: str) -> np.ndarray:
    # It needs OpenCV, which most PDFs' marks do not.
    from sopaletras.overlay.lettering import text_outline

    return text_outline(text)


def _starts(outlines: list[np.ndarray], size: float, width: float) -> np.ndarray:
    """N x 2: where each baseline begins, column by column."""
    widest = max((own[:, 0].max() for own in outlines), default=0) + GAP * size
    room = width - MARGIN * size
    columns = max(int(room // max(widest, 1)), 1)
    column, row = np.divmod(
        range(len(outlines)), math.ceil(len(outlines) / columns) or 1
    )
    lefts = MARGIN * size + column * room / columns
    return np.column_stack([lefts, size * (MARGIN + 1 + LEADING * row)])
