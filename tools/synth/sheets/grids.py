"""Set a grid of letters, or a table that only looks like one, and the pictures that go
with it.
"""

import string
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from sopaletras.values import NO_CELL
from sopaletras.values.letters import fold
from tools.synth.fonts import bundled_fonts
from tools.synth.puzzle import Truth
from tools.synth.sheets.blocks import BLACK, Block, Pen, Run, below, paragraph
from tools.synth.words import common_words, pick, shuffled, weighted

TINTS = (
    (1, 0.85, 0.4),
    (0.65, 0.85, 0.95),
    (0.97, 0.7, 0.75),
    (0.72, 0.88, 0.56),
    (0.85, 0.76, 0.95),
    (0.88, 0.88, 0.88),
)
DEEPS = (
    (0.78, 0.15, 0.15),
    (0.1, 0.35, 0.68),
    (0.1, 0.47, 0.25),
    (0.45, 0.2, 0.6),
    (0.2, 0.2, 0.2),
    (0.8, 0.4, 0.05),
)
WHITE = (1.0, 1.0, 1.0)
ICONS = "☀☂☃★☎☘♥♣♠✈✂✎✿❄☕⚓⚽♞♫☺☁⚘✉⌛"
CLOSE_TITLES = (
    "WORD SEARCH",
    "SOPA DE LETRAS",
    "PUZZLE 12",
    "FIND THEM ALL",
    "Word Hunt",
    "PASATIEMPOS",
)
LOOKALIKES = (
    "sudoku",
    "full sudoku",
    "crossword",
    "empty crossword",
    "calendar",
    "keyboard",
    "chart",
    "tick boxes",
)


def picture(rng: Generator, side: float) -> Block:
    """An icon, or a drawing of ovals and polygons."""
    block = Block(side, side)
    if rng.random() < 0.6:
        pen, icon = (
            Pen(bundled_fonts()[0], 0.72 * side, pick(rng, (*DEEPS, BLACK))),
            pick(rng, ICONS),
        )
        block.runs.append(
            Run(icon, pen, "picture", None, (side - pen.width(icon)) / 2, 0.88 * side)
        )
        return block
    for _ in range(rng.integers(3, 12)):
        kind = pick(rng, ("oval", "oval", "polygon", "line"))
        points = side * (
            0.5
            + rng.uniform(-0.48, 0.48, (2 if kind == "oval" else 5, 2))
            * rng.uniform(0.3, 1)
        )
        block.draw(
            kind,
            points,
            fill=pick(rng, (None, WHITE, *TINTS, *DEEPS)) if kind != "line" else None,
            width=rng.uniform(0.6, 2),
        )
    return block


def set_grid(
    rng: Generator,
    truth: Truth,
    pen: Pen,
    tag: object,
    worn: bool = False,
    tight: bool = False,
) -> Block:
    """`tag` stays with the cells' centres. A `worn` grid shows some of its answers."""
    cells, is_lower = _printed_cells(rng, truth)
    present, is_inked = cells != NO_CELL, (cells != NO_CELL) & (cells != "")
    widest = max(pen.width(text) for text in cells.flat)
    pitch = _pitch(rng, pen.size, widest, tight=tight, has_tokens=bool(truth.tokens))
    style = _style(rng, tight=tight, is_shaped=not present.all())
    if style in ("tiles", "rings"):
        pitch = np.maximum(pitch, 1.45 * max(widest, 1.3 * pen.size))
    labelled = (
        rng.random() < 0.12
        and style in ("none", "cells")
        and present.all()
        and max(cells.shape) < 26
    )
    border = pitch * (1.0 + labelled * 0.7)
    centres = border + np.moveaxis(np.indices(cells.shape)[::-1], 0, -1) * pitch

    block = Block(*(centres[-1, -1] + pitch))
    block.draw("centres", centres, tag=(tag, is_inked))
    line = {
        "width": pen.size * rng.uniform(0.03, 0.12),
        "stroke": pick(rng, (pen.colour, pen.colour, (0.6,) * 3)),
    }
    if style in ("frame", "dashes", "panel", "dark"):
        line = _draw_frame(rng, block, centres, pitch, pen.size, style, line)
        pen = replace(
            pen, colour={"dark": WHITE, "panel": BLACK}.get(style, pen.colour)
        )
    if style == "hull":
        _draw_hull(rng, block, centres[present], pitch, line)
    _draw_cells(rng, block, centres, present, pitch, style, line)
    banded = _draw_answers(rng, block, truth, centres, pitch) if worn else set()

    # Some tables set their letters flush left.
    is_centred = style == "cells" or rng.random() < 0.93
    letter_pen = replace(pen, colour=BLACK) if style == "tiles" else pen
    for row, column in np.argwhere(is_inked).tolist():
        own = (
            replace(pen, colour=WHITE)
            if (row + 1, column + 1) in banded
            else letter_pen
        )
        run = _cell_run(
            cells[row, column],
            centres[row, column],
            own,
            is_centred=is_centred,
            is_lower=is_lower,
        )
        block.runs.append(run)
    if labelled:
        _draw_labels(
            rng, block, centres, pitch, pen, line if style == "cells" else None
        )
    _fill_holes(rng, block, centres, present, pitch, pen)
    if (
        style == "none"
        and not labelled
        and rng.random() < (0.12 if present.all() else 0.5)
    ):
        return _with_close_print(rng, block, pitch, pen)
    return block


