from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import sopaletras
from sopaletras.entries.mending import completed
from sopaletras.entries.printed import read_list
from sopaletras.inputs.vocabulary import is_word
from sopaletras.model import Grid, Spelling, TextLine
from sopaletras.solver.board import Board
from tests.support import found, keys, rng, solve_one
from tools.synth.page import FONTS, Style, draw_list, typeset
from tools.synth.puzzle import make_puzzle

WORDS = ["CAMIÓN", "OSO POLAR", "PIÑATA", "VENTANA", "ÁRBOL", "GUITARRA", "NUBE", "ESTRELLA"]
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
    puzzle = solve_one(typeset(TRUTH, replace(STYLE, **style), rng(), entries).pixels)
    assert keys(word.word for word in puzzle.words) == keys(entries)
    assert found(puzzle) == keys(WORDS)


def test_entries_keep_their_accents_and_order():
    puzzle = solve_one(np.rot90(typeset(TRUTH, replace(STYLE, list_at="right"), rng()).pixels))
    assert [word.word for word in puzzle.words] == WORDS


def test_clues_are_not_reported_as_missing_words():
    clues = ["Lleva carga por la carretera", "Vive en el hielo", "Se rompe en las fiestas", "Brilla de noche"]
    (result,) = sopaletras.solve(typeset(TRUTH, replace(STYLE, bullet="number"), rng(), clues).pixels)
    assert (result.status, result.puzzles[0].words) == ("no_words", ())
    assert "--discover" in result.message


@pytest.mark.parametrize("turn", [0, 95, 180])
def test_list_may_be_on_another_picture(sopa, turn):
    Image.fromarray(typeset(TRUTH, replace(STYLE, list_at="none"), rng()).pixels).save("grid.png")
    draw_list(WORDS, STYLE, 600).rotate(turn, Image.Resampling.BICUBIC, True, fillcolor="white").save("list.jpg")
    outcome = sopa("solve", "grid.png", "--words-file", "list.jpg", "--json")
    assert outcome.code == 0
    assert keys(word["word"] for word in outcome.records[0]["puzzles"][0]["words"]) == keys(WORDS)


def chosen(*texts, rows=TRUTH.rows, rivals=None):
    """The entries of a column of lines. A character followed by ~ was read with doubt, and may be its rival."""
    lines = []
    for at, marked in enumerate(texts):
        text = marked.replace("~", "")
        sure = tuple(
            0.5 if after == "~" else 0.999 for own, after in zip(marked, marked[1:] + " ", strict=True) if own != "~"
        )
        others = tuple({rivals[own]: 0.1} if own in (rivals or {}) else {} for own in text)
        flat = left, top, right, foot = (50, 540 + 40 * at, 50 + 18 * len(text), 560 + 40 * at)
        spelling = Spelling(text, tuple((np.arange(len(text)) + 0.5) / len(text)), sure, others)
        lines.append(
            TextLine(
                spelling, ((left, top), (right, top), (right, foot), (left, foot)), flat, (2.5,) * len(text), False, 0.8
            )
        )
    return [
        entry.text for entry in read_list(Grid(rows, flat=(50, 50, 500, 500)), [], lines, "auto", (600, 1000)).entries
    ]


def test_misread_entry_is_mended_from_the_grid_but_a_misprint_is_not():
    entries = chosen("NUBE", "GUH~ARRA", "VENTAM~A", "PINATA", "ESTRELLO", "ARB0L", rivals={"H": "IT", "M": "N"})
    assert entries == ["NUBE", "GUITARRA", "VENTANA", "PIÑATA", "ESTRELLO", "ARBOL"]


def test_tick_box_or_bar_read_as_a_letter_is_dropped():
    assert chosen("O~VENTANA", "• GUITARRA", "NUBE I~ESTRELLA | CAMIÓN", rivals={"O": "•", "I": "|"}) == [
        "VENTANA",
        "GUITARRA",
        "NUBE",
        "ESTRELLA",
        "CAMIÓN",
    ]


@pytest.mark.parametrize(("lost", "expected"), [(0.25, WORDS), (0.8, WORDS[1:])])
def test_line_that_the_frame_slices_is_mended_or_left_out(lost, expected):
    style = replace(STYLE, list_at="none", furniture=False, title="")
    sheet = Image.fromarray(typeset(TRUTH, style, rng()).pixels)
    column = np.asarray(draw_list(WORDS, style, 0))
    top = np.flatnonzero((column[:, :25] < 128).any((1, 2)))[0]
    column = column[top + round(lost * style.letter * style.list_size) :]
    picture = Image.new("RGB", (sheet.width, sheet.height + len(column)), "white")
    picture.paste(Image.fromarray(column), (60, 0))
    picture.paste(sheet, (0, len(column)))
    (result,) = sopaletras.solve(np.asarray(picture))
    assert keys(word.word for word in result.puzzles[0].words) == keys(expected)
    assert lost > 0.5 or "some words may be missing" in result.message


def test_thin_letter_that_the_reader_skipped_is_put_back():
    assert chosen("NUBE", "VENTANA", "GUTARRA", "CAMIÓN", rivals={"U": "UI"}) == [
        "NUBE",
        "VENTANA",
        "GUITARRA",
        "CAMIÓN",
    ]


def test_two_entries_on_one_line_are_parted_where_the_grid_holds_each():
    entries = chosen("NUBE", "CAMIÓN", "VENTANA GUITARRA", "OSO POLAR", "ESTRELLA 11. PIÑATA")
    assert entries == ["NUBE", "CAMIÓN", "VENTANA", "GUITARRA", "OSO POLAR", "ESTRELLA", "PIÑATA"]


def test_typewritten_entries_stay_whole_across_their_punctuation():
    words = ["t-shirt", "st. patrick", "window", "garden", "pencil"]
    style = replace(STYLE, list_font=FONTS[2], list_case="lower")
    puzzle = solve_one(typeset(make_puzzle(rng(), (11, 11), words), style, rng(), words).pixels)
    assert keys(word.word for word in puzzle.words) == found(puzzle) == keys(words)


def test_entry_is_not_mended_into_a_misread_cell():
    rows = tuple(row.replace("O", "Q") for row in TRUTH.rows)
    assert chosen("NUBE", "VENTANA", "OSO POLAR", "GUITARRA", rows=rows) == ["NUBE", "VENTANA", "OSO POLAR", "GUITARRA"]
    assert chosen("NUBE", "VENTANA", "ARBOL", "GUITARRA", rows=rows)[2] == "ARBOL"


@pytest.mark.parametrize(
    ("seen", "whole"), [("UITARRA", "GUITARRA"), ("Estrell", "Estrella"), ("oso pola", "oso polar"), ("NUBE", "NUBE")]
)
def test_letter_that_went_unseen_at_an_end_comes_from_the_grid(seen, whole):
    assert (
        completed(seen, Board(Grid(TRUTH.rows)), lambda key: key in ["GUITARRA", "ESTRELLA", "OSO", "POLAR", "NUBE"])
        == whole
    )


def test_vocabulary_knows_whole_words_only():
    assert [is_word(key) for key in ("GUITARRA", "AUTUMN", "UITARRA", "AUTUM")] == [True, True, False, False]
