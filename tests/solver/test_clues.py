"""With the real model. Outside CI these skip where its hub cannot be reached."""

import os
from pathlib import Path

import pytest

import sopaletras
from sopaletras.batch.book.pages import solve_pages
from sopaletras.solver.meanings.loading import LazyModel, _download
from sopaletras.values import SopaError
from sopaletras.values.letters import fold
from sopaletras.values.options import SolveOptions
from tests.given_lines import reading_of
from tests.scenes import make_scene
from tests.support import SAMPLES, found, keys, rng, solve_one, solve_rows
from tools.synth.classes import clue_sheet
from tools.synth.layout.fonts import bundled_fonts
from tools.synth.pictures import take
from tools.synth.texts.clue_sheets import texts
from tools.synth.texts.puzzle import make_puzzle


@pytest.fixture(scope="module")
def model():
    try:
        return _download(is_afresh=False)
    except (SopaError, ImportError) as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(f"the language model cannot be had: {error}")


def sheet(form, at):
    text = texts(form, is_reported=True)[at]
    return text, take(
        clue_sheet(at, bundled_fonts(), text, form), rng(at), "screenshot"
    ).data


@pytest.mark.parametrize("form", ["clues", "themes"])
def test_most_answers_are_right_and_a_wrong_page_is_seldom_called_solved(model, form):
    right = wrong = silent = total = 0
    for at in (0, 1, len(texts(form, True)) - 2, len(texts(form, True)) - 1):
        text, data = sheet(form, at)
        (result,) = sopaletras.solve(data, clues=True, model=model)
        (puzzle,), due = result.puzzles, keys(text.words)
        offered = (word for word in puzzle.words if word.found or word.suggestion)
        right += len({fold(word.word) for word in offered} & due)
        wrong, total = wrong + len(found(puzzle) - due), total + len(due)
        silent += not result.warnings and found(puzzle) != due
        assert all(word.clue for word in puzzle.words)
    assert right >= 0.8 * total
    assert wrong <= 1
    assert silent <= (form == "themes")  # the model takes a bird for an insect


def test_sentences_and_the_table_show_each_clue_with_its_answer(model, sopa):
    text, data = sheet("clues", 0)
    Path("sheet.png").write_bytes(data)
    out = sopa(
        "solve", "sheet.png", "--clues", "--model", model, "--report", "words.csv"
    ).out
    pairs = zip(text.clues, text.words, strict=True)
    assert any(clue.rstrip(".") in out and word.upper() in out for clue, word in pairs)
    assert text.clues[0][:12] in Path("words.csv").read_text("utf-8-sig")
    checked = sopa("check", "sheet.png", "--clues", "--model", model, "--json")
    assert "absent" not in checked.out


def test_clues_are_answered_though_some_of_their_words_bend_in_the_grid_by_chance(
    model,
):
    clues = ["ventana", "queso", "caballo", "hermano", "calle", "flor"]
    answers = ["WINDOW", "CHEESE", "HORSE", "BROTHER", "STREET", "FLOWER"]
    bent = ("CALQXQUEZK", "ZELKWOSJXV", "FLQZXKWJVQ", "ROXWKZQVJX")
    rows = (*bent, *(answer.ljust(10, "X") for answer in answers))
    reading = reading_of(
        rows, [f"{number}. {clue}" for number, clue in enumerate(clues, 1)]
    )
    (result,) = solve_pages(
        "page", [reading], SolveOptions(meanings=LazyModel(model, print))
    )
    assert [word.word for word in result.puzzles[0].words] == answers


def test_plain_list_is_the_same_with_clues_and_loads_no_model(monkeypatch):
    monkeypatch.setattr(
        LazyModel, "vectors", lambda *_: pytest.fail("the model was asked")
    )
    assert sopaletras.solve(SAMPLES / "animales.jpg", clues=True) == sopaletras.solve(
        SAMPLES / "animales.jpg"
    )


def test_plain_list_of_which_the_grid_holds_half_is_not_taken_for_clues(model):
    words = [
        "CORRIENTE",
        "DIODO",
        "INDUCTOR",
        "VOLTAJE",
        "CIRCUITO",
        "RESISTENCIA",
        "SOLDADOR",
        "TRANSISTOR",
    ]
    reading = reading_of(
        make_puzzle(rng(), (12, 12), [*words[:4], "RESISTE", "CIRCULO"]).rows, words
    )
    (result,) = solve_pages(
        "page", [reading], SolveOptions(meanings=LazyModel(model, print))
    )
    assert [(word.word, word.clue) for word in result.puzzles[0].words] == [
        (word, None) for word in words
    ]


def test_plain_list_of_another_puzzle_is_not_taken_for_clues(model):
    rows = make_puzzle(rng(), (14, 14), 14).rows
    words = ["DESERT", "DOLPHIN", "LIBRARY", "SADDLE", "SILVER", "VIOLIN", "ZIPPER"]
    meanings, reading = LazyModel(model, print), reading_of(rows, words)
    for typed in (None, tuple(words)):
        both = (SolveOptions(typed, meanings=own) for own in (None, meanings))
        plain, with_clues = (list(solve_pages("page", [reading], own)) for own in both)
        assert with_clues == plain


def test_typed_words_of_a_blurred_grid_are_not_taken_for_clues(model):
    scene = make_scene(1, "blur", 0.27)
    plain = solve_one(scene.pixels, scene.truth.words)
    assert solve_one(scene.pixels, scene.truth.words, clues=True, model=model) == plain


def test_clue_whose_answer_was_typed_too_is_not_dropped(model):
    rows = [word.ljust(8, "X") for word in ("HORSE", "WINDOW", "CHEESE", "QZJKV")]
    typed = ["HORSE", "an animal to ride", "a pane of glass", "food made of milk"]
    words = solve_rows(rows, typed, clues=True, model=model).words
    assert [word.clue or word.word for word in words] == typed


def test_broken_model_is_one_line_and_the_run_goes_on(sopa):
    Path("broken").mkdir()
    Path("sheet.png").write_bytes(sheet("clues", 0)[1])
    flags = ("--clues", "--model", "broken", "--json")
    outcome = sopa("solve", "sheet.png", SAMPLES / "example.txt", *flags)
    assert outcome.err.count("does not hold the whole language model") == 1
    assert [record["status"] for record in outcome.records] == ["no_words", "solved"]
