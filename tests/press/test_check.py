import csv
from pathlib import Path

import numpy as np
import pikepdf
import pytest
from PIL import Image

import sopaletras
from tests.scenes import mark_by_hand
from tests.support import page, rng, write_book
from tools.synth.layout.plain import Style, typeset

ROWS = [
    "RAINBOWQZX",
    "CHXMNEYJKV",
    "FIGQZWJKVB",
    "ZQJXVKGIFW",
    "KITCHENQZJ",
    "XVJQTIHSZK",
]


def kinds(words, rows=ROWS, **options):
    (result,) = sopaletras.check([rows], words=words, **{"allow": "shit"} | options)
    return [(finding.kind, finding.word) for finding in result.findings]


@pytest.mark.parametrize(
    ("word", "kind"),
    [
        ("WIZARD", "absent"),
        ("CHIMNEY", "misprint"),
        ("KICTHEN", "misprint"),
        ("kitchen", "listed_twice"),
        ("FIG", "hidden_twice"),
        ("RAIN", "only_inside"),
    ],
)
def test_each_fault_of_a_list_has_its_kind(word, kind):
    assert kinds(["RAINBOW", "KITCHEN", word]) == [
        (kind, "KITCHEN" if kind == "listed_twice" else word)
    ]


def test_list_of_another_puzzle_is_one_finding():
    assert kinds(["KITCHEN", "WIZARD", "ANCHOR", "GARDEN", "PENCIL"]) == [
        ("wrong_list", None)
    ]


def test_rude_words_can_be_added_and_allowed_and_are_not_seen_inside_entries():
    assert kinds(["KITCHEN"], allow=()) == [("rude", "SHIT")]
    assert kinds(["KITCHEN"], rude="itch, rain") == [("rude", "RAIN")]


def test_palindrome_is_not_hidden_twice():
    assert kinds(["LEVEL"], ["LEVELQ", "ZXJKWB"]) == []


def solutions(*seeds):
    """A page of small grids under pen marks."""
    sheet = Image.new("RGB", (900, 1100), "white")
    for at, seed in enumerate(seeds):
        truth, grid = page(seed, list_at="none", title="")
        small = Image.fromarray(mark_by_hand(grid, truth, rng(), 0.5).pixels).resize(
            (420, 450)
        )
        sheet.paste(small, (20 + 440 * (at % 2), 40 + 500 * (at // 2)))
    return np.asarray(sheet)


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    """Page 3 lists a word that it lacks, page 4 repeats page 1, and page 5 has no
    solution.
    """
    listed = [*page(2)[0].words, "ZEPPELIN"]
    lacking = typeset(page(2)[0], Style(letter=22, furniture=False), listed).pixels
    repeated, second, last_puzzle = (page(seed)[1].pixels for seed in (0, 1, 3))
    pages = [repeated, second, lacking, repeated, last_puzzle, solutions(0, 1, 2, 0)]
    return write_book(tmp_path_factory.mktemp("book") / "book.pdf", pages)


def test_book_is_checked_as_sentences_csv_and_annotations_gravest_first(sopa, book):
    outcome = sopa(
        "check", book, "--report", "found.csv", "--out", "notes.pdf", "--min-letters", 7
    )
    rows = list(csv.DictReader(Path("found.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["kind"], row["page"], row["other_page"]) for row in rows] == [
        ("absent", "3", ""),
        ("no_solution", "5", ""),
        ("repeated_puzzle", "4", "1"),
        # These solutions bear no marks.
        *[("doubt", str(number), "6") for number in (1, 2, 3, 4)],
    ]
    assert outcome.code == 1
    assert ": ZEPPELIN is listed, and is not in the grid." in outcome.out
    with pikepdf.open("notes.pdf") as pdf:
        note_counts = [len(each.get("/Annots", [])) for each in pdf.pages]
        assert note_counts == [1, 1, 2, 2, 1, 0]
        assert "ZEPPELIN" in str(pdf.pages[2].Annots[0].Contents)


def test_page_of_solutions_is_no_puzzle_and_not_one_to_check(sopa, book):
    outcome = sopa("solve", book, "--json", "--format", "none")
    last = outcome.records[-1]
    assert (last["status"], last["puzzles"]) == ("no_puzzle", [])
    assert [each["pages"] for each in last["solutions"]] == [[1, 4], [2], [3], [1, 4]]
    assert "With no puzzle: 1. To check by eye: 1." in outcome.err


def test_clean_puzzle_has_no_findings_and_exit_0(sopa):
    Path("a.txt").write_text("2 4\nGATO\nQZWJ\n\nGATO")
    outcome = sopa("check", "a.txt", "--json")
    assert (outcome.code, outcome.records[0]["findings"]) == (0, [])


def test_unreadable_cell_is_our_doubt_and_not_the_books_fault():
    assert kinds(["CAMISETA", "KITCHEN"], ["CA?ISXTA", "KITCHENQ"]) == [
        ("doubt", "CAMISETA")
    ]
