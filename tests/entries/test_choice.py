"""The choice among the grid's strings and free text, on lines whose probabilities are given."""

import re

import numpy as np
import pytest

from sopaletras.entries.decoding import START, Decoder
from sopaletras.entries.printed import read_list
from sopaletras.model import Grid, TextLine, Transcript
from sopaletras.ocr.tokens import _likeliest_digraphs
from sopaletras.solver.board import Board
from sopaletras.solver.evidence import Evidence
from tests.support import rng
from tools.synth.puzzle import make_puzzle

OTHERS = ["NUBE", "CAMIÓN", "PELOTA", "CONEJO"]
ROWS = make_puzzle(rng(), (12, 12), [*OTHERS, "OSO POLAR", "VENTANA", "GUITARRA", "ESTRELLA", "APOLOII"]).rows


def transcript(marked):
    """`[H|I]` is a step that reads H, and may be I. Either side may be empty."""
    steps = [
        {sure: 0.9999} if sure else {first: 0.7, second: 0.3}
        for first, second, sure in re.findall(r"\[(.?)\|(.?)\]|(.)", marked)
    ]
    return Transcript.of_characters(steps, (np.arange(len(steps)) + 0.5) / len(steps))


def chosen(*texts):
    """The entries that these lines give, in a column with some plain ones."""
    lines = []
    for at, marked in enumerate([*OTHERS[:2], *texts, *OTHERS[2:]]):
        own = transcript(marked)
        flat = left, top, right, foot = (50.0, 540 + 40 * at, 50 + 18 * len(own.text), 560 + 40 * at)
        box = ((left, top), (right, top), (right, foot), (left, foot))
        lines.append(TextLine(own, box, flat, (0.14,) * len(own.text), (0,) * len(own.text), probability=0.87))
    words = read_list(Grid(ROWS, flat=(50, 50, 500, 500)), [], lines, "auto", (600, 1100))
    return [entry.text for entry in words.entries if entry.text not in OTHERS]


@pytest.mark.parametrize(
    ("line", "entries"),
    [
        ("VENTA[M|N]A", ["VENTANA"]),
        ("GU[|I]TARRA", ["GUITARRA"]),
        ("[|G]UITARRA", ["GUITARRA"]),
        ("ESTRELL[|A]", ["ESTRELLA"]),
        ("[O|•]VENTANA", ["VENTANA"]),
        ("VENTANA GUITARRA", ["VENTANA", "GUITARRA"]),
        ("VENTANA[ |]GUITARRA", ["VENTANA", "GUITARRA"]),
        ("OSO POLAR", ["OSO POLAR"]),
        ("V E N T A N A", ["VENTANA"]),
    ],
)
def test_grid_settles_what_the_reader_doubted(line, entries):
    assert chosen(line) == entries


@pytest.mark.parametrize("misprint", ["ESTRELL", "ESTRELLO", "ESTRELLLA", "UITARRA", "TIBURONES"])
def test_what_was_plainly_read_is_kept(misprint):
    assert chosen(misprint) == [misprint]


def test_gap_between_two_letters_is_no_look_alike_of_a_letter():
    steps = [step for letter in "ESTRELLLA" for step in ({letter: 0.9999}, {"": 0.9999})]
    assert Decoder(Evidence(Board(Grid(ROWS)))).read(START, steps) == []


def test_entry_that_is_hyphenated_over_two_lines_is_one():
    assert [text.replace("-", "") for text in chosen("GUITA-", "RRA")] == ["GUITARRA"]


def test_number_in_an_entry_matches_cells_that_read_as_letters_in_a_picture_alone():
    pictured = Grid(ROWS, probabilities=np.ones((12, 12, 1), np.float32), alphabet="A")
    assert [Board(grid).key("Apolo 11") for grid in (pictured, Grid(ROWS))] == ["APOLOII", "APOLO11"]


def test_digraph_is_told_by_half_of_it_and_by_the_pages_others():
    assert _likeliest_digraphs(list(map(transcript, ["IJ", "IJ", "J", "T"]))) == ["IJ"] * 4
    assert _likeliest_digraphs(list(map(transcript, ["CH", "U", "L"]))) == ["CH", "QU", "LL"]
