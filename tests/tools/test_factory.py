"""A page's truth is what Chromium printed, through the pen and the camera."""

import numpy as np
import pypdfium2
import pytest

from sopaletras.values.letters import fold
from tests.support import rng
from tools.synth.camera.lens import Shot
from tools.synth.layout.factory import FORMS, KINDS, TWISTS, Recipe, make_page
from tools.synth.layout.fonts import bundled_fonts
from tools.synth.layout.plain import Style, plain_page
from tools.synth.layout.printed_lines import printed_lines, spelt
from tools.synth.pictures import take
from tools.synth.texts.puzzle import SHAPES, make_puzzle, syllables
from tools.synth.texts.riddles import DISGUISES

RECIPES = {
    **{kind: Recipe(kind, "columns") for kind in KINDS if KINDS[kind]},
    **{form: Recipe("worksheet", form) for form in FORMS if form not in DISGUISES},
    "every twist": Recipe("worksheet", "columns", twists=frozenset(TWISTS)),
}


@pytest.mark.parametrize("name", RECIPES)
def test_page_prints_its_grid_and_each_entry_where_its_truth_says(name):
    page = make_page(3, bundled_fonts(), RECIPES[name])
    for puzzle in page.puzzles:
        entries = [""] * len(puzzle.words)
        for word in page.words:
            if word.role == "entry" and word.item[0] == puzzle.number:
                entries[word.item[1]] += fold(word.text)
        assert entries == list(map(fold, puzzle.words))
        rows = map("".join, page.grid_of(puzzle.number).texts)
        assert tuple(map(str.upper, rows)) == puzzle.truth.rows

    # PDFium, which knows nothing of the DOM, finds each letter in its box.
    page, sheet = take(page, rng(), "pdf").page, pypdfium2.PdfDocument(page.pdf)[0]
    text = sheet.get_textpage()
    for at, (x, y) in enumerate(page.letters.mean(1)):
        word = page.word_of(at)
        if (
            word.role == "entry" and word.text.isalnum() and "f" not in word.text
        ):  # fi is one
            level = sheet.get_height() - y
            near = (x - 0.5, level - 1, x + 0.5, level + 1)
            assert word.text[at - word.first] in text.get_text_bounded(*near)


def test_camera_keeps_every_cell_on_its_ink():
    truth = make_puzzle(rng(), (9, 9), 0, filler=["●"])
    page = plain_page(truth, Style(pitch=(3, 3)))
    shot = Shot(
        turn=25, tilt=30, curl=1, gutter=0.5, slip=1.4, stretch=0.8, mirror=True
    )
    picture = take(page, rng(), "photo", 12, shot)
    x, y = picture.page.grids[0].centres.astype(int).reshape(-1, 2).T
    assert picture.pixels[y, x].max() < 70
    assert np.median(picture.pixels[y + 12, x + 6]) > 150


def test_lines_of_print_part_at_columns_and_keep_their_spaces():
    entries = ["SEA LION", "CRAB", "WAVE", "BLUE WHALE"]
    style = Style(title="", furniture=False, bullet="number", list_size=0.5)
    page = plain_page(make_puzzle(rng(), (9, 12), entries), style, entries)
    lines = {spelt(page, page.letters_of(own)) for own in printed_lines(page, 1.3)}
    assert lines == {"1. SEA LION", "2. CRAB", "3. WAVE", "4. BLUE WHALE"}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    ("neighbours", "reach"), [("straight", 2), ("sides", 1), ("touching", 2)]
)
def test_setter_spells_each_word_in_cells_that_touch(shape, neighbours, reach):
    truth = make_puzzle(rng(), (11, 11), 6, "es", shape, None, syllables, neighbours)
    assert len(truth.words) == 6
    for word, place in truth.words.items():
        assert "".join(truth.tokens[r - 1][c - 1] for r, c in place.cells) == fold(word)
        assert (np.diff(place.cells, axis=0) ** 2).sum(1).max() <= reach
