import pytest
from hypothesis import given
from hypothesis import strategies as st

from sopaletras.solver import exact
from sopaletras.solver.board import Board
from sopaletras.solver.placing import place_words
from sopaletras.values import DIRECTIONS, Entry, LetterGrid
from tests.support import found, rng, solve_rows
from tools.synth.texts.puzzle import make_puzzle


def brute_force(rows, word):
    cells = {
        (r, c): letter
        for r, row in enumerate(rows, 1)
        for c, letter in enumerate(row, 1)
    }
    runs = (
        [(r + down * i, c + across * i) for i in range(len(word))]
        for r, c in cells
        for down, across in DIRECTIONS.values()
    )
    return {
        frozenset(run)
        for run in runs
        if [cells.get(cell) for cell in run] == list(word)
    }


grids = st.integers(1, 7).flatmap(
    lambda n: st.lists(st.text("AABC.", min_size=n, max_size=n), min_size=1, max_size=7)
)


@given(
    grids,
    st.lists(
        st.text("ABCD", min_size=1, max_size=5), min_size=1, max_size=8, unique=True
    ),
)
def test_solver_agrees_with_brute_force(rows, words):
    board = Board(LetterGrid(tuple(rows)))
    for word in place_words(board, [Entry(word) for word in words]).words:
        places = [word.place, *word.others] if word.found else []
        expected = brute_force(rows, word.word)
        assert len(places) == min(len(expected), exact.MAX_OCCURRENCES)
        assert {frozenset(place.cells) for place in places} <= expected
        assert all(board.text(place) == word.word for place in places)


@given(
    grids,
    st.lists(
        st.text("ABCD", min_size=1, max_size=5), min_size=1, max_size=8, unique=True
    ),
)
def test_hashing_and_substring_search_agree(rows, words):
    board = Board(LetterGrid(tuple(rows)))
    fillers = [f"Z{number}" for number in range(exact.FEW_WORDS)]
    assert exact.find_exact(board, words + fillers)[: len(words)] == exact.find_exact(
        board, words
    )


def test_words_are_found_across_the_chunks_of_a_large_grid():
    truth = make_puzzle(rng(), (150, 150), 300)
    for word in solve_rows(truth.rows, truth.words).words:
        hidden = truth.words[word.word].cells
        ways = {hidden, hidden[::-1] if word.word == word.word[::-1] else hidden}
        assert ways & {place.cells for place in (word.place, *word.others)}


def test_case_spaces_hyphens_apostrophes_and_accents_are_ignored():
    typed = ["ice cream", "arbol", "X-ray", "don’t", "Ice-Cream"]
    puzzle = solve_rows(["ICECREAM", "ÁRBOLXXX", "XRAYDONT"], typed)
    assert [(word.word, word.start) for word in puzzle.words] == [
        ("ice cream", (1, 1)),
        ("arbol", (2, 1)),
        ("X-ray", (3, 1)),
        ("don’t", (3, 5)),
    ]


def test_enye_is_n_only_in_a_grid_with_no_enye():
    assert found(solve_rows(["PINAX", "ZZZZZ"], ["piña"])) == {"PIÑA"}
    assert found(solve_rows(["PINAX", "ZZZZÑ"], ["piña", "pina"])) == {"PINA"}


def test_palindrome_is_reported_once():
    (word,) = solve_rows(["XRADAR", "QWZJKB"], ["RADAR"]).words
    assert (word.start, word.direction, word.others) == ((1, 2), "right", ())


def test_word_prefers_the_place_that_is_not_inside_another():
    sol, _ = solve_rows(["SOLDADO", "QWZJKBV", "XXXLOSX"], ["SOL", "SOLDADO"]).words
    assert (sol.start, sol.direction) == ((3, 6), "left")
    assert [other.start for other in sol.others] == [(1, 1)]


def test_tie_goes_to_the_first_start_in_reading_order():
    (word,) = solve_rows(["XXTAC", "CATXX"], ["CAT", "cat"]).words
    assert (word.start, word.others[0].start) == ((1, 5), (2, 1))


def test_no_path_bends_wraps_or_crosses_a_hole():
    assert found(
        solve_rows(["ABCD", "EF.G", "HIJK"], ["CDE", "ABF", "EFG", "AFJ"])
    ) == {"AFJ"}


def test_leftover_letters_come_in_reading_order():
    puzzle = solve_rows(["HCAT", "OD.L", "AOXX", "YGOD"], ["CAT", "DOG", "XX"])
    assert puzzle.leftover == "HOLAYOD"


@pytest.mark.parametrize("typed", ["MARIPOSO", "MARIPOSSA", "MARPOSA", "MAIRPOSA"])
def test_typo_gives_a_suggestion_and_is_not_found(typed):
    truth = make_puzzle(rng(), (10, 10), ["MARIPOSA"])
    (word,) = solve_rows(truth.rows, [typed]).words
    assert not word.found
    assert word.suggestion.text == "MARIPOSA"
    assert word.suggestion.cells == truth.words["MARIPOSA"].cells
