"""A whole worksheet that a pupil has worked on, as a photo, a grey scan or a 1-bit
copy.
"""

import io
from dataclasses import dataclass, replace

import numpy as np
import pypdfium2
from numpy.random import Generator
from PIL import Image

from tools.synth import damage
from tools.synth.camera import photograph
from tools.synth.page import Sheet
from tools.synth.pen import strokes
from tools.synth.pen.hands import Hand, Work, do_work
from tools.synth.pen.inking import Paper
from tools.synth.sheets.output import as_pdf, random_shot
from tools.synth.sheets.worksheet import Worksheet

LETTER = 17  # pixels, of the smallest print
MAX_SIDE = 2000  # pixels


@dataclass(frozen=True)
class WorkedSheet:
    pixels: np.ndarray
    work: Work

    def as_jpeg(self) -> bytes:
        file = io.BytesIO()
        Image.fromarray(self.pixels).save(file, "JPEG", quality=88)
        return file.getvalue()


def worked_sheet(
    rng: Generator, sheet: Worksheet, hand: Hand, medium: str, share: float = 0.7
) -> WorkedSheet:
    """`medium` is photo, scan or copy.

    The pupil finds about `share` of the first puzzle's words.
    """
    scale = min(
        LETTER / sheet.smallest, MAX_SIDE / max(sheet.page.width, sheet.page.height)
    )
    with pypdfium2.PdfDocument(as_pdf(sheet)) as document:
        pixels = np.array(document[0].render(scale).to_pil().convert("RGB"), np.float32)
    shape = next(
        own for own in sheet.page.shapes if own.kind == "centres" and own.tag[0] == 0
    )
    origin, pitch = (
        shape.points[0, 0] * scale,
        (shape.points[1, 1] - shape.points[0, 0]) * scale,
    )
    places = {word: place.cells for word, place in sheet.puzzles[0].truth.words.items()}
    work, paper = (
        do_work(rng, places, shape.tag[1], hand, share),
        Paper(pixels, origin, pitch, rng),
    )
    paper.mark(work, hand)

    def in_cells(point: tuple[float, float]) -> complex:
        return complex(*(np.array(point) * scale - origin) / pitch)

    pen, crosses_off = (
        replace(hand, tool="line", shake=0.02, opacity=0.9),
        rng.random() < 0.5,
    )
    colour = (
        hand.colours[0] if hand.colours[0].mean() < 130 else np.array([30, 45, 150])
    )
    for run in sheet.page.runs:
        start, end = (
            in_cells(np.mean([run.corners[top], run.corners[3 - top]], 0))
            for top in (0, 1)
        )
        is_entry = run.role == "entry" and run.item[0] == 0
        # Some cross off a word that they have not marked.
        if (
            is_entry
            and crosses_off
            and (
                sheet.puzzles[0].words[run.item[1]] in work.marked or rng.random() < 0.2
            )
        ):
            paper.draw(
                [strokes.line(np.array([start, end]), rng, 0.02, 0.1)],
                0.045,
                colour,
                pen,
            )
        elif run.text.startswith("____"):
            paper.draw(
                [_handwriting(start, min((end - start).real, 5), rng)],
                0.05,
                colour,
                pen,
            )
    if rng.random() < 0.3:
        paper.doodle(complex(-1.2, rng.uniform(0, len(shape.points))), pen)
    return WorkedSheet(_taken(rng, pixels, medium, scale * sheet.smallest), work)


def _handwriting(start: complex, length: float, rng: Generator) -> np.ndarray:
    turns = np.linspace(0, 12 * length, int(60 * length) + 2)
    heights = np.interp(
        turns, np.linspace(0, turns[-1], 14), rng.uniform(0.08, 0.3, 14)
    )
    return (
        start
        + 0.2
        + turns / 13
        + 0.12 * np.sin(turns)
        + 1j * heights * (np.cos(turns) - 0.8)
    )


def _taken(
    rng: Generator, pixels: np.ndarray, medium: str, letter: float
) -> np.ndarray:
    shot = replace(
        random_shot(rng, "photo" if medium == "photo" else "scan", False), letter=letter
    )
    photo = photograph(
        Sheet(damage.to_bytes(pixels), np.zeros((1, 1, 2))), letter, shot, rng
    ).pixels
    if medium == "photo":
        return photo
    grey = np.asarray(Image.fromarray(photo).convert("L"))
    return (
        damage.to_bytes(damage.dither(grey * np.float32(1.2), rng))
        if medium == "copy"
        else grey
    )
