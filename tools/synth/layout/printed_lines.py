"""A page's lines of print: words in a row, with no more than a space between them."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from tools.synth.layout.fonts import as_it_looks
from tools.synth.layout.page import Page, Word

MAX_SIZE_RATIO = 1.4
SPACE = 0.12  # in heights of a capital: a wider gap between two words reads as a space
ROW_STEP = 4  # pixels of CSS, within which words stand on one baseline


def is_print(word: Word) -> bool:
    """Neither a grid's letter, an icon, a stamp nor a ruled blank."""
    is_icon = word.role == "picture" and not any(map(str.isalnum, word.text))
    is_blank = word.role != "gapped" and not word.text.strip("_")
    return word.role not in ("cell", "stamp") and not is_icon and not is_blank


def printed_lines(page: Page, widest_space: float) -> list[list[int]]:
    """Each as its words' numbers. `widest_space` is in heights of a capital."""
    corners = page.boxes @ (1, 1j)
    downs = corners[:, 3] - corners[:, 0]
    sizes = np.abs(downs)
    # As each is read: along it in the real part, and down in the other.
    starts, ends = (corners[:, at] * 1j * sizes / downs for at in (3, 2))
    rows = defaultdict(list)
    for at in np.argsort(starts.real).tolist():
        if is_print(page.words[at]):
            turn = round(np.angle(downs[at], deg=True))
            rows[turn, round(starts[at].imag / ROW_STEP)].append(at)

    def runs_on(last: int, at: int) -> bool:
        gap = (starts[at] - ends[last]).real / sizes[last]
        gap -= 2 * page.words[last].tracking
        is_alike = 1 / MAX_SIZE_RATIO < sizes[at] / sizes[last] < MAX_SIZE_RATIO
        return is_alike and -1 < gap < widest_space

    lines = list[list[int]]()
    for row in rows.values():
        for last, at in zip([None, *row], row, strict=False):
            if last is None or not runs_on(last, at):
                lines.append([])
            lines[-1].append(at)
    is_wordy = [any(map(str.isalnum, word.text)) for word in page.words]
    return [line for line in lines if any(is_wordy[at] for at in line)]


def spelt(page: Page, letters: Sequence[int]) -> str:
    """What some letters in a row say, with their spaces."""
    text = ""
    for last, at in zip([None, *letters], letters, strict=False):
        word, box = page.word_of(at), page.letters[at]
        if last is not None and at == word.first:
            gap, height = np.linalg.norm(
                box[3] - (page.letters[last, 2], box[0]), axis=1
            )
            text += " " * bool(gap / height - word.tracking > SPACE)
        text += as_it_looks(word.text[at - word.first], word.family)
    return text
