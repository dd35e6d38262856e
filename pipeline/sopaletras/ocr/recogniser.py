"""Read a line of print with PP-OCR's recogniser, which the rapidocr package ships."""

import unicodedata
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np

from sopaletras.model import SopaError, Spelling
from sopaletras.ocr.runtime import session

MODEL = "models/PP-OCRv6_rec_small.onnx"
HEIGHT = 48  # pixels
STRIDE = 8  # pixels of the line for each step of the output
RIVAL = 0.01  # the least probability of a character that might be the true one
UNREAD_SPACE = 1.25  # in the line's height, between the middles of two characters
BOXES = "口〇囗ロ□○"  # what it reads tick boxes as
BULLET = "•"


@cache
def _model_path() -> Path:
    # Importing rapidocr takes longer than reading a page, and only its model file is needed.
    package = find_spec("rapidocr")
    if package is None or package.origin is None or not (path := Path(package.origin).parent / MODEL).is_file():
        raise SopaError("no_list_reader")
    return path


@cache
def _characters() -> tuple[np.ndarray, list[str]]:
    """The outputs that a Latin-script page may hold, and their characters. The first is the blank."""
    known = ["", *session(_model_path()).get_modelmeta().custom_metadata_map["character"].split("\n")]
    known = [*known[:1], *filter(None, known), " "]
    kept = [
        at
        for at, text in enumerate(known)
        if len(text) != 1 or ord(text) < 0x180 or text in BOXES or unicodedata.category(text)[0] in "PS"
    ]
    return np.array(kept), [BULLET if known[at] and known[at] in BOXES else known[at] for at in kept]


def read_line(picture: np.ndarray) -> Spelling:
    width = max(round(picture.shape[1] * HEIGHT / picture.shape[0] / STRIDE), 2) * STRIDE
    pixels = cv2.resize(picture, (width, HEIGHT)).astype(np.float32) / 127.5 - 1
    kept, characters = _characters()
    steps = session(_model_path()).run(None, {"x": np.repeat(pixels[None, None], 3, 1)})[0][0][:, kept]
    best = steps.argmax(1)
    starts = np.flatnonzero(np.diff(best, prepend=-1))
    text, positions, confidences, rivals = "", [], [], []
    for start, end in zip(starts, [*starts[1:], len(best)], strict=True):
        if len(character := characters[best[start]]) != 1:
            continue
        peak = steps[start + steps[start:end, best[start]].argmax()]
        text += character
        positions.append(float(start + end) / 2 / len(best))
        confidences.append(round(float(peak[best[start]]), 3))
        rivals.append("".join(characters[at] for at in np.flatnonzero(peak > RIVAL) if at != best[start]))
    steps_apart = np.diff(positions) * width
    for at in np.flatnonzero(steps_apart > UNREAD_SPACE * HEIGHT)[::-1] + 1:  # it reads a very wide gap as nothing
        if " " not in text[at - 1 : at + 1] and steps_apart[at - 1] > 2 * np.median(steps_apart):
            text = f"{text[:at]} {text[at:]}"
            positions.insert(at, (positions[at - 1] + positions[at]) / 2)
            confidences.insert(at, 1.0)
            rivals.insert(at, "")
    return Spelling(text, tuple(positions), tuple(confidences), tuple(rivals))
