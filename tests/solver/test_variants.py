"""Bending words, wildcards, cells of several letters, and the spelling of other
languages.
"""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sopaletras
from sopaletras.solver.board import Board, Rules
from sopaletras.solver.walk import Walker
from sopaletras.values import DIRECTIONS, LetterGrid, Place
from tests.support import found, keys, rng, solve_one, solve_rows
from tools.synth.texts.puzzle import make_puzzle

ANIMALS = ["ELEPHANT", "GIRAFFE", "MONKEY", "PARROT", "LIZARD", "BADGER"]
STEPS = list(DIRECTIONS.values())


def brute_force(cells, word, neighbours):
    at = {
        (r, c): token
        for r, row in enumerate(cells, 1)
        for c, token in enumerate(row, 1)
    }

    def paths(path, rest, steps):
        token = at.get(path[-1], ".")
        if path[-1] in path[:-1] or not (token == "*" or rest.startswith(token)):
            return []
        if not (rest := rest[len(token) :]):
            return [path]
        nexts = ((path[-1][0] + down, path[-1][1] + across) for down, across in steps)
        return [whole for cell in nexts for whole in paths((*path, cell), rest, steps)]

    ways = {
        "straight": [[step] for step in STEPS],
        "sides": [[step for step in STEPS if 0 in step]],
        "touching": [STEPS],
    }
    every = (paths((start,), word, steps) for start in at for steps in ways[neighbours])
    return {min(path, path[::-1]) for own in every for path in own}


tokens = st.sampled_from(["A", "A", "B", "C", "AB", "BC", "*", "."])
tables = st.integers(1, 3).flatmap(
    lambda n: st.lists(st.lists(tokens, min_size=n, max_size=n), min_size=1, max_size=3)
)


@pytest.mark.parametrize("neighbours", ["straight", "sides", "touching"])
@given(tables, st.text("ABC", min_size=1, max_size=4))
def test_search_agrees_with_brute_force(neighbours, cells, word):
    board = Board(LetterGrid.of(cells), Rules(neighbours))
    paths = {
        board.place_through(match.cells).cells for match in Walker(board).walk(word)
    }
    expected = brute_force(cells, word, neighbours)
    assert {min(path, path[::-1]) for path in paths} <= expected
    assert len(paths) >= min(len(expected), 24)


@pytest.mark.parametrize("neighbours", ["sides", "touching"])
def test_bending_words_are_found_with_no_flag(neighbours):
    truth = make_puzzle(rng(), (10, 10), ANIMALS, neighbours=neighbours)
    assert all(
        truth.words[word.word] in (word.place, *word.others)
        for word in solve_rows(truth.rows, ANIMALS).words
    )
    assert len(found(solve_rows(truth.rows, ANIMALS, paths="straight"))) < 2


def test_one_missing_word_is_never_found_round_a_corner():
    rows = ["CROCOQZW", "JXVKDQZW", "CATBILEQ", "DOGXHENZ"]
    straight = ["CAT", "DOG", "HEN"]
    assert found(solve_rows(rows, [*straight, "CROCODILE"])) == set(straight)
    assert "CROCODILE" in found(solve_rows(rows, ["CROCODILE"], paths="bent"))


def test_path_that_follows_on_from_the_others_wins():
    bending = ["CAXXXX", "XTXXXX", "XXXXXX", "DOGCAX", "XXXXTH", "XXXXNE"]
    _, cat, _ = solve_rows(bending, ["DOG", "CAT", "HEN"], paths="bent").words
    assert cat.cells == ((4, 4), (4, 5), (5, 5))


def test_bent_word_gives_its_path_in_the_record_and_in_both_languages(sopa, tmp_path):
    (tmp_path / "a.txt").write_text("2 2\nCA\nXT\n\nCAT")
    (word,) = sopa("solve", "a.txt", "--paths", "bent", "--json").records[0]["puzzles"][
        0
    ]["words"]
    assert (word["bent"], word["direction"], word["end"]) == (True, "right", [2, 2])
    for lang in ("en", "es"):
        printed = sopa("solve", "a.txt", "--paths", "bent", "--lang", lang).out
        assert "(1,2) (2,2)" in printed


