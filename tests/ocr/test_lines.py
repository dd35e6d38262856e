"""Lists as worksheets decorate them: on panels, in tables, beside icons, on curled or
grainy paper.
"""

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw

from tests.support import font_of, rng, solve_one
from tools.synth.layout.plain import FONTS, Style, typeset
from tools.synth.texts.puzzle import make_puzzle

WORDS = [
    "ventana",
    "guitarra",
    "pelota",
    "montaje",
    "estrella",
    "juguete",
    "paraguas",
    "conejo",
]
TRUTH = make_puzzle(rng(), (11, 11), WORDS)
GRID = typeset(
    TRUTH, Style(letter=22, list_at="none", furniture=False, title="")
).pixels
WIDTH = GRID.shape[1]
FONT = font_of(FONTS[0], 16)


def listed(panel, grid=GRID):
    return sorted(
        word.word for word in solve_one(np.vstack([grid, np.asarray(panel)])).words
    )


def column(paper="white", ink="black", decorate=lambda draw, box: None):
    panel = Image.new("RGB", (WIDTH, 340), paper)
    draw = ImageDraw.Draw(panel)
    for at, word in enumerate(WORDS):
        foot = 36 + 38 * at
        draw.text((100, foot), word, ink, FONT, "ls")
        decorate(draw, (100, foot - 17, 100 + FONT.getlength(word), foot))
    return panel


def test_list_is_read_in_its_own_shade_whatever_the_grids():
    assert listed(column("navy", "white")) == sorted(WORDS)
    assert listed(column(), 255 - GRID) == sorted(WORDS)


@pytest.mark.parametrize(
    "decorate",
    [
        lambda draw, box: draw.rectangle(
            [90, box[1] - 18, 260, box[3] + 3], None, "black", 1
        ),
        lambda draw, box: draw.rounded_rectangle(
            [box[0] - 14, box[1] - 6, box[2] + 14, box[3] + 10], 14, None, 0, 2
        ),
        lambda draw, box: draw.line(
            [box[0], box[3] + 1, box[2], box[3] + 1], "black", 2
        ),
    ],
    ids=["table", "boxes", "underlined"],
)
def test_rules_that_touch_the_entries_do_not_hide_them(decorate):
    assert listed(column(decorate=decorate)) == sorted(WORDS)


def test_list_does_not_run_on_into_the_grain_beside_the_page():
    panel = np.array(column())
    panel[:, :88] = cv2.GaussianBlur(
        rng().normal(110, 70, (340, 88)), (0, 0), 1.5
    ).clip(0, 255)[..., None]
    assert listed(panel) == sorted(WORDS)


def test_close_lines_follow_the_curl_and_lend_each_other_no_accents():
    panel = Image.new("RGB", (WIDTH, 160), "white")
    capitals = [word.upper() for word in WORDS]
    for at, words in enumerate((capitals[:4], capitals[4:])):
        ImageDraw.Draw(panel).text(
            (60, 50 + 21 * at), " | ".join(words), "black", font_of(FONTS[0], 15), "ls"
        )
    y, x = np.mgrid[:160, :WIDTH].astype(np.float32)
    bent = y - 45 * np.sin(x * np.float32(np.pi / WIDTH))
    curled = cv2.remap(np.asarray(panel), x, bent, 1, borderMode=1)
    assert listed(curled) == sorted(capitals)


def test_entries_on_the_edge_of_a_shadow_are_kept():
    light = np.interp(np.arange(WIDTH), (150, 180), (0.55, 1))[:, None]
    assert listed((np.asarray(column()) * light).astype(np.uint8)) == sorted(WORDS)
