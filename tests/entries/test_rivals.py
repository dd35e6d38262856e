"""What the line reader nearly read, and the grid bears out."""

import numpy as np
import pytest

from sopaletras.entries.mending import mend
from sopaletras.entries.spacing import respaced
from sopaletras.entries.tokens import split_tokens
from sopaletras.model import Grid, Spelling, TextLine
from sopaletras.ocr.rereading import with_rivals
from sopaletras.ocr.tokens import _likeliest_digraphs
from sopaletras.solver.board import Board
from sopaletras.solver.evidence import Evidence
from sopaletras.stages.text_lines import with_numbers
from tests.support import rng
from tools.synth.puzzle import make_puzzle

ROWS = make_puzzle(rng(), (11, 11), ["WINTER", "TOMATO", "ESTRELLA", "APOLOII"]).rows


def read(text, rivals=None, sureness=0.97):
    """`rivals` are by the character's index."""
    others = tuple((rivals or {}).get(at, {}) for at in range(len(text)))
    return Spelling(text, tuple(np.linspace(0, 1, len(text))), (sureness,) * len(text), others)


def mended(spelling):
    line = TextLine(spelling, ((0, 0),) * 4, (0, 0, 70, 10), (1,) * len(spelling.text), False)
    return mend(split_tokens([line])[0], Evidence(Board(Grid(ROWS))))[0]


@pytest.mark.parametrize(
    ("spelling", "whole"),
    [
        (read("inter", {0: {"Wi": 0.05}}), "Winter"),
        (read("•inter", {0: {"W": 0.05}}), "Winter"),
        (read("Winte", {4: {"er": 0.05}}), "Winter"),
        (read("inter", {0: {"Di": 0.3}}), "inter"),
    ],
)
def test_letter_that_was_nearly_read_at_an_end_is_restored(spelling, whole):
    assert mended(spelling) == whole


def test_misprint_is_not_mended_by_dropping_letters_that_were_plainly_read():
    assert mended(read("ESTRELLLA", {6: {"": 0.03}})) == "ESTRELLLA"
    assert mended(read("ESTRELLLA", {6: {"": 0.3}}, 0.7)) == "ESTRELLA"


def test_another_reading_lends_its_letters_as_rivals():
    assert mended(with_rivals(read("ESRELLA"), [read("ESTRELA")])) == "ESTRELLA"


def test_list_of_a_grid_of_digits_holds_no_letters():
    assert with_numbers(read("Look: 1OOlIOO, 0I1")).text == "Look: 1001100, 011"


def test_number_in_an_entry_matches_cells_that_read_as_letters_in_a_picture_alone():
    pictured = Grid(ROWS, probabilities=np.ones((11, 11, 1), np.float32), alphabet="A")
    assert [Board(grid).key("Apolo 11") for grid in (pictured, Grid(ROWS))] == ["APOLOII", "APOLO11"]


@pytest.mark.parametrize(("rivals", "text"), [({1: {"r ": 0.1}}, "or tomato"), ({}, "ortomato")])
def test_space_that_was_nearly_read_parts_a_hidden_word_from_its_neighbour(rivals, text):
    assert respaced(read("ortomato", rivals), {"tomato": 12.0}.get).text == text


def test_digraph_is_told_by_half_of_it_and_by_the_pages_others():
    assert _likeliest_digraphs([read("IJ"), read("IJ"), read("J"), read("T")]) == ["IJ"] * 4
    assert _likeliest_digraphs([read("CH"), read("U"), read("L")]) == ["CH", "QU", "LL"]
