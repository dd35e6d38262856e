"""Whether the picture's edge may have cut a list short."""

import math
from collections.abc import Sequence
from itertools import compress

import numpy as np

from sopaletras.solver.entries.spans import Span
from sopaletras.values import LetterGrid, Notice, TextLine

SKEW = 0.01  # the slope from which lines are those of a photo, whose edges nobody chose
NEXT_LINE = 1.15  # in line pitches: how far beyond an entry the next one would show
# The mean, under which a line at the edge may have lost part of its letters.
SLICED_CONFIDENCE = 0.85
USUAL_PITCH = 1.7  # in heights of a capital, for a list of which only one row shows


def cut_off(
    entries: Sequence[Span],
    spans: Sequence[Span],
    grid: LetterGrid,
    size: tuple[float, float],
) -> list[Notice]:
    """Where an entry touches the edge, or the list's next line would cross it.

    A level picture that is as tight on its far side was cropped by one who saw it all.
    """
    level = [entry for entry in entries if not entry.line.turn]
    if not level:
        return []
    boxes = np.array([entry.box for entry in level])
    heading = (boxes[:, 1] - boxes[:, 0]).sum(0)
    heading /= max(np.linalg.norm(heading), 1e-6)
    is_photo = np.abs(heading).min() > SKEW
    reach = NEXT_LINE * _line_pitch(level, boxes)
    down = reach * np.array([-heading[1], heading[0]])
    everything = _printed_points(spans, grid, boxes[0])

    is_cut = np.array([entry.line.clipped for entry in level])
    for step, near_side in ((down, boxes[:, :2]), (-down, boxes[:, 2:])):
        is_tight_opposite = _are_outside(everything - step, size).any()
        if is_photo or not is_tight_opposite:
            is_cut |= _are_outside(near_side.mean(1) + step, size)
    for line in (
        span.line for span in spans if span.is_first and _is_sliced(span.line, size)
    ):
        is_cut |= np.array([_is_next_to(line, entry, reach) for entry in level])
    return [Notice("list_cut_off", box=entry.box) for entry in compress(level, is_cut)]


def _printed_points(
    spans: Sequence[Span], grid: LetterGrid, fallback: np.ndarray
) -> np.ndarray:
    """N x 2: the corners of the page's lines, and the grid's first and last rows."""
    corners = [point for span in spans if span.text for point in span.line.box]
    points = np.array(corners) if corners else fallback
    if grid.centres is None:
        return points
    return np.vstack([points, grid.centres[0], grid.centres[-1]])


def _is_sliced(line: TextLine, size: tuple[float, float]) -> bool:
    """Whether the edge cuts it, or it is illegible and near the edge.

    What is left may pass for a smaller line.
    """
    if not line.text:
        return False
    box, room = np.array(line.box), math.dist(line.box[0], line.box[3])
    is_near_edge = bool(_are_outside(np.vstack([box - room, box + room]), size).any())
    return line.clipped or (
        is_near_edge and line.transcript.mean_confidence < SLICED_CONFIDENCE
    )


def _is_next_to(line: TextLine, entry: Span, reach: float) -> bool:
    """Whether it stands where the line before or after this entry would.

    `reach` is in the page's unit.
    """
    height = max(math.dist(entry.box[0], entry.box[3]), 1e-6)
    drop = abs(line.flat.bottom - entry.baseline) / entry.line.height
    is_next_line = 0.5 < drop < NEXT_LINE * reach / height
    return is_next_line and line.flat.shares_column(entry.line.flat)


def _line_pitch(entries: Sequence[Span], boxes: np.ndarray) -> float:
    """From one row of entries to the next, in the page's unit."""
    baselines = np.array([entry.baseline for entry in entries])
    heights = np.array([entry.line.height for entry in entries])
    drops = (baselines - baselines[:, None]) / heights[:, None]
    gaps = np.where(drops > 1, drops, np.inf).min(1)
    pitch = (
        np.median(gaps[np.isfinite(gaps)]) if np.isfinite(gaps).any() else USUAL_PITCH
    )
    return float(pitch * np.median(np.linalg.norm(boxes[:, 3] - boxes[:, 0], axis=1)))


def _are_outside(points: np.ndarray, size: tuple[float, float]) -> np.ndarray:
    return np.asarray(((points < 0) | (points > size)).any(1))
