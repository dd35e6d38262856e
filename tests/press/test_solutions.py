"""Printed solutions, and the report that names their faults."""

import csv
from dataclasses import replace
from pathlib import Path

import numpy as np
import pikepdf
import pypdfium2
import pytest

import sopaletras
from tests.digital import CELL, add_digital_page, show_text
from tests.support import encoded, rng
from tools.synth.texts.puzzle import make_puzzle

TRUTHS = [make_puzzle(rng(seed), (11, 11), 8) for seed in range(3)]
WORD = max(TRUTHS[1].words, key=len)
MOVABLE = next(
    word
    for word, place in TRUTHS[1].words.items()
    if all(1 < at < 11 for at in place.end)
)
BARE = {"dots": ".", "blanks": " "}  # in place of the filler


def add_solution(pdf, rows, places, caption):
    page = pdf.add_blank_page(page_size=(595, 842))
    for place in places:
        (x0, y0), (x1, y1) = (
            (95 + CELL * (c - 1), 746 - CELL * (r - 1))
            for r, c in (place.start, place.end)
        )
        page.contents_add(f"q 0.78 G 1 J 18 w {x0} {y0} m {x1} {y1} l S Q".encode())
    cells = [
        (own, 90 + CELL * c, 740 - CELL * r)
        for r, row in enumerate(rows)
        for c, own in enumerate(row)
    ]
    show_text(page, [(caption, 90, 790), *cells], 16)


def shifted(place):
    return replace(place, start=place.cells[1])


def write_book(path, fault=None):
    captions = (1, 3, 2) if fault == "caption" else (1, 2, 3)
    with pikepdf.new() as pdf:
        for number, truth in enumerate(TRUTHS, 1):
            page = add_digital_page(pdf, truth)
            show_text(page, [(f"Puzzle {number}", 90, 790)], 20)
            show_text(page, [(str(number + 10), 290, 30)], 10)
        for number, truth in enumerate(TRUTHS, 1):
            own = fault if number == 2 or fault in BARE else None
            cells = np.array([list(row) for row in truth.rows])
            left_out = WORD if own == "unmarked" else None
            places = [place for word, place in truth.words.items() if word != left_out]
            if own == "shifted":
                moved = truth.words[MOVABLE]
                places = [shifted(own) if own == moved else own for own in places]
            if own == "letter":
                cells[0, 0] = "X" if cells[0, 0] != "X" else "H"
            if own in BARE:
                used = {cell for place in places for cell in place.cells}
                cells = [
                    [x if (r, c) in used else BARE[own] for c, x in enumerate(row, 1)]
                    for r, row in enumerate(cells, 1)
                ]
            caption = f"Solution {captions[number - 1]}"
            add_solution(pdf, cells, places * (own not in BARE), caption)
        pdf.save(path)
    return path


def about_solutions(path):
    results = sopaletras.check(path, jobs=1)
    findings = [(result.page, each) for result in results for each in result.findings]
    kinds = ("wrong_solution", "no_solution", "doubt")
    return [(page, each) for page, each in findings if each.kind in kinds]


@pytest.mark.parametrize("fault", [None, *BARE])
def test_sound_solutions_give_no_finding(tmp_path, fault):
    assert about_solutions(write_book(tmp_path / "book.pdf", fault)) == []


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("caption", "caption of another"),
        ("letter", "at (1,1)"),
        ("unmarked", f"not mark {WORD}"),
        ("shifted", f"marks {MOVABLE} from"),
    ],
)
def test_each_fault_of_a_solution_is_named_with_its_title(tmp_path, fault, cause):
    (page, finding), *others = about_solutions(write_book(tmp_path / "book.pdf", fault))
    assert [page for page, _ in others] == [3] * (fault == "caption")
    assert (page, finding.kind) == (2, "wrong_solution")
    assert (finding.other_page, finding.title) == (5, "Puzzle 2")
    assert cause in finding.message


def test_scanned_page_keeps_a_folio_of_one_figure(tmp_path):
    with pikepdf.new() as pdf:
        show_text(add_digital_page(pdf, TRUTHS[0]), [("7", 290, 30)], 10)
        pdf.save(tmp_path / "page.pdf")
    scan = pypdfium2.PdfDocument(tmp_path / "page.pdf")[0].render(200 / 72).to_pil()
    assert sopaletras.solve(encoded(scan))[0].folio == "7"


def test_report_counts_kinds_cites_the_folio_and_leaves_out_what_was_accepted(sopa):
    write_book("book.pdf", "unmarked")
    flags = ("--kinds", "wrong_solution", "--accepted", "seen.csv", "--jobs", 1)
    call = ("check", "book.pdf", *flags)
    first = sopa(*call, "--accept", "--report", "findings.csv")
    assert "wrong_solution" in first.out.splitlines()[0]
    (row,) = csv.DictReader(Path("findings.csv").read_text("utf-8-sig").splitlines())
    assert (row["folio"], row["title"]) == ("12", "Puzzle 2")
    assert row["direction"] == TRUTHS[1].words[WORD].direction
    second = sopa(*call)
    assert (first.code, second.code, WORD in second.out) == (1, 0, False)
