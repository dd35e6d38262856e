"""The choice among the grid's strings and free text, on lines whose probabilities are
given.
"""

from dataclasses import replace

import numpy as np
import pytest

from sopaletras.batch.book.pages import solve_pages
from sopaletras.ocr.tokens import _likeliest_digraphs
from sopaletras.solver.board import Board
from sopaletras.solver.entries.completions import completions
from sopaletras.solver.entries.decoding import START, Decoder
from sopaletras.solver.entries.printed import read_list
from sopaletras.solver.entries.spans import words_of
from sopaletras.solver.evidence import Evidence
from sopaletras.values import Flat, LetterGrid, Transcript
from sopaletras.values.options import SolveOptions
from tests.given_lines import column, reading_of, transcript
from tests.support import rng
from tools.synth.texts.puzzle import make_puzzle

OTHERS = ["NUBE", "CAMIÓN", "PELOTA", "CONEJO"]
ROWS = make_puzzle(
    rng(),
    (12, 12),
    [*OTHERS, "OSO POLAR", "VENTANA", "GUITARRA", "ESTRELLA", "APOLOII"],
).rows


def solved(rows, texts):
    (result,) = solve_pages("page", [reading_of(rows, texts)], SolveOptions())
    return [(word.word, word.found) for word in result.puzzles[0].words]


def chosen(*texts):
    """The entries that these lines give, in a column with some plain ones."""
    lines = column([*OTHERS[:2], *texts, *OTHERS[2:]])
    evidence = Evidence(Board(LetterGrid(ROWS, flat=Flat(50, 50, 500, 500))))
    words = read_list(evidence, [], lines, "auto", (600, 1100))
    return [entry.text for entry in words.entries if entry.text not in OTHERS]


@pytest.mark.parametrize(
    ("line", "entries"),
    [
        ("VENTA[M|N]A", ["VENTANA"]),
        ("GU[|I]TARRA", ["GUITARRA"]),
        ("[|G]UITARRA", ["GUITARRA"]),
        ("ESTRELL[|A]", ["ESTRELLA"]),
        ("[O|•]VENTANA", ["VENTANA"]),
        ("VENTANA GUITARRA", ["VENTANA", "GUITARRA"]),
        ("VENTANA[ |]GUITARRA", ["VENTANA", "GUITARRA"]),
        ("OSO POLAR", ["OSO POLAR"]),
        ("V E N T A N A", ["VENTANA"]),
    ],
)
def test_grid_settles_what_the_reader_doubted(line, entries):
    assert chosen(line) == entries


@pytest.mark.parametrize(
    "misprint", ["ESTRELL", "ESTRELLO", "ESTRELLLA", "UITARRA", "TIBURONES"]
)
def test_what_was_plainly_read_is_kept(misprint):
    assert chosen(misprint) == [misprint]


@pytest.mark.parametrize(
    ("line", "hidden_ends", "entry"),
    [
        ("ESTREL", (False, True), "ESTRELLA"),
        ("ITARRA", (True, False), "GUITARRA"),
        ("VENTANA", (True, True), "VENTANA"),
    ],
)
def test_entry_at_a_fold_is_completed_only_if_it_lacks_an_end(line, hidden_ends, entry):
    reading = reading_of(ROWS, [line, *OTHERS])
    lines = (replace(reading.lines[0], hidden_ends=hidden_ends), *reading.lines[1:])
    (result,) = solve_pages("page", [replace(reading, lines=lines)], SolveOptions())
    assert [word.word for word in result.puzzles[0].words] == [entry, *OTHERS]


def test_entry_whose_last_letter_was_seen_and_not_read_is_warned_of():
    reading = reading_of(ROWS, ["GUITARRA", *OTHERS])
    whole = reading.lines[0].transcript
    short = Transcript(whole.steps[:-2], whole.positions[:-2])
    lines = (replace(reading.lines[0], transcript=short), *reading.lines[1:])
    (result,) = solve_pages("page", [replace(reading, lines=lines)], SolveOptions())
    assert result.warnings == ("list_doubtful",)
    assert '"GUITARR' in result.message


def test_r_and_n_that_read_as_m_are_told_by_the_grid():
    words = ["horse", "tractor", "barn", "chicken", "popcorn"]
    rows = make_puzzle(rng(), (10, 10), words).rows
    read = [word.replace("rn", "m") for word in words]
    assert solved(rows, read) == [(word, True) for word in words]


@pytest.mark.parametrize("short", [["AND"], ["OX", "GO"]], ids=["and", "two letters"])
def test_small_words_in_a_column_are_entries(short):
    words = ["WINTER", "STRONG", *short, "BRIGHT", "NARROW"]
    rows = make_puzzle(rng(), (10, 10), words).rows
    assert solved(rows, words) == [(word, True) for word in words]