def test_released_place_is_still_a_straight_run():
    assert Place((1, 2), "down", 2).cells == ((1, 2), (2, 2))
    assert sopaletras.Suggestion((1, 2), "down", 2, "AB").text == "AB"


def test_bent_search_that_gives_up_says_so():
    rows = ["A" * 30] * 29 + ["A" * 29 + "B"]
    (result,) = sopaletras.solve(
        "\n".join(rows).encode(), ["B" + "A" * 40 + "B"], paths="bent"
    )
    assert (result.status, result.warnings) == ("partial", ("search_gave_up",))


def test_wildcard_stands_for_any_letter_and_is_filled_in():
    puzzle = solve_rows(["GA*O", "QZWJ"], ["GATO"])
    assert (puzzle.grid[0], puzzle.filled) == ("GA*O", ((1, 3, "T"),))


@pytest.mark.parametrize("sign", ["*", ".", "O"])
def test_missing_vowels_are_found_however_they_are_drawn(sign):
    truth = make_puzzle(rng(), (10, 10), ANIMALS)
    rows = [row.translate(str.maketrans("AEIOU", sign * 5)) for row in truth.rows]
    assert {
        word.word: word.place for word in solve_rows(rows, ANIMALS).words
    } == truth.words


def test_word_must_use_a_cell_of_several_letters_whole():
    puzzle = solve_one(b"2 3\nQU E SO\nCH I LE\n\nqueso, chile, hile")
    assert found(puzzle) == {"QUESO", "CHILE"}
    assert (puzzle.grid, puzzle.tokens[1]) == (("QES", "CIL"), ("CH", "I", "LE"))


@pytest.mark.parametrize(
    ("rows", "word", "start"),
    [
        (["BARX", "QBÄR"], "Bär", (2, 2)),
        (["BARX", "QZÄW"], "Bär", None),
        (["AVÓX", "QAVÔ"], "avó", (1, 1)),
        (["PAPAX", "QPAPÁ"], "papá", (2, 2)),
        (["ARBOL", "QZWJÁ"], "árbol", (1, 1)),
        (["PINGUINO", "QZWJKXÜV"], "pingüino", (1, 1)),
        (["QLODKA", "ZWJKBV"], "łódka", (1, 2)),
        (["QLODKA", "ZWJKBŁ"], "łodka", None),
        (["COEUR", "QZWJK"], "cœur", (1, 1)),
        (["GROẞE", "QZWJK"], "GROSSE", (1, 1)),
        (["かきの", "ねかぎ"], "かぎ", (2, 2)),
        (["하가교", "산학교"], "학교", (2, 2)),
        (["שלומ", "אבגד"], "שלום", (1, 1)),
        (["ΗΛΙΟΣ", "ΨΨΨΨΨ"], "ήλιος", (1, 1)),
    ],
)
def test_spelling_follows_the_grid(rows, word, start):
    assert solve_rows(rows, [word]).words[0].start == start


def test_umlauts_are_spelt_out_or_dropped_for_the_whole_puzzle():
    words = ["Bär", "Mädchen", "Löwe"]
    spelt_out = solve_rows(["BARQZWJK", "MAEDCHEN", "LOEWEXVQ", "ZWJKBAER"], words)
    assert (found(spelt_out), spelt_out.words[0].start) == (keys(words), (4, 5))
    assert solve_rows(["BARQZWJK", "MADCHENX", "LOWEQXVQ", "ZWJKBAER"], words).words[
        0
    ].start == (1, 1)


def test_tiny_grid_is_no_evidence_that_words_bend():
    assert found(solve_rows(["PQR", "STU"], "PTU,RTS,PQU,RQS")) == set()


def test_bending_that_was_inferred_is_told(sopa):
    Path("bent.txt").write_text(
        "5 6\nCABQZX\nKWALLO\nGUITJV\nARRAXQ\nZJKWXV\nCABALLO,GUITARRA"
    )
    outcome = sopa("solve", "bent.txt")
    assert (outcome.code, "taken to bend" in outcome.err) == (0, True)
