"""Grids that no rule of thumb would keep, and words as evidence on them."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw
from reportlab.pdfgen.canvas import Canvas

import sopaletras
from sopaletras.batch.book.repeats import GridIndex, Seen
from sopaletras.detection.grid import lattices
from sopaletras.detection.grid.growth import Patch
from sopaletras.detection.grid.lattices import Finder
from sopaletras.detection.grid.views import VIEWS
from sopaletras.ocr.cells import holds_letters
from sopaletras.solver.board import Rules
from sopaletras.solver.borders import are_puzzles, settle_outline
from sopaletras.values import LetterGrid
from tests.support import font_of, found, keys, page, rng, solve_one
from tools.synth.camera.lens import photograph, window
from tools.synth.camera.shots import smudged
from tools.synth.layout.plain import FONTS, Style, plain_page, typeset
from tools.synth.texts.puzzle import Truth, make_puzzle
from tools.synth.texts.words import common_words

PLAIN = Style(letter=22, rules="none", furniture=False)
ROUND = ("VOODOO", "MAGICW", "KSPELL", "WITCHB", "TCHARM", "HWANDZ")


def test_typeset_grid_with_a_hole_is_one_grid():
    truth = make_puzzle(rng(), (20, 20), 12, shape="hole")
    pdf = plain_page(truth, replace(PLAIN, list_at="none", title="")).pdf
    assert solve_one(pdf, truth.words).grid == truth.rows


def test_pdf_of_rows_that_were_typed_with_no_spaces():
    truth, canvas = make_puzzle(rng(), (12, 12), 6), Canvas(None)
    canvas.setFont("Courier", 16)
    for at, row in enumerate(truth.rows):
        canvas.drawString(90, 740 - 20 * at, row)
    assert solve_one(canvas.getpdfdata(), truth.words).grid == truth.rows


def trimmed(rows):
    columns = zip(*(row for row in rows if row.strip(".")), strict=True)
    return [column for column in columns if set(column) != {"."}]


@pytest.mark.parametrize(
    ("truth", "style"),
    [
        (make_puzzle(rng(), (15, 15), 8, shape="apple"), PLAIN),
        (Truth(ROUND, dict.fromkeys(["VOODOO", "MAGIC", "SPELL"])), PLAIN),
        (make_puzzle(rng(), (8, 11), ["FOX"], filler="FOX"), PLAIN),
        (
            make_puzzle(rng(), (9, 9), ["1011001", "0010110", "1110001"], filler="01"),
            PLAIN,
        ),
        (make_puzzle(rng(), (6, 6), 4), replace(PLAIN, pitch=(1.3, 1.45))),
        (make_puzzle(rng(), (11, 12), 10, filler="."), replace(PLAIN, rules="frame")),
        (make_puzzle(rng(), (13, 13), ["SATURN"], shape="diamond"), PLAIN),
    ],
    ids=[
        "stem",
        "round letters",
        "three letters",
        "binary",
        "tight",
        "no filler",
        "one word in a shape",
    ],
)
def test_unusual_grid_is_kept_whole(truth, style):
    puzzle = solve_one(typeset(truth, style).pixels)
    assert trimmed(puzzle.grid) == trimmed(truth.rows)
    assert found(puzzle) == keys(truth.words)


def test_picture_set_into_a_grid_is_a_hole():
    truth = make_puzzle(rng(), (11, 11), 6, shape="hole")
    sheet = typeset(truth, PLAIN)
    y, x = np.indices(sheet.pixels.shape[:2]) - sheet.centres[5, 5, ::-1, None, None]
    sheet.pixels[
        np.abs(np.hypot(x, y) - 30 - 12 * np.sin(5 * np.arctan2(y, x))) < 5
    ] = 40
    assert solve_one(sheet.pixels).grid == truth.rows


def test_logo_made_of_letters_is_no_second_puzzle():
    truth, sheet = page(size=(12, 12))
    small = Style(letter=12, list_at="none", title="", furniture=False)
    logo = typeset(make_puzzle(rng(), (6, 6), ["WORD"]), small)
    picture = Image.fromarray(
        np.pad(sheet.pixels, ((200, 0), (0, 0), (0, 0)), constant_values=255)
    )
    picture.paste(Image.fromarray(logo.pixels[70:240]), (0, 10))
    assert solve_one(np.asarray(picture)).grid == truth.rows


def test_three_listed_words_outweigh_any_look():
    grid = LetterGrid(ROUND, score=-40.0)
    assert are_puzzles([grid], [(Rules(), ["MAGIC", "SPELL", "WITCH"])]) == [True]
    assert are_puzzles([grid], [(Rules(), ["TIGER", "ZEBRA", "WAND"])]) == [False]


def test_doubtful_border_row_stays_only_where_a_word_needs_it():
    grid = LetterGrid(ROUND, belonging=np.array([[-4.0] * 6] + [[9.0] * 6] * 5))
    assert settle_outline(grid, Rules(), ["MAGIC", "VOODOO"]).rows == ROUND
    assert settle_outline(grid, Rules(), ["MAGIC", "OO"]).rows == ROUND[1:]


def test_crop_between_two_rows_is_told_by_the_words_that_run_off_it():
    pairs = zip(page(size=(10, 10))[0].rows, "QZBUTTERFL", strict=True)
    truth = Truth(tuple(row[:3] + letter + row[4:] for row, letter in pairs), {})
    sheet = typeset(truth, PLAIN)
    (result,) = sopaletras.solve(
        sheet.pixels[: int(sheet.centres[7:9, 0, 1].mean())], ["BUTTERFLY"]
    )
    assert result.warnings == ("grid_cut_off",)
    assert "bottom edge" in result.message


def test_smudged_grid_that_fills_its_picture_is_solved_and_its_guesses_are_named():
    truth = make_puzzle(rng(), (12, 14), 18)
    sheet = typeset(truth, replace(PLAIN, letter=24, pitch=(2.3, 2.3), list_at="none"))
    sheet = window(sheet, sheet.centres[0, 0] - 27, sheet.centres[-1, -1] + 27)
    grey = photograph(sheet, 24, smudged(12, 0.19, 0.16, rng()), rng()).pixels
    (result,) = sopaletras.solve(grey, [*truth.words, "OWL", "FROG"])
    words = result.puzzles[0].words
    placed = (word for word in words if word.found)
    assert sum(word.place == truth.words.get(word.word) for word in placed) >= 14
    assert all(word.place == truth.words.get(word.word) for word in words if word.found)
    guessed = [word for word in words if word.suggestion and word.suggestion.confidence]
    assert all(word.word in result.message for word in guessed)
    assert "hard_to_read" in result.warnings


def test_part_of_an_answer_with_no_filler_is_known_as_its_puzzles():
    index, rows = GridIndex(), make_puzzle(rng(), (15, 15), 10).rows
    index.add(rows, Seen("book", 5, 1))
    part = tuple(
        "".join(c if (r + k) % 2 else "." for k, c in enumerate(row[6:]))
        for r, row in enumerate(rows[4:])
    )
    assert [seen.page for seen in index.find(part)] == [5]
    assert index.find(tuple(row[::-1] for row in part)) == []


def test_title_over_the_tip_of_a_shape_is_no_row_of_it():
    truth = make_puzzle(rng(), (13, 13), 5, shape="diamond")
    sheet = typeset(truth, replace(PLAIN, title="", pitch=(1.7, 1.7)))
    picture = Image.fromarray(sheet.pixels)
    above = 2 * sheet.centres[0, 6] - sheet.centres[1, 6]
    ImageDraw.Draw(picture).text(
        tuple(above), "WORD SEARCH", "black", font_of(FONTS[0], 22), "mm"
    )
    assert solve_one(picture).grid == truth.rows


def test_grid_of_tiny_letters_in_a_large_picture_is_read_whole():
    truth = make_puzzle(rng(), (30, 30), 8)
    pixels = typeset(
        truth, replace(PLAIN, letter=14, rules="cells", pitch=(2.4, 2.4))
    ).pixels
    page = np.pad(
        pixels[..., 0], ((0, 4000 - len(pixels)), (0, 0)), constant_values=255
    )
    assert solve_one(page, truth.words).grid == truth.rows


def test_small_syllables_in_large_ruled_boxes_are_read():
    rows = ["TO DA MU PE LO TA", "VEN TA NA FI RO SU", "BE MI CA SO LE DU"]
    rows += ["PA LO MI NU GA RE", "ZO FE SA TRI BA LLO", "DI GU PO NE CU JA"]
    picture = Image.new("L", (900, 900), 255)
    draw = ImageDraw.Draw(picture)
    for row, tokens in enumerate(rows, 1):
        for column, token in enumerate(tokens.split(), 1):
            x, y = 125 * column, 125 * row
            draw.rectangle([x - 62, y - 62, x + 63, y + 63], None, 0, 2)
            draw.text((x, y), token, 0, font_of(FONTS[0], 31), "mm")
    puzzle = solve_one(np.asarray(picture), ["PELOTA", "VENTANA", "CAMISA"])
    assert [" ".join(tokens) for tokens in puzzle.tokens] == rows


def test_piece_of_a_grid_that_is_past_the_limit_is_not_solved():
    sheet = typeset(make_puzzle(rng(), (201, 201), 20), replace(PLAIN, letter=11))
    (result,) = sopaletras.solve(sheet.pixels)
    assert (result.puzzles, "past the limit" in result.message) == ((), True)


def test_prose_is_passed_over_once_it_is_known(monkeypatch):
    seeds = []
    monkeypatch.setattr(
        lattices, "Patch", lambda *own, **more: seeds.append(1) or Patch(*own, **more)
    )
    words = rng().choice(common_words("en")[:3000], (60, 13))
    picture = Image.new("L", (1400, 1900), 255)
    ImageDraw.Draw(picture).text(
        (90, 90), "\n".join(map(" ".join, words)), 0, font_of(FONTS[1], 15), spacing=8
    )
    (result,) = sopaletras.solve(np.asarray(picture))
    assert result.status == "no_puzzle"
    assert len(seeds) < 20


def test_halftone_dots_are_no_letters_so_their_lattice_is_not_grown():
    y, x = np.ogrid[:1200, :1600]
    is_paper = (x % 22 - 11) ** 2 + (y % 22 - 11) ** 2 > 40 + 25 * np.sin(
        x / 300
    ) * np.cos(y / 200)
    grey = np.uint8(255) * is_paper
    assert not holds_letters(grey, next(iter(Finder(grey, VIEWS[0]))).lattice)
