"""A second opinion on a doubtful line, from PP-OCR's recogniser, which the rapidocr package ships.

It knows more fonts than our own reader, and takes thirty times as long.
"""

import unicodedata
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np

from sopaletras.model import Spelling
from sopaletras.networks import Network
from sopaletras.ocr.lines import decode

HEIGHT, STRIDE = 48, 8  # pixels: of its input, and of the line for each step of its output
BOXES = "口〇囗ロ□○"  # what it reads tick boxes as


@cache
def _recogniser() -> tuple[Network, np.ndarray, list[str]]:
    """The network, the outputs that a Latin-script page may hold, and their characters. The first is the blank."""
    # Importing rapidocr takes longer than reading a page, and only its model file is needed.
    package = find_spec("rapidocr")
    network = Network(Path(str(package and package.origin)).parent / "models/PP-OCRv6_rec_small")
    known = ["", *filter(None, network.metadata["character"].split("\n")), " "]
    kept = [
        at
        for at, text in enumerate(known)
        if not text or (len(text) == 1 and (text < "\u0220" or text in BOXES or unicodedata.category(text)[0] in "PS"))
    ]
    return network, np.array(kept), ["•" if known[at] and known[at] in BOXES else known[at] for at in kept]


def read_line(picture: np.ndarray) -> Spelling:
    width = max(round(picture.shape[1] * HEIGHT / picture.shape[0] / STRIDE), 2) * STRIDE
    pixels = cv2.resize(picture, (width, HEIGHT), interpolation=cv2.INTER_CUBIC).astype(np.float32) / 127.5 - 1
    network, kept, characters = _recogniser()
    return decode(network.run(x=np.repeat(pixels[None, None], 3, 1))[0][0][:, kept], characters)
