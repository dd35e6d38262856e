"""Worksheets that are made, read back, and graded by name."""

import json
from pathlib import Path

import cv2
import numpy as np
import openpyxl
import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import sopaletras
from sopaletras.classroom.options import LEVELS
from tests.support import SAMPLES
from tools.evaluate.making import random_words, score_made
from tools.synth.classes import marked_by_hand

WORDS = "gato,perro,araña,oso polar,delfín,sol,girasol"
NAMES = ["Pupil 1", "Pupil 2", "=Pupil 3", "Pupil 4"]


def text_of(path):
    texts = (own.get_textpage().get_text_range() for own in pypdfium2.PdfDocument(path))
    return " ".join(" ".join(texts).split())


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(0, 10**6), st.integers(2, 30), st.sampled_from(LEVELS))
def test_every_word_is_there_once_and_the_proof_reader_finds_nothing(
    seed, count, level
):
    words = random_words(np.random.default_rng(seed), count)
    (made,) = sopaletras.make(words=words, level=level, seed=seed)
    (checked,) = sopaletras.check([made.puzzles[0].grid], words=words)
    assert checked.findings == ()
    assert [word.word for word in checked.puzzles[0].words if word.found] == words


@pytest.mark.parametrize("seed", [*range(6), 850395])  # the last begins with an Ñ
def test_printed_sheet_is_read_back_whole(seed):
    ((_, _, faults),) = score_made(seed)
    assert faults == []


def test_easy_runs_right_and_down_and_a_seed_repeats_the_file(sopa):
    for name in ("a.pdf", "b.pdf"):
        flags = ("--words", WORDS, "--level", "easy", "--seed", 1)
        assert sopa("make", *flags, "--out", name).code == 0
    (first,), (second,) = (sopaletras.solve(name) for name in ("a.pdf", "b.pdf"))
    assert first.puzzles == second.puzzles
    assert {word.direction for word in first.puzzles[0].words} == {"right", "down"}
    assert "Nombre" in text_of("a.pdf")
    assert "".join(first.puzzles[0].grid) in text_of("a.key.pdf").replace(" ", "")


def test_words_that_cannot_fit_get_a_size_that_does(sopa):
    refusal = sopa("make", "--words", WORDS, "--size", "5x5", "--out", "a.pdf")
    assert (refusal.code, refusal.err.count("\n")) == (2, 1)
    assert not Path("a.pdf").exists()
    enough = refusal.err.split()[-1].rstrip(".")
    assert sopa("make", "--words", WORDS, "--size", enough, "--out", "a.pdf").code == 0


def test_clues_are_printed_in_the_words_place(sopa):
    Path("list.txt").write_text(
        "cat = It purrs\nhorse = You ride it\nsheep = It gives wool\n"
    )
    assert sopa("make", "list.txt", "--clues", "--out", "a.pdf").code == 0
    assert "2. You ride it" in text_of("a.pdf")
    assert "horse" not in text_of("a.pdf")


def test_kept_grids_are_set_afresh_with_a_bookmark_each(sopa):
    made = sopa("make", SAMPLES / "open-book.jpg", "--keep-grid", "--out", "a.pdf")
    assert made.code == 0
    truth = json.loads((SAMPLES / "open-book.json").read_text("utf-8"))["puzzles"]
    assert [list(page.puzzles[0].grid) for page in sopaletras.solve("a.pdf")] == [
        own["grid"] for own in truth
    ]
    bookmarks = pypdfium2.PdfDocument("a.pdf").get_toc()
    assert [mark.get_title() for mark in bookmarks] == ["Puzzle 2", "Puzzle 3"]


def test_doubtful_reading_is_not_printed_as_sure(sopa):
    flags = ("--words", "WEB,CABALLO", "--keep-grid", "--out", "a.pdf")
    outcome = sopa("make", SAMPLES / "photo.jpg", *flags)
    assert outcome.code == 1
    assert text_of("a.pdf").count("CABALLO") == 2


def test_shuffled_sheets_get_their_names_and_a_stored_mark_can_be_corrected(sopa):
    made = sopaletras.make(words=WORDS, pupils=NAMES, seed=3, out="made.pdf")
    assert len({result.puzzles[0].grid for result in made}) == len(NAMES)
    read, document = sopaletras.solve("made.pdf"), pypdfium2.PdfDocument("made.pdf")
    rng = np.random.default_rng(1)
    Path("pile").mkdir()
    expected = []
    for number, at in enumerate((2, 0, 3)):
        pixels, work = marked_by_hand(document[at], read[at].puzzles[0], rng)
        Image.fromarray(pixels).save(f"pile/{number}.jpg", quality=90)
        expected.append((NAMES[at], len(work.marked), 7))
    outputs = ("--report", "a.xlsx", "--per-pupil", "each", "--json")
    outcome = sopa("grade", "pile", "--blank", "made.pdf", *outputs)

    scores, missed = openpyxl.load_workbook("a.xlsx").worksheets
    scored = [row[:3] for row in scores.iter_rows(2, values_only=True)]
    assert scored == [*expected, ("Pupil 2", None, None)]
    assert scores["A2"].data_type == "s"
    counts = [row[1] for row in missed.iter_rows(2, values_only=True)]
    assert counts == sorted(counts, reverse=True)
    assert sum(counts) == sum(7 - own[1] for own in expected)
    copies = {
        path.name: len(pypdfium2.PdfDocument(path)) for path in Path("each").iterdir()
    }
    assert copies == {f"Pupil {number}.graded.pdf": 1 for number in (1, 3, 4)}

    records = [json.loads(line) for line in outcome.out.splitlines()]
    next(word for word in records[0]["puzzles"][0]["words"] if word["marked"])[
        "marked"
    ] = False
    Path("results.json").write_text("\n".join(map(json.dumps, records)))
    sopa("grade", "results.json", "--report", "a.xlsx")
    assert (
        openpyxl.load_workbook("a.xlsx").worksheets[0]["B2"].value == expected[0][1] - 1
    )


