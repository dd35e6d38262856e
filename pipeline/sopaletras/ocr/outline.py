"""Which cells of a lattice belong to the puzzle: a full rectangle, or a shape with holes."""

import cv2
import numpy as np

MIN_LINE_FILL = 0.62  # a border row or column with fewer letters is ragged
FULL = 0.9  # the share of a rectangle's cells that hold something
MAX_STRAY_SHARE = 0.1  # of the rectangle's cells; more letters outside it make the grid a shape
MAX_CROWDED_SHARE = 0.34  # of a border line's glyphs; more make it running text
MAX_CROWDED_IF_COMPLETE = 0.72  # where it has a letter beside each of the next line's: a broken frame crowds too
MIN_COMPLETE_LINE = 6  # cells
MAX_LIST_LINE = 40  # cells; no list keeps step with a grid for longer
MAX_LOST_CELLS = 3  # a larger blank in a rectangle may be a hole, left for a picture


def find_outline(letters: np.ndarray, smudged: np.ndarray, crowded: np.ndarray, sure: np.ndarray) -> np.ndarray:
    """The puzzle's cells, from those that read as letters (some for `sure`), hold other ink, or are running text."""
    letters = _largest_part(_without_text(letters, crowded))
    if not letters.any():
        return letters
    box = _core(letters)
    core = np.zeros_like(letters)
    core[box] = True
    strays = letters & ~core
    sides = sum(part.any() for part in (strays[: box[0].start], strays[box[0].stop :]))
    sides += sum(part.any() for part in (strays[:, : box[1].start], strays[:, box[1].stop :]))
    few_strays = strays.sum() <= MAX_STRAY_SHARE * core.sum() and (sides <= 2 or (strays & sure).sum() <= 4)
    if few_strays and (letters | smudged)[box].mean() >= FULL:
        return core & ~_holes(core & ~letters, smudged)
    return letters | (smudged & (_neighbour_count(letters) >= 7))


def _neighbour_count(mask: np.ndarray) -> np.ndarray:
    counts = cv2.boxFilter(mask.astype(np.uint8), -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT)
    return np.asarray(counts - mask)


def _largest_part(mask: np.ndarray) -> np.ndarray:
    _, labels = cv2.connectedComponents(mask.astype(np.uint8), connectivity=8)
    return mask & (labels == np.bincount(labels[mask], minlength=1).argmax())


def _without_text(letters: np.ndarray, crowded: np.ndarray) -> np.ndarray:
    """Drop the border lines that are a list or a title. Inside the grid, a crowded letter is only near a mark."""
    letters = letters.copy()
    crowded = crowded & (_neighbour_count(letters) > 0)  # text far along the line of a heart's tip says nothing of it
    for turn in range(4):
        lines = np.rot90(letters, turn)
        for line, inner, text in zip(lines, [*lines[1:], lines[0]], np.rot90(crowded, turn), strict=True):
            is_complete = (line & inner).sum() >= max(FULL * (line | inner).sum(), MIN_COMPLETE_LINE)
            allowed = (MAX_CROWDED_IF_COMPLETE if is_complete else MAX_CROWDED_SHARE) * (line | text).sum()
            is_too_long = is_complete and line.sum() > MAX_LIST_LINE
            if is_too_long or ((line & ~text).any() and text.sum() <= max(allowed, 1)):
                break
            line[:] = text[:] = False
    return letters


def _core(letters: np.ndarray) -> tuple[slice, slice]:
    """Peel the emptiest border line until all four are well filled."""
    top, left, (bottom, right) = 0, 0, letters.shape
    while bottom - top > 1 and right - left > 1:
        inner = letters[top:bottom, left:right]
        fills = [inner[0].mean(), inner[-1].mean(), inner[:, 0].mean(), inner[:, -1].mean()]
        if min(fills) >= MIN_LINE_FILL:
            break
        side = int(np.argmin(fills))
        top, bottom, left, right = top + (side == 0), bottom - (side == 1), left + (side == 2), right - (side == 3)
    return slice(top, bottom), slice(left, right)


def _holes(unread: np.ndarray, smudged: np.ndarray) -> np.ndarray:
    """Of a rectangle's unread cells, those that were never printed, rather than lost to glare or a blot."""
    count, labels, stats, _ = cv2.connectedComponentsWithStats(unread.astype(np.uint8), connectivity=4)
    holes = np.zeros_like(unread)
    _, _, width, height = cv2.boundingRect(unread.astype(np.uint8))
    areas = stats[1:, cv2.CC_STAT_AREA]
    rounded_corners = count == 5 and not smudged[unread].any() and np.ptp(areas) == 0 and min(width, height) > 4
    for label in range(1, count):
        part = labels == label
        is_block = part.sum() == stats[label, cv2.CC_STAT_WIDTH] * stats[label, cv2.CC_STAT_HEIGHT]
        is_picture = part.sum() > 4 * MAX_LOST_CELLS or (is_block and min(stats[label, 2:4]) >= 3)
        if rounded_corners or is_picture or (part.sum() > MAX_LOST_CELLS and not smudged[part].any()):
            holes |= part
    return holes
