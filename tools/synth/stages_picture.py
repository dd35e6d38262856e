"""The manual's picture of the four stages, drawn with the library's own calls."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

import sopaletras
from sopaletras.press.typesetter import FONT

WIDTH, HEIGHT, GAP, HEADING = 400, 480, 16, 48  # pixels


def draw_stages(photo: Path) -> Image.Image:
    (grid,) = sopaletras.detect(photo)
    matrix = sopaletras.read(grid)
    listed = sopaletras.solve(photo)[0].puzzles[0].words
    results = sopaletras.solve(matrix, [word.word for word in listed])
    panels = {
        "detect": _with_centres(Image.open(photo), grid.centres),
        "read": _with_letters(grid.image, matrix),
        "solve": Image.fromarray(sopaletras.draw(matrix, results)),
        "draw": Image.fromarray(sopaletras.draw(photo, results, grid=grid)),
    }
    whole = Image.new("RGB", (4 * (WIDTH + GAP) - GAP, HEADING + HEIGHT), "white")
    font = ImageFont.truetype(FONT, 26)
    for at, (name, panel) in enumerate(panels.items()):
        left = at * (WIDTH + GAP)
        panel.thumbnail((WIDTH, HEIGHT))
        whole.paste(panel, (left + (WIDTH - panel.width) // 2, HEADING))
        middle = (left + WIDTH / 2, HEADING / 2)
        ImageDraw.Draw(whole).text(middle, f"{at + 1}. {name}", "black", font, "mm")
    return whole


def _with_centres(picture: Image.Image, centres: np.ndarray) -> Image.Image:
    for line in (*centres, *centres.swapaxes(0, 1)):
        ImageDraw.Draw(picture).line(line.ravel().tolist(), (0, 114, 178), 4)
    return picture


def _with_letters(deskewed: np.ndarray, matrix: np.ndarray) -> Image.Image:
    picture = Image.fromarray(deskewed).convert("RGB").resize((2 * WIDTH, 2 * WIDTH))
    down, across = np.divide(2 * WIDTH, matrix.shape)
    font = ImageFont.truetype(FONT, 0.4 * across)
    for (row, column), letter in np.ndenumerate(matrix):
        corner = (across * (column + 0.84), down * (row + 0.78))
        ImageDraw.Draw(picture).text(corner, letter, (200, 30, 30), font, "mm")
    return picture
