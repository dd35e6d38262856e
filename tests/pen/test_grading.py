import csv
import json
import shutil
from functools import cache
from pathlib import Path

import numpy as np
import pypdfium2
import pytest

import sopaletras
from sopaletras.model.letters import fold
from tests.support import SAMPLES, encoded, keys, rng, solve_one, worksheet
from tools.synth.pen.classes import class_sheet, worked_class
from tools.synth.pen.hands import TOOLS, random_hand
from tools.synth.pen.sheets import worked_sheet
from tools.synth.sheets.output import as_pdf

MARKS = [line.split() for line in (SAMPLES / "class.marks").read_text().splitlines()]
OTHER_VERSION = 152


def marked(result):
    return {fold(word.word) for word in result.puzzles[0].words if word.marked}


@cache
def first_sheet():
    return encoded(pypdfium2.PdfDocument(SAMPLES / "class.pdf")[0].render(130 / 72).to_pil())


@pytest.mark.parametrize("tool", TOOLS)
def test_marks_of_each_tool_are_read_from_a_photo(tool):
    worked = worked_sheet(rng(1), class_sheet(), random_hand(rng(1), tool), "photo")
    (result,) = sopaletras.grade(worked.as_jpeg())
    assert 0 < len(worked.work.marked) < 10
    assert marked(result) == keys(worked.work.marked)


@pytest.mark.parametrize("seed", range(4))
def test_rules_tints_and_shadows_are_no_marks(seed):
    (result,) = sopaletras.grade(worksheet(seed, "photo", form="columns")[1])
    assert {word.marked for word in result.puzzles[0].words if word.found} == {False}
    assert result.puzzles[0].strays == ()


def test_command_gives_scores_a_table_and_a_graded_copy(sopa):
    shutil.copy(SAMPLES / "class.pdf", ".")
    outcome = sopa("grade", "class.pdf", "--report", "scores.csv")
    for line, words in zip(outcome.out.splitlines(), MARKS, strict=False):
        assert f"{len(words)} of 10" in line
    assert f"Mean of 6 sheets: {np.mean(list(map(len, MARKS))):.1f} of 10" in outcome.out
    rows = list(csv.DictReader(Path("scores.csv").read_text("utf-8-sig").splitlines()))
    assert [row["TRACTOR"] for row in rows] == [str(int("TRACTOR" in words)) for words in MARKS]
    copy = pypdfium2.PdfDocument("class.graded.pdf")
    assert len(copy) == 7
    assert f"{len(MARKS[0])}/10" in copy[0].get_textpage().get_text_range()
    assert len(list(copy[6].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))) == 6


def test_covered_entry_is_taken_from_the_blank_and_versions_may_be_mixed():
    sheets = class_sheet(), class_sheet(OTHER_VERSION)
    first, second = (next(worked_class(sheet, 1)) for sheet in sheets)
    covered = first.pixels.copy()
    covered[round(0.78 * len(covered)) :, : covered.shape[1] // 3] = 255
    assert len(sopaletras.grade(covered)[0].puzzles[0].words) < 10
    results = sopaletras.grade([encoded(covered), encoded(second.pixels)], blank=as_pdf(sheets[0]))
    assert [len(result.puzzles[0].words) for result in results] == [10, 10]
    assert list(map(marked, results)) == [keys(first.work.marked), keys(second.work.marked)]


def test_remaining_names_only_the_words_that_are_left(sopa):
    Path("half.png").write_bytes(first_sheet())
    out = sopa("solve", "half.png", "--remaining", "--hint").out
    left = set(class_sheet().puzzles[0].words) - set(MARKS[0])
    assert {word for word in class_sheet().puzzles[0].words if word in out} == left


def test_plain_solve_says_nothing_of_marks():
    assert "marked" not in json.dumps(sopaletras.solve(first_sheet())[0].to_dict())
    assert {word.marked for word in solve_one(first_sheet(), remaining=True).words} == {True, False}
