"""Score the grading of pupils' sheets, and the answers to riddles and clues."""

from collections import Counter
from dataclasses import replace
from functools import cache

import numpy as np

import sopaletras
from sopaletras.values.letters import fold
from tools.evaluate.cases import Scored, label_of
from tools.evaluate.scoring import Label, score_marks
from tools.synth.classes import clue_sheet, worked_sheet
from tools.synth.layout.factory import Recipe, make_page
from tools.synth.layout.fonts import all_fonts
from tools.synth.layout.page import Page
from tools.synth.pen.hands import random_hand
from tools.synth.pictures import take
from tools.synth.texts.clue_sheets import Text, texts
from tools.synth.texts.words import weighted

MEDIA = {"photo": 5, "scan": 3, "copy": 1}
PALE_TOOLS = ("highlighter", "band", "crayon")
VISIBLE = 215  # the grey level of the palest ink that a scanner without colour shows


def _one_puzzle(seed: int) -> Page:
    fonts, recipe = all_fonts(held_out=True), Recipe("worksheet", "columns")
    sheets = (make_page(seed + 1_000_000 * again, fonts, recipe) for again in range(9))
    single = (own for own in sheets if len(own.puzzles) == 1)
    return next(own for own in single if len(own.puzzles[0].truth.words) > 3)


def draw_pupil(tool: str, seed: int) -> tuple[str, bytes, Label]:
    """A marked sheet: how it was captured, its JPEG and its truth."""
    rng, sheet = np.random.default_rng([seed, 7, len(tool)]), _one_puzzle(seed)
    hand, medium = random_hand(rng, tool), weighted(rng, MEDIA)
    if (
        tool in PALE_TOOLS
        and max(colour @ (0.3, 0.59, 0.11) for colour in hand.colours) > VISIBLE
    ):
        medium = "photo"
    worked = worked_sheet(rng, sheet, hand, medium, rng.uniform(0.3, 1))
    label, work = label_of(sheet.puzzles[0]), worked.work
    # A mark on a word that is hidden and not listed is a stray too.
    strays = len(work.strays) + len(set(work.marked) - set(label.words))
    marked_label = replace(label, marked=list(work.marked), strays=strays)
    return medium, worked.data, marked_label


def score_pupil(tool: str, seed: int) -> list[Scored]:
    medium, picture, label = draw_pupil(tool, seed)
    return [
        (f"{seed} {tool} {medium}", *score_marks(label, *sopaletras.grade(picture)))
    ]


@cache
def _texts_for(form: str) -> list[Text]:
    if form in ("clues", "themes"):
        return texts(form, is_reported=True)
    return [*texts("clues"), *texts("themes")]


def score_clue_sheet(form: str, seed: int) -> list[Scored]:
    """Through the camera.

    Clues and themes are of the half that nothing was fitted on.
    """
    rng, text = (
        np.random.default_rng([seed, 8]),
        _texts_for(form)[seed * 7 % len(_texts_for(form))],
    )
    sheet = clue_sheet(seed, all_fonts(held_out=True), text, form)
    (result,) = sopaletras.solve(
        take(sheet, rng, "photo").data, clues=form in ("clues", "themes")
    )
    words, keys = (
        [word for puzzle in result.puzzles for word in puzzle.words],
        set(map(fold, text.words)),
    )
    found = {fold(word.word) for word in words if word.found}
    guessed = {fold(word.word) for word in words if word.suggestion and word.clue}
    is_right = found == keys
    tally = Counter(words=len(keys), wrong=len(found - keys))
    tally["words placed"] = len(found & keys)
    tally["words placed or guessed"] = len((found | guessed) & keys)
    tally.update({"pages": 1, "pages right": is_right})
    tally["silent"] = not is_right and result.status == "solved" and not result.message
    faulty = (word for word in words if not word.found or fold(word.word) not in keys)
    shown = [f"{word.clue}>{word.word}" for word in faulty]
    faults = ["SILENT"] * tally["silent"] + [
        f"missed {','.join(sorted(keys - found))}",
        *shown[:4],
    ] * (not is_right)
    return [(f"{seed} {form} {text.title}", tally, faults)]
