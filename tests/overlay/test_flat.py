"""`--flat` gives the sheet alone, as a scanner would."""

import io
import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image

import sopaletras
from sopaletras.overlay.copies import copies_of
from sopaletras.overlay.moving import centres_of
from sopaletras.values.options import DrawOptions
from tests.support import SAMPLES, found, keys, rng, solve_one, write_book
from tools.synth.camera import damage
from tools.synth.camera.lens import Shot, photograph
from tools.synth.camera.spreads import Binding, open_book, scanned
from tools.synth.layout.plain import Style, book_page, draw_list, typeset
from tools.synth.texts.puzzle import make_puzzle

TRUTH = make_puzzle(rng(), (11, 13), 8)
CROOKED = Shot(letter=20, size=(1500, 1500), turn=12, tilt=25, curl=0.8, shadow=0.4)


@cache
def photo(shot=CROOKED, **style):
    sheet = typeset(TRUTH, Style(letter=22, furniture=False, **style))
    return photograph(sheet, 22, shot, rng()).pixels


def unmarked(pixels, words=None):
    (result,) = sopaletras.solve(pixels, words)
    (copy,) = copies_of(pixels, result, DrawOptions(flat=True))
    return copy.pixels


@pytest.mark.parametrize("turn", [12, 100, 185])
def test_sheet_comes_upright_straight_and_whole(turn):
    puzzle = solve_one(unmarked(photo(replace(CROOKED, turn=turn))))
    assert (puzzle.grid, found(puzzle)) == (TRUTH.rows, keys(TRUTH.words))
    x, y = np.moveaxis(centres_of(puzzle), 2, 0)
    pitch = np.diff(x).mean()
    assert max(np.ptp(y, axis=1).max(), np.ptp(x, axis=0).max()) < pitch / 5
    assert np.diff(y, axis=0).mean() == pytest.approx(pitch, rel=0.08)


def test_desk_and_shadow_are_gone():
    flat = unmarked(photo())
    sides = (flat[:8], flat[-8:], flat[:, :8], flat[:, -8:])
    assert min(side.min() for side in sides) > 220
    parts = (
        own for row in np.array_split(flat, 6) for own in np.array_split(row, 6, 1)
    )
    papers = [np.percentile(own, 70) for own in parts]
    assert min(papers) > 245
    assert np.percentile(flat, 1) < 50


@pytest.mark.parametrize("place", ["below", "left"])
def test_list_that_was_not_read_is_kept_all_the_same(place):
    flat = unmarked(photo(list_at=place, list_gap=5), TRUTH.words)
    assert found(solve_one(flat)) == keys(TRUTH.words)


def test_coloured_paper_keeps_its_colour():
    red, green, blue = np.median(unmarked(photo(paper=(250, 170, 60))), (0, 1))
    assert red > 220
    assert (green / red, blue / red) == pytest.approx((0.68, 0.24), abs=0.12)


def test_dark_screen_stays_dark():
    style = Style(letter=22, paper=(25, 25, 30), ink=(240, 240, 240), furniture=False)
    flat = unmarked(typeset(TRUTH, style).pixels)
    assert np.median(flat) < 40
    assert found(solve_one(flat)) == keys(TRUTH.words)


def test_bands_lie_on_their_letters_and_the_json_keeps_the_photos_places(sopa):
    Image.fromarray(photo()).save("photo.png")
    (plain,) = sopa("solve", "photo.png", "--json", "--format", "none").records
    (record,) = sopa("solve", "photo.png", "--json", "--flat").records
    assert record | {"output": None} == plain
    marked = np.asarray(Image.open("photo.solved.png"))
    centres = centres_of(solve_one(unmarked(photo()))).astype(int)
    is_tinted = (
        np.ptp(damage.blur(marked, 8), axis=2)[centres[..., 1], centres[..., 0]] > 15
    )
    used = {cell for place in TRUTH.words.values() for cell in place.cells}
    assert set(map(tuple, np.argwhere(is_tinted) + 1)) == used

    Path("stored.json").write_text(json.dumps(record))
    assert sopa("draw", "stored.json", "--flat", "--out", "again.png").code == 0
    assert (np.asarray(Image.open("again.png")) == marked).all()


def test_open_book_gives_each_page():
    out = io.BytesIO()
    (result,) = sopaletras.solve(
        SAMPLES / "open-book.jpg", out=out, format="pdf", flat=True
    )
    assert len(pypdfium2.PdfDocument(out.getvalue())) == len(result.sheets) == 2
    both = sopaletras.draw(SAMPLES / "open-book.jpg", [result], flat=True, hint=True)
    shapes = [own.shape for own in sopaletras.detect(both)]
    assert shapes == [own.matrix.shape for own in result.puzzles]


def test_facing_page_with_only_the_list_is_given_too(tmp_path):
    grid = book_page(TRUTH, "Harbour", 14, list_at="none")
    words = np.array(draw_list(TRUTH.words, Style(letter=38), 700))
    listed = np.full_like(grid, 255)
    listed[300 : 300 + len(words), 250 : 250 + words.shape[1]] = words
    out = io.BytesIO()
    (result,) = sopaletras.solve(
        open_book(grid, listed, Binding()), out=out, format="pdf", flat=True
    )
    assert result.status == "solved"
    _, facing = pypdfium2.PdfDocument(out.getvalue())
    facing.render(2).to_pil().save(tmp_path / "list.png")
    assert found(solve_one(grid, tmp_path / "list.png")) == keys(TRUTH.words)


def test_scanned_workbook_keeps_its_other_pages(tmp_path):
    puzzle = book_page(TRUTH, "Harbour", 14)
    pages = [np.full_like(puzzle, 250), np.rot90(scanned(puzzle, rng()))]
    book = write_book(tmp_path / "book.pdf", pages)
    results = sopaletras.solve(book, out=tmp_path / "out.pdf", flat=True)
    _, page = pypdfium2.PdfDocument(results[1].output)
    width, height = page.get_size()
    assert width < height < 843


def test_graded_sheets_come_flat():
    sizes = []
    for flat in (False, True):
        sopaletras.grade(SAMPLES / "class.pdf", out=(out := io.BytesIO()), flat=flat)
        sizes.append(
            [page.get_size() for page in pypdfium2.PdfDocument(out.getvalue())]
        )
    assert len(sizes[0]) == len(sizes[1])
    assert sizes[0][0] != sizes[1][0]
