"""Gaps, masks, scrambles and counts, which need no language model."""

from dataclasses import replace

import pytest

import sopaletras
from sopaletras.batch.book.pages import solve_pages
from sopaletras.values.options import SolveOptions
from tests.given_lines import reading_of
from tests.support import found, keys, known_fault, rng, solve_rows
from tools.synth.classes import clue_sheet
from tools.synth.layout.fonts import bundled_fonts
from tools.synth.pictures import take
from tools.synth.texts.clue_sheets import texts
from tools.synth.texts.puzzle import make_puzzle

ROWS = ["CABALLOXQ", "KBARCOZJW", "MESAXQWHO", "ZPERROKJV", "QXCONEJOZ"]


def answers(words):
    return [word.word if word.found else None for word in solve_rows(ROWS, words).words]


def sheet(form, seed=0):
    text = texts("themes" if form == "themes" else "clues")[seed]
    return text, take(
        clue_sheet(seed, bundled_fonts(), text, form), rng(seed), "scan"
    ).data


@pytest.mark.parametrize(
    "words",
    [
        ["CA__ALLO", "__ARCO", "M?SA", "P_RR_"],
        ["C••••••", "B _ _ _ _", "M***", "P____"],
        ["LLOBACA", "COBAR", "SAME", "RORPE"],
    ],
)
def test_typed_disguises_are_answered_with_whole_words(words):
    puzzle = solve_rows(ROWS, words)
    pairs = zip(words, ["CABALLO", "BARCO", "MESA", "PERRO"], strict=True)
    assert [(word.clue, word.word) for word in puzzle.words] == list(pairs)
    assert all(word.found for word in puzzle.words)


def test_one_absent_word_is_not_unscrambled_and_a_question_is_found_as_it_is():
    plain = ["CABALLO", "PERRO", "CONEJO"]
    assert answers([*plain, "COBRA", "Who?"]) == [*plain, None, "Who?"]


@pytest.mark.parametrize(
    ("form", "seed"),
    [
        ("gaps", 5),
        ("masks", 4),
        ("scrambles", 4),
        ("backwards", 5),
        known_fault("gaps", 4, reason="a lone letter after the last gap is not read"),
        known_fault("backwards", 4, reason="a disguise does not mend a misread cell"),
    ],
)
def test_printed_disguises_are_answered_with_no_flag(form, seed):
    # In these grids, the filler happens to spell no rival of any word.
    text, data = sheet(form, seed)
    (result,) = sopaletras.solve(data)
    assert found(result.puzzles[0]) == keys(text.words)


@pytest.mark.parametrize(
    "lines",
    [
        ["1. CA__ALLO", "2. _ARCO", "3. P_RR_", "4. C_NE_O"],
        ["CA__ALLO, _ARCO, P_RR_, C_NE_O"],
        ["CA__ALLO _ARCO", "P_RR_ C_NE_O"],
    ],
    ids=["numbered", "commas", "spaces"],
)
def test_each_printed_gap_goes_with_its_own_word(lines):
    (result,) = solve_pages("page", [reading_of(ROWS, lines)], SolveOptions())
    assert [(word.clue, word.word) for word in result.puzzles[0].words] == [
        ("CA__ALLO", "CABALLO"),
        ("_ARCO", "BARCO"),
        ("P_RR_", "PERRO"),
        ("C_NE_O", "CONEJO"),
    ]


def test_prose_with_a_few_chance_anagrams_is_no_list_of_scrambles():
    rows = make_puzzle(rng(), (10, 10), ["CARTERO", "MONJA", "RATONES", "CABALLO"]).rows
    prose = [
        "Hoy vamos a recorta papel verde con tijeras",
        "luego comemos jamon con queso y mucho pan",
        "para que tensora suene bien dentro del cuento",
    ]
    (result,) = solve_pages("page", [reading_of(rows, prose)], SolveOptions())
    assert not any(word.clue for word in result.puzzles[0].words)


def test_theme_with_no_flag_gives_its_count_and_says_what_would_help():
    (result,) = sopaletras.solve(sheet("themes")[1])
    (puzzle,) = result.puzzles
    assert (result.status, puzzle.asked, puzzle.words) == ("no_words", 8, ())
    assert "--clues" in result.message


def test_words_of_the_clues_own_text_are_never_marked():
    (result,) = sopaletras.solve(sheet("clues")[1])
    assert (found(result.puzzles[0]), "--clues" in result.message) == (set(), True)


