"""Whole worksheets, with nothing typed."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from PIL import Image, ImageDraw

import sopaletras
from sopaletras.overlay.marks import WARNING, page_marks
from tests.support import (
    DECORATIONS,
    font_of,
    found,
    keys,
    known_fault,
    laid_out,
    rng,
    solve_one,
    worksheet,
)
from tools.synth.camera import damage
from tools.synth.layout.factory import FORMS
from tools.synth.layout.plain import FONTS, Style, typeset
from tools.synth.texts.puzzle import make_puzzle

WORDS = ["conejo", "caballo", "oveja", "gallina", "cerdo", "perro"]
ENGLISH = ["rabbit", "horse", "sheep", "hen", "pig", "dog"]
TRUTH = make_puzzle(rng(), (10, 10), [*WORDS, "AND", "7 WONDERS", "AC/DC"])
STYLE = Style(letter=22, list_case="lower")


@pytest.mark.parametrize(
    "recipe",
    [
        *({"form": form} for form in FORMS if FORMS[form] and form not in DECORATIONS),
        *({"variant": name} for name in ("bent", "digraphs")),
        {"variant": "wildcards", "seed": 1},
        known_fault({"variant": "wildcards"}, reason="its signs are read as letters"),
        *({"lang": lang} for lang in ("de", "pl", "el", "ru")),
    ],
    ids=lambda recipe: next(iter(recipe.values())),
)
def test_worksheet_gives_its_entries_and_nothing_else(recipe):
    content, data = worksheet(**{"seed": 2} | recipe)
    puzzle = sopaletras.solve(data)[0].puzzles[0]

    def alike(words):  # a grid in lower case prints 1 and l the same
        return {key.replace("1", "L") for key in keys(words)}

    assert alike(word.word for word in puzzle.words) == alike(content.words)
    assert alike(found(puzzle)) >= alike(content.truth.words) & alike(content.words)


@pytest.mark.parametrize(
    ("twist", "seed"),
    [
        known_fault(*case, reason="a hollow L is read as I")
        if case == ("outlines", 2)
        else case
        for case in product(DECORATIONS, (1, 2))
    ],
)
def test_decorated_worksheet_gives_its_entries(twist, seed):
    content, data = worksheet(seed, **laid_out(twist))
    (result,) = sopaletras.solve(data)
    puzzle = result.puzzles[0]
    assert found(puzzle) == keys(content.truth.words)
    assert keys(word.word for word in puzzle.words) == keys(content.words)


def test_answer_with_an_empty_cell_between_its_words_is_found_whole():
    entries = ["ICE CREAM", "BANANA", "HOT DOG", "CHEESE", "YOGURT"]
    hidden = [entry.replace(" ", "Ñ") for entry in entries]
    truth = make_puzzle(rng(), (11, 11), hidden, "es", filler="ABCDEFGHIJKLMNOPRSTU")
    spaced = replace(truth, rows=tuple(row.replace("Ñ", " ") for row in truth.rows))
    words = solve_one(typeset(spaced, Style(letter=20), entries).pixels).words
    assert [(word.word, word.place) for word in words] == [
        (entry, truth.words[own]) for entry, own in zip(entries, hidden, strict=True)
    ]


def test_syllables_are_read_and_all_their_words_found():
    content, data = worksheet(1, variant="syllables")
    puzzle = solve_one(data)
    # A tilde in a small cell is missed.
    assert (np.array(puzzle.tokens) != np.array(content.truth.tokens)).sum() <= 1
    assert found(puzzle) == keys(content.words)


@pytest.mark.parametrize(
    "form", ["{0} - {1}", "{1} = {0}", "{0} ({1})", "{1}: {0}", "{0} / {1}"]
)
def test_translation_is_the_entrys_note(form):
    entries = [form.format(*pair) for pair in zip(WORDS, ENGLISH, strict=True)]
    words = solve_one(typeset(TRUTH, STYLE, entries).pixels).words
    assert {word.word: word.note for word in words} == dict(
        zip(WORDS, ENGLISH, strict=True)
    )


def test_entry_with_a_number_or_a_slash_stays_whole():
    entries = ["7 WONDERS", "AC/DC", *map(str.upper, WORDS)]
    puzzle = solve_one(typeset(TRUTH, Style(letter=22), entries).pixels)
    assert [word.word for word in puzzle.words] == entries


@pytest.mark.parametrize(
    "entries",
    [
        ["tortuga", *WORDS],
        [*WORDS, "tortuga"],
        [*WORDS, "tortuga", "ballena", "jirafa"],
        [*WORDS[:2], *ENGLISH],
    ],
    ids=["first", "last", "column", "most"],
)
def test_entry_that_the_grid_lacks_is_reported(entries):
    (result,) = sopaletras.solve(typeset(TRUTH, STYLE, entries).pixels)
    assert result.status == "partial"
    assert [word.word for word in result.puzzles[0].words] == entries


def column(decorate=lambda draw, box: None):
    """The grid, a list under it, and each entry's box."""
    grid = typeset(TRUTH, Style(letter=22, list_at="none", furniture=False)).pixels
    longer = np.pad(grid, ((0, 260), (0, 0), (0, 0)), constant_values=255)
    picture, font, boxes = Image.fromarray(longer), font_of(FONTS[1], 17), []
    for at, word in enumerate(WORDS):
        foot = len(grid) - 60 + 38 * at
        ImageDraw.Draw(picture).text((90, foot), word.upper(), "black", font, "ls")
        boxes.append((90, foot - 17, 90 + int(font.getlength(word.upper())), foot))
        decorate(ImageDraw.Draw(picture), boxes[-1])
    return np.array(picture), boxes


