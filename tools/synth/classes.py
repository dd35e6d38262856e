"""A teacher's sheets: those with clues, and those that a class has worked on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator
from pypdfium2 import PdfPage

from sopaletras.values import Puzzle
from tools.synth.camera import damage
from tools.synth.camera.shots import random_shot
from tools.synth.camera.spreads import taken
from tools.synth.layout.factory import Recipe, make_page
from tools.synth.layout.fonts import Font
from tools.synth.layout.page import Page
from tools.synth.layout.plain import Style, plain_page
from tools.synth.pen.hands import Hand, Work, do_work, random_hand
from tools.synth.pen.inking import Paper
from tools.synth.pictures import Picture, take
from tools.synth.texts.clue_sheets import Text, hide_all
from tools.synth.texts.content import Content
from tools.synth.texts.puzzle import make_puzzle
from tools.synth.texts.words import pick

TOOLS = ("loop", "highlighter", "line", "pencil", "rings", "band")
SCALE = 2  # pixels for a point
LETTER = 17  # pixels, of the smallest print
FARM = "SHEEP TRACTOR HAY FENCE RABBIT GOOSE CAT COW DUCK GOAT"


def clue_sheet(seed: int, fonts: Sequence[Font], text: Text, form: str) -> Page:
    """`form` is clues, themes, or one of the disguises."""
    truth = hide_all(np.random.default_rng(seed), text, spare=3)
    puzzle = Content(truth, form, text.title, text.title, text.words, [])
    recipe = Recipe("clue sheet", lang=text.lang)
    return make_page(seed, fonts, recipe, puzzle=puzzle, clues=text.clues)


def class_sheet(words: str = FARM) -> Page:
    truth = make_puzzle(np.random.default_rng(1), (12, 12), words.split())
    page = plain_page(truth, Style(title="On the farm", rules="cells", list_size=0.7))
    return replace(page, puzzles=[Content(truth, "columns", "", "", words.split(), [])])


def worked_sheet(
    rng: Generator, page: Page, hand: Hand, medium: str, share: float = 0.7
) -> Picture:
    """`medium` is photo, scan or copy. The last two have no colour."""
    shot = random_shot(rng, "photo" if medium == "photo" else "scan")
    if medium == "copy":
        shot = replace(shot, light=1.1, copier="dither")
    shot = replace(shot, is_grey=medium != "photo")
    return take(page, rng, medium, LETTER, shot, hand, share)


def worked_class(
    page: Page, pupils: int, tools: Sequence[str] = TOOLS
) -> Iterator[Picture]:
    for pupil in range(pupils):
        rng = np.random.default_rng([pupil, 9])
        hand = random_hand(rng, tools[pupil % len(tools)])
        yield worked_sheet(rng, page, hand, "scan", rng.uniform(0.5, 0.95))


def marked_by_hand(
    page: PdfPage, puzzle: Puzzle, rng: Generator
) -> tuple[np.ndarray, Work]:
    """A photo of a sheet that `make` wrote, with most words marked.

    `puzzle` is as it was read from it.
    """
    pixels = np.array(page.render(SCALE).to_pil().convert("RGB"), np.float32)
    centres = np.array(puzzle.centres) * SCALE
    pitch = (centres[-1, -1] - centres[0, 0]) / (np.array(centres.shape[1::-1]) - 1)
    hand = random_hand(rng, pick(rng, TOOLS))
    places = {word.word: word.cells for word in puzzle.words}
    cells = np.ones(centres.shape[:2], bool)
    work = do_work(rng, places, cells, hand, rng.uniform(0.4, 1))
    Paper(pixels, centres[0, 0], pitch, rng).mark(work, hand)
    return taken(damage.to_bytes(pixels), random_shot(rng, "photo"), rng), work