def _printed_cells(rng: Generator, truth: Truth) -> tuple[np.ndarray, bool]:
    """Each cell's text, and whether they are in lower case."""
    cells = np.array(truth.tokens or [list(row) for row in truth.rows], object)
    is_lower = rng.random() < 0.15 and "İ" not in cells
    wildcard = pick(rng, ("○", "○", "○", "_", "*", "★", "", "●", "□"))

    def printed(text: str) -> str:
        return (
            wildcard
            if text == "*"
            else (text.lower() if is_lower else text).replace("ẞ", "ß")
        )

    return np.vectorize(printed, otypes=[object])(cells), is_lower


def _pitch(
    rng: Generator, size: float, widest: float, *, tight: bool, has_tokens: bool
) -> np.ndarray:
    """Across and down."""
    down = size * (rng.uniform(1.3, 1.6) if tight else rng.uniform(1.6, 2.9))
    across = down * pick(rng, (1, 1, 1, rng.uniform(0.8, 1.5)))
    least = widest * (1.02 if tight else 1.15) + size * 0.55 * has_tokens
    return np.array([max(across, least), down])


def _style(rng: Generator, *, tight: bool, is_shaped: bool) -> str:
    plain = {"none": 5, "frame": 5, "cells": 0 if tight else 7}
    fancy = {"tiles": 0.7, "rings": 0.4, "dashes": 1, "panel": 1, "dark": 0.5}
    return weighted(
        rng, plain | fancy | {"outline": 4 * is_shaped, "hull": 5 * is_shaped}
    )


def _draw_frame(
    rng: Generator,
    block: Block,
    centres: np.ndarray,
    pitch: np.ndarray,
    size: float,
    style: str,
    line: dict,
) -> dict:
    """Gives the line that it was drawn with."""
    room = pitch * rng.uniform(0.55, 1)
    dash = pick(
        rng,
        ((0.5 * size, 0.4 * size), (0.15 * size, 0.5 * size), (size, pitch[0] - size)),
    )
    line = line | {
        "dash": dash if style == "dashes" else (),
        "width": line["width"] * pick(rng, (1, 2, 4)),
    }
    fills = {"panel": TINTS, "dark": DEEPS}.get(style)
    fill = pick(rng, fills) if fills else None
    corners = [centres[0, 0] - room, centres[-1, -1] + room]
    block.draw("box", corners, fill=fill, radius=pick(rng, (0, 0, size)), **line)
    return line


def _draw_hull(
    rng: Generator, block: Block, centres: np.ndarray, pitch: np.ndarray, line: dict
) -> None:
    reach = (
        pitch * rng.uniform(0.45, 0.95) * np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
    )
    corners = (centres[:, None] + reach).reshape(-1, 2).astype(np.float32)
    block.draw(
        "polygon",
        cv2.convexHull(corners)[:, 0],
        **line | {"width": line["width"] * pick(rng, (1, 3, 6))},
    )


def _cell_run(
    text: str, centre: np.ndarray, pen: Pen, *, is_centred: bool, is_lower: bool
) -> Run:
    (x, y), is_sign = centre.tolist(), text in "○●□"
    own = replace(pen, size=pen.size * 0.7) if is_sign else pen
    x -= 0.5 * own.width(text) if is_centred else 0.5 * pen.size * 0.7
    drop = 0.38 if is_lower and not is_sign else 0.5
    return Run(text, own, "cell", None, x, y + own.size * drop)


