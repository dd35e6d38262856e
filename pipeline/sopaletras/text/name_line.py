"""Cut out the line on which a pupil writes their name. Nobody reads it but the teacher."""

import re
from collections.abc import Sequence

import cv2
import numpy as np

from sopaletras.text.flattening import FlatPage
from sopaletras.values import Flat, TextLine

REACH = (1, 3.2, 42, 1.8)  # in heights of a capital: left of the label, above its baseline, right of it, and below
HEAD_SHARE = 0.16  # of the page's height: where a name is written if no label says where
WIDTH = 900  # pixels
_LABEL = re.compile(r"\W*(name|nombre|alumn[oa]|student|pupil|estudiante|apellidos?|nome?)\b", re.IGNORECASE)


def name_labels(lines: Sequence[TextLine]) -> list[TextLine]:
    """The lines that ask for a name."""
    return [line for line in lines if _LABEL.match(line.text) and not line.turn]


def cut_name_line(page: FlatPage, lines: Sequence[TextLine], sheet: Flat) -> bytes:
    """As a grey JPEG. `sheet` is the part of the page that is this pupil's."""
    height, width = page.grey.shape
    low = np.maximum(sheet[:2], 0)
    high = np.minimum(sheet[2:], (width, height))
    place = np.reshape(_place(lines, Flat(*low, *high)), (2, 2))
    left, top, right, bottom = np.clip(place, low, high).round().astype(int).ravel().tolist()
    crop = page.grey[top : max(bottom, top + 2), left : max(right, left + 2)]
    if not crop.size:
        return b""
    size = (WIDTH, max(round(len(crop) * WIDTH / crop.shape[1]), 1))
    return cv2.imencode(".jpg", cv2.resize(crop, size, interpolation=cv2.INTER_AREA))[1].tobytes()


def _place(lines: Sequence[TextLine], sheet: Flat) -> Flat:
    # NAME may be an entry too, but a label stands first on the page, or ends in a colon.
    label = min(name_labels(lines), key=lambda line: (":" not in line.text, line.flat.bottom), default=None)
    if label:
        left, _, _, baseline = label.flat
        before, above, after, below = (reach * label.height for reach in REACH)
        return Flat(left - before, baseline - above, left + after, baseline + below)
    first = min((line.flat.bottom for line in lines), default=sheet.top)
    top = max(first - HEAD_SHARE * sheet.height * 2 / 3, sheet.top)
    return Flat(sheet.left, top, sheet.right, top + HEAD_SHARE * sheet.height)
