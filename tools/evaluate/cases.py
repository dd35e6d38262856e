"""The pages to score: synthetic ones in fonts that nothing was fitted on, and labelled
files.
"""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

import numpy as np

from sopaletras.batch.book.pages import solve_pages
from sopaletras.inputs.files import page_count
from sopaletras.inputs.picture import from_array
from sopaletras.inputs.source import Source
from sopaletras.stages.files import read_page
from sopaletras.values import NO_CELL, PageResult, Reading
from sopaletras.values.options import ReadOptions, SolveOptions
from tools.evaluate.folders import Labelled
from tools.evaluate.scoring import Label, score_page
from tools.synth.fonts import Font, fetched_fonts
from tools.synth.sheets.content import Content
from tools.synth.sheets.output import print_sheet
from tools.synth.sheets.worksheet import Recipe, make_worksheet, random_twists
from tools.synth.smudges import smudged_grid
from tools.synth.words import OWN_LANGUAGES, common_words, pick

Scored = tuple[str, Counter[str], list[str]]  # a page's name, its counts and its faults
BANDS = (0.1, 0.5, 0.9, 0.99, 1.0001)  # of confidence


@dataclass(frozen=True)
class Suite:
    recipe: Recipe = Recipe()
    medium: str = ""
    keep: Path | None = None  # a folder for the pages that fail
    is_twisted: bool = False


def unseen_fonts() -> list[Font]:
    return [font for font in fetched_fonts() if font.held_out]


def _solve(
    source: Source, number: int, words: list[str] | None
) -> tuple[Reading, PageResult]:
    """The next page of a PDF is read too, if the list may be there."""
    count = page_count(source)
    options = ReadOptions(lists=words is None, in_book=count > 1)
    reading = read_page(source, number, options)
    following = (read_page(source, number + 1, options) for _ in range(number < count))
    return reading, next(
        solve_pages(
            source.name,
            chain([reading], following),
            SolveOptions(words and tuple(words)),
        )
    )


def label_of(content: Content, is_plain: bool = False) -> Label:
    """Without the outer lines that a grid with no filler leaves empty, since nothing on
    the page shows them.
    """
    truth = content.truth
    cells = np.array([list(row) for row in truth.tokens or truth.rows], object)
    rows, columns = np.nonzero(cells != NO_CELL)
    top, left = int(rows.min()), int(columns.min())
    places = {
        word: [tuple((row - top, column - left) for row, column in place.cells)]
        for word, place in truth.words.items()
    }
    absent = [word for word in content.words if word not in places]
    letters = cells[top : rows.max() + 1, left : columns.max() + 1].tolist()
    return Label(letters, content.words, absent, places, True, is_plain)


def score_worksheet(suite: Suite, seed: int) -> list[Scored]:
    twists = (
        random_twists(np.random.default_rng([seed, 5]))
        if suite.is_twisted
        else frozenset[str]()
    )
    sheet = make_worksheet(seed, unseen_fonts(), replace(suite.recipe, twists=twists))
    printed = print_sheet(
        sheet, np.random.default_rng([seed, 3]), suite.medium, worn=suite.recipe.worn
    )
    reading, result = _solve(Source("page", printed.data), 1, None)
    is_plain = sheet.lang in OWN_LANGUAGES and not suite.recipe.variant
    tally, faults = score_page(
        [label_of(content, is_plain) for content in sheet.puzzles],
        result,
        reading,
        False,
    )
    tally["taken for another kind"] += is_plain and any(
        grid.alphabet[:1] > "ÿ" or not grid.alphabet.count("A")
        for grid in reading.grids
    )
    if faults and suite.keep:
        suite.keep.mkdir(parents=True, exist_ok=True)
        (suite.keep / f"{seed}{printed.suffix}").write_bytes(printed.data)
    return [
        (
            f"{seed}{printed.suffix} {sheet.form} {sheet.lang} {','.join(sorted(twists))}",
            tally,
            faults,
        )
    ]


def score_damaged(seed: int) -> list[Scored]:
    """Out of focus or tiny, with the words typed among decoys.

    Each answer is counted in its band of confidence.
    """
    (grey, truth), rng = (
        smudged_grid(seed, held_out=True),
        np.random.default_rng([seed, 4]),
    )
    label = Label(truth.rows, list(truth.words))
    _, result = _solve(
        from_array(grey),
        1,
        [*truth.words, *(pick(rng, common_words("en")) for _ in range(2))],
    )
    tally, faults = score_page(
        [label], replace(result, puzzles=result.puzzles[:1]), None, True
    )
    for word in result.puzzles[0].words if tally["shapes"] else ():
        place = word.place or word.suggestion
        if place and (confidence := word.confidence or word.suggestion.confidence):
            band = BANDS[int(np.searchsorted(BANDS, confidence, "right")) - 1]
            tally.update(
                {
                    f"{band} words": 1,
                    f"{band} said": confidence,
                    f"{band} right": label.spells(word.word, place.cells),
                }
            )
    return [(f"{seed}", tally, faults)]


def score_labelled(labelled: Labelled, typed: bool) -> list[Scored]:
    source, scored = Source(str(labelled.picture)), []
    for page, labels in labelled.pages().items():
        words = [word for label in labels for word in label.words if typed]
        reading, result = _solve(source, page, words or None)
        name = f"{labelled.picture.name} p{page}"
        scored.append((name, *score_page(labels, result, reading, typed)))
    return scored
