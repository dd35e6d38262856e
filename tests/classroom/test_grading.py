import csv
import json
import shutil
from functools import cache
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageDraw

import sopaletras
from sopaletras.values.letters import fold
from tests.support import SAMPLES, encoded, found, keys, page, rng, solve_one, worksheet
from tools.synth.camera import damage
from tools.synth.camera.wear import streak
from tools.synth.classes import class_sheet, worked_class, worked_sheet
from tools.synth.pen.hands import TOOLS, random_hand

MARKS = [line.split() for line in (SAMPLES / "class.marks").read_text().splitlines()]
OTHER_VERSION = "WHALE CORAL SHARK WAVE ANCHOR SHELL CRAB ISLAND BOAT SAILOR"


def marked(result):
    return {fold(word.word) for word in result.puzzles[0].words if word.marked}


@cache
def first_sheet():
    return encoded(
        pypdfium2.PdfDocument(SAMPLES / "class.pdf")[0].render(130 / 72).to_pil()
    )


def test_marks_of_every_tool_are_read_from_photos_and_a_wrong_one_is_framed():
    wrong = []
    for seed, tool in enumerate(TOOLS):
        worked = worked_sheet(
            rng(seed), class_sheet(), random_hand(rng(seed), tool), "photo"
        )
        (result,) = sopaletras.grade(worked.data)
        words = result.puzzles[0].words
        assert len(words) == 10
        inked = worked.work.marked
        own = [word for word in words if word.marked is not (word.word in inked)]
        assert not own or "mark_doubtful" in [frame.warning for frame in result.frames]
        wrong += own
    assert len(wrong) <= 5


def test_rules_tints_and_shadows_are_no_marks():
    photos = (worksheet(seed, "photo", form="columns")[1] for seed in range(6))
    results = [sopaletras.grade(photo)[0] for photo in photos]
    words = [
        word for result in results for word in result.puzzles[0].words if word.found
    ]
    assert len(words) > 40
    assert [word for word in words if word.marked and not word.mark_doubtful] == []
    assert sum(word.marked for word in words) <= 1


@pytest.mark.parametrize("seed", range(6))
def test_feeders_streak_along_a_word_is_no_mark(seed):
    truth, sheet = page(seed, (12, 12), 10)
    ends = [np.subtract(own.cells, 1)[[0, -1]] for own in truth.words.values()]
    first, last = sheet.centres[
        tuple(next(own for own in ends if 0 in own[0] - own[1]).T)
    ]
    angle = np.arctan2(*(last - first)[::-1])
    scan = streak(np.float32(sheet.pixels), rng(seed), first + seed - 3, angle)
    (result,) = sopaletras.grade(damage.to_bytes(scan))
    assert (found(result.puzzles[0]), marked(result)) == (keys(truth.words), set())


def test_command_gives_scores_a_table_and_a_graded_copy(sopa):
    shutil.copy(SAMPLES / "class.pdf", ".")
    outcome = sopa("grade", "class.pdf", "--report", "scores.csv")
    for line, words in zip(outcome.out.splitlines(), MARKS, strict=False):
        assert f"{len(words)} of 10" in line
    assert (
        f"Mean of 6 sheets: {np.mean(list(map(len, MARKS))):.1f} of 10" in outcome.out
    )
    rows = list(csv.DictReader(Path("scores.csv").read_text("utf-8-sig").splitlines()))
    assert [row["TRACTOR"] for row in rows] == [
        str(int("TRACTOR" in words)) for words in MARKS
    ]
    copy = pypdfium2.PdfDocument("class.graded.pdf")
    assert len(copy) == 7
    red, green, _ = np.asarray(copy[0].render(1).to_pil().convert("RGB"), int).T
    # Ticks, and missed words.
    assert (green - red > 60).any() and (red - green > 60).any()


def test_covered_entry_is_taken_from_the_blank_and_versions_may_be_mixed():
    sheets = class_sheet(), class_sheet(OTHER_VERSION)
    (first,), (_, second) = map(worked_class, sheets, (1, 2))
    covered = first.pixels.copy()
    covered[round(0.78 * len(covered)) :, : covered.shape[1] // 3] = 255
    assert len(sopaletras.grade(covered)[0].puzzles[0].words) < 10
    results = sopaletras.grade(
        [encoded(covered), encoded(second.pixels)], blank=sheets[0].pdf
    )
    assert [len(result.puzzles[0].words) for result in results] == [10, 10]
    due = [keys(first.work.marked), keys(second.work.marked)]
    assert list(map(marked, results)) == due


def test_remaining_names_only_the_words_that_are_left(sopa):
    Path("half.png").write_bytes(first_sheet())
    out = sopa("solve", "half.png", "--remaining", "--hint").out
    left = set(class_sheet().puzzles[0].words) - set(MARKS[0])
    assert {word for word in class_sheet().puzzles[0].words if word in out} == left


def test_plain_solve_says_nothing_of_marks():
    assert "marked" not in json.dumps(sopaletras.solve(first_sheet())[0].to_dict())
    words = solve_one(first_sheet(), remaining=True).words
    assert {word.marked for word in words} == {True, False}


def test_lines_through_every_other_row_do_not_halve_the_grid():
    truth, sheet = page(3, size=(12, 12), words=8, rules="none")
    picture = Image.fromarray(sheet.pixels)
    for row in sheet.centres[::2]:
        ImageDraw.Draw(picture).line([tuple(row[0]), tuple(row[-1])], (20, 20, 60), 2)
    assert [len(row) for row in solve_one(picture, truth.words).grid] == [12] * 12


def test_near_miss_does_not_take_the_mark_of_the_word_that_is_there():
    (result,) = sopaletras.grade(first_sheet(), ["RABBIT", "RABBIX", "FENCE"])
    assert [word.marked for word in result.puzzles[0].words] == [True, None, True]
