import io
import os
import shutil
from dataclasses import replace

import numpy as np
import pikepdf
import pypdfium2
import pytest
from PIL import Image

import sopaletras
from sopaletras.overlay.colours import DISTANCES, FAR_ENOUGH, PALETTE, choose_colours
from sopaletras.overlay.marks import FLAG, page_marks
from sopaletras.values import Place, Word
from sopaletras.values.options import DrawOptions
from tests.digital import add_digital_page
from tests.support import SAMPLES, page, rng, solve_one, solve_rows
from tools.synth.layout.plain import Style, typeset
from tools.synth.texts.puzzle import make_puzzle

TRUTH, SHEET = page()
USED = {cell for place in TRUTH.words.values() for cell in place.cells}


def marked(tmp_path, words=TRUTH.words, **options):
    solve_one(SHEET.pixels, words, out=tmp_path / "out.png", **options)
    return np.asarray(Image.open(tmp_path / "out.png")).astype(int)


def tinted_cells(pixels):
    tinted = np.ptp(pixels, axis=2) > 12
    places = np.ndindex(SHEET.centres.shape[:2])
    cells = {(r + 1, c + 1): SHEET.centres[r, c].astype(int) for r, c in places}
    return {
        cell
        for cell, (x, y) in cells.items()
        if tinted[y - 9 : y + 9, x - 9 : x + 9].mean() > 0.3
    }


def test_bands_cover_the_words_and_leave_letters_dark_and_the_rest_untouched(tmp_path):
    pixels = marked(tmp_path)
    assert tinted_cells(pixels) == USED
    assert np.median(pixels[SHEET.pixels[..., 0] < 30]) < 30
    below = int(SHEET.centres[-1, 0, 1]) + 30
    assert (pixels[below:] == SHEET.pixels[below:]).all()


def test_hint_marks_first_letters_only(tmp_path):
    assert tinted_cells(marked(tmp_path, hint=True)) == {
        place.start for place in TRUTH.words.values()
    }


def test_black_and_white_style_draws_no_colour(tmp_path):
    pixels = marked(tmp_path, style="bw")
    assert np.ptp(pixels, axis=2).max() == 0
    assert (pixels < SHEET.pixels).sum() > 5000


def test_crossing_words_differ_for_colour_blind_readers_too():
    words = [Word("", Place((n, 1), "right", 6)) for n in (1, 3, 5)]
    words += [Word("", Place((1, n), "down", 6)) for n in (1, 3, 5)]
    chosen = [PALETTE.index(colour) for colour in choose_colours(words)]
    assert DISTANCES[np.ix_(chosen[:3], chosen[3:])].min() >= 0.5 * FAR_ENOUGH


def test_entries_share_their_bands_colour_and_an_absent_one_is_flagged():
    words = list(TRUTH.words)
    longest = max(words, key=len)
    entries = [longest[:-1] + "Q" if word == longest else word for word in words]
    (result,) = sopaletras.solve(typeset(TRUTH, Style(), entries).pixels)
    marks = page_marks(result)
    tints = [mark.colour for mark in marks if mark.filled]
    assert len(tints) == 2 * (len(words) - 1)
    assert tints[::2] == tints[1::2]
    # The suggestion, then the entry.
    assert [mark.colour == FLAG for mark in marks if mark.dashed] == [False, True]


def test_text_puzzle_is_drawn_only_on_request(tmp_path):
    shutil.copy(SAMPLES / "example.txt", tmp_path)
    (unasked,) = sopaletras.solve_all(tmp_path / "example.txt")
    assert (unasked.output, os.listdir(tmp_path)) == (None, ["example.txt"])
    (result,) = sopaletras.solve(SAMPLES / "example.txt", out=tmp_path / "key.png")
    assert result.puzzles[0].centres is None
    assert (np.ptp(np.asarray(Image.open(result.output)), axis=2) > 12).mean() > 0.1


def test_band_follows_a_bent_path(tmp_path):
    truth = make_puzzle(
        rng(3), (8, 9), ["ELEPHANT", "GIRAFFE", "MONKEY"], neighbours="sides"
    )
    sheet = typeset(truth, Style(letter=22, furniture=False))
    puzzle = solve_one(sheet.pixels, truth.words, out=tmp_path / "out.png")
    assert any(word.bent for word in puzzle.words)
    assert tinted_cells(np.asarray(Image.open(tmp_path / "out.png"))) == {
        cell for word in puzzle.words for cell in word.cells
    }


