"""A picture may hold several sheets."""

import csv
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pikepdf
import pypdfium2
import pytest

import sopaletras
from sopaletras.solver.entries.hints import asked_count
from tests.digital import add_digital_page, show_text
from tests.given_lines import column
from tests.support import encoded, found, keys, known_fault, rng, write_book
from tools.synth.camera.lens import Shot
from tools.synth.camera.spreads import (
    Binding,
    copied,
    on_a_desk,
    open_book,
    taken,
)
from tools.synth.layout.plain import Style, book_page, draw_list, typeset
from tools.synth.texts.puzzle import Truth, make_puzzle

TITLES = ("Harbour", "Meadow", "Orchard", "Village")
TRUTHS = [make_puzzle(rng(seed), (10, 10), 8) for seed in range(4)]


@cache
def page(at, folio=True, **style):
    return book_page(TRUTHS[at], TITLES[at], 14 + at if folio else None, **style)


def described(result):
    return [(own.sheet, own.title, own.folio, found(own)) for own in result.puzzles]


def expected(count):
    return [
        (at + 1, TITLES[at], str(14 + at), keys(TRUTHS[at].words))
        for at in range(count)
    ]


@pytest.mark.parametrize(
    ("turn", "shadow"), [(0, 0.5), (90, 0.3), (180, 0), (270, 0.6)]
)
def test_open_book_gives_each_puzzle_its_own_title_number_and_list(turn, shadow):
    book = open_book(page(0), page(1), Binding(shadows=(shadow, shadow)))
    (result,) = sopaletras.solve(taken(book, Shot(turn=turn + 2, tilt=12), rng(turn)))
    assert described(result) == expected(2)
    assert (result.status, result.message, result.folio) == ("solved", None, "14")


@pytest.mark.parametrize("count", [2, 4])
def test_flat_copy_is_parted_by_its_page_numbers(count):
    (result,) = sopaletras.solve(copied([page(at) for at in range(count)]))
    assert described(result) == expected(count)


def test_loose_sheets_on_a_desk_need_no_numbers():
    desk = on_a_desk([page(0, folio=False), page(1, folio=False)], rng())
    (result,) = sopaletras.solve(taken(desk, Shot(tilt=10), rng()))
    titles = [(own.sheet, own.title) for own in result.puzzles]
    assert titles == [(1, TITLES[0]), (2, TITLES[1])]


def test_born_digital_copy_of_two_pages_is_parted(tmp_path):
    with pikepdf.new() as pages, pikepdf.new() as copy:
        both = copy.add_blank_page(page_size=(1190, 842))
        for at in range(2):
            own = add_digital_page(pages, TRUTHS[at])
            show_text(own, [(str(14 + at), 290, 40)], 10)
            both.add_overlay(own, pikepdf.Rectangle(595 * at, 0, 595 * (at + 1), 842))
        copy.save(tmp_path / "copy.pdf")
    (result,) = sopaletras.solve(tmp_path / "copy.pdf")
    assert [(own.sheet, own.folio) for own in result.puzzles] == [(1, "14"), (2, "15")]


def test_one_sheet_with_two_puzzles_stays_one_unless_the_user_says_otherwise():
    sheet = copied([page(0), page(1, folio=False)])
    (result,) = sopaletras.solve(sheet)
    titles = [(own.sheet, own.title) for own in result.puzzles]
    assert titles == [(None, TITLES[0]), (None, TITLES[1])]
    (parted,) = sopaletras.solve(sheet, sheets=2)
    assert [(own.sheet, own.folio) for own in parted.puzzles] == [(1, "14"), (2, None)]


def test_open_book_is_one_sheet_if_the_user_says_so():
    (result,) = sopaletras.solve(open_book(page(0), page(1), Binding()), sheets=1)
    assert [own.sheet for own in result.puzzles] == [None, None]


def test_strip_of_the_facing_page_is_no_sheet_and_no_grid():
    book = open_book(page(0), page(1), Binding())
    (result,) = sopaletras.solve(book[:, : round(0.72 * book.shape[1])])
    assert described(result) == [(None, TITLES[0], "14", keys(TRUTHS[0].words))]


@pytest.mark.parametrize("list_side", [0, 1])
def test_list_on_the_facing_page_is_found_and_marked_there(list_side):
    listing = np.array(draw_list(list(TRUTHS[0].words), Style(letter=44), 0))
    facing = np.full_like(page(0), 255)
    facing[300 : 300 + len(listing), 400 : 400 + listing.shape[1]] = listing
    pages = [facing, page(0, list_at="none")][:: -1 if list_side else 1]
    ((puzzle,),) = [
        own.puzzles for own in sopaletras.solve(open_book(*pages, Binding()))
    ]
    assert (found(puzzle), puzzle.folio) == (keys(TRUTHS[0].words), "14")
    assert all(word.box for word in puzzle.words)


