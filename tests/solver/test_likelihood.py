import numpy as np

from sopaletras.model import Entry, Grid
from sopaletras.model.options import SolveOptions
from sopaletras.page import solve_grid
from sopaletras.pages.vocabulary import load_vocabularies
from sopaletras.wordlist.printed import WordList
from tests.support import found, keys, rng, solve_one
from tools.synth.puzzle import make_puzzle

LATIN = "ABCDEFGHIJKLMNOPQRSTUVWXYZÑ"


def read_as(first_row, doubts, words):
    """A 12 x 12 reading whose first row starts so. `doubts` maps a column to its letters' probabilities."""
    rows = make_puzzle(rng(), (12, 12), 0, filler=LATIN[:26]).rows
    rows = (first_row + rows[0][len(first_row) :], *rows[1:])
    probabilities = np.array([[[letter == other for other in LATIN] for letter in row] for row in rows], np.float32)
    for column, shares in doubts.items():
        probabilities[0, column] = [shares.get(letter, 0) for letter in LATIN]
    return solve_grid(Grid(rows, None, probabilities, LATIN), WordList(tuple(map(Entry, words))), SolveOptions())[0]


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
    (word,) = read_as("SOL", {at: {letter: 0.3} for at, letter in enumerate("SOL")}, ["SOL"]).words
    assert not word.found
    assert (word.suggestion.start, 0.5 < word.suggestion.confidence < 0.9) == ((1, 1), True)


def test_two_words_cannot_give_one_cell_two_letters():
    assert found(read_as("CAMINOS", {2: {"M": 0.6, "N": 0.4}}, ["CANINOS", "CAMINOS"])) == {"CAMINOS"}


def test_discover_finds_hidden_words_without_their_fragments():
    words = ["MARIPOSA", "TORTUGA", "CABALLO", "ELEFANTE", "CONEJO"]
    truth = make_puzzle(rng(3), (12, 12), words, filler=LATIN[:26])
    discovered = found(solve_one("\n".join(truth.rows).encode(), discover=True))
    assert discovered >= keys(words)
    assert not discovered & {"MAR", "POSA", "CABAL", "CONE"}


def test_discover_takes_the_users_own_vocabulary(tmp_path):
    (tmp_path / "own.txt").write_text("Zorblax\nQuuxify\n")
    truth = make_puzzle(rng(), (9, 9), ["ZORBLAX", "GARDEN"])
    assert found(solve_one("\n".join(truth.rows).encode(), vocabulary=tmp_path / "own.txt")) == {"ZORBLAX"}


def test_vocabularies_hold_no_obscenities():
    words = {word for vocabulary in load_vocabularies(None) for word in vocabulary}
    assert {"perro", "garden"} <= words
    assert not words & {"fuck", "fucking", "shit", "bitches", "puta", "putas", "mierda", "joder", "coño"}


def test_discover_prefers_the_stem_to_a_rare_form_that_filler_extends():
    truth = make_puzzle(rng(2), (12, 12), ["JUICED", "GARDEN", "WINDOW"], filler=LATIN[:26])
    discovered = found(solve_one("\n".join(truth.rows).encode(), discover=True))
    assert "JUICE" in discovered and "JUICED" not in discovered
