import textwrap

import numpy as np
import pytest
from PIL import Image, ImageDraw

import sopaletras
from tests.support import font_of, rng
from tools.synth.layout.plain import FONTS
from tools.synth.texts.words import common_words

PROSE = textwrap.wrap(" ".join(common_words("en")[:70]), 34)
SUDOKU = [
    [str((3 * (r % 3) + r // 3 + 4 * c) % 9 + 1) for c in range(9)] for r in range(9)
]
BLACK = {(1, 3), (3, 7), (4, 2)}
TABLES = {
    "sudoku": [
        [digit if (r * 7 + c * c) % 3 else "" for c, digit in enumerate(row)]
        for r, row in enumerate(SUDOKU)
    ],
    "solved sudoku": SUDOKU,
    "calendar": [
        list("LMXJVSD"),
        *(
            [str(d) if 0 < d < 32 else "" for d in range(w - 2, w + 5)]
            for w in range(0, 35, 7)
        ),
    ],
    "keyboard": ["1234567890", "QWERTYUIOP", "ASDFGHJKLÑ", "ZXCVBNM,.-"],
    "alphabet chart": ["ABCDE", "FGHIJ", "KLMNO", "PQRST", "UVWXY"],
    "filled crossword": [
        [
            "#" if (r * 3 + c * 5) % 7 == 0 else "ETAOINSRHL"[(r * r + c * 3) % 10]
            for c in range(11)
        ]
        for r in range(11)
    ],
    "open crossword": [
        [
            "#"
            if (r, c) in BLACK or (10 - r, 10 - c) in BLACK
            else "ETAOINSRHL"[(r * r + c * 3) % 10]
            for c in range(11)
        ]
        for r in range(11)
    ],
    "sudoku with a slip": [
        [SUDOKU[0][1], *SUDOKU[0][1:]],
        *SUDOKU[1:7],
        [*SUDOKU[7][:8], SUDOKU[7][0]],
        SUDOKU[8],
    ],
    "empty crossword": [
        ["#" if (r * 3 + c * 5) % 7 == 0 else "" for c in range(11)] for r in range(11)
    ],
}


def status(picture):
    return sopaletras.solve(np.asarray(picture), ["WORD"])[0].status


@pytest.mark.parametrize("light", [False, True], ids=["dark on light", "light on dark"])
@pytest.mark.parametrize("name", TABLES)
def test_other_table_is_no_puzzle(name, light):
    picture = Image.new("L", (640, 640), 255)
    draw = ImageDraw.Draw(picture)
    for r, row in enumerate(TABLES[name], 1):
        for c, text in enumerate(row, 1):
            square = [50 * c - 25, 50 * r - 25, 50 * c + 25, 50 * r + 25]
            draw.rectangle(square, 0 if text == "#" else None, 0)
            draw.text((50 * c, 50 * r), text, 0, font_of(FONTS[0], 18), "mm")
    assert status(255 - np.asarray(picture) if light else picture) == "no_puzzle"


@pytest.mark.parametrize("font", [FONTS[2], FONTS[4]], ids=["typewritten", "typeset"])
@pytest.mark.parametrize(
    "lines", [PROSE, common_words("en")[:14]], ids=["prose", "list"]
)
def test_text_is_no_puzzle(font, lines):
    picture = Image.new("L", (720, 620), 255)
    ImageDraw.Draw(picture).text(
        (30, 30), "\n".join(lines), 0, font_of(font, 18), spacing=10
    )
    assert status(picture) == "no_puzzle"


def test_noise_and_halftone_dots_are_no_puzzle():
    y, x = np.mgrid[:700, :700]
    dots = np.uint8(255) * ((x % 12 - 6) ** 2 + (y % 12 - 6) ** 2 > 12)
    assert status(dots) == "no_puzzle"
    assert status(rng().integers(0, 256, (700, 700), np.uint8)) == "no_puzzle"
