"""The pages to score: synthetic ones in unseen fonts, and labelled files."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

import numpy as np

from sopaletras.batch.book.pages import solve_pages
from sopaletras.inputs.files import page_count
from sopaletras.inputs.source import Source
from sopaletras.stages.files import read_page
from sopaletras.values import NO_CELL, PageResult, Reading
from sopaletras.values.options import ReadOptions, SolveOptions
from tools.evaluate.folders import Labelled
from tools.evaluate.scoring import Label, score_page
from tools.synth.layout.factory import Recipe, make_page, random_twists
from tools.synth.layout.fonts import all_fonts
from tools.synth.pictures import Picture, take
from tools.synth.texts.content import Content

Scored = tuple[str, Counter[str], list[str]]  # a page's name, its counts and its faults


@dataclass(frozen=True)
class Suite:
    recipe: Recipe = Recipe()
    medium: str = ""
    is_twisted: bool = False

    def picture(self, seed: int) -> Picture:
        rng, recipe = np.random.default_rng([seed, 3]), self.recipe
        recipe = (
            replace(recipe, twists=random_twists(rng)) if self.is_twisted else recipe
        )
        return take(make_page(seed, all_fonts(held_out=True), recipe), rng, self.medium)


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


def label_of(content: Content) -> Label:
    """Without the outer lines that a grid with no filler leaves empty."""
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
    return Label(letters, content.words, absent, places)


def score_worksheet(suite: Suite, keep: Path | None, seed: int) -> list[Scored]:
    """`keep` is a folder for the pages that fail."""
    picture = suite.picture(seed)
    page, name = picture.page, f"{seed}{picture.suffix}"
    reading, result = _solve(Source("page", picture.data), 1, None)
    labels = list(map(label_of, page.puzzles))
    tally, faults = score_page(labels, result, reading, False)
    if faults and keep:
        keep.mkdir(parents=True, exist_ok=True)
        (keep / name).write_bytes(picture.data)
    traits = (page.kind, *{own.form for own in page.puzzles}, *sorted(page.twists))
    return [(f"{name} ({', '.join(traits)})", tally, faults)]


def score_labelled(labelled: Labelled, typed: bool) -> list[Scored]:
    source, scored = Source(str(labelled.picture)), []
    for page, labels in labelled.pages().items():
        words = [word for label in labels for word in label.words if typed]
        reading, result = _solve(source, page, words or None)
        name = f"{labelled.picture.name} p{page}"
        scored.append((name, *score_page(labels, result, reading, typed)))
    return scored
