"""What the solver disputes is read again. Each test spoils only the first look."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import sopaletras
from sopaletras.detection.lines import strips
from sopaletras.ocr import engines
from sopaletras.stages import lines, second_look
from sopaletras.values import Transcript
from tests.given_lines import transcript
from tests.support import rng
from tools.synth.layout.plain import Style, typeset
from tools.synth.texts.puzzle import make_puzzle

WORDS = ["VENTANA", "INFORMATICA", "PELOTA", "GUITARRA", "PERRO", "ESTRELLA"]
TRUTH = make_puzzle(rng(), (12, 12), WORDS)
STYLE = Style(letter=22, list_at="right", furniture=False, title="")
SOLVED = ("solved", (), WORDS)


@cache
def pixels():
    return typeset(TRUTH, STYLE).pixels


def outcome(picture, words=None):
    (result,) = sopaletras.solve(picture, words)
    found = [word.word for word in result.puzzles[0].words if word.found]
    return result.status, result.warnings, found


def spoil_first_call(monkeypatch, owner, name, spoil):
    """Gives the list of its calls."""
    true, calls = getattr(owner, name), []

    def spoilt(*arguments):
        calls.append(arguments)
        return spoil(true(*arguments)) if len(calls) == 1 else true(*arguments)

    monkeypatch.setattr(owner, name, spoilt)
    return calls


def misread(monkeypatch, word, change):
    def spoil(read):
        assert word in [own.text for own in read]
        return [change(own) if own.text == word else own for own in read]

    spoil_first_call(monkeypatch, engines, "read_lines", spoil)


def misdetected(monkeypatch, word, change):
    """`change` gives the lines that are found in the place of this word's."""

    def spoil(found):
        assert len(found) == len(WORDS)
        at = WORDS.index(word)
        return [*found[:at], *change(found[at]), *found[at + 1 :]]

    spoil_first_call(monkeypatch, lines, "find_lines", spoil)


def test_sure_page_is_read_once(monkeypatch):
    reads = spoil_first_call(monkeypatch, engines, "read_lines", list)
    searches = spoil_first_call(monkeypatch, lines, "find_lines", list)
    close_looks = spoil_first_call(monkeypatch, second_look, "read_closely", dict)
    assert outcome(pixels()) == SOLVED
    assert sum(len(pictures) for pictures, _ in reads) == len(WORDS)
    assert (len(searches), close_looks) == (1, [])


@pytest.mark.parametrize("read", ["PELDTA", "PEIOTA"])
def test_character_of_an_entry_that_is_sure_and_wrong(read, monkeypatch):
    misread(monkeypatch, "PELOTA", lambda _: transcript(read))
    assert outcome(pixels()) == SOLVED


def test_last_letter_that_the_reader_passed_over(monkeypatch):
    def without_end(own):
        kept = own.runs[-2].start
        return Transcript(own.steps[:kept], own.positions[:kept])

    misread(monkeypatch, "GUITARRA", without_end)
    assert outcome(pixels()) == SOLVED


@pytest.mark.parametrize(
    ("word", "before", "after"), [("INFORMATICA", -0.9, 0), ("ESTRELLA", 0, -1.3)]
)
def test_end_that_the_detector_left_off(word, before, after, monkeypatch):
    def shortened(line):
        step = line.pitch * line.height
        return [strips.lengthened(line, before * step, after * step)]

    misdetected(monkeypatch, word, shortened)
    assert outcome(pixels()) == SOLVED


def test_entry_that_the_detector_missed_is_read_at_another_size(monkeypatch):
    (usual,) = sopaletras.solve(pixels())[0].puzzles
    misdetected(monkeypatch, "PELOTA", lambda _: [])
    (result,) = sopaletras.solve(pixels())
    (puzzle,) = result.puzzles
    found = [word.word for word in puzzle.words if word.found]
    assert (result.status, result.warnings, found) == SOLVED
    assert np.allclose(puzzle.centres, usual.centres, atol=1.5)


@pytest.mark.parametrize("words", [None, WORDS], ids=["printed", "typed"])
def test_cell_that_is_sure_and_wrong(words, monkeypatch):
    def spoil(letters):
        is_ell = letters.printed == "L"
        wrong = np.float32([own == "I" for own in letters.alphabet])
        probabilities = np.where(is_ell[:, None], wrong, letters.probabilities)
        printed = np.where(is_ell, "I", letters.printed)
        return replace(letters, probabilities=probabilities, printed=printed)

    spoil_first_call(monkeypatch, engines.BuiltinReader, "read_cells", spoil)
    assert outcome(pixels(), words) == SOLVED


@pytest.mark.parametrize("is_typed", [False, True], ids=["printed", "typed"])
@pytest.mark.parametrize(
    ("hidden", "listed"),
    [
        ("PERRA", "PERRO"),
        ("PERRO", "PERRA"),
        ("PERRO", "FERRO"),
        ("CIELO", "CLELO"),
        ("HEDGEHOG", "HEDGEHOQ"),
    ],
)
def test_clear_misprint_stays_one(hidden, listed, is_typed):
    others = WORDS[:4]
    truth = make_puzzle(rng(), (12, 12), [*others, hidden])
    picture = typeset(truth, STYLE, [*others, listed]).pixels
    (result,) = sopaletras.solve(picture, [*others, listed] if is_typed else None)
    (puzzle,) = result.puzzles
    assert (result.status, puzzle.grid) == ("partial", truth.rows)
    assert [word.word for word in puzzle.words if not word.found] == [listed]