def test_good_wish_under_the_list_is_no_entry():
    words = ["Winter", "Strong", "Bright", "Narrow", "Garden"]
    rows = make_puzzle(rng(), (10, 10), words).rows
    assert solved(rows, [*words, "Good luck!"]) == [(word, True) for word in words]


def test_word_that_breaks_after_its_first_letter_is_one_entry():
    reading = reading_of(ROWS, ["G", "UITARRA", *OTHERS])
    (result,) = solve_pages("page", [reading], SolveOptions())
    words = [word.word.replace(" ", "") for word in result.puzzles[0].words]
    assert words == ["GUITARRA", *OTHERS]


def test_gap_between_two_letters_is_no_look_alike_of_a_letter():
    steps = [
        step for letter in "ESTRELLLA" for step in ({letter: 0.9999}, {"": 0.9999})
    ]
    assert Decoder(Evidence(Board(LetterGrid(ROWS)))).read(START, steps) == []


def test_entry_that_is_hyphenated_over_two_lines_is_one():
    assert [text.replace("-", "") for text in chosen("GUITA-", "RRA")] == ["GUITARRA"]


@pytest.mark.parametrize("form", ["__ {}", "{} •"])
def test_unknown_words_beside_a_tick_line_or_a_bullet_have_no_gaps(form):
    words = ["jablko", "hruska", "podzim", "kvetina", "zahrada", "medved"]
    rows = make_puzzle(rng(), (12, 12), words).rows
    assert solved(rows, map(form.format, words)) == [(word, True) for word in words]


@pytest.mark.parametrize(
    ("words", "hidden"),
    [
        (
            ["STRAßE", "FUßBALL", "SCHULE", "GARTEN"],
            ["STRASSE", "FUSSBALL", "SCHULE", "GARTEN"],
        ),
        (
            ["Høne", "Køkken", "Søster", "Gulerod"],
            ["HOENE", "KOEKKEN", "SOESTER", "GULEROD"],
        ),
    ],
)
def test_letters_of_another_language_stay_as_printed(words, hidden):
    listed = solved(make_puzzle(rng(), (11, 11), hidden).rows, words)
    assert [(word.replace("ẞ", "ß"), is_found) for word, is_found in listed] == [
        (word, True) for word in words
    ]


def test_number_in_an_entry_matches_cells_that_read_as_letters_in_a_picture_alone():
    pictured = LetterGrid(
        ROWS, probabilities=np.ones((12, 12, 1), np.float32), alphabet="A"
    )
    assert Board(pictured).key("Apolo 11") == "APOLOII"
    assert Board(LetterGrid(ROWS)).key("Apolo 11") == "APOLO11"


def test_digraph_is_told_by_half_of_it_and_by_the_pages_others():
    assert (
        _likeliest_digraphs(list(map(transcript, ["IJ", "IJ", "J", "T"]))) == ["IJ"] * 4
    )
    read = list(map(transcript, ["CH", "U", "L"]))
    assert _likeliest_digraphs(read) == ["CH", "QU", "LL"]


@pytest.mark.parametrize(
    ("line", "warnings"),
    [("Nombre y fecha: ____", ()), ("No[m|n]bre y fecha: ____", ("list_unread",))],
)
def test_print_that_is_left_out_of_a_column_is_warned_of_unless_it_was_read_surely(
    line, warnings, monkeypatch
):
    # As where the role model has no doubt.
    monkeypatch.setattr("sopaletras.solver.entries.printed.DOUBT_TO_TELL", 1)
    texts = ["NUBE", "CAMIÓN", "PELOTA", line, "CONEJO", "VENTANA", "GUITARRA"]
    (result,) = solve_pages("page", [reading_of(ROWS, texts)], SolveOptions())
    assert result.warnings == warnings


@pytest.mark.parametrize("form", ["{} ______", "{} _____ _", "___ {} ____", "{}: ____"])
def test_entries_with_a_line_to_write_on_have_no_gaps(form):
    read = [form.format(word) for word in OTHERS]
    assert solved(ROWS, read) == [(word, True) for word in OTHERS]


def test_cells_that_may_be_any_letter_complete_no_entry():
    (line,) = column(["CAM"])
    spans = words_of(replace(line, hidden_ends=(False, True)))

    def completed(row):
        evidence = Evidence(Board(LetterGrid((row, "XQXQXQXQ", "KZKZKZKZ"))))
        return list(completions("CAM", spans, evidence))

    assert "CAMINO" in completed("CAMINOZQ")
    assert completed("CAM*****") == []
