import numpy as np
import pytest

from sopaletras.inputs.vocabulary import load_vocabularies
from sopaletras.solver.entries.printed import WordList
from sopaletras.stages.solving import solve_grid
from sopaletras.values import Entry, LetterGrid
from sopaletras.values.options import SolveOptions
from tests.support import found, keys, rng, solve_one, solve_rows
from tools.synth.texts.puzzle import make_puzzle

LATIN = "ABCDEFGHIJKLMNOPQRSTUVWXYZÑ"


def read_as(first_row, doubts, words):
    """A 12 x 12 reading whose first row starts so.

    `doubts` maps a column to its letters' probabilities.
    """
    rows = make_puzzle(rng(), (12, 12), 0, filler=LATIN[:26]).rows
    rows = (first_row + rows[0][len(first_row) :], *rows[1:])
    are_own = [[[letter == other for other in LATIN] for letter in row] for row in rows]
    probabilities = np.array(are_own, np.float32)
    for column, shares in doubts.items():
        probabilities[0, column] = [shares.get(letter, 0) for letter in LATIN]
    grid = LetterGrid(rows, None, probabilities, LATIN)
    return solve_grid(grid, WordList(tuple(map(Entry, words))), SolveOptions())[0]


def test_word_is_found_over_a_covered_letter_and_mends_it():
    puzzle = read_as("TOR?UGA", {3: {}}, ["TORTUGA"])
    assert puzzle.words[0].start == (1, 1)
    assert puzzle.words[0].confidence > 0.99
    assert puzzle.grid[0].startswith("TORTUGA")
    assert puzzle.unsure == ((1, 4),)


def test_doubtful_letter_yields_to_a_word():
    assert found(read_as("OUESO", {0: {"O": 0.7, "Q": 0.3}}, ["QUESO"])) == {"QUESO"}


def test_confident_letter_is_never_overruled():
    (word,) = read_as("PERRA", {4: {"A": 0.995, "O": 0.005}}, ["PERRO"]).words
    assert not word.found
    assert word.suggestion.text == "PERRA"


def test_short_word_over_a_covered_letter_does_not_beat_chance():
    assert found(read_as("S?L", {1: {}}, ["SOL"])) == set()


def test_word_that_is_likely_but_not_certain_is_a_suggestion():
    (word,) = read_as(
        "SOL", {at: {letter: 0.3} for at, letter in enumerate("SOL")}, ["SOL"]
    ).words
    assert not word.found
    assert word.suggestion.start == (1, 1)
    assert 0.5 < word.suggestion.confidence < 0.9


def test_two_words_cannot_give_one_cell_two_letters():
    assert found(
        read_as("CAMINOS", {2: {"M": 0.6, "N": 0.4}}, ["CANINOS", "CAMINOS"])
    ) == {"CAMINOS"}


def test_discover_finds_hidden_words_without_their_fragments():
    words = ["MARIPOSA", "TORTUGA", "CABALLO", "ELEFANTE", "CONEJO"]
    truth = make_puzzle(rng(3), (12, 12), words, filler=LATIN[:26])
    discovered = found(solve_one("\n".join(truth.rows).encode(), discover=True))
    assert discovered >= keys(words)
    assert not discovered & {"MAR", "POSA", "CABAL", "CONE"}


def test_discover_takes_the_users_own_vocabulary(tmp_path):
    (tmp_path / "own.txt").write_text("Zorblax\nQuuxify\n")
    truth = make_puzzle(rng(), (9, 9), ["ZORBLAX", "GARDEN"])
    assert found(
        solve_one("\n".join(truth.rows).encode(), vocabulary=tmp_path / "own.txt")
    ) == {"ZORBLAX"}


def test_vocabularies_hold_no_obscenities():
    words = {word for own in load_vocabularies(None) for word in own.frequencies}
    assert {"perro", "garden"} <= words
    assert words.isdisjoint({"fuck", "fucking", "shit", "bitches"})
    assert words.isdisjoint({"puta", "putas", "mierda", "joder", "coño"})


def test_discover_prefers_the_stem_to_a_rare_form_that_filler_extends():
    truth = make_puzzle(
        rng(2), (12, 12), ["JUICED", "GARDEN", "WINDOW"], filler=LATIN[:26]
    )
    discovered = found(solve_one("\n".join(truth.rows).encode(), discover=True))
    assert "JUICE" in discovered and "JUICED" not in discovered


def test_reading_that_is_sure_of_itself_and_wrong_marks_no_word():
    words = list(make_puzzle(rng(1), (12, 12), 20).words)
    probabilities = rng(2).dirichlet([0.12] * 26, (12, 12)).astype(np.float32)
    rows = tuple("".join(LATIN[at] for at in row) for row in probabilities.argmax(2))
    grid = LetterGrid(rows, None, probabilities, LATIN[:26])
    listed = WordList(tuple(map(Entry, words)))
    assert found(solve_grid(grid, listed, SolveOptions())[0]) == set()


@pytest.mark.parametrize(("sureness", "mended"), [(0.6, "BOL"), (1, "BO")])
def test_doubtful_syllable_yields_to_a_word_and_a_sure_one_does_not(sureness, mended):
    spaced = ["FUT BO LIS TA", "ME SA CO RI", "NU DE PA LO"]
    cells = np.array([row.split() for row in spaced], object)
    are_first = [[[cell[0] == own for own in LATIN] for cell in row] for row in cells]
    probabilities = np.array(are_first, np.float32)
    probabilities[0, 1] *= sureness
    grid = LetterGrid((), None, probabilities, LATIN).with_cells(cells)
    puzzle = solve_grid(
        grid, WordList((Entry("FUTBOLLISTA"), Entry("MESA"))), SolveOptions()
    )[0]
    assert (puzzle.tokens[0][1], puzzle.words[0].found) == (mended, sureness < 1)
    assert puzzle.unsure == ((1, 2),) * (sureness < 1)


def test_holes_round_a_shaped_grid_are_no_missing_vowels():
    rows = make_puzzle(
        rng(), (15, 15), 0, shape="diamond", filler="BCDFGLMNPRSTAE"
    ).rows
    puzzle = solve_rows(
        rows, ["OBOE", "IDEA", "AUDIO", "EAGLE", "OASIS", "AUTO", "IONIC"]
    )
    assert (puzzle.filled, "*" in "".join(puzzle.grid)) == ((), False)
