"""Whether the picture's edge may have cut a list short."""

import math
from collections.abc import Sequence

import numpy as np

from sopaletras.entries.spans import Span
from sopaletras.model import Grid, Notice, TextLine

SKEW = 0.01  # the slope from which lines are those of a photo, whose edges nobody chose
NEXT_LINE = 1.15  # in line pitches: how far beyond an entry the next one would show
SLICED_CONFIDENCE = 0.85  # the mean, under which a line at the edge may have lost part of its letters
USUAL_PITCH = 1.7  # in heights of a capital, for a list of which only one row shows


def cut_off(entries: Sequence[Span], spans: Sequence[Span], grid: Grid, size: tuple[float, float]) -> list[Notice]:
    """Where an entry touches the edge, or where the list's next line would lie wholly beyond it.

    A level picture that is as tight on its far side was cropped by someone who saw the whole list.
    """
    level = [entry for entry in entries if not entry.line.turn]
    if not level:
        return []
    boxes = np.array([entry.box for entry in level])
    heading = (boxes[:, 1] - boxes[:, 0]).sum(0)
    heading /= max(np.linalg.norm(heading), 1e-6)
    down = np.array([-heading[1], heading[0]]) * _line_pitch(level, boxes) * NEXT_LINE
    corners = [point for span in spans if span.text for point in span.line.box]
    everything = np.vstack([corners or boxes[0], *([] if grid.centres is None else grid.centres[[0, -1]])])

    is_cut = np.array([entry.line.clipped for entry in level])
    is_photo = np.abs(heading).min() > SKEW
    for step, near_side in ((down, boxes[:, :2]), (-down, boxes[:, 2:])):
        if is_photo or not _are_outside(everything - step, size).any():
            is_cut |= _are_outside(near_side.mean(1) + step, size)
    pitches = np.linalg.norm(down) / np.linalg.norm(boxes[:, 3] - boxes[:, 0], axis=1).clip(1e-6)
    for line in (span.line for span in spans if span.is_first and _is_sliced(span.line, size)):
        is_cut |= np.array([_is_next_to(line, entry.line, pitch) for entry, pitch in zip(level, pitches, strict=True)])
    return [Notice("list_cut_off", box=level[at].box) for at in np.flatnonzero(is_cut).tolist()]


def _is_sliced(line: TextLine, size: tuple[float, float]) -> bool:
    """Whether the edge cuts it, or it is illegible and near the edge. What is left may pass for a smaller line."""
    box, room = np.array(line.box), math.dist(line.box[0], line.box[3])
    is_at_edge = _are_outside(np.vstack([box - room, box + room]), size).any()
    is_illegible = bool(line.text) and line.transcript.mean_confidence < SLICED_CONFIDENCE
    return bool(line.text and line.clipped) or bool(is_at_edge and is_illegible)


def _is_next_to(line: TextLine, entry: TextLine, pitch: float) -> bool:
    """`pitch` is the list's, in heights of a capital."""
    return line.shares_column(entry) and 0.5 < abs(line.flat[3] - entry.flat[3]) / entry.height < NEXT_LINE * pitch


def _line_pitch(entries: Sequence[Span], boxes: np.ndarray) -> float:
    """From one row of entries to the next, in the page's unit."""
    baselines = np.array([entry.baseline for entry in entries])
    heights = np.array([entry.line.height for entry in entries])
    drops = (baselines - baselines[:, None]) / heights[:, None]
    gaps = np.where(drops > 1, drops, np.inf).min(1)
    pitch = np.median(gaps[np.isfinite(gaps)]) if np.isfinite(gaps).any() else USUAL_PITCH
    return float(pitch * np.median(np.linalg.norm(boxes[:, 3] - boxes[:, 0], axis=1)))


def _are_outside(points: np.ndarray, size: tuple[float, float]) -> np.ndarray:
    return np.asarray(((points < 0) | (points > size)).any(1))
