"""Whether the picture's edge may have cut a list short."""

from collections.abc import Sequence

import numpy as np

from sopaletras.model import Notice
from sopaletras.wordlist.tokens import Token

SKEW = 0.004  # the slope of lines in a photo or a scan. A level picture was cropped by someone who saw the list.


def cut_off(entries: Sequence[Token], others: Sequence[Token], size: tuple[float, float]) -> list[Notice]:
    """Where an entry touches the edge, or where the list's next line would lie wholly beyond it."""
    if not entries:
        return []
    boxes, baselines = np.array([entry.box for entry in entries]), np.array([entry.baseline for entry in entries])
    heights = np.array([entry.size for entry in entries])
    gaps = np.where(baselines - baselines[:, None] > heights[:, None], baselines - baselines[:, None], np.inf).min(1)
    cut = np.array([entry.line.clipped for entry in entries])
    if np.isfinite(gaps).any():
        along = boxes[:, 1] - boxes[:, 0]
        scale = np.linalg.norm(along, axis=1).sum() / sum(entry.sides[1] - entry.sides[0] for entry in entries)
        heading = along.sum(0) / np.linalg.norm(along.sum(0))
        down = np.array([-heading[1], heading[0]]) * scale * np.median(gaps[np.isfinite(gaps)])
        for step, near_side in ((down, boxes[:, :2]), (-down, boxes[:, 2:])):
            points = near_side.mean(1) + step * 1.15
            cut |= ((points < 0) | (points > size)).any(1)
    return [Notice("list_cut_off", box=entries[at].box) for at in np.flatnonzero(cut).tolist()]
