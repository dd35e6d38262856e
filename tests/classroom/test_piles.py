"""A class's sheets, as they reach a scanner."""

import csv
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

import sopaletras
from sopaletras.values import Place
from tests.scenes import mark_by_hand
from tests.support import encoded, found, keys, rng, write_book
from tools.synth.camera.damage import defocus, to_bytes
from tools.synth.camera.lens import Sheet
from tools.synth.camera.spreads import back_of, on_a_desk, scanned
from tools.synth.layout.plain import Style, typeset
from tools.synth.texts.puzzle import Truth, make_puzzle

WORDS = [
    "BRIDGE",
    "CHEESE",
    "MIRROR",
    "SPOON",
    "LETTUCE",
    "PILLOW",
    "GARDEN",
    "ROCKET",
    "WINDOW",
]
TRUTH = make_puzzle(rng(), (11, 11), WORDS)
STYLE = Style(letter=24, title="Vocabulary", list_size=0.7)


def sheet(pupil, marked, truth=TRUTH, entries=None, title=STYLE.title):
    """It has the first `marked` words in pen."""
    printed = typeset(truth, replace(STYLE, title=title), entries)
    margins = ((0, 1100 - len(printed.pixels)), (0, 0), (0, 0))
    pixels = np.pad(printed.pixels, margins, constant_values=255)
    return mark_by_hand(
        Sheet(pixels, printed.centres), truth, rng(pupil), marked / len(truth.words)
    ).pixels


def pile(*sheets):
    return write_book(
        "pile.pdf", [scanned(pixels, rng(at)) for at, pixels in enumerate(sheets)]
    )


def rows(sopa, *arguments):
    outcome = sopa("grade", *arguments, "--report", "scores.csv")
    return list(
        csv.DictReader(Path("scores.csv").read_text("utf-8-sig").splitlines())
    ), outcome


def totals(sopa, *sheets):
    return [row["total"] for row in rows(sopa, pile(*sheets))[0]]


def test_mark_that_is_on_the_blank_too_is_no_pupils():
    example, *others = list(TRUTH.words)[:3]
    blank, pupil = encoded(sheet(1, 1)), encoded(sheet(1, 3))

    def marked(**options):
        (result,) = sopaletras.grade(pupil, **options)
        return [word.word for word in result.puzzles[0].words if word.marked]

    assert (marked(), marked(blank=blank)) == ([example, *others], others)


@pytest.mark.parametrize("radius", [14, 20, 45])
@pytest.mark.parametrize("at", [0, 1])
def test_photo_that_is_out_of_focus_is_a_sheet_to_take_again(sopa, radius, at):
    sheets = [sheet(1, 3)]
    sheets.insert(at, to_bytes(defocus(np.float32(sheet(2, 5)), radius)))
    row = rows(sopa, pile(*sheets))[0][at]
    assert (row["marked"], row["check"]) == ("", "yes")
    assert "too blurred" in row["message"]


def test_sheet_with_no_mark_in_a_grey_scan_has_no_sure_score(sopa):
    pictures = [scanned(sheet(at, marked), rng(at)) for at, marked in enumerate((0, 3))]
    for at, pixels in enumerate(pictures):
        Image.fromarray(pixels).convert("L").save(f"{at}.png")
    records = sopa("grade", "0.png", "1.png", "--json").records
    assert ["no_marks" in record["warnings"] for record in records] == [True, False]


def test_backs_are_set_aside_and_are_not_to_check(sopa):
    first, second = sheet(1, 3), sheet(2, 5)
    table, outcome = rows(
        sopa, pile(first, back_of(first), second, back_of(second, 0.06))
    )
    assert [(row["total"], row["check"]) for row in table[1::2]] == [("", "no")] * 2
    assert all(
        "back" in row["message"] and row["status"] == "no_puzzle" for row in table[1::2]
    )
    assert "Mean of 2 sheets" in outcome.out
    statuses = [result.status for result in sopaletras.solve("pile.pdf")]
    assert statuses == ["solved", "no_puzzle"] * 2


def test_mirrored_photo_of_a_real_sheet_is_still_a_pupil(sopa):
    assert totals(sopa, sheet(1, 3), sheet(2, 5)[:, ::-1]) == ["9", "9"]