def _fill_holes(
    rng: Generator,
    block: Block,
    centres: np.ndarray,
    present: np.ndarray,
    pitch: np.ndarray,
    pen: Pen,
) -> None:
    holes = np.argwhere(~present)
    if not len(holes):
        return
    extent = np.ptp(holes, axis=0) + 1
    if len(holes) == np.prod(extent) and rng.random() < 0.85:
        side = (pitch * extent[::-1]).min() * 0.9
        block.put(picture(rng, side), *(centres[~present].mean(0) - side / 2))
    elif rng.random() < 0.4:
        _fill_corners(rng, block, centres, present, pitch, pen)


def _with_close_print(
    rng: Generator, grid: Block, pitch: np.ndarray, pen: Pen
) -> Block:
    """A title in the grid's own type, where its next row would be."""
    pen = replace(pen, size=pen.size * rng.uniform(0.85, 1.2))
    title = paragraph(
        [Run(pick(rng, CLOSE_TITLES), pen, "heading")], grid.width, 1.5, 0.5
    )
    gap = pitch[1] * rng.uniform(-0.1, 0.25) - 0.7 * pen.size
    return below([title, grid] if rng.random() < 0.7 else [grid, title], gap, 0.5)


def _fill_corners(
    rng: Generator,
    block: Block,
    centres: np.ndarray,
    present: np.ndarray,
    pitch: np.ndarray,
    pen: Pen,
) -> None:
    """Print and pictures in the room that a shape leaves."""
    free = ~cv2.dilate(present.astype(np.uint8), np.ones((3, 5), np.uint8)).astype(bool)
    pen, is_text = (
        replace(pen, size=pen.size * rng.uniform(0.6, 1.1)),
        rng.random() < 0.6,
    )
    for row, column in np.argwhere(
        free[:, :-1] & free[:, 1:] & (np.arange(free.shape[1] - 1) % 3 == 0)
    ):
        if is_text:
            block.runs.append(
                Run(
                    pick(rng, ("Word", "FUN", "Search", "PLAY", "Sopa", "No. 7")),
                    pen,
                    "picture",
                    None,
                    *centres[row, column] - (pitch[0] / 3, 0),
                )
            )
        elif row % 2 and rng.random() < 0.5:
            block.put(
                picture(rng, 1.6 * pitch.min()), *centres[row, column] - pitch / 2
            )


def _draw_cells(
    rng: Generator,
    block: Block,
    centres: np.ndarray,
    present: np.ndarray,
    pitch: np.ndarray,
    style: str,
    line: dict,
) -> None:
    padded, reach = np.pad(present, 1), rng.uniform(0.5, 0.56)
    for row, column in (
        np.argwhere(present) if style in ("cells", "tiles", "rings", "outline") else ()
    ):
        centre = centres[row, column]
        if style == "tiles":
            block.draw(
                "box",
                [centre - 0.46 * pitch, centre + 0.46 * pitch],
                stroke=None,
                fill=pick(rng, TINTS),
                radius=2,
            )
        elif style == "outline":
            for step in (
                np.array(step)
                for step in ((0, 1), (1, 0), (0, -1), (-1, 0))
                if not padded[row + 1 + step[1], column + 1 + step[0]]
            ):
                ends = [
                    centre + reach * pitch * (step + side * step[::-1])
                    for side in (-1, 1)
                ]
                block.draw("line", ends, **line | {"width": 2 * line["width"]})
        else:
            block.draw(
                "box" if style == "cells" else "oval",
                [centre - pitch / 2, centre + pitch / 2],
                **line,
            )


def _draw_answers(
    rng: Generator, block: Block, truth: Truth, centres: np.ndarray, pitch: np.ndarray
) -> set[tuple[int, int]]:
    """Returns the cells whose letters must turn white."""
    tool, banded = pick(rng, ("band", "highlighter", "stroke", "loop")), set()
    for place in list(truth.words.values())[: rng.integers(1, len(truth.words) + 2)]:
        points = centres[tuple(np.array(place.cells).T - 1)]
        if tool == "loop":
            along = (points[-1] - points[0]) / max(
                np.linalg.norm(points[-1] - points[0]), 1
            )
            arc = (
                0.42
                * pitch.min()
                * np.exp(1j * np.linspace(-1.57, 1.57, 7))
                * complex(*along)
            )
            ends = [
                points[end] + sign * np.stack([arc.real, arc.imag], 1)
                for end, sign in ((-1, 1), (0, -1))
            ]
            block.draw(
                "polygon",
                np.concatenate(ends),
                stroke=pick(rng, DEEPS),
                width=pitch.min() / 26,
            )
        else:
            colour, width = (
                pick(rng, TINTS if tool == "highlighter" else DEEPS),
                0.05 if tool == "stroke" else 0.78,
            )
            block.draw("line", points, stroke=colour, width=width * pitch.min())
            banded |= set(place.cells) if tool == "band" else set()
    return banded


