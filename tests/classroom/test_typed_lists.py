"""A made sheet holds what the teacher typed, or says why not."""

import unicodedata
from pathlib import Path

import numpy as np
import pypdfium2
import pytest

import sopaletras
from sopaletras.classroom.setter.levels import LEVELS
from sopaletras.classroom.setter.puzzles import Setter, spellings
from sopaletras.inputs.vocabulary import load_vocabularies
from tests.support import rng, solve_rows


def made(words, **options):
    (result,) = sopaletras.make(words=words, seed=1, **options)
    return result


def letters_of(word, puzzle):
    return "".join(puzzle.grid[row - 1][column - 1] for row, column in word.cells)


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_words_that_mirror_each_other_run_as_the_sheet_says(level):
    words = ["was", "saw", "top", "pot", "wash"]
    for result in sopaletras.make(
        words=words, level=level, pupils=list("ABCDEF"), seed=1
    ):
        (puzzle,) = result.puzzles
        assert {own.direction for own in puzzle.words} <= set(LEVELS[level].directions)
        solved = solve_rows(puzzle.grid, words)
        assert [own.place for own in solved.words] == [w.place for w in puzzle.words]
        assert sopaletras.check([puzzle.grid], words=words)[0].findings == ()


@pytest.mark.parametrize(
    ("words", "spelt"),
    [
        ("delfín pingüino araña", "DELFIN PINGUINO ARAÑA"),
        ("papa papá bebé", "PAPA PAPÁ BEBÉ"),
        ("чайка ёжик", "ЧАЙКА ЁЖИК"),
        ("Bär Kühe Straße", "BÄR KÜHE STRASSE"),
        ("Kühe Katze", "KÜHE KATZE"),
        ("Maße Masse", "MAẞE MASSE"),
        ("élève café", "ÉLÈVE CAFÉ"),
    ],
)
def test_grid_drops_only_the_accents_that_make_no_other_word(words, spelt):
    assert spellings(words.split()) == spelt.split()
    (puzzle,) = made(unicodedata.normalize("NFD", words)).puzzles
    solved = solve_rows(puzzle.grid, words.split())
    assert [letters_of(word, puzzle) for word in solved.words] == spelt.split()
    assert not any(word.others or word.repeats for word in solved.words)


@pytest.mark.parametrize(
    ("typed", "entries", "remark"),
    [
        ("word\ncat\ndog", ["word", "cat", "dog"], None),
        ("Word\ncat\ndog", ["cat", "dog"], "Word"),
        ("Spelling list\n\n1. cat\n2. dog", ["cat", "dog"], "Spelling list"),
        ("cat dog horse", ["cat", "dog", "horse"], None),
        ("1. cat 2. dog", ["cat", "dog"], None),
        ("cat   polar bear\ndog   horse", ["cat", "polar bear", "dog", "horse"], None),
        ("polar bear\nsea lion", ["polar bear", "sea lion"], None),
        ("its, it's, cat", ["its", "cat"], "it's"),
        ("cat=gato, dog, horse", ["cat", "dog", "horse"], None),
        ("Pets: cat, dog\nfish\nbird", ["Pets", "fish", "bird"], "cat, dog"),
    ],
)
def test_entries_are_those_that_were_typed_and_the_rest_is_named(
    typed, entries, remark
):
    result = made(typed)
    assert [word.word for word in result.puzzles[0].words] == entries
    assert result.message.endswith(f": {remark}") if remark else not result.message


@pytest.mark.parametrize(
    "typed",
    [
        "cat = It purrs, and sleeps\ndog = It barks",
        "cat - It purrs, and sleeps\ndog - It barks",
        "It purrs, and sleeps = cat\nIt barks = dog",
        "cat = It purrs, and sleeps, dog = It barks",
        "word,clue\ncat,It purrs, and sleeps\ndog,It barks",
        "cat,It purrs, and sleeps\ndog,It barks",
        'cat,"It purrs, and sleeps"\ndog,It barks',
        "cat\tIt purrs, and sleeps\ndog\tIt barks",
    ],
)
def test_comma_in_a_clue_stays_in_it(typed):
    words = made(typed, clues=True).puzzles[0].words
    noted = [(word.word, word.note) for word in words]
    assert noted == [("cat", "It purrs, and sleeps"), ("dog", "It barks")]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"words": "cat dog horse\nsheep goat pig"}, "one entry or several"),
        ({"words": "שלום,ספר"}, "right to left"),
        ({"words": "cat,dog", "title": "שלום"}, "right to left"),
    ],
)
def test_list_that_cannot_be_set_rightly_is_refused(options, cause):
    with pytest.raises(sopaletras.SopaError, match=cause):
        sopaletras.make(**options)


def test_filler_spells_no_short_obscenity():
    short = ["ASS", "FAG", "TIT", "SEX", "CUM", "NIG", "KKK", "FUK"]
    words, pupils = "fish,duck,stag,kitten,sunset", [f"Pupil {n}" for n in range(30)]
    for result in sopaletras.make(words=words, pupils=pupils, level="hard", seed=2):
        solved = solve_rows(result.puzzles[0].grid, short)
        assert not [word.word for word in solved.words if word.found]


def many_words(count):
    (vocabulary,) = load_vocabularies("en")
    words = [word for word in list(vocabulary.frequencies)[:3000] if len(word) > 2]
    return rng().choice(words, count, replace=False).tolist()


def smallest_type(path):
    page = pypdfium2.PdfDocument(path)[0].get_textpage()
    size = pypdfium2.raw.FPDFText_GetFontSize
    letters = (
        at for at in range(page.count_chars()) if page.get_text_range(at, 1).isalpha()
    )
    return np.min([size(page, at) for at in letters])


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_longest_list_fits_in_legible_type(sopa, paper):
    words, pupils = many_words(150), ["Pupil 1", "Pupil 2"]
    results = sopaletras.make(
        words=words, pupils=pupils, paper=paper, out="s.pdf", seed=1
    )
    assert (len(results[1].puzzles[0].words), results[1].message) == (150, None)
    assert min(map(smallest_type, ("s.pdf", "s.key.pdf"))) >= 7


def test_type_that_is_too_small_is_told():
    assert "under 7 pt" in made("cat,dog", size=40, paper="a5").message


def test_what_cannot_fit_the_paper_is_refused_before_the_class_is_set(
    sopa, monkeypatch
):
    counts, puzzles = [], Setter.puzzles
    monkeypatch.setattr(
        Setter,
        "puzzles",
        lambda own, *rest: counts.append(rest[0]) or puzzles(own, *rest),
    )
    Path("class.txt").write_text("\n".join(f"Pupil {n}" for n in range(500)))
    call = "make --words cat,dog --size 50 --paper a5 --pupils class.txt --out s.pdf"
    assert ("do not fit" in sopa(*call.split()).err, counts) == (True, [1])
