"""Cut out the line on which a pupil writes their name.

Nobody reads it but the teacher.
"""

import re
from collections.abc import Sequence

import cv2
import numpy as np

from sopaletras.detection.lines.flattening import FlatPage
from sopaletras.values import Flat, TextLine

# In heights of a capital: left of the label, above its baseline, right, and below.
REACH = (1, 3.2, 42, 1.8)
# Of the page's height: where a name is written if no label says where.
HEAD_SHARE = 0.16
WIDTH = 900  # pixels
_LABEL = re.compile(
    r"\W*(name|nombre|alumn[oa]|student|pupil|estudiante|apellidos?|nome?)\b",
    re.IGNORECASE,
)


def name_labels(lines: Sequence[TextLine]) -> list[TextLine]:
    """The lines that ask for a name."""
    return [line for line in lines if _LABEL.match(line.text) and not line.turn]


def name_place(page: FlatPage, lines: Sequence[TextLine], sheet: Flat) -> np.ndarray:
    """Its four corners on the flattened page.

    `sheet` is the part of the page that is this pupil's.
    """
    low = np.maximum(sheet[:2], 0)
    high = np.minimum(sheet[2:], page.grey.shape[::-1])
    (left, top), (right, bottom) = np.clip(
        np.reshape(_place(lines, Flat(*low, *high)), (2, 2)), low, high
    )
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)])


def cut_name_line(grey: np.ndarray, corners: np.ndarray) -> bytes:
    """What lies within four corners of the picture, set upright, as a grey JPEG."""
    length, height = np.linalg.norm(corners[[1, 3]] - corners[0], axis=1)
    if not 1 <= height <= length <= 2 * max(grey.shape):
        return b""
    upright = np.array([(0, 0), (length, 0), (length, height), (0, height)], np.float32)
    to_crop = cv2.getPerspectiveTransform(corners.astype(np.float32), upright)
    crop = cv2.warpPerspective(
        grey, to_crop, (round(length), round(height)), borderMode=cv2.BORDER_REPLICATE
    )
    size = (WIDTH, max(round(height * WIDTH / length), 1))
    return cv2.imencode(".jpg", cv2.resize(crop, size, interpolation=cv2.INTER_AREA))[
        1
    ].tobytes()


def _place(lines: Sequence[TextLine], sheet: Flat) -> Flat:
    # NAME may be an entry too, but a label stands first, or ends in a colon.
    labels = name_labels(lines)
    label = min(
        labels, key=lambda own: (":" not in own.text, own.flat.bottom), default=None
    )
    if label:
        left, _, _, baseline = label.flat
        before, above, after, below = (reach * label.height for reach in REACH)
        return Flat(left - before, baseline - above, left + after, baseline + below)
    first = min((line.flat.bottom for line in lines), default=sheet.top)
    top = max(first - HEAD_SHARE * sheet.height * 2 / 3, sheet.top)
    return Flat(sheet.left, top, sheet.right, top + HEAD_SHARE * sheet.height)