@pytest.mark.parametrize("suffix", [".png", ".pdf"])
def test_wildcard_gets_its_letter_written_in(tmp_path, suffix):
    out = tmp_path / f"out{suffix}"
    solve_rows(["C*T", "QZ*"], ["CAT"], out=out, style="colour")
    picture = (
        pypdfium2.PdfDocument(out)[0].render(150 / 72).to_pil()
        if suffix == ".pdf"
        else Image.open(out)
    )
    red, green, _ = np.asarray(picture.convert("RGB")).astype(int).T
    is_written = (red > 130) & (green < 70)
    assert is_written[70:106, 26:62].sum() > 60
    assert is_written[114:150, 70:106].sum() == 0


def test_parallel_words_that_one_word_crosses_get_different_colours():
    across = (Word("", Place((n, 1), "right", 5)) for n in range(1, 7))
    words = [Word("", Place((1, 1), "down", 6)), *across]
    assert len(set(choose_colours(words))) >= 6


def under(pixels, cell, percentile):
    """The colour of so dark a pixel, near the cell's letter."""
    x, y = SHEET.centres[cell[0] - 1, cell[1] - 1].astype(int)
    colours = pixels[y - 11 : y + 11, x - 11 : x + 11].reshape(-1, 3).astype(int)
    return colours[np.argsort(colours.sum(1))[len(colours) * percentile // 100]]


def with_words(pixels, places, suffix=".png"):
    """The picture with bands on these places."""
    (result,) = sopaletras.solve(pixels, TRUTH.words)
    puzzle = replace(result.puzzles[0], words=tuple(Word("", own) for own in places))
    result, out = replace(result, puzzles=(puzzle,)), io.BytesIO()
    sopaletras.draw(pixels, [result], out, format=suffix[1:])
    if suffix == ".png":
        return np.asarray(Image.open(out))
    page = pypdfium2.PdfDocument(out.getvalue())[0]
    return np.asarray(page.render(150 / 72).to_pil())


@pytest.mark.parametrize("suffix", [".png", ".pdf"])
def test_blue_band_is_blue_on_orange_paper(suffix):
    pixels = page(paper=(250, 160, 50))[1].pixels
    red, _, blue = under(
        with_words(pixels, [Place((2, 1), "right", 5)], suffix), (2, 3), 80
    )
    assert blue > red + 15


@pytest.mark.parametrize("suffix", [".png", ".pdf"])
def test_letter_under_three_bands_is_no_dimmer(suffix):
    starts = {"right": (4, 1), "down": (1, 4), "down-right": (1, 1)}
    places = [Place(start, way, 7) for way, start in starts.items()]
    pixels = with_words(SHEET.pixels, places, suffix)
    assert under(pixels, (4, 4), 80).mean() - under(pixels, (4, 4), 3).mean() > 140


@pytest.mark.parametrize("paper", [(20, 20, 25), (240, 120, 40)])
def test_white_letters_stay_legible_under_a_tint(paper):
    pixels = page(paper=paper, ink=(255, 255, 255))[1].pixels
    marked = with_words(pixels, [Place((2, 1), "right", 5)])
    ground, ink = under(marked, (2, 3), 20), under(marked, (2, 3), 97)
    assert ink.mean() - ground.mean() > 150
    assert ground[2] > ground[0] + 50


@pytest.mark.parametrize(
    ("count", "options", "is_numbered"),
    [(2, {}, False), (2, {"style": "bw", "numbers": True}, True), (30, {}, True)],
)
def test_numbers_tie_bands_to_entries_where_colours_cannot(count, options, is_numbered):
    (result,) = sopaletras.solve(SHEET.pixels)
    words = (result.puzzles[0].words * count)[:count]
    result = replace(result, puzzles=(replace(result.puzzles[0], words=words),))
    marks = page_marks(result, DrawOptions(**options))
    digits = [mark for mark in marks if mark.solid and mark.colour == (255, 255, 255)]
    assert len(digits) == 2 * count * is_numbered


def test_marks_show_over_a_grid_that_is_an_annotation(tmp_path):
    with pikepdf.new() as pdf:
        sheet = add_digital_page(pdf, TRUTH)
        stamp = sheet.as_form_xobject()
        stamp.write(b"q 1 g 0 0 595 842 re f Q " + stamp.read_bytes())
        sheet.obj.Contents = pdf.make_stream(b"")
        annotation = {"/Subtype": pikepdf.Name.Stamp, "/Rect": sheet.mediabox}
        annotation |= {"/AP": {"/N": stamp}, "/F": 4}
        sheet.obj.Annots = [pdf.make_indirect(pikepdf.Dictionary(annotation))]
        pdf.save(tmp_path / "stamp.pdf")
    (result,) = sopaletras.solve(tmp_path / "stamp.pdf", out=tmp_path / "out.pdf")
    assert result.status == "solved"
    rendered = pypdfium2.PdfDocument(tmp_path / "out.pdf")[0].render().to_pil()
    pixels = np.asarray(rendered.convert("RGB"), int)
    assert (np.ptp(pixels, axis=2) > 30).sum() > 1000
