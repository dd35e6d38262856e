from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import sopaletras
from sopaletras.inputs.vocabulary import is_word
from tests.support import found, keys, rng, solve_one
from tools.synth.layout.plain import FONTS, Style, draw_list, typeset
from tools.synth.texts.puzzle import make_puzzle

WORDS = [
    "CAMIÓN",
    "OSO POLAR",
    "PIÑATA",
    "VENTANA",
    "ÁRBOL",
    "GUITARRA",
    "NUBE",
    "ESTRELLA",
]
TRUTH = make_puzzle(rng(), (11, 11), WORDS)
STYLE = Style(letter=22)


@pytest.mark.parametrize(
    "style",
    [
        {"list_at": "right", "heading": "PALABRAS"},
        {"list_at": "left", "bullet": "ring"},
        {"list_at": "above", "bullet": "number", "list_case": "title"},
        {"bullet": "box", "list_case": "lower"},
        {"list_form": "centred", "title": "VENTANA"},
        {"list_form": ", "},
        {"list_form": " | "},
        {"list_form": " "},
    ],
    ids=str,
)
def test_list_is_read_whole_with_its_absent_entry_and_nothing_else(style):
    entries = [*WORDS[:5], "TIBURONES", *WORDS[5:]]
    puzzle = solve_one(typeset(TRUTH, replace(STYLE, **style), entries).pixels)
    assert keys(word.word for word in puzzle.words) == keys(entries)
    assert found(puzzle) == keys(WORDS)


def test_entries_keep_their_accents_and_order():
    puzzle = solve_one(np.rot90(typeset(TRUTH, replace(STYLE, list_at="right")).pixels))
    assert [word.word for word in puzzle.words] == WORDS


def test_clues_are_not_reported_as_missing_words():
    clues = [
        "Lleva carga por la carretera",
        "Vive en el hielo",
        "Se rompe en las fiestas",
        "Brilla de noche",
    ]
    (result,) = sopaletras.solve(
        typeset(TRUTH, replace(STYLE, bullet="number"), clues).pixels
    )
    assert (result.status, result.puzzles[0].words) == ("no_words", ())
    assert "--discover" in result.message


@pytest.mark.parametrize("turn", [0, 95, 180])
def test_list_may_be_on_another_picture(sopa, turn):
    Image.fromarray(typeset(TRUTH, replace(STYLE, list_at="none")).pixels).save(
        "grid.png"
    )
    draw_list(WORDS, STYLE, 600).rotate(
        turn, Image.Resampling.BICUBIC, True, fillcolor="white"
    ).save("list.jpg")
    outcome = sopa("solve", "grid.png", "--words-file", "list.jpg", "--json")
    assert outcome.code == 0
    assert keys(
        word["word"] for word in outcome.records[0]["puzzles"][0]["words"]
    ) == keys(WORDS)


@pytest.mark.parametrize("lost", [0.25, 0.8])
def test_line_that_the_frame_slices_is_warned_of(lost):
    style = replace(STYLE, list_at="none", furniture=False, title="")
    sheet = Image.fromarray(typeset(TRUTH, style).pixels)
    column = np.asarray(draw_list(WORDS, style, 0))
    top = np.flatnonzero((column[:, :25] < 128).any((1, 2)))[0]
    column = column[top + round(lost * style.letter * style.list_size) :]
    picture = Image.new("RGB", (sheet.width, sheet.height + len(column)), "white")
    picture.paste(Image.fromarray(column), (60, 0))
    picture.paste(sheet, (0, len(column)))
    (result,) = sopaletras.solve(np.asarray(picture))
    assert found(result.puzzles[0]) >= keys(WORDS[1:])
    assert "list_cut_off" in result.warnings


def test_clean_misprint_stays_one():
    entries = [
        word.replace("ESTRELLA", "ESTRELL").replace("VENTANA", "VENTENA")
        for word in WORDS
    ]
    assert [
        word.word for word in solve_one(typeset(TRUTH, STYLE, entries).pixels).words
    ] == entries


def test_typewritten_entries_stay_whole_across_their_punctuation():
    words = ["t-shirt", "st. patrick", "window", "garden", "pencil"]
    style = replace(STYLE, list_font=FONTS[2], list_case="lower")
    puzzle = solve_one(
        typeset(make_puzzle(rng(), (11, 11), words), style, words).pixels
    )
    assert keys(word.word for word in puzzle.words) == found(puzzle) == keys(words)


def test_vocabulary_knows_whole_words_only():
    assert is_word("GUITARRA") and is_word("AUTUMN")
    assert not is_word("UITARRA") and not is_word("AUTUM")