def _draw_labels(
    rng: Generator,
    block: Block,
    centres: np.ndarray,
    pitch: np.ndarray,
    pen: Pen,
    line: dict | None,
) -> None:
    pen = replace(pen, size=pen.size * pick(rng, (1, 1, 0.75)))
    for edge, step in ((centres[0], (0, 1)), (centres[:, 0], (1, 0))):
        names = pick(
            rng, (string.ascii_uppercase, [str(number) for number in range(1, 27)])
        )
        for centre, name in zip(edge - pitch * step, names, strict=False):
            block.runs.append(
                Run(
                    name,
                    pen,
                    "furniture",
                    None,
                    centre[0] - pen.width(name) / 2,
                    centre[1] + pen.size / 2,
                )
            )
            if line:
                block.draw("box", [centre - pitch / 2, centre + pitch / 2], **line)


def set_lookalike(rng: Generator, kind: str, pen: Pen, lang: str) -> Block:
    """A table of characters that is no word search."""
    side = int(pick(rng, (9, 9, 9, 6)) if "sudoku" in kind else rng.integers(7, 16))
    if "sudoku" in kind:
        signs, tall = (
            shuffled(rng, pick(rng, ("123456789",) * 4 + ("ABCDEFGHI",))[:side]),
            side // 3,
        )
        rows = [
            [
                signs[(3 * (r % tall) + r // tall + c) % side]
                for c in shuffled(np.random.default_rng(side), range(side))
            ]
            for r in shuffled(rng, range(side))
        ]
        rows = [
            [
                sign if kind == "full sudoku" or rng.random() < 0.5 else ""
                for sign in row
            ]
            for row in rows
        ]
    elif "crossword" in kind:
        black, letters = (
            rng.random((side, side)) < rng.uniform(0.015, 0.14),
            fold("".join(shuffled(rng, common_words(lang)))),
        )
        black |= (
            black[::-1, ::-1] if rng.random() < 0.8 else rng.random((side, side)) < 0.12
        )
        rows = [
            [
                "#" if black[r, c] else letters[r * side + c] * (kind == "crossword")
                for c in range(side)
            ]
            for r in range(side)
        ]
    elif kind == "calendar":
        first = int(rng.integers(-5, 2))
        rows = [
            list(pick(rng, ("LMXJVSD", "SMTWTFS"))),
            *(
                [str(d) * (0 < d < 32) for d in range(w + first, w + first + 7)]
                for w in range(0, 35, 7)
            ),
        ]
    elif kind == "keyboard":
        rows = [
            list(row)
            for row in ("1234567890", "QWERTYUIOP", "ASDFGHJKLÑ", "ZXCVBNM,.-")
        ]
    else:
        signs, side = (
            (string.ascii_uppercase + string.digits)
            if kind == "chart"
            else pick(rng, "O□●X") * 60,
            int(rng.integers(4, 8)),
        )
        rows = [
            list(signs[first : first + side])
            for first in range(0, min(len(signs), side * 6) - side + 1, side)
        ]
    pitch, ruled = (
        pen.size * rng.uniform(2, 2.8),
        "cross" in kind or rng.random() < 0.75,
    )
    centres = (
        pitch + np.moveaxis(np.indices((len(rows), len(rows[0])))[::-1], 0, -1) * pitch
    )
    block = Block(*(centres[-1, -1] + pitch))
    block.draw("centres", centres, tag=(None, np.ones(centres.shape[:2], bool)))
    for (x, y), text in zip(
        centres.reshape(-1, 2).tolist(),
        (text for row in rows for text in row),
        strict=True,
    ):
        if ruled:
            block.draw(
                "box",
                [(x - pitch / 2, y - pitch / 2), (x + pitch / 2, y + pitch / 2)],
                fill=BLACK if text == "#" else None,
            )
        block.runs += [
            Run(text, pen, "cell", None, x - pen.width(text) / 2, y + pen.size / 2)
        ] * (text not in "#")
    return block