def done_by_hand(made, *pages):
    """Scans of these pages of `made.pdf`, and how many words are marked on each."""
    document, rng = pypdfium2.PdfDocument("made.pdf"), np.random.default_rng(1)
    counts = []
    for at in pages:
        words = [word.word for word in made[at].puzzles[0].words]
        (read,) = sopaletras.solve("made.pdf", words, pages=at + 1)
        pixels, work = marked_by_hand(document[at], read.puzzles[0], rng)
        Image.fromarray(pixels).save(f"{at}.jpg", quality=90)
        counts.append(len(work.marked))
    return counts


def scores(sopa, *names):
    outcome = sopa("grade", *names, "--blank", "made.pdf", "--report", "a.xlsx")
    assert outcome.code < 2, outcome.err
    table = openpyxl.load_workbook("a.xlsx").worksheets[0]
    return list(table.iter_rows(values_only=True))


def test_twins_and_names_that_cannot_be_printed_reach_the_scores(sopa):
    names = ["Pupil 1", "学生 二", "Pupil 1", "תלמיד Four", "تلميذ"]
    made = sopaletras.make(words=WORDS, pupils=names, seed=3, out="made.pdf")
    assert "#4 Four" in text_of("made.pdf") and "#2" in text_of("made.key.pdf")
    done_by_hand(made, 1, 2, 3)
    graded = [row[0] for row in scores(sopa, "1.jpg", "2.jpg", "3.jpg")[1:]]
    assert graded == ["学生 二", "Pupil 1 (2)", "תלמיד Four", "Pupil 1 (1)", "تلميذ"]


def test_sheet_of_clues_is_graded_by_the_key_beside_it(sopa):
    clues = (
        "cat = It purrs\nhorse = You ride it\nsheep = It gives wool\ngoat = It climbs"
    )
    made = sopaletras.make(
        words=clues, clues=True, pupils=NAMES[:2], seed=1, out="made.pdf"
    )
    assert b"horse" not in Path("made.pdf").read_bytes()
    counts = done_by_hand(made, 0, 1)
    assert [row[:3] for row in scores(sopa, "0.jpg", "1.jpg")[1:]] == [
        (name, count, 4) for name, count in zip(NAMES, counts, strict=False)
    ]
    Path("made.key.pdf").unlink()
    assert "made.key.pdf" in sopa("grade", "0.jpg", "--blank", "made.pdf").err


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_words_that_mirror_or_differ_by_an_accent_are_each_graded(sopa, level):
    words = ["amor", "roma", "papa", "papá", "gato"]
    made = sopaletras.make(words=words, level=level, seed=2, out="made.pdf")
    (read,) = sopaletras.solve("made.pdf")
    pixels = np.array(pypdfium2.PdfDocument("made.pdf")[0].render(2).to_pil())
    for word in made[0].puzzles[0].words[1::2]:
        ends = [
            read.puzzles[0].centres[r - 1][c - 1] for r, c in (word.start, word.end)
        ]
        cv2.line(pixels, *(2 * np.array(ends)).astype(int).tolist(), (30, 60, 170), 4)
    Image.fromarray(pixels).save("0.png")
    header, row = scores(sopa, "0.png")
    assert list(header[4:9]) == words
    assert row[4:9] == (int(level == "hard"), 1, 0, 1, 0)


def test_command_says_which_names_it_took_and_takes_the_columns_it_is_given(sopa):
    Path("class.csv").write_text("Kid,Notes\nPupil 1,asthma\nPupil 2,\n")
    call = ("make", "--words", WORDS, "--pupils", "class.csv", "--out", "a.pdf")
    refusal = sopa(*call)
    assert (refusal.code, "class.csv" in refusal.err) == (2, True)
    assert not Path("a.pdf").exists()
    assert "no column 3" in sopa(*call, "--name-columns", "3").err
    assert "Pupil 1; Pupil 2" in sopa(*call, "--name-columns", "1").err
    assert "asthma" not in text_of("a.pdf") + text_of("a.key.pdf")
    made = sopaletras.make(words=WORDS, pupils="class.csv", name_columns=[1])
    assert [own.puzzles[0].name for own in made] == NAMES[:2]


def test_file_alone_is_solved_and_help_opens_with_two_examples_in_its_language(sopa):
    example = SAMPLES / "example.txt"
    assert sopa(example).out == sopa("solve", example).out != ""
    for command in ("solve", "read", "draw", "key", "check", "grade", "make", "serve"):
        heading, *examples = sopa(command, "--help", "--lang", "es").out.splitlines()[
            :3
        ]
        assert heading == "ejemplos:"
        assert [line.split()[0] for line in examples] == ["sopa"] * 2


def test_result_shows_itself_in_a_notebook_and_its_words_stay_text():
    results = sopaletras.solve(["GATO", "XLUZ"], words=["GATO", "<b>SOL"])
    for shown in (results._repr_html_(), results[0]._repr_html_()):
        assert "&lt;b&gt;SOL" in shown
        assert "<b>SOL" not in shown


def test_each_crop_of_a_name_has_a_row_of_its_own_height(sopa):
    flags = ("--pages", "1-2", "--format", "none", "--report", "a.xlsx")
    sopa("grade", SAMPLES / "class.pdf", *flags)
    pictures = openpyxl.load_workbook("a.xlsx").worksheets[0]._images
    anchors = [(own.anchor._from.row, own.anchor.to.row) for own in pictures]
    assert anchors == [(1, 1), (2, 2)]