def test_key_and_second_scan_are_set_aside_and_pupils_who_found_the_same_are_not(sopa):
    twice = sheet(1, 4)
    sheets = (
        sheet(9, 9, title="Answer key"),
        twice,
        twice[::-1, ::-1],
        sheet(2, 4),
        sheet(3, 0),
        sheet(4, 0),
    )
    results = sopaletras.grade(pile(*sheets))
    reasons = [result.puzzles[0].set_aside for result in results]
    assert reasons == ["answer_key", None, "duplicate", None, None, None]
    table, outcome = rows(sopa, "pile.pdf")
    are_scored = [bool(row["marked"]) for row in table]
    assert are_scored == [False, True, False, True, True, True]
    assert "second scan of pile.pdf, page 2" in table[2]["message"]
    assert "Mean of 4 sheets" in outcome.out


def test_two_pupils_in_one_photo_get_a_row_and_a_name_line_each(sopa):
    Path("desk.png").write_bytes(encoded(on_a_desk([sheet(1, 2), sheet(2, 0)], rng())))
    table, _ = rows(sopa, "desk.png")
    scores = [(row["sheet"], row["marked"], row["total"]) for row in table]
    assert scores == [("1", "2", "9"), ("2", "0", "9")]
    (result,) = sopaletras.grade("desk.png")
    assert len({own._name_line for own in result.by_sheet()} - {b""}) == 2


def test_shorter_list_is_graded_out_of_its_own_words(sopa):
    short = [sheet(pupil, 2, entries=WORDS[:7]) for pupil in (3, 4)]
    assert totals(sopa, sheet(1, 3), sheet(2, 3), *short) == ["9", "9", "7", "7"]


def test_lone_shorter_list_keeps_its_total_and_is_one_to_check(sopa):
    table, _ = rows(
        sopa, pile(sheet(1, 3), sheet(2, 3), sheet(3, 2, entries=WORDS[:8]))
    )
    assert [(row["total"], row["check"]) for row in table[2:]] == [("8", "yes")]


def test_version_with_the_same_filler_and_other_words_keeps_its_letters_and_its_own_mean(
    sopa,
):
    cells, words = [list(row) for row in TRUTH.rows], dict(TRUTH.words)
    for old, new in (("SPOON", "TIGER"), ("WINDOW", "CAMERA"), ("ROCKET", "VIOLIN")):
        place = words.pop(old)
        for (row, column), letter in zip(place.cells, new, strict=True):
            cells[row - 1][column - 1] = letter
        words[new] = Place.through(place.cells)
    other = Truth(tuple(map("".join, cells)), words)
    results = sopaletras.grade(
        pile(sheet(1, 3), sheet(2, 3), sheet(3, 3), sheet(4, 2, other))
    )
    assert results[3].puzzles[0].grid == other.rows
    assert {word.word for word in results[3].puzzles[0].words} == set(words)
    assert "Exercise 2" in sopa("grade", "pile.pdf").out


def test_pupil_whose_pen_hides_the_last_word_is_graded_out_of_the_whole_list(sopa):
    hidden = sheet(3, 2)
    corners = np.array(sopaletras.solve(hidden)[0].puzzles[0].words[-1].box).astype(int)
    near, far = (corners.min(0) - 3).tolist(), (corners.max(0) + 3).tolist()
    cv2.rectangle(hidden, near, far, (30, 30, 90), -1)
    assert found(sopaletras.solve(hidden)[0].puzzles[0]) == keys(WORDS[:-1])
    assert totals(sopa, sheet(1, 3), sheet(2, 3), hidden) == ["9", "9", "9"]


def test_blank_of_another_puzzle_is_an_error():
    blank = encoded(sheet(0, 0, make_puzzle(rng(3), (11, 11), 8)))
    with pytest.raises(sopaletras.SopaError, match="none of these sheets"):
        sopaletras.grade(encoded(sheet(1, 3)), blank=blank)


def test_class_with_no_mark_at_all_is_told_the_likely_cause(sopa):
    assert "black and white" in sopa("grade", pile(sheet(1, 0), sheet(2, 0))).err
    for name, marked in (("a.png", 0), ("b.png", 3)):
        on_cream = sheet(1, marked) * (1, 0.98, 0.93)
        Path(name).write_bytes(encoded(to_bytes(on_cream)))
    assert "black and white" not in sopa("grade", "a.png", "b.png").err