def test_four_small_grids_get_their_own_lists_from_the_facing_page():
    style = Style(letter=19, furniture=False, list_size=1)
    grids, lists = np.full((2, *page(0).shape), 255, np.uint8)
    for at, truth in enumerate(TRUTHS):
        own = replace(style, title=f"Puzzle {at + 1}")
        entries = [own.title, *truth.words]
        bare = typeset(truth, replace(own, list_at="none")).pixels
        parts = (bare, np.array(draw_list(entries, own, 0)))
        top, left = np.multiply(divmod(at, 2), grids.shape[:2]) * 45 // 100 + 70
        for sheet, part in zip((grids, lists), parts, strict=True):
            sheet[top : top + len(part), left : left + part.shape[1]] = part
    (result,) = sopaletras.solve(open_book(grids, lists, Binding()))
    assert [(own.sheet, own.grid, found(own)) for own in result.puzzles] == [
        (1, truth.rows, keys(truth.words)) for truth in TRUTHS
    ]
    assert result.status == "solved"


def test_key_proof_and_report_name_the_printed_page(sopa):
    faulty = Truth(TRUTHS[1].rows, TRUTHS[1].words | {"ZEPPELIN": None})
    right = book_page(faulty, TITLES[1], 15)
    first_spread = open_book(page(0), right, Binding())
    write_book("book.pdf", [first_spread, open_book(page(2), page(3), Binding())])
    sopa("key", "book.pdf")
    printed = pypdfium2.PdfDocument("book.key.pdf")[0].get_textpage().get_text_range()
    assert all(f"p. {folio}" in printed for folio in range(14, 18))
    proof = sopa("check", "book.pdf", "--kinds", "absent", "--report", "faults.csv")
    assert 'page 1, sheet 2 (printed 15), "Meadow": ZEPPELIN' in proof.out
    (row,) = csv.DictReader(Path("faults.csv").read_text("utf-8-sig").splitlines())
    assert (row["puzzle"], row["folio"], row["sheet"]) == ("2", "15", "2")
    solved = sopa("solve", "book.pdf", "--report", "words.csv", "--format", "none")
    assert "(printed 15): Not found: ZEPPELIN" in solved.err
    rows = csv.DictReader(Path("words.csv").read_text("utf-8-sig").splitlines())
    assert {(row["folio"], row["title"]) for row in rows} == {
        (str(14 + at), TITLES[at]) for at in range(4)
    }


@pytest.mark.parametrize(
    "hidden", [0.23, known_fault(0.25, reason="two grids that meet are taken for one")]
)
def test_column_that_the_fold_hides_is_warned_of_and_is_no_fault_of_the_book(hidden):
    book = encoded(open_book(page(0), page(1), Binding(reach=0.05, hidden=hidden)))
    (result,) = sopaletras.check(book)
    assert ["grid_cut_off" in sheet.warnings for sheet in result.sheets] == [True] * 2
    assert {finding.kind for finding in result.findings} == {"doubt"}


def test_entry_that_loses_its_start_in_the_fold_is_never_found_short_in_silence():
    hidden = ["STRAWBERRY", "BLANKET", "PUMPKIN", "CHICKEN", "WINDOW", "GARDEN"]
    truth = make_puzzle(rng(5), (10, 10), hidden)
    right = book_page(truth, "Picnic", 15, list_at="left", letter=30)
    start = np.flatnonzero((right[400:800] < 128).any((0, 2)))[0]
    binding = Binding(squeeze=0.1, shadows=(0.4, 0.4))
    (result,) = sopaletras.solve(open_book(page(0), right[:, start + 17 :], binding))
    assert "list_cut_off" in result.sheets[1].warnings
    assert len(found(result.puzzles[1]) & keys(truth.words)) >= 4


def test_count_of_a_books_puzzles_is_no_count_of_words():
    assert asked_count(column(["WORD SEARCH 80 large print puzzles"])) is None
    assert asked_count(column(["Find 8 fruits in these puzzles"])) == 8


def test_several_inputs_go_into_one_pdf_in_order(sopa):
    Path("a.png").write_bytes(encoded(page(0)))
    write_book("b.pdf", [page(1), page(2)])
    assert sopa("solve", "b.pdf", "a.png", "--out", "all.pdf").code == 0
    titles = [result.puzzles[0].title for result in sopaletras.solve("all.pdf")]
    assert titles == [TITLES[1], TITLES[2], TITLES[0]]
