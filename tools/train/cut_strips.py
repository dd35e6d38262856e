"""Training strips that the product's own detector has cut from whole worksheets."""

import numpy as np

from sopaletras.detection.lines.strips import find_lines, first_cuts
from sopaletras.values import Strip
from tools.synth.sheets.printed_lines import gap_between, is_print
from tools.train.line_strips import HEIGHT
from tools.train.line_texts import codes_of
from tools.train.list_pages import MEDIA, FlatSheet, flat_sheet

MAX_COLUMNS = 400  # pixels; a longer strip is a sentence, and slow to learn from
# In heights of a capital, between the middle of a strip and that of a run on it.
OFF_LEVEL = 0.4
OVERHANG = 0.15  # in heights of a capital: a run's box is a little wider than its ink
SPACE = 0.12  # in heights of a capital: a wider gap between two runs reads as a space


def cut_strips(seed: int) -> list[tuple[np.ndarray, list[int]]]:
    """One page's strips, with the codes of their characters.

    Those whose text is not plain to tell are left out.
    """
    sheet = flat_sheet(seed, MEDIA | {"pdf": 0})
    strips = [
        strip
        for line in find_lines(sheet.flat, sheet.cells)
        for strip in first_cuts(sheet.flat, line, HEIGHT)
    ]
    texts = [
        (strip, _text_on(strip, sheet))
        for strip in strips
        if strip.picture.shape[1] <= MAX_COLUMNS
    ]
    coded = [(strip.picture, codes_of(text)) for strip, text in texts if text]
    return [
        (picture, codes)
        for picture, codes in coded
        if codes and 5 * len(codes) < picture.shape[1]
    ]


def _text_on(strip: Strip, sheet: FlatSheet) -> str | None:
    corners = sheet.page.to_units(strip.box) @ (1, 1j)
    start, end = (corners[0] + corners[3]) / 2, (corners[1] + corners[2]) / 2
    height, length = abs(corners[3] - corners[0]), abs(end - start)
    # The runs' boxes as the strip sees them: along it in the real part, and down from
    # its middle in the other.
    boxes = (sheet.printed.boxes @ (1, 1j) - start) * length / (end - start) / height
    margin = strip.margin / (1 - 2 * strip.margin) * length / height
    low, high = -margin, length / height + margin
    begins, ends = boxes[:, 0].real, boxes[:, 1].real
    are_level = np.abs(boxes.mean(1).imag) < OFF_LEVEL
    seen = np.flatnonzero(
        are_level
        & (ends > low + OVERHANG)
        & (begins < high - OVERHANG)
        & (ends > begins)
    )
    runs = [sheet.printed.runs[at] for at in seen[np.argsort(begins[seen])]]
    are_whole = (begins[seen] > low - OVERHANG).all() and (
        ends[seen] < high + OVERHANG
    ).all()
    if not runs or not are_whole or not all(map(is_print, runs)):
        return None
    text = runs[0].text
    for last, run in zip(runs, runs[1:], strict=False):
        text += (
            " " * bool(gap_between(last, run) + last.pen.tracking > SPACE) + run.text
        )
    return text