def test_clean_page_gets_no_warning():
    (result,) = sopaletras.solve(column()[0])
    assert (result.status, result.warnings, result.message) == ("solved", (), None)


@pytest.mark.parametrize(
    "decorate",
    [
        lambda draw, box: draw.line(
            [box[0] - 5, box[3] - 8, box[2] + 5, box[3] - 9], "black", 2
        ),
        lambda draw, box: draw.line(
            [box[2] + 10, box[3] - 8, box[2] + 16, box[3], box[2] + 28, box[1]],
            "blue",
            2,
        ),
    ],
    ids=["struck", "ticked"],
)
def test_entries_that_were_crossed_off_are_still_read(decorate):
    assert [word.word for word in solve_one(column(decorate)[0]).words] == list(
        map(str.upper, WORDS)
    )


def test_smudged_entry_gets_a_warning_and_a_frame():
    pixels, boxes = column()
    left, top, right, foot = boxes[2]
    area = np.s_[top - 8 : foot + 8, left - 10 : right + 10]
    pixels[area] = damage.blur(pixels[area], 5)
    (result,) = sopaletras.solve(pixels)
    assert set(result.warnings) & {"list_unread", "list_doubtful", "list_gap"}
    (frame,) = (mark.outline for mark in page_marks(result) if mark.colour == WARNING)
    assert np.abs(frame.mean(0) - ((left + right) / 2, (top + foot) / 2)).max() < 12


def test_list_that_is_too_blurred_to_read_says_so_and_is_not_solved():
    words = [*WORDS, "tortuga", "ballena", "jirafa", "mono"]
    truth = make_puzzle(rng(), (12, 12), words)
    pixels = typeset(truth, Style(letter=22, list_at="right", list_size=0.6)).pixels
    (left, top), *_ = solve_one(pixels).words[0].box
    area = np.s_[int(top) - 6 :, int(left) - 15 :]
    pixels[area] = damage.blur(pixels[area], 4)
    (result,) = sopaletras.solve(pixels)
    assert result.status != "solved"
    assert result.warnings == ("list_illegible",)


def test_list_cut_between_two_lines_gets_a_warning():
    pixels, boxes = column()
    (result,) = sopaletras.solve(pixels[: boxes[2][3] + 10])
    assert (result.warnings, len(result.puzzles[0].words)) == (("list_cut_off",), 3)
