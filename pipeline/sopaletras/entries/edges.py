"""Whether the picture's edge may have cut a list short."""

from collections.abc import Sequence

import numpy as np

from sopaletras.entries.tokens import Token
from sopaletras.model import Grid, Notice

SKEW = 0.01  # the slope from which lines are those of a photo, whose edges nobody chose
NEXT_LINE = 1.15  # in line pitches: how far beyond an entry the next one would show


def cut_off(entries: Sequence[Token], tokens: Sequence[Token], grid: Grid, size: tuple[float, float]) -> list[Notice]:
    """Where an entry touches the edge, or where the list's next line would lie wholly beyond it.

    A level picture that is as tight on its far side was cropped by someone who saw the whole list.
    """
    if not entries:
        return []
    boxes, baselines = np.array([entry.box for entry in entries]), np.array([entry.baseline for entry in entries])
    drops = baselines - baselines[:, None]
    gaps = np.where(drops > np.array([entry.size for entry in entries])[:, None], drops, np.inf).min(1)
    cut = np.array([entry.line.clipped for entry in entries])
    if np.isfinite(gaps).any():
        along = boxes[:, 1] - boxes[:, 0]
        scale = np.linalg.norm(along, axis=1).sum() / sum(entry.sides[1] - entry.sides[0] for entry in entries)
        heading = along.sum(0) / np.linalg.norm(along.sum(0))
        down = np.array([-heading[1], heading[0]]) * scale * np.median(gaps[np.isfinite(gaps)]) * NEXT_LINE
        corners = [point for token in tokens if token.text for point in token.line.box]
        everything = np.vstack([corners or boxes[0], *([] if grid.centres is None else grid.centres[[0, -1]])])

        def is_outside(points: np.ndarray) -> np.ndarray:
            return np.asarray(((points < 0) | (points > size)).any(1))

        for step, near_side in ((down, boxes[:, :2]), (-down, boxes[:, 2:])):
            if np.abs(heading).min() > SKEW or not is_outside(everything - step).any():
                cut |= is_outside(near_side.mean(1) + step)
    return [Notice("list_cut_off", box=entries[at].box) for at in np.flatnonzero(cut).tolist()]