def test_discovery_finds_inflections_and_names():
    rows = [
        "CABALLOSXQKWZJ",
        "QZKWXJQVZKXWQJ",
        "XMARIPOSAZQKWV",
        "JQWZXKVQJZWXKQ",
        "KVALLADOLIDXZW",
        "WZQJKXCANTABAN",
    ]
    hidden = {"CABALLOS", "MARIPOSA", "VALLADOLID", "CANTABAN"}
    assert found(solve_rows(rows, [], discover=True)) == hidden


def test_discovery_finds_a_phrase_whole():
    rows = [
        "QMAIDOFHONORZX",
        "QZKWXJQVZKXWQJ",
        "XKTREEFROGZQWV",
        "JQWZXKVQJZWXKQ",
        "ZWELEPHANTQXKJ",
    ]
    words = solve_rows(rows, [], discover=True).words
    assert {word.word for word in words} == {"MAID OF HONOR", "TREE FROG", "ELEPHANT"}


def test_discovery_takes_plurals_where_the_list_has_many():
    words = ["ESTILOS", "PARRAFOS", "COLUMNAS", "CELDAS", "GRAFICAS", "VENTANAS"]
    truth = make_puzzle(rng(), (12, 12), words, filler="QXZKW")
    assert found(solve_rows(truth.rows, [], discover=True)) == set(words)


def test_equal_masks_share_their_answers_however_they_are_spaced():
    puzzle = solve_rows(["SHIRTQXZ", "QZKWXJQV", "XSCARFZK"], ["s____", "s _ _ _ _"])
    assert found(puzzle) == {"SHIRT", "SCARF"}


def test_grain_that_reads_as_gapped_words_is_no_list():
    rows = make_puzzle(rng(), (10, 10), ["CARTERO", "MONJA", "RATONES", "CABALLO"]).rows
    specks = [
        "[C|o][_|.][R|n][_|.][_|.][R|n][O|e]",
        "[M|n][_|.][N|u][_|.][A|e]",
        "[R|n][_|.][T|i][_|.][_|.][E|c][S|e]",
    ]
    reading = reading_of(rows, specks)
    grain = replace(
        reading, lines=tuple(replace(line, probability=0.55) for line in reading.lines)
    )
    printed, grainy = (
        next(solve_pages("page", [own], SolveOptions())) for own in (reading, grain)
    )
    assert printed.puzzles[0].words and grainy.status == "no_words"


def test_half_held_list_of_opposites_says_that_it_asks_for_other_words():
    held = ["WINTER", "STRONG", "BRIGHT", "NARROW"]
    rows = make_puzzle(rng(), (10, 10), held).rows
    listed = ["Find the opposites", *held, "HAPPY", "EMPTY", "YOUNG", "HEAVY", "CLEAN"]
    (result,) = solve_pages("page", [reading_of(rows, listed)], SolveOptions())
    assert "clues_unanswered" in result.warnings


def test_scrambles_that_the_grid_happens_to_bend_are_still_unscrambled():
    hidden = {"PIANO": "AONIP", "TAMBOR": "MBOART", "GUITARRA": "ATURRIAG"}
    hidden |= {"FLAUTA": "AATLFU", "ORQUESTA": "ETSQRAOU"}
    rows = make_puzzle(rng(), (12, 12), list(hidden)).rows
    bent = make_puzzle(rng(), (7, 12), list(hidden.values()), neighbours="touching")
    reading = reading_of(rows + bent.rows, list(hidden.values()))
    (result,) = solve_pages("page", [reading], SolveOptions())
    assert [word.word for word in result.puzzles[0].words] == list(hidden)


def test_singulars_with_lines_to_write_on_all_get_their_plurals():
    plurals = {"flor": "FLORES", "mesa": "MESAS", "lápiz": "LAPICES"}
    plurals |= {"reloj": "RELOJES", "pez": "PECES", "libro": "LIBROS"}
    rows = make_puzzle(rng(), (12, 12), list(plurals.values()), "es").rows
    lines = [f"{word} ____________" for word in plurals]
    reading = reading_of(rows, ["Escribe el plural de estas palabras.", *lines])
    (result,) = solve_pages("page", [reading], SolveOptions())
    assert found(result.puzzles[0]) == set(plurals.values())


def test_absent_entry_with_a_line_to_write_on_is_reported():
    words = ["caballo", "barco", "tiburón", "perro", "conejo"]
    reading = reading_of(ROWS, [f"{word} ____________" for word in words])
    (result,) = solve_pages("page", [reading], SolveOptions())
    assert result.status == "partial"
    assert [word.word for word in result.puzzles[0].words] == words
